import type { Page } from "playwright-core";
import { expect, it, onTestFinished } from "vitest";
import { startDemo } from "../../sample-site/demo.js";
import { describeInBrowser } from "../support/browser.js";
import { TOKEN } from "../support/engine.js";
import { newFolder } from "../support/scratch-files.js";
import { controlAttention } from "./support/attention.js";
import { readStored } from "./support/stored.js";

const READING = {
  energy: ["betz-limit", "solar-cells", "floating-wind", "grid-frequency", "hvdc"],
  structures: ["suspension-cables", "truss-triangles", "arch-thrust", "tuned-mass-dampers", "base-isolation"],
};
const MEETING_PLACE = "/articles/kilogram";
const SECONDS = 55;

const boxLinks = (page: Page) => page.locator("desirepath-box [part=link]");

async function openBox(page: Page, url: string): Promise<string[]> {
  await page.goto(url);
  await boxLinks(page).first().waitFor();
  return boxLinks(page).evaluateAll((links: any[]) => links.map((link) => link.pathname));
}

describeInBrowser("two readers of the sample site", (newVisitor) => {
  it("get different, fitting boxes on one page, also after a restart, from views that are stored right", async () => {
    const data = newFolder();
    const start = () => startDemo({ port: 0, data, token: TOKEN, log() {} });
    let demo = await start();
    onTestFinished(() => demo.close());
    const storedViews = async () =>
      (await readStored(data)).views.filter(({ visitor }) => visitor && !visitor.startsWith("simulated-"));

    async function newReader() {
      const page = await newVisitor();
      const attention = await controlAttention(page);
      await page.goto(`${demo.url}/about`);
      await page.evaluate("desirepath.consent(true)");
      return { page, attention };
    }

    const readers = [];
    for (const [section, slugs] of Object.entries(READING)) {
      const { page, attention } = await newReader();
      for (const slug of slugs) {
        await openBox(page, `${demo.url}/articles/${slug}`);
        await attention.wait(SECONDS);
      }
      await page.goto("about:blank");
      readers.push({ page, section });
    }
    await expect.poll(async () => (await storedViews()).filter(({ seconds }) => seconds === SECONDS)).toHaveLength(10);

    async function sectionOf(path: string) {
      return /href="\/sections\/([\w-]+)" aria-current/.exec(await (await fetch(demo.url + path)).text())?.[1];
    }

    for (const restarts of [false, true]) {
      if (restarts) {
        await demo.close();
        demo = await start();
      }
      const boxes = [];
      for (const { page } of readers)
        boxes.push(await Promise.all((await openBox(page, demo.url + MEETING_PLACE)).map(sectionOf)));
      const count = (box: unknown[], section: string) => box.filter((each) => each === section).length;
      expect(count(boxes[0], "energy"), String(boxes)).toBeGreaterThan(count(boxes[1], "energy"));
      expect(count(boxes[1], "structures"), String(boxes)).toBeGreaterThan(count(boxes[0], "structures"));
    }

    // One reader searches, takes the second link in the box, then the menu. Another then walks the same way.
    const walks = [];
    for (let walker = 0; walker < 2; walker++) {
      const { page, attention } = await newReader();
      await page.goto(`${demo.url}/search?q=water`);
      const results = page.locator("[data-desirepath-search] h2 a");
      const found = await results.evaluateAll((links: any[]) => links.map((link) => link.pathname));
      await results.nth(1).click();
      await boxLinks(page).first().waitFor();
      await attention.wait(12);
      const offered = await boxLinks(page).evaluateAll((links: any[]) => links.map((link) => link.pathname));
      const next: string = walks[0]?.next ?? offered[1];
      if (walker === 0) {
        const seen = page.waitForRequest((request) => request.postData()?.includes(offered.at(-1)) ?? false);
        await boxLinks(page)
          .last()
          .evaluate((link) => link.scrollIntoView());
        await seen;
        await boxLinks(page).nth(1).click();
      } else await page.evaluate(`location.assign("${next}")`);
      await page.waitForURL(demo.url + next);
      await attention.wait(7);
      await page.getByRole("navigation").getByRole("link", { name: "Energy", exact: true }).first().click();
      await expect
        .poll(async () => (await storedViews()).filter(({ seconds }) => seconds === 7))
        .toHaveLength(walker + 1);
      await expect.poll(async () => (await storedViews()).at(-1)?.page).toBe("/sections/energy");
      walks.push({ found, offered, next, views: (await storedViews()).slice(-3) });
    }
    const [{ found, offered, next, views }, second] = walks;
    expect(views).toMatchObject([
      { page: found[1], seconds: 12, source: "search", position: 2, chain: 1 },
      { page: next, from: found[1], seconds: 7, source: "recommendation", position: 2, list: offered },
      { page: "/sections/energy", from: next, source: "structure", position: undefined },
    ]);
    expect(views[0].list).toEqual(found.slice(0, Math.max(2, views[0].list!.length)));
    expect(second.views.map(({ chain }) => chain)).toEqual([1, 2, 3]);
  }, 180_000);
});
