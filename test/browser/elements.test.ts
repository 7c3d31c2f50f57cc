import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { accessibilityProblems, describeInBrowser } from "../support/browser.js";
import { ARTICLE } from "./support/pages.js";
import { holdBack, useRig, type Visitor } from "./support/rig.js";

const CLOSE_UP = `${ARTICLE}<desirepath-rating required back="/gallery" corridor-page="/gallery"></desirepath-rating>
  <p><a href="/d" data-desirepath-continue>Next picture</a></p>`;
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const pathOf = (page: Page) => new URL(page.url()).pathname;

describeInBrowser("the visitor elements", (newVisitor) => {
  const rig = useRig();

  /** What the engine holds for the visitor, asked as their browser would. */
  async function ratingsOf({ page }: Visitor) {
    await page.waitForFunction("window.desirepath?.runtime");
    const history = await page.evaluate<any>("desirepath.runtime.post('history', {})");
    return Object.fromEntries(history?.ratings?.map(({ url, rating }: any) => [new URL(url).pathname, rating]) ?? []);
  }

  async function openCloseUp(visitor: Visitor, path = "/b") {
    await visitor.page.goto(rig.site + path);
    await visitor.page.locator("desirepath-rating [part=corridor]").first().waitFor();
  }

  it("says what a rating agrees to, stores it in one click, and lets it be changed", async () => {
    const visitor = await rig.visit(newVisitor, { main: CLOSE_UP });
    const { page } = visitor;
    await openCloseUp(visitor);
    expect(await page.locator("desirepath-rating [part=terms]").textContent()).toContain("a cookie will remember");
    expect(await page.context().cookies()).toEqual([]);
    expect(await accessibilityProblems(page)).toEqual([]);
    await button(page, "Excellent").click();
    await expect.poll(() => ratingsOf(visitor)).toEqual({ "/b": 10 });
    for (const step of ["Bad", "Good", "Terrible"]) await button(page, step).click();
    await expect.poll(() => ratingsOf(visitor)).toEqual({ "/b": 0 });
    await page.reload();
    await expect.poll(() => page.getByRole("button", { pressed: true }).allTextContents()).toEqual(["Terrible"]);
  });

  it("asks for a rating before the reader continues, and waits for it to arrive", async () => {
    const slow = holdBack(({ route }) => route === "consent");
    const visitor = await rig.visit(newVisitor, { ...slow, main: CLOSE_UP });
    const { page } = visitor;
    await openCloseUp(visitor);
    await page.click("text=Next picture");
    await page.getByText("Please give a rating to continue.").waitFor();
    await page.click("text=Early hand");
    await button(page, "Good").click();
    await page.click("text=Next picture");
    expect(pathOf(page)).toBe("/b");
    slow.release();
    await page.waitForURL("**/d");
    expect(await ratingsOf(visitor)).toEqual({ "/b": 7.5 });
  });

  it("under Global Privacy Control says why it cannot rate, and holds nobody up", async () => {
    const visitor = await rig.visit(newVisitor, {
      main: CLOSE_UP,
      head: "<script>navigator.globalPrivacyControl = true</script>",
    });
    const { page } = visitor;
    await openCloseUp(visitor);
    expect(await button(page, "Good").isDisabled()).toBe(true);
    expect(await page.locator("desirepath-rating [part=terms]").textContent()).toContain("Ratings are off");
    expect(await page.locator("[part=back]").allTextContents()).toEqual(["Just back"]);
    await page.click("text=Next picture");
    await page.waitForURL("**/d");
    expect(await page.context().cookies()).toEqual([]);
  });

  it("owns up when a rating was not stored, and lets the reader continue", async () => {
    const visitor = await rig.visit(newVisitor, {
      main: CLOSE_UP,
      intercept: ({ body }, response) => body.rating !== undefined && !!response.destroy(),
    });
    await openCloseUp(visitor);
    await button(visitor.page, "Good").click();
    await visitor.page.getByText("That did not work").waitFor();
    expect(await visitor.page.getByRole("button", { pressed: true }).count()).toBe(0);
    await visitor.page.click("text=Next picture");
    await visitor.page.waitForURL("**/d");
  });

  it.each([
    { back: "Back: I don’t like this", ratings: { "/b": 2.5 } },
    { back: "Back: I liked the page before", ratings: { "/a": 7.5 } },
    { back: "Back, but I like this", ratings: { "/b": 7.5 } },
    { back: "Back, but I like this", first: "Excellent", ratings: { "/b": 10 } },
    { back: "Just back", ratings: {} },
  ])("goes back on “$back”, leaving $ratings", async ({ back, first, ratings }) => {
    const visitor = await rig.visit(newVisitor, { main: CLOSE_UP, tag: 'data-consent="granted"' });
    const { page } = visitor;
    await openCloseUp(visitor, "/a");
    await page.click("text=to b");
    await page.waitForURL("**/b");
    if (first) await button(page, first).click();
    await button(page, back).click();
    await page.waitForURL("**/a");
    await expect.poll(() => ratingsOf(visitor)).toEqual(ratings);
  });

  it("leads back to the given address when no page of the site came before", async () => {
    const visitor = await rig.visit(newVisitor, { main: CLOSE_UP });
    await openCloseUp(visitor);
    await button(visitor.page, "Just back").click();
    await visitor.page.waitForURL("**/gallery");
  });

  const corridorPaths = (page: Page) =>
    page
      .locator("desirepath-corridor [part=link]")
      .evaluateAll((links: any[]) => links.map((link) => link.pathname.slice(1)));

  it("pages through a corridor without repeats while ratings change", async () => {
    const main = `<h1>Gallery</h1><desirepath-corridor limit="5"></desirepath-corridor><desirepath-rating url="/k"></desirepath-rating>`;
    const { page } = await rig.visit(newVisitor, { main, tag: 'data-consent="granted"' });
    await page.goto(`${rig.site}/gallery`);
    await expect.poll(() => corridorPaths(page)).toHaveLength(5);
    expect(await accessibilityProblems(page)).toEqual([]);
    for (const [step, count] of [
      ["Excellent", 10],
      ["Terrible", 12],
    ] as const) {
      await Promise.all([page.waitForResponse("**/rating"), button(page, step).click()]);
      await button(page, "Show more").click();
      await expect.poll(() => corridorPaths(page)).toHaveLength(count);
    }
    const shown = await corridorPaths(page);
    expect(shown.toSorted().join("")).toBe("abcdefghijkl");
    expect(await page.locator("[part=link]:focus").getAttribute("href")).toBe(`${rig.site}/${shown[10]}`);
    expect(await button(page, "Show more").count()).toBe(0);
  });

  it("shows the corridor of its attribute, and leads from an item to its other corridors", async () => {
    const { page } = await rig.visit(newVisitor, {
      main: '<desirepath-corridor corridor="artist:Late hand"></desirepath-corridor>',
    });
    const shown = async () => (await corridorPaths(page)).sort().join("");
    await page.goto(`${rig.site}/gallery`);
    await expect.poll(shown).toBe("ghijkl");
    await page.getByRole("link", { name: "Energy" }).first().click();
    await page.getByRole("heading", { name: "Energy" }).waitFor();
    expect(await shown()).toBe("bdfhjl");
  });

  it("highlights the links that suit the reader's ratings, by more than colour, also when they come later", async () => {
    const visitor = await rig.visit(newVisitor, { main: CLOSE_UP });
    const { page } = visitor;
    for (const [path, step] of [
      ["/b", "Excellent"],
      ["/d", "Excellent"],
      ["/a", "Terrible"],
      ["/c", "Terrible"],
    ]) {
      await openCloseUp(visitor, path);
      await button(page, step).click();
      await page.getByText("Saved.").waitFor();
    }
    visitor.options.main = "<h1>Index</h1>";
    await page.goto(`${rig.site}/index`);
    const links = [..."efgik", "/elsewhere.test/"].map((name) => `<a href="/${name}">${name}</a>`).join(" ");
    await page.evaluate(
      `document.querySelector("main").insertAdjacentHTML("beforeend", '<p data-desirepath-highlight>${links}</p>')`,
    );
    const best = page.locator("[data-desirepath-interest=high]");
    expect(await best.textContent()).toBe("f");
    expect(
      await best.evaluate((link) => [getComputedStyle(link).textDecorationThickness, link.ariaDescription]),
    ).toEqual(["3.2px", "Suggested for you"]);
    expect(visitor.bodies("interest")[0].links).toHaveLength(5);
  });
});
