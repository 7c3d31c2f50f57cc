import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../../server/core/limits.js";
import { parseSource } from "../../../server/ingest/crawl/parse-source.js";
import { html, type Route, sitemapOf } from "../../support/site.js";
import { siteToCrawl } from "./crawled-site.js";

const indexOf = (...paths: string[]) =>
  `<sitemapindex>${paths.map((path) => `<sitemap><loc>ORIGIN${path}</loc></sitemap>`).join("")}</sitemapindex>`;

describe("sitemaps", () => {
  test("each part of an index fails alone", async () => {
    const site = await siteToCrawl({
      "/robots.txt": "Sitemap: ORIGIN/index.xml",
      "/index.xml": indexOf("/index.xml", "/missing.xml", "/bomb.xml.gz", "/packed.xml.gz", "/sloppy.xml"),
      "/bomb.xml.gz": { body: gzipSync(Buffer.alloc(LIMITS.sitemapBytes + 1), { level: 1 }) },
      "/sloppy.xml": `\ufeff\n${sitemapOf("/b?x=1&copy=2")}`,
      "/": html("Home"),
      "/a": html("A"),
      "/b?x=1&copy=2": html("B"),
    });
    site.routes["/packed.xml.gz"] = { body: gzipSync(sitemapOf("/a").replace("ORIGIN", site.origin)) };
    const { warnings, complete } = await site.crawl();
    expect(site.paths("eligible")).toEqual(["/a", "/b?x=1&copy=2"]);
    expect(warnings).toEqual([expect.stringMatching(/missing.xml: it answered 404/), expect.stringMatching(/50 MiB/)]);
    expect(complete).toBe(false);
  });

  test.each<[string, Route]>([
    ["missing", { status: 404 }],
    ["failing", { status: 500 }],
    ["cut short", sitemapOf("/a", "/b").slice(0, -30)],
    ["an error page", html("Oops")],
  ])("one that is %s deletes nothing", async (_, route) => {
    const site = await siteToCrawl({
      "/sitemap.xml": indexOf("/part.xml"),
      "/part.xml": sitemapOf("/a", "/b"),
      "/": html("Home"),
      "/a": html("A"),
      "/b": html("B"),
    });
    await site.crawl();
    site.routes["/part.xml"] = route;
    for (const again of [site.poll, site.crawl, site.crawl]) expect((await again()).complete).toBe(false);
    expect(site.paths("eligible")).toEqual(["/a", "/b"]);
  });

  test("one that lists another host says so", async () => {
    const site = await siteToCrawl({
      "/": html("Home"),
      "/sitemap.xml": sitemapOf("/a").replace("ORIGIN", "https://live.example"),
    });
    expect((await site.crawl()).warnings[0]).toMatch(/lists pages on https:\/\/live.example.*base URL/);
  });

  test("one can be given as the root", async () => {
    const site = await siteToCrawl({ "/all.xml": sitemapOf("/a"), "/a": html("A") });
    await site.crawl({ root: "/all.xml" });
    expect(site.paths("eligible")).toEqual(["/a"]);
  });
});

test.each([
  [
    "a sitemap with images",
    "<urlset><url><image:image><image:loc>/i.png</image:loc></image:image><loc> /a </loc></url></urlset>",
  ],
  ["a sitemap with a prefix", "<s:urlset><s:url><s:loc><![CDATA[/a]]></s:loc></s:url></s:urlset>"],
  [
    "RSS",
    "<rss><channel><link>/</link><image><url>/i.png</url></image><item><title>Q&A</title><link>/a</link></item></channel></rss>",
  ],
  ["RSS 1.0", "<rdf:RDF><item><link>/a</link></item></rdf:RDF>"],
  ["Atom", '<feed><link href="/"/><entry><link rel="replies" href="/c"/><link href="/a"/></entry></feed>'],
  ["JSON Feed", '{"items":[{"id":"1","url":"/a"}]}'],
])("%s is read", (_, text) => {
  expect(parseSource(text)).toMatchObject({ items: [{ address: "/a" }], isWhole: true });
});

test("an empty sitemap and a list of addresses are whole", () => {
  expect(parseSource('<?xml version="1.0"?>\n<urlset xmlns="x"/>')).toMatchObject({ items: [], isWhole: true });
  expect(parseSource("https://a.example/1\r\nhttps://a.example/2\r\n")?.items).toHaveLength(2);
});

describe("an app shell", () => {
  const shell = (head = "") =>
    `<html><head><title>App</title>${head}</head><body><div id="root">Loading…</div></body></html>`;

  test.each([{}, { "/sitemap.xml": sitemapOf("/a", "/b", "/c") }])("is named, with the ways out", async (routes) => {
    const site = await siteToCrawl({ ...routes, "*": shell() });
    expect((await site.crawl()).warnings).toEqual([expect.stringMatching(/same app shell.*feed.*import pages/)]);
    expect(site.paths("eligible")).toEqual([]);
  });

  test("takes its pages' words from its feed", async () => {
    const item = (name: string) =>
      `<item><title>Post ${name}</title><link>ORIGIN/${name}</link><pubDate>Tue, 03 Mar 2026 10:00:00 GMT</pubDate>
        <description>&lt;p&gt;All about ${name}.&lt;/p&gt;</description></item>`;
    const site = await siteToCrawl({
      "*": shell('<link rel="alternate" type="application/rss+xml" href="/posts.xml">'),
      "/sitemap.xml": sitemapOf("/a"),
      "/posts.xml": `<rss><channel>${item("a")}${item("b")}</channel></rss>`,
    });
    expect((await site.crawl()).warnings).toEqual([]);
    await site.crawl();
    expect(site.paths("eligible")).toEqual(["/a", "/b"]);
    expect(site.page("/a")).toMatchObject({
      title: "Post a",
      text: "All about a.",
      published: Date.UTC(2026, 2, 3, 10),
    });
  });
});
