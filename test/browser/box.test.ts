import { expect, it } from "vitest";
import { accessibilityProblems, describeInBrowser } from "../support/browser.js";
import { ARTICLE, BOX, MARKUP_TITLE, PROSE } from "./support/pages.js";
import { useRig } from "./support/rig.js";

const TEASER = `<article><h2><a href="/a">A story</a></h2><p>${PROSE}</p></article>`;

describeInBrowser("the box", (newVisitor) => {
  const rig = useRig();

  it("fills with one request, in real links with reasons, and loads nothing else", async () => {
    const visitor = await rig.visit(newVisitor);
    await visitor.open();
    const links = await visitor.page.evaluate<
      any[]
    >(`[...document.querySelector("desirepath-box").shadowRoot.querySelectorAll("a[href]")]
      .map((link) => ({ href: link.href, reason: link.querySelector("[part=reason]").textContent }))`);
    expect(links).toEqual(
      Array(5).fill({ href: expect.stringMatching(`^${rig.site}/[b-l]$`), reason: expect.stringMatching(/\w/) }),
    );
    expect(visitor.sent.map(({ route }) => route).filter((route) => route !== "events")).toEqual([
      "widget.js",
      "recommendations",
    ]);
  });

  it.each([
    { page: "an article", main: ARTICLE, at: "main > article + desirepath-box" },
    { page: "an article among teasers", main: TEASER + ARTICLE + TEASER, at: "article:has(h1) + desirepath-box" },
    {
      page: "an article beside a sidebar",
      main: `<div style="display:flex">${ARTICLE}<aside>Aside</aside></div>`,
      at: "article > desirepath-box:last-child",
    },
    {
      page: "a narrow article",
      main: ARTICLE.replace("<article", '<article style="max-width:30em;margin:auto"'),
      at: "article > desirepath-box:last-child",
    },
    {
      page: "an article too long to measure",
      main: ARTICLE.replace(PROSE, PROSE.repeat(500)),
      at: "article > desirepath-box:last-child",
    },
    {
      page: "a manual",
      body: `<div role="main"><h1>Manual</h1><p>${PROSE}</p></div>`,
      at: "[role=main] > desirepath-box",
    },
    { page: "old markup", body: `<div id="text"><p>${PROSE}</p></div><p>Legal</p>`, at: "#text > desirepath-box" },
    { page: "a page with its own box", main: `<aside>${BOX}</aside>${ARTICLE}`, at: "aside > desirepath-box" },
    { page: "a listing", main: `<h1>News</h1>${TEASER.repeat(3)}` },
    { page: "a corridor", main: `<p>${PROSE}</p><desirepath-corridor></desirepath-corridor>` },
    { page: "a form", main: "<h1>Log in</h1><p>Welcome back.</p><input>" },
    { page: "search results", main: `<div data-desirepath-search>${TEASER}</div>` },
  ])("finds its place, or that it has none, on $page", async ({ at, ...options }) => {
    const { page } = await rig.visit(newVisitor, options);
    await page.goto(`${rig.site}/a`);
    const matches = await page
      .locator("desirepath-box")
      .evaluateAll((boxes, at) => boxes.map((box) => box.matches(at!)), at);
    expect(matches).toEqual(at ? [true] : []);
  });

  it.each([
    { html: 'lang="de-AT"', heading: "Empfehlungen", direction: "ltr" },
    { html: 'lang="ja"', heading: "おすすめ", direction: "ltr" },
    { html: 'lang="ar" dir="rtl"', heading: "مقترحات للقراءة", direction: "rtl" },
    { html: 'lang="constructor"', heading: "Recommended", direction: "ltr" },
    { html: "", heading: "Recommended", direction: "ltr" },
  ])("speaks the language of <html $html>", async ({ html, heading, direction }) => {
    const visitor = await rig.visit(newVisitor, { html, main: '<desirepath-box limit="11"></desirepath-box>' });
    await visitor.open();
    expect(await visitor.page.locator("[part=heading]").textContent()).toBe(heading);
    const link = visitor.links.filter({ has: visitor.page.locator("img") }).first();
    const [title, image] = await Promise.all(["b", "img"].map((part) => link.locator(part).boundingBox()));
    expect(title!.x < image!.x ? "ltr" : "rtl").toBe(direction);
  });

  it.each(["light", "dark"] as const)("is accessible in both layouts, on a %s page", async (scheme) => {
    const visitor = await rig.visit(newVisitor, {
      head: `<style>html { color-scheme: ${scheme}; background: Canvas; color: light-dark(#444, #ccc) }</style>`,
      body: `<main>${ARTICLE}${BOX}</main><desirepath-box layout="cards"></desirepath-box>`,
    });
    await visitor.open();
    expect(await accessibilityProblems(visitor.page)).toEqual([]);
    await visitor.page.focus("text=to d");
    await visitor.page.keyboard.press("Tab");
    const first = await visitor.links.first().getAttribute("href");
    await visitor.page.keyboard.press("Enter");
    await visitor.page.waitForURL(first!);
  });

  it("takes the host's font and colour, its own heading, variables and parts", async () => {
    const visitor = await rig.visit(newVisitor, {
      head: `<style>body { font: 19px monospace; color: rgb(10, 60, 20); --desirepath-radius: 3px }
        desirepath-box::part(reason) { display: none }</style>`,
      main: '<desirepath-box layout="cards" heading="Read next"></desirepath-box>',
    });
    await visitor.open();
    const style = (part: string, name: string) =>
      visitor.page
        .locator(`[part=${part}]`)
        .first()
        .evaluate((node, name) => getComputedStyle(node).getPropertyValue(name), name);
    expect(await visitor.page.getByRole("heading").textContent()).toBe("Read next");
    expect(await style("title", "font")).toMatch(/19px.*monospace/);
    expect(await style("title", "color")).toBe("rgb(10, 60, 20)");
    expect(await style("item", "border-radius")).toBe("3px");
    expect(await style("reason", "display")).toBe("none");
  });

  it("shows markup in a title as text", async () => {
    const visitor = await rig.visit(newVisitor, { main: '<desirepath-box limit="11"></desirepath-box>' });
    await visitor.open();
    expect(await visitor.page.locator("[part=title]").allTextContents()).toContain(MARKUP_TITLE);
    expect(await visitor.page.evaluate("window.injected")).toBeUndefined();
  });

  it.each([
    ["many", 5],
    ["2.7", 2],
    ["5000", 11],
  ])("makes sense of limit=%s", async (limit, count) => {
    const visitor = await rig.visit(newVisitor, { main: `<desirepath-box limit="${limit}"></desirepath-box>` });
    await visitor.open();
    expect(await visitor.links.count()).toBe(count);
  });
});
