import dns from "node:dns";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { html, linksTo, prose, redirectTo, sitemapOf, startSite } from "../../support/site.js";
import { siteToCrawl, withHome } from "./crawled-site.js";

const canonical = (href: string) => `<link rel="canonical" href="${href}">`;

describe("one page, many addresses", () => {
  test("spellings of an address are fetched once, without tracking parameters", async () => {
    const spellings = ["/a?utm_source=x", "/a/", "/a/index.html", "/a#top", "/caf%c3%a9", "/café", "/100%", "http://["];
    const site = await siteToCrawl({
      "/": html("Home", linksTo(...spellings)),
      "/a": redirectTo("/a/"),
      "/a/": html("A", `<p>${prose("a")} See <a href="/100%?utm_medium=y#end">this</a>.</p>`),
      "/caf%c3%a9": html("Café"),
      "/100%": html("Percent"),
    });
    expect((await site.crawl()).parsed).toBe(4);
    expect(site.paths("eligible")).toEqual(["/100%", "/a/", "/caf%c3%a9"]);
    expect(site.page("/a").links).toEqual([`${site.origin}/100%`]);
  });

  test("a broken spelling of an address does not hide the one that works", async () => {
    const site = await siteToCrawl({
      "/": html("Home", linksTo("/a/", "/a", "/b/index.html", "/c")),
      "/a": html("A"),
      "/b": html("B"),
      "/c": () => sleep(50, html("C", `<p>${prose("c")}</p>${linksTo("/b")}`)),
    });
    await site.crawl();
    await site.crawl();
    expect(site.paths("eligible")).toEqual(["/a", "/b", "/c"]);
  });

  test("a redirect to the site's https twin is followed on the origin that answers", async () => {
    const site = await siteToCrawl({
      ...withHome({ "/a": ({ headers }) => redirectTo(`https://${headers.host}/a/`) }),
      "/a/": html("A"),
    });
    await site.crawl();
    expect(site.paths("eligible")).toEqual(["/a/"]);
  });

  test("a query can tell pages apart", async () => {
    const site = await siteToCrawl(withHome({ "/?p=123": html("One"), "/?p=124": html("Two") }));
    await site.crawl();
    expect(site.paths("eligible")).toEqual(["/?p=123", "/?p=124"]);
  });

  test.each(["/", "/a", "https://elsewhere.example/a", "file:///srv/a.html"])(
    "a canonical of %s on every page is ignored",
    async (href) => {
      const page = (title: string) => html(title, undefined, canonical(href));
      const site = await siteToCrawl(withHome({ "/a": page("A"), "/b": page("B"), "/?p=1": page("C") }));
      await site.crawl();
      expect(site.paths("eligible")).toEqual(["/?p=1", "/a", "/b"]);
    },
  );

  test("a believable canonical makes an alias, and two that point at each other leave one page", async () => {
    const site = await siteToCrawl({
      ...withHome({
        "/print/a": html("A", undefined, canonical("/stories/a")),
        "/x": html("X", undefined, canonical("/y")),
        "/y": html("X", undefined, canonical("/x")),
      }),
      "/stories/a": html("A"),
    });
    await site.crawl();
    expect(site.paths("eligible")).toEqual(["/stories/a", "/x"]);
    expect(site.page("/print/a")).toMatchObject({ status: "alias", aliasOf: `${site.origin}/stories/a` });
  });
});

describe("endless addresses", () => {
  const month = (n: number) => new Date(Date.UTC(2020, n)).toLocaleString("en", { month: "long", year: "numeric" });
  const numberIn = (path: string) => Number(/-?\d+$/.exec(path)?.[0] ?? 0);
  const traps: Record<string, [string, (path: string) => string]> = {
    "a calendar in the query": [
      "/events?month=0",
      (path) => {
        const n = numberIn(path);
        return html(month(n), `<p>Nothing in ${month(n)}.</p>${linksTo(`?month=${n + 1}`, `?month=${n - 1}`)}`);
      },
    ],
    "a calendar of months and days": [
      "/calendar/0",
      (path) => {
        const n = numberIn(path);
        const days = [1, 2, 3].map((day) => `/calendar/${n}/${day}`);
        return html(path, path.split("/").length > 3 ? "<p>No events.</p>" : linksTo(`/calendar/${n + 1}`, ...days));
      },
    ],
    "sort orders that pile up": [
      "/shop?sort=a",
      (path) => html("Shop", linksTo("/real", ...["a", "b", "c"].map((order) => `${path}${order}`))),
    ],
    "relative links that deepen": ["/deep/", () => html("Deep", linksTo("a/", "b/", "c/"))],
  };

  test.each(Object.keys(traps))("the crawl ends on %s", async (name) => {
    const [entrance, page] = traps[name];
    const site = await siteToCrawl({
      "/": html("Home", linksTo(entrance, "/real")),
      "/real": html("Real"),
      "/robots.txt": "",
      "*": (request) => page(request.url!),
    });
    const summary = await site.crawl();
    expect(summary.done).toBeLessThan(200);
    expect(summary.complete).toBe(true);
    expect(site.paths("eligible")).toEqual(["/real"]);
  });

  test("a long archive is followed to its end", async () => {
    const routes: Record<string, string> = { "/": html("Home", linksTo("/page/1")) };
    for (let n = 1; n <= 60; n++) {
      routes[`/page/${n}`] = html("Archive", linksTo(`/?p=${n}`, `/page/${n + 1}`));
      routes[`/?p=${n}`] = html(`Story ${n}`);
    }
    const site = await siteToCrawl(routes);
    expect((await site.crawl()).warnings).toEqual([]);
    expect(site.paths("eligible")).toHaveLength(60);
  });

  test("the limit on pages ends a crawl, with a warning", async () => {
    const site = await siteToCrawl(withHome({ "/a": html("A"), "/b": html("B"), "/c": html("C") }));
    expect(await site.crawl({ maxPages: 2 })).toMatchObject({
      done: 2,
      complete: false,
      warnings: [expect.stringContaining("maxPages")],
    });
  });
});

