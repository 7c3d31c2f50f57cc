import type { Page } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { logIn } from "../dashboard/support.js";
import { accessibilityProblems, describeInBrowser } from "../support/browser.js";
import { OWNER, startTestEngine, TOKEN } from "../support/engine.js";
import { catalogue, MARKUP_TITLE, PICTURE, renderPage } from "./support/pages.js";

const STRICT = "default-src 'none'; script-src *; connect-src *; img-src *; require-trusted-types-for 'script'";

describeInBrowser("a study", (newVisitor) => {
  let host;
  let site: string;
  let elsewhere: string;
  let study: { id: string; link: string };

  beforeAll(async () => {
    host = await startTestEngine({ crawl: false });
    [site, elsewhere] = ["news", "engine"].map((name) => `http://${name}.test:${host.port}`);
    host.app.get("/picture.svg", (_, response) => response.type("svg").send(PICTURE));
    host.app.use((request, response) => {
      const engine = request.query.engine === "here" ? site : elsewhere;
      response.set("Content-Security-Policy", STRICT).send(renderPage({}, engine));
    });
    await host.engine.import("pages", catalogue(site));
    const draft = { title: "Which would you read first?", items: ["/b", "/l", "category:bridges"] };
    study = (await host.post("dashboard/api/studies", draft, OWNER)).body;
  });
  afterAll(() => host?.close());

  const rows = (page: Page) => page.locator("form li");
  const titles = (page: Page) => page.locator("form li bdi").allTextContents();
  const ask = (page: Page, route: string) =>
    page.evaluate((name) => window.desirepath.runtime.post(name as any, {}), route);

  async function readWithConsent(page: Page, path: string) {
    await page.goto(site + path);
    await page.getByRole("button", { name: "Personalize" }).click();
    await page.getByRole("button", { name: "Personalize" }).waitFor({ state: "detached" });
    await page.reload();
    await expect.poll(async () => (await ask(page, "history")).views.length).toBeGreaterThan(0);
  }

  async function send(page: Page) {
    await page.getByRole("checkbox").check();
    await page.getByRole("button", { name: "Send my order" }).click();
    await page.getByText("Your order is saved").waitFor();
  }

  /** The order that is stored beside the reader's views, as titles. */
  async function storedOrder(page: Page) {
    const { orders } = await ask(page, "history");
    return orders.map(({ item }) => catalogue(site).find(({ url }) => url === item)?.title ?? "Bridges");
  }

  it("is bound to the reader's profile from another host, and takes the keyboard", async () => {
    const page = await newVisitor();
    await readWithConsent(page, "/a");
    await page.goto(`${elsewhere}/desirepath/study/${study.id}`);
    await rows(page).first().waitFor();
    expect(page.url()).toBe(study.link);
    const [a, b, c] = await titles(page);
    expect([a, b, c].sort()).toEqual([MARKUP_TITLE, "Bridges", "Page b"]);
    expect(await page.getByText("no reading history").count()).toBe(0);
    for (const key of ["Tab", "Tab", "ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await expect.poll(() => titles(page)).toEqual([b, a, c]);
    expect(await page.locator("[aria-live]").textContent()).toBe(`${a}: 2 / 3`);
    expect(await accessibilityProblems(page)).toEqual([]);
    await send(page);
    expect(await storedOrder(page)).toEqual([b, a, c]);
    await page.keyboard.press("Escape");
    await expect.poll(() => page.url()).toBe(`${site}/`);
  });

  it("runs on the engine's own page where the host is shared, and takes a finger", async () => {
    const page = await newVisitor({ hasTouch: true, viewport: { width: 320, height: 700 } });
    await readWithConsent(page, "/a?engine=here");
    const response = await page.goto(`${site}/desirepath/study/${study.id}`);
    expect(response!.headers()["content-security-policy"]).toMatch(/^default-src 'none'; script-src 'self';/);
    await rows(page).first().waitFor();
    const [a, b, c] = await titles(page);
    const [top, , bottom] = await Promise.all([0, 1, 2].map((place) => rows(page).nth(place).boundingBox()));
    const device = await page.context().newCDPSession(page);
    const touch = (type, y?: number) =>
      device.send("Input.dispatchTouchEvent", { type, touchPoints: y ? [{ x: top!.x + 25, y }] : [] });
    await touch("touchStart", bottom!.y + bottom!.height / 2);
    await touch("touchMove", top!.y);
    await touch("touchEnd");
    await expect.poll(() => titles(page)).toEqual([c, a, b]);
    expect(await accessibilityProblems(page)).toEqual([]);
    await send(page);
    await page.goto(`${site}/a?engine=here`);
    expect(await storedOrder(page)).toEqual([c, a, b]);
  });

  it("stores nothing about a stranger before they agree, and takes the mouse", async () => {
    const page = await newVisitor();
    await page.goto(site);
    await page.evaluate(() => {
      document.adoptedStyleSheets = [new CSSStyleSheet()];
      document.adoptedStyleSheets[0].replaceSync("desirepath-study:not(:defined) { display: none }");
    });
    await page.goto(study.link);
    await page.getByText("no reading history").waitFor();
    const [a, b, c] = await titles(page);
    await rows(page).first().dragTo(rows(page).last());
    await expect.poll(() => titles(page)).toEqual([b, c, a]);
    await page.getByRole("button", { name: "Send my order" }).click();
    expect(await page.context().cookies()).toEqual([]);
    await send(page);
    expect(await storedOrder(page)).toEqual([b, c, a]);
  });

  it("is made and closed in the dashboard", async () => {
    const page = await newVisitor();
    await logIn(page, host.url, TOKEN, "studies");
    await page.getByRole("button", { name: "New study" }).click();
    await page.getByLabel("Title").fill("Two topics");
    for (const topic of ["Energy", "Bridges"]) {
      await page.getByRole("combobox", { name: "Items" }).fill(topic);
      await page.getByRole("option", { name: new RegExp(`^${topic}`) }).click();
    }
    expect(await accessibilityProblems(page)).toEqual([]);
    await page.getByRole("button", { name: "Make the link" }).click();
    const card = page.getByRole("region", { name: "Two topics" });
    const link = await card.locator("pre").textContent();
    expect(await accessibilityProblems(page)).toEqual([]);
    await card.getByRole("button", { name: "Close study" }).click();
    await card.getByText("Closed, with 0 answers").waitFor();
    await page.goto(link!);
    await page.getByText("This study is closed").waitFor();
  });
});
