import type { Request, RequestHandler, Response, Router } from "express";
import { z } from "zod";
import { DesirepathError } from "../../core/errors.js";
import { DAY, SECOND } from "../../core/time.js";
import type { Keys, Role } from "../../engine/keys.js";
import type { Core } from "../../engine.js";
import { cookieOf, isSecure } from "../cookies.js";
import { bodyOf, readBody, sendJson } from "../exchange.js";

interface Login {
  role: Role;
  expires: number;
  /** Where the dashboard was when the token was typed, which behind a proxy no `Host` header tells. */
  origin?: string;
}

const COOKIE = "desirepath_dashboard";
const LOGIN_LIFE = 7 * DAY;
const LOGIN_BODY_BYTES = 4096;
const loginRequest = z.object({ token: z.string().trim() });
const roles = new WeakMap<Request, Role>();

export function sessionRoutes(router: Router, { keys }: Core): void {
  router.post("/session", readBody(LOGIN_BODY_BYTES), (request, response) => {
    const { origin } = request.headers;
    refuseOtherSites(request, origin);
    const role = roleOfToken(keys, bodyOf(request, loginRequest).token);
    const login: Login = { role, expires: Date.now() + LOGIN_LIFE, origin };
    const value = Buffer.from(JSON.stringify(login)).toString("base64url");
    setCookie(request, response, keys.sign(purposeOf(keys, role), value), LOGIN_LIFE);
    sendJson(response, { role });
  });

  router.delete("/session", (request, response) => {
    refuseOtherSites(request, loginOf(keys, request)?.origin ?? request.headers.origin);
    setCookie(request, response, "", 0);
    sendJson(response, {});
  });
}

export function requireLogin({ keys }: Core): RequestHandler {
  return (request, _response, next) => {
    roles.set(request, authenticate(keys, request));
    next();
  };
}

export function roleOf(request: Request): Role {
  return roles.get(request) as Role;
}

export function requireOwner(request: Request): void {
  if (roleOf(request) !== "owner") throw new DesirepathError("forbidden", "This needs the owner's token.");
}

function authenticate(keys: Keys, request: Request): Role {
  // Any other scheme, such as a staging site's Basic, is not meant for us.
  const token = /^bearer +(.+)/i.exec(request.headers.authorization ?? "")?.[1];
  if (token) return roleOfToken(keys, token);
  const login = loginOf(keys, request);
  if (!login) throw new DesirepathError("unauthorized", "Log in, or send `Authorization: Bearer TOKEN`.");
  refuseOtherSites(request, login.origin);
  return login.role;
}

function roleOfToken(keys: Keys, token: string): Role {
  const role = keys.roleOf(token);
  if (role) return role;
  throw new DesirepathError(
    "unauthorized",
    "That is neither the owner's token nor the editors'. Check that it is whole.",
  );
}

/** With the token's hash in it, a signature lapses when the token is replaced. */
function purposeOf(keys: Keys, role: Role): string {
  return `dashboard ${role} ${keys.tokenHash(role)}`;
}

function loginOf(keys: Keys, request: Request): Login | undefined {
  const signed = cookieOf(request, COOKIE) ?? "";
  const value = keys.unsign(purposeOf(keys, "owner"), signed) ?? keys.unsign(purposeOf(keys, "editor"), signed);
  const login: Login | undefined = value && JSON.parse(Buffer.from(value, "base64url").toString());
  return login && login.expires > Date.now() ? login : undefined;
}

/** SameSite lets a sibling subdomain through. Over plain http there is no `Sec-Fetch-Site`, and the origin decides. */
function refuseOtherSites({ method, headers }: Request, ownOrigin: string | undefined): void {
  const { origin, "sec-fetch-site": relation } = headers;
  const isPlainRead = origin === undefined && (method === "GET" || method === "HEAD");
  const isOwn = relation
    ? relation === "same-origin" || relation === "none"
    : isPlainRead || (origin === ownOrigin && origin !== "null");
  if (isOwn) return;
  throw new DesirepathError("forbidden", "This request came from another site than the login did. Log in again here.");
}

/** Without a `Path`, the browser keeps the cookie to the API's folder as it sees it, whatever a proxy strips. */
function setCookie(request: Request, response: Response, value: string, life: number): void {
  const secure = isSecure(request) ? "; Secure" : "";
  response.append("Set-Cookie", `${COOKIE}=${value}; Max-Age=${life / SECOND}; HttpOnly; SameSite=Strict${secure}`);
}
