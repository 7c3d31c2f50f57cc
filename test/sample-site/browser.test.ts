import type { Page } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { readCollection } from "../../sample-site/collection.js";
import type { Demo } from "../../sample-site/demo.js";
import { accessibilityProblems, describeInBrowser } from "../support/browser.js";
import { start, temporaryFolders } from "./demo-support.js";

const newFolder = temporaryFolders();
const { pictures } = await readCollection();

describeInBrowser("the sample site in a browser", (newVisitor) => {
  let demo: Demo;
  beforeAll(async () => {
    demo = await start({ data: newFolder() });
  });
  afterAll(() => demo.close());

  async function open(page: Page, path: string, awaited: string) {
    await page.goto(demo.url + path);
    await page.locator(awaited).first().waitFor();
  }

  it.each([
    ["a light desktop", { viewport: { width: 1280, height: 800 } }],
    ["a dark phone", { viewport: { width: 320, height: 640 }, colorScheme: "dark" as const }],
  ])("is accessible, and fits, on %s", async (_, options) => {
    const page = await newVisitor(options);
    for (const [path, awaited] of [
      ["/", "desirepath-box a"],
      ["/sections/energy/storage", "desirepath-box a"],
      ["/articles/dams", "desirepath-box a"],
      ["/search?q=flutter", "[data-desirepath-search] a"],
      ["/gallery", "desirepath-corridor a"],
      [pictures[0].path, "desirepath-rating a"],
    ]) {
      await open(page, path, awaited);
      expect(await accessibilityProblems(page), path).toEqual([]);
      expect(await page.evaluate("document.documentElement.scrollWidth"), path).toBe(options.viewport.width);
    }
  });

  it("rehangs the gallery for a reader who loves one palette", async () => {
    const page = await newVisitor();
    const inPalette = (name: string) => pictures.filter(({ facets }) => facets.palette === name);
    const rate = async (path: string, step: string) => {
      await open(page, path, "desirepath-rating a");
      await page.locator("desirepath-rating").getByText(step, { exact: true }).click();
      await page.locator("desirepath-rating [part~=chosen]").waitFor();
    };
    const unseenBluesInFront = async () => {
      await open(page, "/gallery", "desirepath-corridor a");
      const titles = await page.locator("desirepath-corridor [part~=title]").allTextContents();
      return inPalette("Ocean").filter(({ title }, index) => index >= 3 && titles.includes(title)).length;
    };

    const before = await unseenBluesInFront();
    for (const { path } of inPalette("Ocean").slice(0, 3)) await rate(path, "Excellent");
    for (const { path } of inPalette("Ember").slice(0, 3)) await rate(path, "Terrible");
    await expect.poll(unseenBluesInFront).toBeGreaterThanOrEqual(Math.max(3, before + 1));
  });
});
