import { describe, expect, test, vi } from "vitest";
import { html, linksTo, type Route, redirectTo, sitemapOf } from "../../support/site.js";
import { siteToCrawl, withHome } from "./crawled-site.js";

const abc = () => ({ "/a": html("A"), "/b": html("B"), "/c": html("C") });

describe("a recrawl", () => {
  test.each([true, false])("parses and writes nothing that is unchanged (ETags: %s)", async (etags) => {
    const site = await siteToCrawl({ ...withHome({ "/a": html("A", linksTo("/b")) }), "/b": html("B") }, { etags });
    await site.crawl();
    const save = vi.spyOn(site.store, "save");
    expect(await site.crawl()).toMatchObject({ done: 3, parsed: 0, changed: 0, complete: true });
    expect(save).not.toHaveBeenCalled();
    expect(site.requests.filter(({ status }) => status === 304)).toHaveLength(etags ? 3 : 0);
    site.routes["/b"] = html("B, revised");
    expect(await site.crawl()).toMatchObject({ parsed: 1, changed: 1 });
    expect(site.page("/b").title).toBe("B, revised");
  });

  test("counts no change when only a page's nonce differs", async () => {
    let nonce = 0;
    const site = await siteToCrawl(
      withHome({ "/a": () => html("A", undefined, `<script nonce="${nonce++}"></script>`) }),
    );
    await site.crawl();
    expect(await site.crawl()).toMatchObject({ parsed: 1, changed: 0 });
  });

  test.each<[string, Route, string]>([
    ["401", { status: 401 }, "hidden"],
    ["403", { status: 403 }, "hidden"],
    ["404", { status: 404 }, "gone"],
    ["410", { status: 410 }, "gone"],
    ["a noindex tag", html("A", undefined, '<meta name="ROBOTS" content="follow, NoIndex">'), "hidden"],
    ["a noindex header", { body: html("A"), headers: { "x-robots-tag": "noindex" } }, "hidden"],
    ["a password wall", html("A", '<p>Enter it.</p><form><input type="password"></form>'), "hidden"],
    ["a detour to a login", redirectTo("/b", 302), "hidden"],
    ["a redirect to the home page", redirectTo("/"), "gone"],
    ["a 200 that says not found", html("Page not found", "<p>Sorry.</p>"), "gone"],
    ["500", { status: 500 }, "eligible"],
    ["429", { status: 429, headers: { "retry-after": "0" } }, "eligible"],
    ["a cut connection", (request) => void request.socket.destroy(), "eligible"],
    ["a challenge by header", { status: 403, headers: { "cf-mitigated": "challenge" } }, "eligible"],
    ["a challenge by title", "<title>Just a moment...</title>", "eligible"],
    ["another robot's noindex", { body: html("A"), headers: { "x-robots-tag": "otherbot: noindex" } }, "eligible"],
  ])("answered with %s gives the right status, until the page is back", async (_, route, status) => {
    const site = await siteToCrawl(withHome(abc()));
    await site.crawl();
    site.routes["/a"] = route;
    await site.crawl();
    expect(site.page("/a")).toMatchObject({ status, title: "A" });
    site.routes["/a"] = html("A");
    await site.crawl();
    expect(site.paths("eligible")).toEqual(["/a", "/b", "/c"]);
  });

  test("makes an alias of a page that has moved, though nothing links to its old address", async () => {
    const site = await siteToCrawl(withHome(abc()));
    await site.crawl();
    Object.assign(site.routes, withHome({ "/new": html("A"), "/c": html("C") }), {
      "/a": redirectTo("/b", 308),
      "/b": '<meta http-equiv="refresh" content="0; url=/new">',
    });
    await site.crawl();
    expect(site.paths("eligible")).toEqual(["/c", "/new"]);
    expect(site.paths("alias")).toEqual(["/a", "/b"]);
    expect(site.page("/a").aliasOf).toBe(`${site.origin}/new`);
  });

  test("hides what is no longer listed or linked, and brings it back with its text", async () => {
    const site = await siteToCrawl(withHome(abc()));
    await site.crawl();
    site.routes["/"] = html("Home", linksTo("/a", "/b"));
    await site.crawl();
    expect(site.paths("hidden")).toEqual(["/c"]);
    site.routes["/sitemap.xml"] = sitemapOf("/c");
    await site.poll();
    expect(site.page("/c")).toMatchObject({ status: "eligible", text: expect.stringMatching(/\w+\.$/) });
  });

  test("keeps the pages behind a failing one", async () => {
    const site = await siteToCrawl({ ...abc(), ...withHome({ "/list": html("List", linksTo("/a", "/b", "/c")) }) });
    await site.crawl();
    site.routes["/list"] = { status: 500 };
    expect(await site.crawl()).toMatchObject({ complete: false, failed: 1 });
    expect(await site.crawl()).toMatchObject({ complete: true, failed: 1 });
    expect(site.paths("eligible")).toEqual(["/a", "/b", "/c"]);
  });

  test("keeps the pages behind a maintenance notice", async () => {
    const site = await siteToCrawl(withHome(abc()));
    await site.crawl();
    for (const path of Object.keys(site.routes)) site.routes[path] = html("Back soon");
    expect((await site.crawl()).complete).toBe(false);
    expect(site.paths("eligible")).toEqual(["/a", "/b", "/c"]);
  });

  test("withdraws nothing when the host starts to refuse the crawler", async () => {
    const site = await siteToCrawl(withHome(abc()));
    await site.crawl();
    const home = site.routes["/"];
    let asked = 0;
    for (const path of ["/a", "/b", "/c"]) site.routes[path] = { status: 403 };
    site.routes["/"] = () => (asked++ === 0 ? home : { status: 403 });
    expect((await site.crawl()).warnings).toEqual([expect.stringContaining("stopped answering (403)")]);
    expect(site.paths("eligible")).toEqual(["/a", "/b", "/c"]);
  });

  test("leaves imported pages alone, and follows their links", async () => {
    const site = await siteToCrawl({ ...withHome({ "/a": html("A", linksTo("/b")) }), "/b": html("B") });
    for (const path of ["/a", "/z"]) {
      const url = site.origin + path;
      site.rows.set(url.replace("http:", "https:"), { url, status: "eligible", imported: true });
    }
    expect(await site.crawl()).toMatchObject({ changed: 2 });
    expect(site.paths("eligible")).toEqual(["/a", "/b", "/z"]);
    expect(site.asked()).not.toContain("/z");
  });
});

