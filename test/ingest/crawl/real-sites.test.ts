import { existsSync } from "node:fs";
import express from "express";
import { expect, type TestContext, test } from "vitest";
import { crawl } from "../../../server/ingest/crawl/crawl.js";
import { listenDuringTest } from "../../support/listen.js";
import { linksTo } from "../../support/site.js";
import { createMemoryStore } from "./memory-store.js";

/** Crawls the files of a Debian package that match a pattern. */
async function crawlPackage({ skip }: TestContext, name: string, folder: string, subset: RegExp, starts: string[]) {
  if (!existsSync(folder) && process.env.CI !== "true") skip(`Install Debian's ${name} to run this test.`);
  const app = express()
    .get("/", (_, response) => response.send(linksTo(...starts)))
    .use((request, response, next) => (subset.test(request.path) ? next() : response.sendStatus(404)))
    .use(express.static(folder));
  const { origin } = await listenDuringTest(app);
  const { store, row, rows } = createMemoryStore();
  await crawl({ roots: [origin], mode: "full", store });
  return { origin, page: (path: string) => row(origin + path), pages: [...rows.values()] };
}

test("Python's documentation", async (context) => {
  const subset =
    /^\/(library\/(bisect|heapq|array|datatypes)|tutorial\/(index|classes|errors)|search|genindex(-Z)?)\.html/;
  const starts = ["/library/bisect.html", "/tutorial/index.html", "/search.html"];
  const { origin, page } = await crawlPackage(
    context,
    "python3.11-doc",
    "/usr/share/doc/python3.11/html",
    subset,
    starts,
  );
  const bisect = page("/library/bisect.html");
  expect(bisect).toMatchObject({
    status: "eligible",
    title: "bisect — Array bisection algorithm",
    language: "en",
    image: undefined,
    categories: ["The Python Standard Library/Data Types"],
  });
  expect(bisect.text).toContain("maintaining a list in sorted order");
  expect(bisect.text).not.toMatch(/Previous topic|Report a Bug|Python Software Foundation|¶/);
  expect(bisect.links).toContain(`${origin}/glossary.html`);
  expect(bisect.links).not.toContain(`${origin}/library/heapq.html`);
  expect(page("/tutorial/index.html").status).toBe("eligible");
  for (const name of ["search", "genindex", "genindex-Z"]) expect(page(`/${name}.html`).status).toBe("listing");
});

test("the Debian handbook, whose sections are partly translated", async (context) => {
  const languages = ["en-US", "ja-JP", "ar-MA", "ko-KR"];
  const starts = languages.map((language) => `/${language}/apt.html`);
  const { page, pages } = await crawlPackage(
    context,
    "debian-handbook",
    "/usr/share/doc/debian-handbook/html",
    /\/(apt|sect\.apt-\w+)\.html/,
    starts,
  );
  const sections = pages.filter(({ url }) => url.endsWith(".html"));
  expect(sections.length).toBeGreaterThanOrEqual(16);
  for (const { url, language, status } of sections) expect([language, status]).toEqual([url.split("/")[3], "eligible"]);
  const chapter = page("/ja-JP/apt.html");
  expect(chapter.title).toContain("メンテナンスと更新");
  expect(page("/ja-JP/sect.apt-get.html").categories).toEqual([chapter.title]);
  expect(page("/ar-MA/sect.apt-get.html").text).not.toContain("Download the ebook");
});
