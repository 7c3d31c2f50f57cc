import { readFile } from "node:fs/promises";
import type { Page } from "playwright-core";
import { describe, expect, it } from "vitest";
import { accessibilityProblems, describeInBrowser } from "../support/browser.js";
import { useRig, type Visitor } from "./support/rig.js";

const GRANTED = 'data-consent="granted"';
const manager = (granted: boolean) => `<script>addEventListener("load", () => desirepath.consent(${granted}))</script>`;
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

async function traces(page: Page) {
  const cookies = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`);
  return [...cookies, ...(await page.evaluate<string[]>("Object.keys({ ...localStorage, ...sessionStorage })"))];
}

/** Opens a page, and gives the visitor under whom its view was stored. */
async function visitorOf(visitor: Visitor, path: string) {
  await visitor.open(path);
  await expect.poll(visitor.steps).toContain(`>${path}`);
  return (await visitor.storedViews()).find(({ page }) => page === path)!.visitor;
}

describeInBrowser("consent", (newVisitor) => {
  const rig = useRig();
  const rowsOf = async (name?: string) =>
    Object.values(await rig.stored())
      .flat()
      .filter(({ visitor }) => visitor === name);

  it.each([
    { when: "before consent" },
    { when: "when a consent manager says no on every page", head: manager(false) },
    {
      when: "under Global Privacy Control, whatever the site says",
      tag: GRANTED,
      head: `<script>navigator.globalPrivacyControl = true</script>${manager(true)}`,
    },
  ])("keeps and asks for nothing $when, and still counts steps", async (options) => {
    const visitor = await rig.visit(newVisitor, options);
    await visitor.open();
    await visitor.page.click("text=to b");
    await visitor.page.click("text=to c");
    await expect.poll(visitor.steps).toContain("/b>/c");
    await visitor.links.first().waitFor();
    expect(await traces(visitor.page)).toEqual([]);
    expect(visitor.bodies("consent")).toEqual([]);
    expect(visitor.bodies("recommendations").at(-1).trail).toEqual([`${rig.site}/b`]);
    expect((await visitor.storedViews()).filter((view) => view.visitor)).toEqual([]);
    expect(await button(visitor.page, "Personalize").count()).toBe(options.tag ? 0 : 1);
  });

  it("keeps nothing when only the request's header shows Global Privacy Control", async () => {
    const visitor = await rig.visit((options) => newVisitor({ ...options, extraHTTPHeaders: { "sec-gpc": "1" } }), {
      tag: GRANTED,
    });
    expect(await visitorOf(visitor, "/a")).toBeUndefined();
    expect(await traces(visitor.page)).toEqual([]);
  });

  describe.each([
    { where: "another host", src: undefined, httpOnly: 0 },
    { where: "the site's host", src: "/desirepath/widget.js", httpOnly: 1 },
  ])("with the engine on $where", ({ src, httpOnly }) => {
    it.each([
      { by: "the tag", tag: GRANTED, agree: async () => {} },
      { by: "the site's script", agree: (page: Page) => page.evaluate("desirepath.consent(true)") },
      { by: "the Personalize control", agree: (page: Page) => button(page, "Personalize").click() },
    ])("knows a reader who agreed by $by, until they withdraw", async ({ tag, agree }) => {
      const visitor = await rig.visit(newVisitor, { src, tag });
      const { page } = visitor;
      await visitor.open("/a");
      await agree(page);
      await button(page, "Your history").waitFor();
      const name = await visitorOf(visitor, "/b");
      expect(name).toBeDefined();
      expect(await visitorOf(visitor, "/c")).toBe(name);
      expect(visitor.bodies("consent")).toHaveLength(1);
      const cookies = await page.context().cookies();
      expect(cookies.filter((cookie) => cookie.httpOnly)).toHaveLength(httpOnly);
      expect(new Set(cookies.map(({ domain }) => domain))).toEqual(new Set(["news.test"]));

      expect(await page.evaluate("desirepath.consent(false)")).toBe(true);
      expect(await traces(page)).toEqual([]);
      expect(await rowsOf(name)).toEqual([]);
    });

    it("ends a consent that came only from the tag when the tag no longer gives it", async () => {
      const visitor = await rig.visit(newVisitor, { src, tag: GRANTED });
      const name = await visitorOf(visitor, "/a");
      await visitor.page.goto("about:blank");
      visitor.options.tag = "";
      expect(await visitorOf(visitor, "/b")).toBeUndefined();
      expect(await traces(visitor.page)).toEqual([]);
      expect(await rowsOf(name)).toEqual([]);
    });
  });

  it("gets a new id when the old one is lost", async () => {
    const visitor = await rig.visit(newVisitor, { tag: GRANTED });
    await visitor.page.context().addCookies([{ name: "desirepath", value: "tag:signed.elsewhere", url: rig.site }]);
    await visitor.open("/a");
    await expect.poll(async () => (await traces(visitor.page)).join()).not.toContain("elsewhere");
    expect(await visitorOf(visitor, "/b")).toBeDefined();
  });

  it("stops at once when the engine is down, and erases on a later page", async () => {
    const visitor = await rig.visit(newVisitor, { head: manager(true) });
    await visitor.open("/a");
    await button(visitor.page, "Your history").waitFor();
    const name = await visitorOf(visitor, "/b");
    visitor.options.head = "";
    visitor.options.intercept = ({ route }, response) => route === "consent" && !!response.destroy();
    expect(await visitor.page.evaluate("desirepath.consent(false)")).toBe(false);
    expect(await visitorOf(visitor, "/c")).toBeUndefined();
    expect(await rowsOf(name)).not.toEqual([]);
    visitor.options.intercept = undefined;
    await visitorOf(visitor, "/d");
    expect(await traces(visitor.page)).toEqual([]);
    expect(await rowsOf(name)).toEqual([]);
  });

  it("works where reading cookies or storage throws", async () => {
    const head = `<script>for (const [owner, name] of [[document, "cookie"], [window, "localStorage"], [window, "sessionStorage"]]) {
      const deny = () => { throw new DOMException("Denied", "SecurityError") };
      Object.defineProperty(owner, name, { get: deny, set: deny });
    }</script>`;
    expect(await visitorOf(await rig.visit(newVisitor, { head, tag: GRANTED }), "/a")).toBeDefined();
  });

  it.each([
    { by: "the tag", tag: GRANTED },
    { by: "a consent manager", head: manager(true) },
  ])("lets a reader's own stop outlast $by, until they personalize again", async (options) => {
    const visitor = await rig.visit(newVisitor, options);
    const { page } = visitor;
    await visitor.open("/a");
    await button(page, "Your history").click();
    await button(page, "Erase and stop personalizing").click();
    await expect.poll(() => traces(page)).toEqual(["desirepath=stopped"]);
    expect(await visitorOf(visitor, "/b")).toBeUndefined();
    expect(await traces(page)).toEqual(["desirepath=stopped"]);
    await button(page, "Personalize").click();
    await button(page, "Your history").waitFor();
    expect(await visitorOf(visitor, "/c")).toBeDefined();
  });

  it("shows readers their history, and lets them download and erase it", async () => {
    const visitor = await rig.visit(newVisitor);
    const { page } = visitor;
    await visitor.open("/a");
    await button(page, "Personalize").click();
    await button(page, "Your history").waitFor();
    await visitorOf(visitor, "/b");
    const name = await visitorOf(visitor, "/c");
    expect(visitor.sent.map(({ route }) => route)).not.toContain("elements.js");

    await button(page, "Your history").click();
    const read = page.getByRole("list", { name: "Pages you read" }).getByRole("link");
    await expect.poll(async () => (await read.allTextContents()).slice(0, 2)).toEqual(["Page c", "Page b"]);
    expect(await accessibilityProblems(page)).toEqual([]);
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
    expect(JSON.parse(await readFile(await download.path(), "utf8")).views[0].url).toBe(`${rig.site}/c`);

    await button(page, "Erase").click();
    await page.getByText("Nothing is stored about you.").waitFor();
    await visitorOf(visitor, "/d");
    expect((await rowsOf(name)).filter((row) => row.page !== "/d")).toEqual([]);

    await button(page, "Your history").click();
    await button(page, "Erase and stop personalizing").click();
    await expect.poll(() => traces(page)).toEqual([]);
  });
});