describe("an interrupted crawl", () => {
  test("has saved as it went, and the next one parses only the rest", async () => {
    const pages = Object.fromEntries(Array.from({ length: 80 }, (_, n) => [`/story-${n}`, html(`Story ${n}`)]));
    const site = await siteToCrawl(withHome(pages));
    const controller = new AbortController();
    let savedEarly = 0;
    const onProgress = ({ done }: { done: number }) => {
      if (done !== 50) return;
      savedEarly = site.paths("eligible").length;
      controller.abort();
    };
    const first = await site.crawl({ signal: controller.signal, onProgress });
    expect(first).toMatchObject({ complete: false, failed: 0, warnings: [] });
    expect(savedEarly).toBeGreaterThan(20);
    expect([site.rows.size, first.changed]).toEqual([first.parsed, first.parsed]);
    expect((await site.poll()).parsed).toBe(81 - first.parsed);
    expect(site.paths("eligible")).toHaveLength(80);
  });

  test("passes on a failure of the store", async () => {
    const site = await siteToCrawl(withHome(abc()));
    vi.spyOn(site.store, "save").mockRejectedValue(new Error("disk full"));
    await expect(site.crawl()).rejects.toThrow("disk full");
  });
});

describe("a poll", () => {
  const listed = () => ({ "/": html("Home"), ...abc(), "/sitemap.xml": sitemapOf(["/a", "2026-01-01"], "/b", "/c") });

  test("of an unchanged site is three requests, and reads no page from the store", async () => {
    const site = await siteToCrawl(listed());
    await site.crawl();
    const pages = vi.spyOn(site.store, "pages");
    expect((await site.poll()).changed).toBe(0);
    expect(site.requests.map(({ path, status }) => `${path} ${status}`)).toEqual([
      "/robots.txt 404",
      "/ 304",
      "/sitemap.xml 304",
    ]);
    expect(pages).not.toHaveBeenCalled();
  });

  test("fetches only the new, changed and dropped pages of a sitemap", async () => {
    const site = await siteToCrawl(listed());
    await site.crawl();
    Object.assign(site.routes, {
      "/sitemap.xml": sitemapOf(["/a", "2026-02-02"], "/b", "/d"),
      "/a": html("A, revised"),
      "/c": { status: 404 },
      "/d": html("D", `<p>A sequel.</p>${linksTo("/b")}`),
      "/secret-preview": html("Draft"),
    });
    await site.poll();
    expect(site.asked().slice(3).sort()).toEqual(["/a", "/c", "/d"]);
    expect(site.paths("eligible")).toEqual(["/a", "/b", "/d"]);
    expect(site.page("/a").title).toBe("A, revised");
    expect((await site.poll()).done).toBe(0);
  });

  test("finds a post that only the root page or a feed names", async () => {
    const feed = (...paths: string[]) =>
      `<rss><channel>${paths.map((path) => `<item><link>ORIGIN${path}</link></item>`).join("")}</channel></rss>`;
    const home = (...paths: string[]) =>
      html("Home", linksTo(...paths), '<link rel="alternate" type="application/rss+xml" href="/news.xml">');
    const site = await siteToCrawl({ ...abc(), "/": home("/a"), "/news.xml": feed("/a") });
    await site.crawl();
    Object.assign(site.routes, { "/": home("/b", "/a"), "/news.xml": feed("/c", "/a") });
    await site.poll();
    expect(site.paths("eligible")).toEqual(["/a", "/b", "/c"]);
    expect(site.asked()).not.toContain("/a");
  });

  test("tries again for a new page that failed", async () => {
    const site = await siteToCrawl(listed());
    await site.crawl();
    Object.assign(site.routes, { "/sitemap.xml": sitemapOf("/a", "/b", "/c", "/d"), "/d": { status: 500 } });
    await site.poll();
    site.routes["/d"] = html("D");
    await site.poll();
    expect(site.paths("eligible")).toContain("/d");
  });

  test("does not fetch the whole site because every date is the time of the request", async () => {
    const paths = Array.from({ length: 30 }, (_, n) => `/story-${n}`);
    let now = 0;
    const site = await siteToCrawl({
      "/sitemap.xml": () => sitemapOf(...paths.map((path): [string, string] => [path, new Date(now++).toISOString()])),
      "/robots.txt": "",
      "*": ({ url }) => html(url!),
    });
    await site.crawl();
    expect((await site.poll()).done).toBe(0);
  });
});