describe("the bounds of a site", () => {
  test.each(["/docs", "/docs/", "/docs/index.html"])("the root %s stands for the pages in /docs/", async (root) => {
    const home = html("Docs", linksTo("/docs/a", "/docs-old/b", "/blog/c"));
    const site = await siteToCrawl({
      "/docs": redirectTo("/docs/"),
      "/docs/": home,
      "/docs/index.html": home,
      "/sitemap.xml": sitemapOf("/docs/guide/d", "/blog/c"),
      "/docs/a": html("A"),
      "/docs/guide/d": html("D"),
    });
    await site.crawl({ root });
    expect(site.paths("eligible")).toEqual(["/docs/a", "/docs/guide/d"]);
    expect(site.page("/docs/guide/d").categories).toEqual(["guide"]);
    expect(site.asked().filter((path) => /blog|old/.test(path))).toEqual([]);
  });

  test("a crawl of one folder leaves the others' pages alone", async () => {
    const site = await siteToCrawl(withHome({ "/docs/": html("Docs", linksTo("/")), "/blog/a": html("A") }));
    await site.crawl();
    await site.crawl({ root: "/docs/" });
    expect(site.paths("eligible")).toEqual(["/blog/a"]);
  });

  test("no link, sitemap, feed or redirect leads to another port", async () => {
    const other = await startSite({ "*": html("Other") });
    const feed = `<link rel="alternate" type="application/rss+xml" href="${other.origin}/feed">`;
    const site = await siteToCrawl({
      "/robots.txt": `Sitemap: ${other.origin}/sitemap.xml\nSitemap: ORIGIN/index.xml`,
      "/index.xml": `<sitemapindex><sitemap><loc>${other.origin}/s.xml</loc></sitemap><sitemap><loc>ORIGIN/moved.xml</loc></sitemap></sitemapindex>`,
      "/moved.xml": redirectTo(`${other.origin}/moved.xml`),
      "/": html("Home", linksTo("/a", "/out", "/refresh", `${other.origin}/b`), feed),
      "/out": redirectTo(`${other.origin}/c`),
      "/refresh": `<meta http-equiv="refresh" content="0; url=${other.origin}/d">`,
      "/a": html(
        "A",
        `<p>${prose("a")} <a href="${other.origin.slice(5)}/e">x</a> <a href="javascript:go()">y</a></p>`,
      ),
    });
    await site.crawl();
    expect(other.requests).toEqual([]);
    expect([...site.rows.keys()]).toHaveLength(2);
    expect(site.page("/a").links).toEqual([]);
  });

  test("the www twin that the root redirects to counts as the site", async () => {
    const site = await siteToCrawl({});
    const lookup = vi
      .spyOn(dns, "lookup")
      .mockImplementation(((_: string, __: object, done: any) =>
        done(null, [{ address: "127.0.0.1", family: 4 }])) as any);
    onTestFinished(() => lookup.mockRestore());
    const [bare, www] = ["site.test", "www.site.test"].map((host) => site.origin.replace("127.0.0.1", host));
    const pages: Record<string, string> = { "/": html("Home", linksTo(`${bare}/a`)), "/a": html("A") };
    site.routes["*"] = ({ headers, url }) =>
      headers.host?.startsWith("www.") ? (pages[url!] ?? { status: 404 }) : redirectTo(www + url);
    expect((await site.crawl({ roots: [bare] })).origins).toEqual([bare, www]);
    expect(site.paths("eligible")).toEqual([`${www}/a`]);
  });

  test("a root that redirects to another site is an error that names it", async () => {
    const other = await startSite({ "*": html("Other") });
    const site = await siteToCrawl({ "/": redirectTo(`${other.origin}/`) });
    await expect(site.crawl()).rejects.toThrow(`redirects to ${other.origin}/`);
    expect(other.requests).toEqual([]);
  });

  test("a root that cannot be read is an error with a remedy, unless another root can", async () => {
    const site = await siteToCrawl({ "/private/": { status: 401 }, "/b/": html("B", linksTo("a")), "/b/a": html("A") });
    const cut = await startSite({ "*": (request) => void request.socket.destroy() });
    await expect(site.crawl({ roots: [cut.origin] })).rejects.toThrow(/Could not fetch .*Check the address/);
    await expect(site.crawl({ roots: ["example.org"] })).rejects.toThrow(/not a web address.*https:/);
    await expect(site.crawl({ root: "/typo/" })).rejects.toThrow(/answered 404.*Check the address/);
    await expect(site.crawl({ root: "/private/" })).rejects.toThrow(/answered 401.*without a login/);
    const summary = await site.crawl({ roots: [cut.origin, `${site.origin}/b/`] });
    expect(summary.warnings).toEqual([expect.stringContaining("Could not fetch")]);
    expect(site.paths("eligible")).toEqual(["/b/a"]);
  });
});
