import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { createPacer } from "../../../server/ingest/crawl/pacer.js";
import { html, type Route, redirectTo } from "../../support/site.js";
import { siteToCrawl, withHome } from "./crawled-site.js";

test("robots.txt is obeyed, through redirects too, and withdraws what it comes to forbid", async () => {
  const site = await siteToCrawl({
    ...withHome({ "/a": html("A"), "/b": html("B"), "/private/c": html("C"), "/d": redirectTo("/private/c") }),
    "/robots.txt": "\ufeffUser-agent: *\nDisallow: /private/",
  });
  await site.crawl();
  expect(site.asked()).not.toContain("/private/c");
  site.routes["/robots.txt"] = "User-agent: *\nDisallow: /\n\nUser-agent: DesirepathBot\nDisallow: /b\nDisallow: /p";
  await site.crawl();
  expect(site.paths("eligible")).toEqual(["/a"]);
});

test.each<[Route, RegExp]>([
  [{ status: 500 }, /robots.txt answered 500.*Try again/],
  ["User-agent: *\nDisallow: /", /robots.txt forbids.*DesirepathBot/],
])("a robots.txt that fails or forbids everything stops the crawl", async (robots, message) => {
  const site = await siteToCrawl({ "/": html("Home"), "/robots.txt": robots });
  await expect(site.crawl()).rejects.toThrow(message);
  expect(site.asked()).toEqual(["/robots.txt"]);
});

test("a short Retry-After is waited out", async () => {
  const times: number[] = [];
  const busyOnce = () =>
    times.push(performance.now()) === 1 ? { status: 429, headers: { "retry-after": "1" } } : html("A");
  const site = await siteToCrawl(withHome({ "/a": busyOnce }));
  await site.crawl();
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(990);
  expect(site.paths("eligible")).toEqual(["/a"]);
});

test("a long Retry-After ends the crawl, and holds back the next", async () => {
  const later = new Date(Date.now() + 3_600_000).toUTCString();
  const site = await siteToCrawl(withHome({ "/a": { status: 503, headers: { "retry-after": later } } }));
  expect(await site.crawl()).toMatchObject({ complete: false, warnings: [expect.stringContaining("Retry-After")] });
  await expect(site.poll()).rejects.toMatchObject({ code: "site-resting" });
  expect(site.requests).toEqual([]);
});

test("Crawl-delay spaces the requests", async () => {
  const site = await siteToCrawl({
    ...withHome({ "/a": html("A") }),
    "/robots.txt": "User-agent: *\nCrawl-delay: 0.05",
  });
  const start = performance.now();
  await site.crawl();
  expect(performance.now() - start).toBeGreaterThanOrEqual(50 * (site.requests.length - 1));
});

test("no more than four requests are in flight", async () => {
  let running = 0;
  let most = 0;
  const page: Route = async ({ url }) => {
    most = Math.max(most, ++running);
    await sleep(10);
    running--;
    return html(url!);
  };
  const site = await siteToCrawl(
    withHome(Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`/story-${n}`, page]))),
  );
  await site.crawl();
  expect(site.paths("eligible")).toHaveLength(20);
  expect(most).toBeLessThanOrEqual(4);
});

test("a slow host gets fewer requests at a time", async () => {
  const pacer = createPacer({ concurrency: 4, polite: true, signal: new AbortController().signal });
  await Promise.all([1, 2, 3, 4].map(() => pacer.run(() => sleep(600))));
  let running = 0;
  let most = 0;
  const request = async () => {
    most = Math.max(most, ++running);
    await sleep(300);
    running--;
  };
  await Promise.all([1, 2, 3].map(() => pacer.run(request)));
  expect(most).toBeLessThanOrEqual(2);
});
