import type { Request, Response } from "express";
import { isbot } from "isbot";
import { LRUCache } from "lru-cache";
import { DesirepathError } from "../core/errors.js";
import { DAY } from "../core/time.js";
import { newSecret, type Role } from "../engine/keys.js";
import type { DropReason } from "../engine/readers/drops.js";
import type { Reader } from "../engine/readers/recorder.js";
import type { Core } from "../engine.js";
import type { Credentials } from "../protocol.js";
import { type AddressOf, networkOf } from "./addresses.js";
import { cookieOf, isSecure } from "./cookies.js";
import { visitorName } from "./schemas.js";

type Login = string | number | bigint | { toString(): string } | null | undefined;
/** Names the host's logged-in user, if there is one. */
export type Identify = (request: Request) => Login | Promise<Login>;

const COOKIE = "desirepath_id";
const PURPOSE = "visitor";
/** The longest that browsers keep a cookie. */
const COOKIE_LIFE = 400 * DAY;

export type Identity = ReturnType<typeof createIdentity>;

/** Who is behind a request. Without consent the answer is always nobody. */
export function createIdentity({ keys, site, config, background }: Core, addressOf: AddressOf, identify?: Identify) {
  const bots = new LRUCache<string, boolean>({ max: 2000, memoMethod: (agent) => !agent || isbot(agent) });

  /** A page of another site must not act with a reader's cookie or login. */
  function foreignness({ headers: { origin, "sec-fetch-site": relation } }: Request): DropReason | undefined {
    // A beacon from a page whose referrer policy is strict says "null" whatever its origin.
    if (origin === undefined || origin === "null" || site.owns(origin)) return undefined;
    if (site.isLocalCopy(origin)) return "local copy";
    return relation === "same-origin" ? undefined : "foreign origin";
  }

  const mayUseCookies = ({ method, headers }: Request) =>
    method === "GET" || headers.origin !== "null" || headers["sec-fetch-site"] !== "cross-site";

  function signedId(request: Request, { token }: Credentials): string | undefined {
    const signed = token ?? (mayUseCookies(request) ? cookieOf(request, COOKIE) : undefined);
    return signed && keys.unsign(PURPOSE, signed);
  }

  async function login(request: Request): Promise<string | undefined> {
    const name = mayUseCookies(request) ? await identify?.(request) : undefined;
    if (name === undefined || name === null || name === "") return undefined;
    const { data } = visitorName.safeParse(String(name));
    // Every plain object gives the same text, which would merge all members into one.
    if (data && !data.startsWith("[object ")) return data;
    background.warnOnce(
      "`identify` returned no usable id, so the cookie stands in. Return a short string or a number.",
    );
    return undefined;
  }

  const mayBeKnown = (request: Request) => request.headers["sec-gpc"] !== "1" && !foreignness(request);

  async function visitorOf(request: Request, credentials: Credentials): Promise<string | undefined> {
    if (credentials.consent === false || !mayBeKnown(request)) return undefined;
    const id = signedId(request, credentials);
    // An id is given out only with consent, so it proves it.
    return identify && (id || credentials.consent) ? ((await login(request)) ?? id) : id;
  }

  /** Any other authorization, such as a staging site's or a login proxy's, is not meant for us and is no error. */
  function roleOf({ headers: { authorization } }: Request): Role | undefined {
    const token = authorization && /^bearer +(.+)/i.exec(authorization)?.[1];
    return token ? keys.roleOf(token) : undefined;
  }
  const isOwner = (request: Request) => roleOf(request) === "owner";

  const cookieOptions = (request: Request) => ({ httpOnly: true, sameSite: "lax", secure: isSecure(request) }) as const;

  return {
    visitorOf,
    isOwner,
    mayBeKnown,

    requireOwner(request: Request, subject = "This"): void {
      if (isOwner(request)) return;
      const remedy = "Send it as `Authorization: Bearer TOKEN`; `desirepath token` makes a new one.";
      throw new DesirepathError(
        roleOf(request) ? "forbidden" : "unauthorized",
        `${subject} needs the owner's token. ${remedy}`,
      );
    },

    async readerOf(request: Request, credentials: Credentials): Promise<Reader> {
      const isBot = !config.countBots && bots.memo(request.headers["user-agent"]?.slice(0, 500) ?? "");
      const owner = isOwner(request);
      return {
        visitor: await visitorOf(request, credentials),
        network: owner ? undefined : networkOf(addressOf(request)),
        barred: foreignness(request) ?? (isBot && !owner ? "bot" : undefined),
      };
    },

    /** Every name that this browser can prove to be its own, whether or not it still consents. */
    async namesOf(request: Request, credentials: Credentials): Promise<string[]> {
      if (foreignness(request)) return [];
      const id = signedId(request, credentials);
      const names = [id, id || credentials.consent ? await login(request) : undefined];
      return names.filter((name) => name !== undefined);
    },

    /** Keeps the id that came along, or makes one. Gives the token, unless a cookie holds it. */
    issue(request: Request, response: Response, credentials: Credentials & { sameHost?: boolean }): string | undefined {
      const token = keys.sign(PURPOSE, signedId(request, credentials) ?? `reader-${newSecret()}`);
      if (!credentials.sameHost) return token;
      response.cookie(COOKIE, token, { ...cookieOptions(request), maxAge: COOKIE_LIFE });
      return undefined;
    },

    revoke(request: Request, response: Response): void {
      if (cookieOf(request, COOKIE) !== undefined) response.clearCookie(COOKIE, cookieOptions(request));
    },
  };
}
