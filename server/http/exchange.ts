import express, { type ErrorRequestHandler, type Request, type RequestHandler, type Response } from "express";
import type { z } from "zod";
import { DesirepathError } from "../core/errors.js";
import type { Logger } from "../engine/logger.js";

// Reading a request's body and writing its reply, the same way on every route.

const STATUS_BY_CODE: Record<string, number> = {
  unauthorized: 401,
  forbidden: 403,
  "not-found": 404,
  "edit-conflict": 409,
  "too-large": 413,
  "rate-limited": 429,
  overloaded: 503,
  "database-unavailable": 503,
};

/** Takes any content type, since the widget sends JSON as text/plain to need no preflight. */
export function readBody(limit: number): RequestHandler {
  return express.raw({ type: () => true, limit });
}

export function bodyOf<Schema extends z.ZodType>(request: Request, schema: Schema): z.output<Schema> {
  return checked(schema, jsonOf(request.body));
}

export function checked<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new DesirepathError("bad-request", `${path.length > 0 ? `"${path.join(".")}"` : "The body"}: ${message}.`);
}

/** The host's own parser may have got to the body first. */
function jsonOf(body: unknown): unknown {
  if (typeof body !== "string" && !Buffer.isBuffer(body)) return body ?? {};
  try {
    return body.length === 0 ? {} : JSON.parse(body.toString());
  } catch {
    throw new DesirepathError("bad-request", "The body is not valid JSON.");
  }
}

/** Not `response.json`, whose ETag is wasted on a reply that may not be stored, and which obeys the host's settings. */
export function sendJson(response: Response, body: unknown, status = 200): void {
  response.statusCode = status;
  response.setHeader("Content-Type", "application/json; charset=utf-8");
  response.end(JSON.stringify(body));
}

export function sendErrors(log: Logger): ErrorRequestHandler {
  return (error, _request, response, _next) => {
    if (response.headersSent) return void response.destroy();
    const known = error instanceof DesirepathError ? error : fromExpress(error);
    if (!known) log.error({ err: error }, `A request failed: ${error}`);
    const status = known ? (STATUS_BY_CODE[known.code] ?? 400) : 500;
    if (status === 401) response.setHeader("WWW-Authenticate", "Bearer");
    if (status === 503) response.setHeader("Retry-After", "2");
    const { code, message } = known ?? { code: "internal", message: "The engine failed. Its log has the cause." };
    // A database's own words can name its host and user.
    const shown =
      code === "database-unavailable" ? "The database is unavailable. Send this again in a moment." : message;
    sendJson(response, { error: shown, code }, status);
  };
}

function fromExpress(error: { status?: number; limit?: number; message: string }): DesirepathError | undefined {
  if (error.status === 413) {
    return new DesirepathError("too-large", `The body is larger than ${error.limit} bytes. Send it in parts.`);
  }
  return error.status && error.status < 500 ? new DesirepathError("bad-request", error.message) : undefined;
}
