import { readFileSync, writeFileSync } from "node:fs";
import type { Page, Route } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { CONTENT, EDITOR_TOKEN, MARKUP, ORIGIN, PAGES, VISITS } from "../http/dashboard/site.js";
import { accessibilityProblems, describeInBrowser } from "../support/browser.js";
import { OWNER, startTestEngine, TOKEN } from "../support/engine.js";
import { scratchFiles } from "../support/scratch-files.js";
import { logIn } from "./support.js";

const press = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true }).first().click();
const open = (page: Page, name: string) => page.getByRole("navigation", { name: "Screens" }).getByText(name).click();
const shows = (page: Page, text: string | RegExp) => page.getByText(text).filter({ visible: true }).first().waitFor();

async function pick(page: Page, label: string, text: string) {
  await page.getByRole("combobox", { name: label, exact: true }).fill(text);
  await page.keyboard.press("Enter");
  await page.getByRole("combobox", { name: label, exact: true, expanded: false }).waitFor();
  await expect.poll(() => page.locator("[role=listbox][aria-busy=true]").count()).toBe(0);
}

async function save(page: Page) {
  await shows(page, /as a new reader gets/);
  await press(page, "Save");
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

async function expectUsable(page: Page) {
  expect(await accessibilityProblems(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
}

describeInBrowser("the dashboard", (newVisitor) => {
  const file = scratchFiles()("content.jsonc", CONTENT);
  let rig;
  let url: string;
  const boxOn = async (path: string, choices = {}) =>
    (await rig.box({ url: ORIGIN + path, ...choices })).map((each) => each.slice(ORIGIN.length));

  beforeAll(async () => {
    const after = (app, engine) => app.use("/blog", engine);
    rig = await startTestEngine({ content: file, editorToken: EDITOR_TOKEN }, { after });
    url = `http://engine.magazine.test:${rig.port}/blog`;
  });
  afterAll(() => rig.close());

  // The tests follow one site from its first run on.
  it("starts with what to do next, and follows the engine as it learns", async () => {
    const page = await newVisitor();
    await page.goto(`${url}/desirepath/dashboard`);
    await page.getByLabel("Token").fill("a guess");
    await press(page, "Log in");
    await shows(page, "neither the owner's token nor the editors'");
    await expectUsable(page);
    await logIn(page, url, TOKEN);
    await shows(page, `<script src="${url}/desirepath/widget.js" defer></script>`);
    await shows(page, "desirepath import pages FILE");
    await expectUsable(page);
    expect(await page.context().cookies()).toMatchObject([{ path: "/blog/desirepath/dashboard/api", httpOnly: true }]);
    await open(page, "Map");
    await shows(page, "No pages yet");
    await rig.engine.import("pages", PAGES);
    await rig.engine.import("visits", VISITS);
    await shows(page, "39 pages in 9 categories");
  }, 120_000);

  it("takes addresses that were pasted and not picked", async () => {
    const page = await newVisitor();
    await logIn(page, url, EDITOR_TOKEN, "rules");
    await press(page, "Add a rule");
    await page.getByRole("combobox", { name: "Pages to pin" }).fill(PAGES[0].url);
    await page.getByRole("combobox", { name: "Where" }).fill("/pasted/**");
    await shows(page, "Every address that fits this pattern");
    await press(page, "Preview");
    await page.getByRole("button", { name: "Save", exact: true }).waitFor();
    await shows(page, /\/pasted\/\*\*.*pin/);
    await page.close();
  });

  it("lets typing replace a title that arrived after the field got the focus", async () => {
    const page = await newVisitor();
    const asked = new Promise<Route>((resolve) => page.route("**/api/why", resolve, { times: 1 }));
    await logIn(page, url, EDITOR_TOKEN, "why");
    const field = page.getByRole("combobox", { name: "Page", exact: true });
    await field.focus();
    await (await asked).continue();
    await shows(page, "The box on “Rail 2”");
    await page.keyboard.type("wind 1");
    expect(await field.inputValue()).toBe("wind 1");
    await page.close();
  });

  it("takes an editor from a puzzling box to rules, categories, jumps and undo", async () => {
    const page = await newVisitor();
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => /Content Security|Trusted/i.test(line.text()) && faults.push(line.text()));
    page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
    await logIn(page, url, EDITOR_TOKEN, "why");
    expect(await page.getByRole("link", { name: "Visitors" }).count()).toBe(0);

    await pick(page, "Page", "wind 1");
    await shows(page, "The box on “Wind 1”");
    await pick(page, "Other page", "rail 6");
    await shows(page, "Everywhere, exclude “Rail 6”");
    await expectUsable(page);
    await pick(page, "Other page", "cafe");
    await press(page, "Pin Café crème");
    await page.getByLabel("Until").fill("2999-12-31");
    await expectUsable(page);
    await press(page, "Preview");
    await expect.poll(() => page.locator("ins").allTextContents()).toEqual(["Café crème"]);
    await expectUsable(page);
    expect(await boxOn("/wind/1")).not.toContain("/bread/caf%C3%A9");
    await save(page);
    await shows(page, "It is in the box. It is number 1.");
    const [pinned, second] = await boxOn("/wind/1");
    expect(decodeURI(pinned)).toBe("/bread/café");

    await page
      .getByRole("button", { name: /^Exclude/ })
      .nth(1)
      .click();
    await press(page, "Preview");
    await save(page);
    expect(await boxOn("/wind/1")).not.toContain(second);
    await press(page, "Undo");
    await shows(page, "Undo: Add a rule");
    expect(await boxOn("/wind/1")).toContain(second);

    await open(page, "Rules");
    await press(page, "Add a rule");
    await page.getByLabel("What to do").selectOption("hideBox");
    await pick(page, "Where", "/solar/**");
    const { version } = (await rig.post("dashboard/api/why", { url: "/" }, OWNER)).body;
    const theirs = { type: "addRule", rule: { on: ["/tea/**"], maxPerCategory: 1 } };
    await rig.post("dashboard/api/content", { basedOn: version, edit: theirs }, OWNER);
    await press(page, "Preview");
    await shows(page, /Someone else saved a change.*at most 1 per category/);
    await press(page, "Preview on top of theirs");
    await save(page);
    expect(await boxOn("/solar/1")).toEqual([]);
    await page.getByRole("listitem").filter({ hasText: "at most 1" }).getByRole("button", { name: "Change" }).click();
    await page.getByLabel("What to do").selectOption("boost");
    await pick(page, "Pages to boost", "transport");
    await page.getByLabel("Factor").fill("2.5");
    await press(page, "Preview");
    await save(page);
    await shows(page, "On /tea/**, boost pages in “Transport” ×2.5.");
    await expectUsable(page);

    await open(page, "Map");
    await press(page, "Add the jump between Wind and Air");
    await save(page);
    await page.getByRole("button", { name: "Remove the jump between Wind and Air" }).waitFor();
    await expectUsable(page);
    await page
      .getByRole("navigation", { name: "At the top of the map" })
      .getByRole("link", { name: /^Food/ })
      .press("Enter");
    await page.getByRole("navigation", { name: "In Food" }).getByText(MARKUP, { exact: true }).click();
    await page.getByRole("heading", { name: MARKUP }).waitFor();
    await page.getByRole("link", { name: "Food", exact: true }).click();
    await page.getByRole("heading", { name: "Food" }).waitFor();
    await press(page, "Add a category");
    await page.getByLabel("Name").fill("Breakfast");
    await pick(page, "Pages", "tea 3");
    await pick(page, "Pages", "bread 5");
    await press(page, "Preview");
    await save(page);
    await rig.engine.ready();
    await page.getByRole("link", { name: /^Breakfast 2 pages/ }).waitFor();
    expect(readFileSync(file, "utf8")).toMatch(/Kept by the editors.*"breakfast".*Legal asked for this.*2999-12-31/s);

    await open(page, "History");
    await press(page, "Changes");
    await expect.poll(() => page.locator("ins").allTextContents()).toContainEqual(expect.stringContaining("Breakfast"));
    await expectUsable(page);
    await page.getByRole("button", { name: "Restore" }).last().click();
    await save(page);
    expect(readFileSync(file, "utf8")).toBe(CONTENT);

    await press(page, "Log out");
    await page.getByLabel("Token").waitFor();
    expect(await page.context().cookies()).toEqual([]);
    expect(faults).toEqual([]);
  }, 180_000);

  it("lets the owner export and erase a visitor, on a small phone in the dark", async () => {
    const page = await newVisitor({ viewport: { width: 320, height: 640 }, colorScheme: "dark" });
    await logIn(page, url, TOKEN, "visitors");
    await page.getByLabel("Visitor's name").fill("visitor-3");
    await press(page, "Look up");
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Export" }).click(),
    ]);
    expect(JSON.parse(readFileSync(await download.path(), "utf8")).views).toHaveLength(2);
    await expectUsable(page);
    await press(page, "Erase");
    await press(page, "Erase for good");
    await shows(page, "is erased");
    await press(page, "Look up");
    await shows(page, "Nothing is stored about “visitor-3”");

    writeFileSync(file, "{ unfinished");
    await open(page, "Map");
    await shows(page, "content.jsonc has a mistake");
    await expectUsable(page);
    await page.getByRole("link", { name: "See the details" }).click();
    await shows(page, /content.jsonc:1:\d+: error/);
  });
});
