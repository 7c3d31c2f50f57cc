import type { IncomingMessage } from "node:http";
import cookieParser from "cookie-parser";
import type { Request, Response } from "express";

const parse = cookieParser();

/** Parses a stand-in, since `request.cookies` is the host's, and its own parser would find the work done. */
export function cookieOf({ headers }: IncomingMessage, name: string): string | undefined {
  if (!headers.cookie?.includes(name)) return undefined;
  const standIn = { headers } as Request;
  parse(standIn, {} as Response, () => {});
  const value: unknown = standIn.cookies[name];
  return typeof value === "string" ? value : undefined;
}

/** Whether a cookie set in reply should be `Secure`. The page's origin tells, however many proxies lie between. */
export function isSecure(request: Request): boolean {
  const { origin, "x-forwarded-proto": protocol } = request.headers;
  return origin?.startsWith("https:") || protocol === "https" || "encrypted" in request.socket;
}
