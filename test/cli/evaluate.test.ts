import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, it } from "vitest";
import { toText } from "../../server/evaluate/present/text.js";
import { withStore } from "../../server/store/store.js";
import { accessibilityProblems, describeInBrowser } from "../support/browser.js";
import { cli } from "../support/cli.js";
import { newFolder } from "../support/scratch-files.js";
import { at, ORIGIN, PAGE_CONTENTS } from "../support/small-site.js";

const MARKUP = "<img src=x onerror=alert(1)> \u001b[2J";
const readers = Array.from({ length: 30 }, (_, number) => ({ number, visitor: `reader ${number}` }));

// Each reader likes one of the three topics, and every step leads to a page of another.
const ROWS = {
  visits: Array.from({ length: 800 }, (_, index) => {
    const [visit, step] = [Math.floor(index / 2), index % 2];
    return {
      id: `${index}`,
      page: (visit + 7 * step) % 18,
      time: 1.7e12 + visit * 4e6 + step * 1000,
      visitor: `reader ${visit % 30}`,
    };
  }),
  ratings: readers.flatMap(({ number, visitor }) =>
    [0, 1, 2, 6, 7, 8, 12, 13, 14].map((place) => {
      const page = place + (number % 4);
      return { visitor, page, rating: Math.floor(page / 6) === number % 3 ? 10 : (page % 3) * 2 };
    }),
  ),
  orders: readers.flatMap(({ number, visitor }) =>
    [at("bridges/6"), at("engines/6"), at("circuits/6"), at("lost")].map((item, place) => {
      return { visitor, list: number % 2 ? MARKUP : "plain", item, rank: place === number % 3 ? 1 : 2 + place };
    }),
  ),
};

async function folderWith(...kinds: (keyof typeof ROWS)[]) {
  const data = newFolder();
  await withStore({ data, databaseUrl: "" }, async ({ imports }) => {
    await imports.pages([PAGE_CONTENTS]);
    for (const kind of kinds) await imports[kind]([ROWS[kind] as any]);
  });
  return data;
}

let data: string;
let report;
beforeAll(async () => {
  data = await folderWith("visits", "ratings", "orders");
  const scorer = join(data, "scorer.mjs");
  writeFileSync(scorer, 'export default { name: "short", score: (page) => 1 / page.title.length };');
  const flags = [
    "--json",
    "--html",
    join(data, "report.html"),
    "--scorer",
    scorer,
    "--from",
    "2023-11-28",
    "--limit",
    "2",
  ];
  const { stdout, stderr } = await cli(["evaluate", "--data", data, ...flags]);
  report = JSON.parse(stdout || stderr);
});

it("compares every algorithm, and tells the gain over text similarity in a sentence", () => {
  expect(report.steps.algorithms.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["auto", "fz-printed", "short"]),
  );
  expect(report.missing).toEqual({});
  const text = toText(report);
  expect(text).toMatch(
    /auto had the reader's next page among its 2 links in 100.0% of \d+ steps, against 0.0% for text similarity: a gain of 100.0 points/,
  );
  expect(text).toMatch(/\(chance\) +1\.83 +50\.0%/);
  expect(text).toContain(`30 lists lost 1 item that the site does not have, such as ${at("lost")}`);
  expect(text).toMatch(/The predictor auto missed a rating by \d/);
  expect(text).not.toMatch(/NaN|undefined/);
  expect(text).not.toContain("\u001b");
});

it.each([
  ["visits", /Too little data to compare algorithms: 80 steps[\s\S]*no ordered lists[\s\S]*no ratings/],
  ["ratings", /Corridor quality[\s\S]*no views to replay/],
  ["orders", /30 participants had no views or ratings/],
] as const)("works with only %s", async (kind, expected) => {
  expect(await cli(["evaluate", "--data", await folderWith(kind)])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(expected),
  });
});

it.each([
  [["--algorithms", "auto,markow"], 'no algorithm named "markow". Did you mean "markov"?'],
  [["--html", "no/such/folder/report.html"], "Cannot write no/such/folder/report.html"],
])("refuses %j", async (flags, cause) => {
  expect(await cli(["evaluate", "--data", data, ...flags])).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
});

it("makes, closes and lists a study", async () => {
  const study = (...words: string[]) => cli(["study", ...words, "--data", data]);
  const { stdout } = await study("create", "Three", "/bridges/1", at("engines/1"), "category:circuits");
  const [home, id] = stdout.trim().split("#desirepath-study=");
  expect(home).toBe(`${ORIGIN}/`);
  await study("close", id);
  expect((await study("list")).stdout).toBe(`${id}  Three (3 items, 0 answers)  closed\n`);
});

describeInBrowser("the HTML report", (newVisitor) => {
  it("loads nothing, keeps names as text, fits a phone and is accessible", async () => {
    const file = join(data, "report.html");
    const page = await newVisitor({ viewport: { width: 360, height: 700 } });
    const requests: string[] = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(file).href);
    expect(await page.locator("h2").allTextContents()).toEqual([
      "The next page",
      "Lists that people put in order",
      "Ratings",
    ]);
    expect(await page.getByRole("heading", { name: "<img src=x" }).count()).toBe(1);
    expect(await page.getByRole("img", { name: /^Share of ratings, by Absolute error/ }).count()).toBe(
      report.ratings.predictors.length,
    );
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    expect(await accessibilityProblems(page)).toEqual([]);
    expect(requests).toHaveLength(1);
    expect(readFileSync(file, "utf8")).not.toMatch(/NaN|undefined|Infinity/);
  });
});
