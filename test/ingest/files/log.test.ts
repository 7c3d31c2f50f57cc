import { expect, it } from "vitest";
import { scratchFiles } from "../../support/scratch-files.js";
import { readAll } from "./read-all.js";

const write = scratchFiles();
const origin = "https://example.org";
const FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0";

function line(path, { address = "203.0.113.1", at = "10:00", method = "GET", status = 200, ...rest }: any = {}) {
  const { referrer = "-", agent = FIREFOX, extras = "" } = rest;
  const common = `${address} - - [02/Jan/2024:${at}:00 +0100] "${method} ${path} HTTP/1.1" ${status} 512`;
  return `${common}${agent === null ? "" : ` "${referrer}" "${agent}"`}${extras}\n`;
}

async function read(lines: string[], options?) {
  const leftOut: string[] = [];
  const onLeftOut = (reason) => leftOut.push(reason);
  const visits = await readAll("log", write("access.log", lines.join("")), { origin, onLeftOut, ...options });
  return { visits, leftOut };
}

const sessionNumbers = (visits) => visits.map(({ session }) => visits.findIndex((each) => each.session === session));

it.each([
  [line("/a", { agent: "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)" }), "bot"],
  [line("/a", { agent: "curl/8.0" }), "bot"],
  [line("/a", { agent: "-" }), "bot"],
  [line("/style.css?v=2"), "asset"],
  [line("/blog/feed/"), "asset"],
  [line("/desirepath/ready"), "asset"],
  [line("/a", { status: 404 }), "error"],
  ['203.0.113.1 - - [02/Jan/2024:10:00:00 +0100] "\\x16\\x03\\x01" 400 0 "-" "-"\n', "error"],
  [line("/a", { status: 301 }), "redirect"],
  [line("/a", { method: "HEAD" }), "not GET"],
  [line("/a", { extras: ' "prefetch;prerender"' }), "prefetch"],
  [line("/a?_rsc=1x"), "prefetch"],
])("%#: leaves out what is no page view, with the reason", async (text, reason) => {
  expect(await read([text])).toEqual({ visits: [], leftOut: [reason] });
});

it("reads the common format, a host before it, raw bytes, and a page named like an asset", async () => {
  const lines = [
    line("/a", { agent: null, status: 304, address: "2001:db8::1" }),
    `www.example.org:443 ${line("/caf\\xC3\\xA9")}`,
    `other.example:443 ${line("/a")}`,
    line("/Node.js"),
  ];
  const { visits } = await read(lines, { isPage: (url) => url.endsWith("Node.js") });
  expect(visits[0]).toEqual({
    id: visits[0].id,
    session: visits[0].id,
    url: `${origin}/a`,
    time: Date.UTC(2024, 0, 2, 9),
  });
  expect(visits.slice(1).map(({ url }) => url)).toEqual([
    `${origin}/caf%C3%A9`,
    "https://other.example/a",
    `${origin}/Node.js`,
  ]);
});

it.each([
  ["http://www.example.org/b?utm_source=x", { from: "http://www.example.org/b", source: "structure" }],
  ["https://example.org/search?q=secret", { from: null, source: "search" }],
  ["https://www.google.co.uk/search?q=secret", { from: null, source: "search" }],
  ["android-app://com.google.android.googlequicksearchbox/", { from: null, source: "search" }],
  ["https://mail.google.com/", { from: null, source: "structure" }],
  ["-", { from: undefined, source: undefined }],
])("takes the arrival from the referrer %s", async (referrer, expected) => {
  const [{ from, source }] = (await read([line("/a", { referrer })])).visits;
  expect({ from, source }).toEqual(expected);
});

it("groups views by address and agent, until 30 idle minutes", async () => {
  const { visits } = await read([
    line("/a"),
    line("/a", { address: "203.0.113.2" }),
    line("/a", { agent: FIREFOX.replaceAll("128", "129") }),
    line("/a", { extras: ' "198.51.100.7, 203.0.113.9"' }),
    line("/b", { at: "10:29" }),
    line("/c", { at: "10:58" }),
    line("/d", { at: "11:30" }),
  ]);
  expect(sessionNumbers(visits)).toEqual([0, 1, 2, 3, 0, 0, 6]);
});

it("takes a client that opens with robots.txt for a bot, unless it is a proxy on this machine", async () => {
  const crawl = (address) => [line("/robots.txt", { address, agent: null }), line("/a", { address, agent: null })];
  expect((await read(crawl("203.0.113.1"))).leftOut).toEqual(["asset", "bot"]);
  expect((await read([line("/a"), line("/robots.txt"), line("/b")])).leftOut).toEqual(["asset"]);
  expect((await read(crawl("127.0.0.1"))).leftOut).toEqual(["asset"]);
});

it("gives the same visits whatever the addresses were, so that none can be recovered", async () => {
  const logOf = (one, other) => [
    line("/a", { address: one }),
    line("/a", { address: other }),
    line("/b", { address: one }),
  ];
  const { visits } = await read(logOf("203.0.113.1", "203.0.113.2"));
  expect(new Set(visits.map(({ id }) => id)).size).toBe(3);
  expect((await read(logOf("2001:db8::9", "198.51.100.4"))).visits).toEqual(visits);
});

it("gives the same visits from a growing log, wherever the copy was cut", async () => {
  const first = line("/a");
  const log = first + line("/a", { address: "203.0.113.2", referrer: `${origin}/b` }) + line("/b", { at: "10:05" });
  const { visits: all } = await read([log]);
  expect(all).toHaveLength(3);
  for (let end = first.length; end < log.length; end += 3) {
    const { visits } = await read([log.slice(0, end)]);
    expect(visits).toEqual(all.slice(0, visits.length));
  }
});

it("names a line that is not a log's without quoting it, and asks for the site", async () => {
  await expect(read([line("/a"), "203.0.113.1 error\n"])).rejects.toThrow(/line 2: this is not in the common [^\d]*$/);
  await expect(read([line("/a")], { origin: undefined })).rejects.toThrow("--site");
});

it("warns of a log whose referrers are all on another site", async () => {
  const warnings: string[] = [];
  await read(Array(50).fill(line("/a", { referrer: "https://other.example/b" })), {
    onWarning: (text) => warnings.push(text),
  });
  expect(warnings).toEqual([expect.stringContaining("No referrer is on https://example.org")]);
});
