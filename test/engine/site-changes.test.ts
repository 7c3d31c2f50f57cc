import { expect, it, onTestFinished } from "vitest";
import { withStore } from "../../server/store/store.js";
import { exported } from "../support/cli.js";
import { OWNER, startTestEngine } from "../support/engine.js";
import { newFolder } from "../support/scratch-files.js";
import { PAGES } from "../support/small-site.js";

/** A host whose pages the test can change: a number is a status, and a string a redirect. */
function changingHost() {
  const pages = new Map<string, any>(PAGES.slice(0, 9).map((page) => [new URL(page.url).pathname, page]));
  const unlisted = new Map<string, any>();
  const article = ({ title, text }) =>
    `<!doctype html><html lang="en"><title>${title}</title><article><h1>${title}</h1><p>${`${title} ${text}. `.repeat(20)}</article>`;
  const after = (app) => {
    app.get("/", (_request, response) =>
      response.send(`<title>Home</title>${[...pages.keys()].map((path) => `<a href="${path}">${path}</a>`)}`),
    );
    app.use((request, response) => {
      const page = pages.get(request.path) ?? unlisted.get(request.path) ?? 404;
      if (typeof page === "number") response.sendStatus(page);
      else if (typeof page === "string") response.redirect(301, page);
      else response.send(article(page));
    });
  };
  return { pages, unlisted, after };
}

it("follows the site by itself: new pages come, deleted ones go, and moved ones keep their history", async () => {
  const { pages, after } = changingHost();
  const site = await startTestEngine((url) => ({ site: url, crawl: { everyMinutes: 0.02 } }), { after });
  onTestFinished(site.close);
  const box = async (path, more = {}) =>
    (await site.box({ url: site.url + path, limit: 20, ...more })).map((url) => url.slice(site.url.length));
  await expect.poll(() => box("/bridges/1")).toHaveLength(8);
  const step = (visitor) =>
    ["/bridges/1", "/engines/3"].map((path, n) => ({ visitor, url: site.url + path, time: Date.now() + n }));
  await site.post("api/visits", [...step("a"), ...step("b")], OWNER);

  pages.set("/bridges/2", 410).set("/bridges/3", 500).set("/circuits/1", PAGES[12]);
  pages.set("/engines/moved", pages.get("/engines/3")).set("/engines/3", "/engines/moved");
  await expect.poll(() => box("/bridges/1")).toContain("/circuits/1");
  await site.engine.crawl();

  const now = await box("/bridges/1", { algorithm: "markov" });
  expect(now[0]).toBe("/engines/moved");
  expect(now).toContain("/bridges/3");
  expect(now).not.toContain("/bridges/2");
  expect(now).not.toContain("/engines/3");
  expect(await box("/engines/3")).toEqual(await box("/engines/moved"));
});

it("stops recommending the pages of a former site, and takes their history along if told that it moved", async () => {
  const data = newFolder();
  const first = await startTestEngine((url) => ({ data, site: url, crawl: false }), { after: changingHost().after });
  await first.engine.crawl();
  await first.post("api/visits", [{ url: `${first.url}/bridges/1`, time: Date.now() }], OWNER);
  await first.close();

  const origins = async () => (await exported("pages", data)).map(({ url }) => new URL(url).origin);
  const { after } = changingHost();
  const second = await startTestEngine((url) => ({ data, site: url, crawl: false }), { after });
  await second.engine.crawl();
  await second.close();
  expect(second.logged.join()).toContain(`give ${first.url} as movedFrom`);
  expect(await origins()).toEqual(Array(9).fill(second.url));

  const third = await startTestEngine((url) => ({ data, site: url, movedFrom: first.url, crawl: false }), { after });
  onTestFinished(third.close);
  await third.engine.crawl();
  expect(await exported("visits", data)).toMatchObject([{ url: `${third.url}/bridges/1` }]);
  expect(await origins()).toEqual(Array(9).fill(third.url));
});

it("looks for news sooner when a reader is on an unknown page, but never takes the reader's word for one", async () => {
  const { pages, unlisted, after } = changingHost();
  const site = await startTestEngine((url) => ({ site: url }), { after });
  onTestFinished(site.close);
  const box = () => site.box({ url: `${site.url}/bridges/1`, limit: 20 });
  await expect.poll(box).toHaveLength(8);
  await expect.poll(() => site.logged.join()).toContain("Crawled");
  // As if the last poll were half a minute ago: the next is not due before this test would give up.
  await withStore({ data: site.data }, async ({ settings }) => {
    const { crawl } = await settings.read();
    await settings.update({ crawl: { ...crawl!, polled: Date.now() - 30_000 } });
  });

  pages.set("/circuits/1", PAGES[12]);
  unlisted.set("/preview/secret", PAGES[13]);
  const events = ["/circuits/1", "/preview/secret"].map((path, n) => ({
    type: "view",
    id: `a-new-view-${n}`,
    url: site.url + path,
    seconds: 0,
  }));
  await site.post("events", { events });
  await expect.poll(box).toContain(`${site.url}/circuits/1`);
  await site.engine.crawl();
  expect(await box()).toHaveLength(9);
});
