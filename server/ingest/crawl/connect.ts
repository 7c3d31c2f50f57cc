import robotsParser from "robots-parser";
import { DesirepathError } from "../../core/errors.js";
import { SECOND } from "../../core/time.js";
import { pageKey } from "../../core/url.js";
import { type Reply, USER_AGENT } from "../fetch/fetcher.js";
import { type Client, type ClientOptions, conditionsOf, createClient } from "./client.js";
import type { Notes } from "./notes.js";
import { createScope, isTwin, type Scope } from "./scope.js";

/** A root that answers, on the origin where it does. */
export interface Connection {
  scope: Scope;
  client: Client;
  allows(url: URL): boolean;
  /** Those that robots.txt names. */
  sitemaps: string[];
  /** The root's reply, unless robots.txt forbids asking. */
  root?: Reply;
}

const MAX_TWIN_HOPS = 3;
const MAX_CRAWL_DELAY = 60 * SECOND;

export async function connect(start: URL, notes: Notes, options: ClientOptions, hops = 0): Promise<Connection> {
  const client = createClient(start.origin, options);
  try {
    const scope = createScope(start);
    const robots = await readRobots(client, start);
    client.space(Math.min((robots.getCrawlDelay(USER_AGENT) || 0) * SECOND, MAX_CRAWL_DELAY));
    const allows = (url: URL) => !robots.isDisallowed(url.href, USER_AGENT);
    const follows = (target: URL) => scope.holds(pageKey(target)) && allows(target);
    const root = allows(start) ? await client.get(start, { headers: conditionsOf(notes.root), follows }) : undefined;
    if (root && (root.status >= 500 || root.status === 429)) throw unavailable(root);
    const target = root?.location;
    if (!target || (target.origin === start.origin && scope.holds(pageKey(target)))) {
      return { scope, client, allows, sitemaps: robots.getSitemaps(), root };
    }
    const isDowngrade = start.protocol === "https:" && target.protocol === "http:";
    if (target.origin === start.origin || !isTwin(target, start) || isDowngrade || hops === MAX_TWIN_HOPS) {
      const remedy = "If that is the site, give that address; if it is a login, import the pages from a file.";
      throw new DesirepathError("site-redirects", `${start} redirects to ${target}, which is not under it. ${remedy}`);
    }
    await client.close();
    return await connect(new URL(target.origin + start.pathname + start.search), notes, options, hops + 1);
  } catch (error) {
    await client.close();
    throw error;
  }
}

/** As RFC 9309 has it: a missing file allows everything, and a failing one nothing. */
async function readRobots(client: Client, start: URL) {
  const url = new URL("/robots.txt", start.origin);
  const reply = await client.get(url).catch((error) => {
    if (error.code === "redirect-loop") return undefined;
    throw error.code === "unreachable"
      ? new DesirepathError(error.code, error.message.replace(url.href, start.href))
      : error;
  });
  if (reply && (reply.status >= 500 || reply.status === 429)) throw unavailable(reply);
  return robotsParser(url.href, reply?.status === 200 ? new TextDecoder().decode(reply.body) : "");
}

function unavailable({ url, status }: Reply): DesirepathError {
  const remedy = "Nothing was crawled. Try again once it answers.";
  return new DesirepathError("site-unavailable", `${url} answered ${status}. ${remedy}`);
}

/** Why a root that answered gave no page. */
export function emptyRootError({ scope, root }: Connection): DesirepathError {
  if (!root || root.location) {
    const remedy = `Allow the user agent ${USER_AGENT.split("/")[0]} there, or import the pages from a file.`;
    return new DesirepathError("site-disallowed", `robots.txt forbids crawling ${scope.start}. ${remedy}`);
  }
  const isRefused = root.status === 401 || root.status === 403;
  const cause = root.status === 200 ? "gave no HTML page, or a bot challenge" : `answered ${root.status}`;
  const remedy = isRefused
    ? `Let the user agent ${USER_AGENT.split("/")[0]} read it without a login, or import the pages from a file.`
    : "Check the address, or import the pages from a file.";
  return new DesirepathError("site-empty", `${scope.start} ${cause}, and no sitemap lists pages under it. ${remedy}`);
}
