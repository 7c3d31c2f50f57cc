import { readFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { expect, it } from "vitest";
import { packageFile } from "../../server/core/package-files.js";
import { describeInBrowser } from "../support/browser.js";
import { controlAttention } from "./support/attention.js";
import { ARTICLE, BOX } from "./support/pages.js";
import { holdBack, useRig } from "./support/rig.js";

const HOSTILE_THEME = `<style>
  body { white-space: nowrap; text-align: center; line-height: 3 }
  article { white-space: normal }
  main :is(ul, li, a, b, small, h2, nav, button, img) { float: left !important; font-size: 60px !important; color: red !important }
</style>`;
const WATCH_SHIFTS = `<script>
  window.shifts = [];
  new PerformanceObserver((list) => shifts.push(...list.getEntries().map(({ value }) => value))).observe({ type: "layout-shift" });
</script>`;
const TWO_FRAMES =
  "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done, 50))))";

describeInBrowser("the widget on a host's page", (newVisitor) => {
  const rig = useRig();

  it.each([
    ["lists the engine's origin", () => rig.engine],
    ["allows a nonce only", () => "'nonce-abc123'"],
    ["is strict-dynamic", () => "'nonce-abc123' 'strict-dynamic'"],
  ])("works whole under a policy with Trusted Types that %s", async (_, scripts) => {
    const policy = `default-src 'none'; img-src *; connect-src ${rig.engine}; script-src ${scripts()}; require-trusted-types-for 'script'; trusted-types 'none'`;
    const visitor = await rig.visit(newVisitor, {
      headers: { "content-security-policy": policy },
      tag: 'nonce="abc123" data-consent="granted"',
      main: `<div data-desirepath-highlight>${ARTICLE}</div><desirepath-rating></desirepath-rating><desirepath-corridor></desirepath-corridor>${BOX}`,
    });
    const { page } = visitor;
    await page.addInitScript(
      `window.violations = []; addEventListener("securitypolicyviolation", (event) => violations.push(event.violatedDirective))`,
    );
    await visitor.open();
    await page.getByRole("button", { name: "Your history" }).click();
    await page.getByRole("button", { name: "Download" }).waitFor();
    await page.locator("desirepath-corridor [part=link]").first().waitFor();
    expect(await visitor.links.first().evaluate((link) => getComputedStyle(link).display)).toBe("flex");
    expect(await page.evaluate("violations")).toEqual([]);
  });

  it.each([
    { box: "placed by itself", main: ARTICLE, width: 1280 },
    { box: "a list on a 320 px screen", main: BOX, width: 320 },
    { box: "cards on a 320 px screen", main: '<desirepath-box layout="cards" limit="4"></desirepath-box>', width: 320 },
    { box: "cards", main: '<desirepath-box layout="cards"></desirepath-box>', width: 700 },
    { box: "short of links", main: '<desirepath-box limit="15"></desirepath-box>', width: 700 },
  ])("moves nothing when a late reply fills a box that is $box, under a hostile theme", async ({ main, width }) => {
    const late = holdBack(({ route }) => route === "recommendations");
    const { page, links } = await rig.visit(newVisitor, { ...late, main, head: HOSTILE_THEME + WATCH_SHIFTS });
    await page.setViewportSize({ width, height: 1600 });
    await page.goto(`${rig.site}/a`);
    await page.locator("[part=box]").waitFor({ state: "attached" });
    await page.evaluate(`${TWO_FRAMES}.then(() => shifts.length = 0)`);
    expect(await page.locator("desirepath-box").getByRole("heading").count()).toBe(0);
    const footer = await page.locator("footer").boundingBox();
    late.release();
    await links.first().waitFor();
    await page.evaluate(TWO_FRAMES);
    expect(await page.evaluate("shifts")).toEqual([]);
    expect(await page.locator("footer").boundingBox()).toEqual(footer);
    expect(await page.locator("[part=box]").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
    expect(
      await links
        .first()
        .locator("b")
        .evaluate((title) => getComputedStyle(title).fontSize),
    ).toBe("16px");
  });

  it("keeps no room below the screen for links that it does not get", async () => {
    const late = holdBack(({ route }) => route === "recommendations");
    const { page, links } = await rig.visit(newVisitor, {
      ...late,
      main: '<desirepath-box limit="100"></desirepath-box>',
    });
    await page.setViewportSize({ width: 700, height: 1600 });
    await page.goto(`${rig.site}/a`);
    await page.locator("[part=box]").waitFor({ state: "attached" });
    late.release();
    await links.first().waitFor();
    const { y, height } = (await page.locator("[part=box]").boundingBox())!;
    expect(y + height).toBeCloseTo(1600, 0);
  });

  it.each([
    { how: "painted before the script", tag: "", takes: "once there are links", early: 0 },
    { how: "not painted yet", tag: 'blocking="render"', takes: "at once", early: 1 },
  ])("takes its room $takes on a page that is $how", async ({ tag, early }) => {
    const script = holdBack(({ route }) => !tag && route === "widget.js");
    const head = `<script>addEventListener("DOMContentLoaded", () => window.early = document.querySelector("desirepath-box").shadowRoot.childElementCount)</script>`;
    const { page, links } = await rig.visit(newVisitor, { ...script, tag, head });
    await page.goto(`${rig.site}/a`, { waitUntil: "commit" });
    await page.waitForFunction(`performance.getEntriesByType("paint")[0]`);
    script.release();
    await links.first().waitFor();
    expect(await page.evaluate("early")).toBe(early);
  });

  it("moves nothing, whenever the script comes, with the style that the manual gives", async () => {
    const script = holdBack(({ route }) => route === "widget.js");
    const [style] = /desirepath-box {[^}]*min-height[^}]*}/.exec(readFileSync("docs/widget.md", "utf8"))!;
    const head = `<style>${style}</style>${WATCH_SHIFTS}`;
    const { page, links } = await rig.visit(newVisitor, { ...script, main: ARTICLE + BOX, head });
    await page.setViewportSize({ width: 700, height: 1600 });
    await page.goto(`${rig.site}/a`, { waitUntil: "commit" });
    await page.waitForFunction(`performance.getEntriesByType("paint")[0]`);
    script.release();
    await links.first().waitFor();
    await page.evaluate(TWO_FRAMES);
    expect(await page.evaluate("shifts")).toEqual([]);
  });

  it("shows one box and counts one view when the tag is there twice", async () => {
    const visitor = await rig.visit(newVisitor, { head: '<script src="/desirepath/widget.js" defer></script>' });
    await visitor.open();
    await expect.poll(visitor.steps).toEqual([">/a"]);
    expect(await visitor.links.count()).toBe(5);
    expect(visitor.bodies("recommendations")).toHaveLength(1);
  });

  it("leaves a server-rendered box as a framework expects to find it, and stays filled through hydration", async () => {
    const visitor = await rig.visit(newVisitor, { body: `<div id="app">${BOX}</div>` });
    await visitor.open();
    expect(await visitor.page.innerHTML("#app")).toBe(BOX);
    const preact = readFileSync(packageFile("node_modules/preact/dist/preact.mjs"), "utf8");
    await visitor.page.evaluate(`import(URL.createObjectURL(new Blob([${JSON.stringify(preact)}], { type: "text/javascript" })))
      .then(({ h, hydrate }) => hydrate(h("desirepath-box"), app))`);
    expect(await visitor.links.count()).toBe(5);
  });

  it("leaves an app's markup alone until the app has hydrated it", async () => {
    const { page, links } = await rig.visit(newVisitor, { body: `<div id="root">${ARTICLE}</div>` });
    await controlAttention(page);
    await page.goto(`${rig.site}/a`);
    expect(await page.innerHTML("#root")).toBe(ARTICLE);
    await page.evaluate(`document.querySelector("article").__reactFiber$test = {}`);
    await expect.poll(() => links.count()).toBe(5);
  });

  it("comes back once, without asking again, when an app redraws the article", async () => {
    const visitor = await rig.visit(newVisitor);
    await visitor.open();
    await visitor.page
      .locator("main")
      .evaluate((main, article) => Object.assign(main, { innerHTML: article }) && 0, ARTICLE);
    await expect.poll(() => visitor.links.count()).toBe(5);
    expect(visitor.bodies("recommendations")).toHaveLength(1);
  });

  const answer = (status: number, body: string) => (response: ServerResponse) =>
    response.writeHead(status, { "access-control-allow-origin": "*" }).end(body);

  it.each([
    ["is down", (response: ServerResponse) => response.destroy()],
    ["fails", answer(502, "Bad gateway")],
    ["is replaced by a login page", answer(200, "<html>Log in</html>")],
    ["has nothing to show", answer(200, '{"items":[],"labels":{"heading":"Recommended"}}')],
  ])("shows nothing, and takes no room, when the engine %s", async (_, fail) => {
    const { page } = await rig.visit(newVisitor, {
      tag: 'data-consent="granted"',
      main: ARTICLE + BOX,
      intercept: ({ route }, response) => route !== "widget.js" && !!fail(response),
    });
    await page.goto(`${rig.site}/a`);
    await expect
      .poll(() => page.locator("desirepath-box").evaluate((box: any) => [box.offsetHeight, box.shadowRoot.innerHTML]))
      .toEqual([0, ""]);
    expect(await page.context().cookies()).toEqual([]);
  });

  it.each([
    ["under a sub-path", { src: "/apps/reading/desirepath/widget.js?v=2" }],
    ["before the body exists", { head: '<script src="/desirepath/widget.js"></script>' }],
    ["as a module", { tag: 'type="module"' }],
  ])("finds its engine when it is loaded %s", async (_, options) => {
    const visitor = await rig.visit(newVisitor, options);
    await visitor.open();
    await expect.poll(visitor.steps).toEqual([">/a"]);
  });

  it("shows a box on a copy of the site on localhost, and records nothing", async () => {
    const visitor = await rig.visit(newVisitor, { tag: 'data-consent="granted"' });
    await visitor.page.goto(`${rig.site.replace("news.test", "localhost")}/a`);
    await visitor.links.first().waitFor();
    await expect.poll(() => visitor.sent.some(({ route, status }) => route === "events" && status)).toBe(true);
    expect(await visitor.storedViews()).toEqual([]);
    expect(await visitor.page.context().cookies()).toEqual([]);
  });
});
