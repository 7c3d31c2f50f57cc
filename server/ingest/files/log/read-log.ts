import { LRUCache } from "lru-cache";
import { DesirepathError } from "../../../core/errors.js";
import { hashText } from "../../../core/hash.js";
import { SESSION_GAP } from "../../../core/time.js";
import { isLoopback } from "../../../core/url.js";
import { createLineSplitter, type Line } from "../formats/format.js";
import { readText } from "../read-text.js";
import { type Reading, rejectRow } from "../reading.js";
import { createRepeatCounter, type RepeatCounter } from "../repeat-counter.js";
import type { LeftOutReason, VisitRow } from "../rows.js";
import { readEventTime } from "../values/time.js";
import { nextVisitId } from "../visit-id.js";
import { arrivalFrom, isSameSite } from "./arrival.js";
import { type LogLine, notALogLine, parseLogLine } from "./log-line.js";
import { createViewFilter } from "./page-views.js";

const MAX_OPEN_SESSIONS = 200_000;
const FORWARDED_FOR = /"((?:\d+\.){3}\d+|[\da-f]*:[\da-f]*:[\da-f:.]+)[",]/i;
const REFERRERS_THAT_SHOW_A_SITE = 50;

/**
 * The page views of an access log. An address only tells whose lines belong together, and goes into no id: a hash of
 * it could be undone by trying every address. A session is named after its first view instead. Nothing depends on a
 * later line, so a longer copy of a log gives the same visits, and then more.
 */
export async function* readLog(input: string | readonly unknown[], reading: Reading): AsyncGenerator<VisitRow[]> {
  const { origin, options } = reading;
  if (!origin) {
    const remedy = "Name it with --site https://example.org, or crawl the site first.";
    throw new DesirepathError("no-site", `A log holds paths, and the site that they are on is not known. ${remedy}`);
  }
  const repeats = createRepeatCounter();
  const toVisit = createVisitReader(origin, repeats, reading);
  let fromInside = 0;
  let fromOutside = 0;
  try {
    for await (const lines of linesOf(input, reading)) {
      const visits: VisitRow[] = [];
      for (const line of lines) {
        try {
          const visit = toVisit(line);
          if (typeof visit === "string") options.onLeftOut?.(visit);
          else visits.push(visit);
        } catch (error) {
          rejectRow(error, line.line, reading);
        }
      }
      fromInside += visits.filter(({ from }) => from).length;
      fromOutside += visits.filter(({ from }) => from === null).length;
      yield visits;
    }
  } finally {
    repeats.close();
  }
  if (fromInside === 0 && fromOutside >= REFERRERS_THAT_SHOW_A_SITE) {
    options.onWarning?.(`No referrer is on ${origin}, so the log shows no steps. Is it this site's log?`);
  }
}

async function* linesOf(input: string | readonly unknown[], { options }: Reading): AsyncGenerator<Line[]> {
  if (typeof input !== "string") {
    return yield input.map((text, index) => ({ line: index + 1, text: String(text).trim(), isOpen: false }));
  }
  const split = createLineSplitter(input);
  for await (const chunk of readText(input, options, false)) yield split(chunk);
}

function createVisitReader(origin: string, repeats: RepeatCounter, reading: Reading) {
  const { isPage } = reading.options;
  const reasonToLeaveOut = createViewFilter(isPage);
  const clients = new LRUCache<number, { time: number; session?: string }>({ max: MAX_OPEN_SESSIONS });
  let previous: LogLine | undefined;

  return ({ text, isOpen }: Line): VisitRow | LeftOutReason => {
    const line = parseLogLine(text);
    // The server was still writing when the log was copied. Cut short, a combined line can pass for a common one.
    if (isOpen && previous && (!line || (previous.agent !== undefined && line.agent === undefined))) {
      return "unfinished line";
    }
    if (!line) throw notALogLine();
    previous = line;

    const url = urlOf(line, origin);
    const [path] = line.target.split("?", 1);
    const reason = reasonToLeaveOut(line, url, path);
    const asksForRobots = path === "/robots.txt";
    if (reason && !asksForRobots) return reason;

    const time = readEventTime("time", line.time, reading);
    const address = FORWARDED_FOR.exec(line.extras)?.[1] ?? line.address;
    const agent = hashText(line.agent ?? "") % 2 ** 30;
    const key = hashText(`${address} ${agent}`);
    const known = clients.get(key);
    const client = known && Math.abs(time - known.time) < SESSION_GAP ? known : undefined;
    if (asksForRobots) {
      // Only a crawler opens with this; a browser's extension may ask later. A proxy on this machine is every reader.
      if (!client && !isLoopback(address === "::1" ? "[::1]" : address)) clients.set(key, { time });
      return reason ?? "asset";
    }
    if (client && client.session === undefined) {
      // Without an agent, the address may be a proxy's that readers share, so the suspicion must lapse.
      if (line.agent !== undefined) client.time = time;
      return "bot";
    }

    // The agent keeps apart the logs of two servers. The query stays out, as it may hold a secret.
    const id = nextVisitId(time, `${path}\n${agent}`, repeats);
    const session = client?.session ?? id;
    clients.set(key, { time, session });
    return { id, url, time, session, ...arrivalFrom(line.referrer, origin, isPage) };
  };
}

function urlOf({ host, target }: LogLine, origin: string): string {
  if (!target.startsWith("/")) return target;
  return (host === undefined || isSameSite(host, origin) ? origin : `https://${host}`) + target;
}
