import { cleanUrl, pageKey } from "../../core/url.js";
import type { Reply } from "../fetch/fetcher.js";
import { decode } from "../html/document.js";
import { isEmpty } from "../html/kind.js";
import { parseDate, type Reading, type ReadingContext, readPage, robotsRules } from "../html/read-page.js";
import { conditionsOf, type Validators, validatorsOf } from "./client.js";
import type { Connection } from "./connect.js";
import type { Mention } from "./sources.js";

/** A failure is thrown instead, and says nothing about the page. */
export type Outcome =
  | { is: "read"; url: string; validators: Validators; reading: Reading }
  | { is: "unchanged"; url: string; validators: Validators }
  | { is: "moved"; target: string; isPermanent: boolean }
  | { is: "refused" | "hidden" | "gone" };

export interface PageRequest extends Pick<ReadingContext, "isPage"> {
  url: URL;
  known?: Validators;
  story?: Mention["story"];
  /** A reply that is already at hand. */
  reply?: Reply;
  isRespelled?: boolean;
}

const HTML = /^\s*(text\/html|application\/xhtml\+xml|$)/i;
const CHALLENGE_HEADERS = ["cf-mitigated", "x-amzn-waf-action", "x-vercel-mitigated", "x-datadome", "sg-captcha"];
const CHALLENGE_TITLE =
  /<title[^>]*>\s*(just a moment(\.\.\.|…)|attention required! \||checking your browser|one moment, please|making sure you.{1,6}re not a bot|vercel security checkpoint|ddos-guard|human verification\s*<|sucuri website firewall)/i;

export async function fetchPage(connection: Connection, request: PageRequest): Promise<Outcome> {
  const { client, allows, scope } = connection;
  const { url, known, story, isPage } = request;
  if (!allows(url)) return { is: "hidden" };
  const key = pageKey(url);
  const reply =
    request.reply ??
    (await client.get(url, {
      headers: { accept: "text/html,application/xhtml+xml,*/*;q=0.1", ...conditionsOf(known) },
      follows: (target) => pageKey(target) === key && allows(target),
      wants: (type) => HTML.test(type),
    }));
  const { status, headers, location } = reply;
  if (isChallenge(reply)) throw new Error("it answered with a bot challenge");
  if (location) {
    // Behind a proxy, a server adds a last slash by redirecting to its own http twin.
    const respelled = pageKey(location) === key ? scope.locate(location) : undefined;
    if (respelled && request.isRespelled) throw new Error(`it redirects to ${location}`);
    if (respelled) return fetchPage(connection, { ...request, url: respelled, isRespelled: true });
    return { is: "moved", target: cleanUrl(location), isPermanent: status === 301 || status === 308 };
  }
  if (status === 401 || status === 403) return { is: "refused" };
  if (status === 404 || status === 410 || status === 451) return { is: "gone" };
  const address = cleanUrl(reply.url);
  if (status === 304 && known?.hash) {
    return robotsRules(headers["x-robots-tag"]).has("noindex")
      ? { is: "hidden" }
      : { is: "unchanged", url: address, validators: known };
  }
  if (status !== 200) throw new Error(`it answered ${status}`);
  if (!HTML.test(headers["content-type"] ?? "")) return { is: "gone" };
  const validators = validatorsOf(reply);
  if (validators.hash === known?.hash) return { is: "unchanged", url: address, validators };

  const context = { url: reply.url, headers, isPage, isHome: scope.isHome };
  const reading = readPage(decode(reply.body, headers["content-type"]), context);
  if (reading.redirect && pageKey(new URL(reading.redirect)) !== key) {
    return { is: "moved", target: reading.redirect, isPermanent: true };
  }
  return { is: "read", url: address, validators, reading: story ? withStory(reading, story, context) : reading };
}

function isChallenge({ status, headers, body }: Reply): boolean {
  if (status !== 200 && status !== 304 && status !== 404 && CHALLENGE_HEADERS.some((name) => name in headers))
    return true;
  return CHALLENGE_TITLE.test(body.toString("latin1", 0, 4096));
}

/** A page that is drawn by script takes its words from its entry in the site's feed. */
function withStory(reading: Reading, story: NonNullable<Mention["story"]>, context: ReadingContext): Reading {
  const published = reading.published ?? parseDate(story.updated);

  if (!isEmpty(reading) || !story.title) return { ...reading, published };
  const told = readPage(
    `<title>${story.title.replaceAll("<", "&lt;")}</title><main>${story.content ?? ""}</main>`,
    context,
  );
  const signs = { ...reading.signs, kind: reading.signs.kind ?? "article" };
  return {
    ...reading,
    titles: told.titles.slice(0, 1),
    blocks: told.blocks,
    images: told.images,
    canonical: undefined,
    published,
    signs,
  };
}
