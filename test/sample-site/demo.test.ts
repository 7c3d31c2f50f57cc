import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import type { Page } from "playwright-core";
import request from "supertest";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { readCollection } from "../../sample-site/collection.js";
import type { Demo } from "../../sample-site/demo.js";
import { readMagazine } from "../../sample-site/magazine.js";
import { accessibilityProblems, describeInBrowser } from "../support/browser.js";
import { cli, exported } from "../support/cli.js";
import { OWNER, postTo } from "../support/engine.js";
import { listenDuringTest } from "../support/listen.js";
import { newFolder } from "../support/scratch-files.js";
import { jsonLines, start } from "./demo-support.js";

const { pictures } = await readCollection();

describe("the demo", () => {
  const data = newFolder();
  const contentFile = join(data, "desirepath.jsonc");
  const startOfToday = new Date().setUTCHours(0, 0, 0, 0);
  const lines: string[] = [];
  let demo: Demo;
  beforeAll(async () => {
    demo = await start({ data, log: (line) => lines.push(line) });
  });
  afterAll(() => demo.close());

  const pathOf = ({ url }: any) => url.replace(demo.url, "");
  const box = async (path: string): Promise<string[]> =>
    (await postTo(demo.url, "recommendations", { url: demo.url + path, limit: 10 }, OWNER)).body.items.map(pathOf);
  const corridor = async (id: string) =>
    (await postTo(demo.url, "corridor", { url: `${demo.url}/gallery`, corridor: id, limit: 100 })).body.items;

  it("says that its visitors are simulated", () => {
    expect(lines.join("\n")).toMatch(/simulated visitors.*\d{4} views and \d+ ratings/);
  });

  it("teaches the engine every article and picture, and no listing", async () => {
    const pages = await exported("pages", data);
    for (const { path, title, section, topic } of readMagazine(0).articles) {
      const categories = [`${section.title}/${topic.title}`];
      expect(pages.find((page) => pathOf(page) === path)).toMatchObject({ title, categories });
    }
    expect(pages.map(pathOf).filter((path) => !/^\/(articles\/|gallery\/|about$)/.test(path))).toEqual([]);
    expect(await corridor("category:gallery")).toHaveLength(48);
    expect(await corridor("palette:Ocean")).toHaveLength(8);
  });

  it("has a content file with nothing to warn of", async () => {
    const { code, stdout, stderr } = await cli(["check", contentFile, "--data", data]);
    expect(code).toBe(0);
    expect(stdout + stderr).not.toMatch(/jsonc:\d/);
  });

  it("keeps articles and pictures apart", async () => {
    const kindsOn = async (path: string) => (await box(path)).map((item) => item.split("/")[1]);
    for (const path of ["/", "/sections/energy/storage", "/articles/dams", "/articles/kilogram"]) {
      expect(await kindsOn(path)).toEqual(Array(10).fill("articles"));
    }
    expect(await kindsOn(pathOf((await corridor("all"))[0]))).toEqual(Array(10).fill("gallery"));
  });

  it("gives readers of different topics different, fitting boxes on one page", async () => {
    const { articles } = readMagazine(0);
    const sectionsShownAfter = async (visitor: string, slugs: string[]) => {
      const visits = slugs.map((slug, index) => {
        return { visitor, url: `${demo.url}/articles/${slug}`, time: Date.now() - (5 - index) * 60_000, seconds: 55 };
      });
      await postTo(demo.url, "api/visits", visits, OWNER);
      const url = `${demo.url}/articles/metal-fatigue`;
      const trail = visits.map((visit) => visit.url);
      const { body } = await postTo(demo.url, "recommendations", { url, visitor, trail, limit: 4 }, OWNER);
      return body.items.map((item: any) => articles.find(({ path }) => path === pathOf(item))!.section.title);
    };
    const flyer = await sectionsShownAfter("flyer", ["wing-lift", "turbofans", "fly-by-wire"]);
    const builder = await sectionsShownAfter("builder", ["suspension-cables", "tacoma-narrows", "arch-thrust"]);
    const count = (sections: string[], title: string) => sections.filter((section) => section === title).length;
    expect(count(flyer, "Transport")).toBeGreaterThan(count(builder, "Transport"));
    expect(count(builder, "Structures")).toBeGreaterThan(count(flyer, "Structures"));
  });

  it("sends localhost to the address on which visits are recorded", async () => {
    const reply = await request(demo.url)
      .get("/search?q=steel")
      .set("host", `localhost:${new URL(demo.url).port}`);
    expect(reply.headers.location).toBe(`${demo.url}/search?q=steel`);
  });

  describeInBrowser("in a browser", (newVisitor) => {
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

  it("keeps visitors and edits, and repeats nothing, on another port with another collection", async () => {
    const visit = { visitor: "real", url: `${demo.url}/articles/gps`, time: Date.now() - 1000, seconds: 41 };
    await postTo(demo.url, "api/visits", [visit], OWNER);
    writeFileSync(
      contentFile,
      readFileSync(contentFile, "utf8").replace('"pin": ["/articles/tacoma-narrows"]', '"pin": ["/articles/dams"]'),
    );
    await demo.close();
    const stored = async (kind: string) =>
      (await exported(kind, data))
        // Midnight may pass during the test, and bring one more simulated day.
        .filter(({ session, time }) => !session?.startsWith("simulated-") || Date.parse(time) < startOfToday)
        .map((row) => JSON.stringify(row).replaceAll(demo.url, ""));
    const before = await Promise.all([stored("visits"), stored("ratings")]);
    const oldPort = createServer().listen(Number(new URL(demo.url).port), "127.0.0.1");
    onTestFinished(() => void oldPort.close());

    const rows = [1, 2].map((number) => ({ url: `https://museum.test/${number}`, title: `Study ${number}` }));
    demo = await start({ data, collection: newFolder({ "pages.jsonl": jsonLines(rows) }) });

    const [visits, ratings] = await Promise.all([stored("visits"), stored("ratings")]);
    expect([visits, ratings]).toEqual(before);
    expect(visits.filter((row) => /articles\/gps.*"real".*"seconds":41/.test(row))).toHaveLength(1);
    expect((await box("/articles/comet"))[0]).toBe("/articles/dams");
    expect((await corridor("all")).map(({ title }: any) => title).sort()).toEqual(["Study 1", "Study 2"]);
  });
});

it("names a port that is taken", async () => {
  const { port } = await listenDuringTest();
  await expect(start({ data: newFolder(), port })).rejects.toThrow(new RegExp(`Port ${port} .* in use.*--port`));
});

it("leaves a real site's data folder alone", async () => {
  const data = newFolder();
  const pages = newFolder({ "pages.jsonl": jsonLines([{ url: "https://real.test/a", title: "A" }]) });
  await cli(["import", "pages", join(pages, "pages.jsonl"), "--data", data]);
  await expect(start({ data })).rejects.toMatchObject({ code: "not-a-demo-folder" });
});

it("names a data folder that it cannot write to", async () => {
  const data = join(newFolder({ file: "" }), "file");
  await expect(start({ data })).rejects.toThrow(/Cannot write to the folder .*--data/);
});
