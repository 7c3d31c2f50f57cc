import { expect, it } from "vitest";
import { describeInBrowser } from "../support/browser.js";
import { ARTICLE, BOX } from "./support/pages.js";
import { useRig, type Visitor } from "./support/rig.js";

const paths = (visitor: Visitor) => visitor.links.evaluateAll((links: any[]) => links.map((link) => link.pathname));

describeInBrowser("lists that were seen and clicked", (newVisitor) => {
  const rig = useRig();
  const listsOn = async (page: string) => (await rig.stored()).lists.filter((list) => list.page === page);

  it("records a box only as far down as it was on screen", async () => {
    const visitor = await rig.visit(newVisitor, { main: `${ARTICLE}<div style="height:300vh"></div>${BOX}` });
    await visitor.open("/e");
    await visitor.page.waitForTimeout(700);
    expect(visitor.events("list")).toEqual([]);
    const shown = await paths(visitor);
    for (const depth of [2, 4]) {
      await visitor.links.nth(depth - 1).evaluate((link) => link.scrollIntoView(false));
      await expect.poll(() => listsOn("/e")).toMatchObject([{ items: shown.slice(0, depth), clicked: undefined }]);
    }
  });

  it("counts several boxes as one view, one request and one list, and joins a click to the next view", async () => {
    const main = `<desirepath-box limit="2"></desirepath-box><desirepath-box layout="cards" limit="4"></desirepath-box>`;
    const visitor = await rig.visit(newVisitor, { main });
    await visitor.open("/f");
    const shown = (await paths(visitor)).slice(2);
    await expect.poll(() => listsOn("/f")).toMatchObject([{ items: shown }]);
    expect(visitor.bodies("recommendations")).toHaveLength(1);
    await visitor.links.nth(4).click();
    await expect
      .poll(visitor.storedViews)
      .toMatchObject([
        { page: "/f" },
        { page: shown[2], from: "/f", source: "recommendation", position: 3, list: shown },
      ]);
    expect(await listsOn("/f")).toMatchObject([{ source: "recommendation", clicked: 3 }]);
    await expect.poll(() => visitor.events("view").some(({ onward }) => onward)).toBe(true);
  });

  it("records each of two links that are opened in other tabs", async () => {
    const visitor = await rig.visit(newVisitor, { main: BOX });
    await visitor.open("/g");
    await visitor.links.nth(0).click({ button: "right" });
    await visitor.links.nth(1).click({ button: "middle" });
    await visitor.links.nth(3).click({ modifiers: ["ControlOrMeta"] });
    await expect.poll(async () => (await listsOn("/g")).flatMap(({ clicked }) => clicked ?? []).sort()).toEqual([2, 4]);
  });

  it.each([
    ["plain links", (name: string) => `<li><a href="/${name}">Result ${name}</a></li>`],
    [
      "cards with pictures and tags",
      (name: string) =>
        `<li><a href="/${name}"><img src="/picture.svg" alt=""></a><a href="/k">Tag</a><h2><a href="/${name}">Result ${name}</a></h2></li>`,
    ],
  ])("records the order of search results made of %s, and nothing of the query", async (_, result) => {
    const main = `<ol data-desirepath-search>${[..."dbc"].map(result).join("")}<li style="height:200vh"></li>${result("e")}</ol>`;
    const visitor = await rig.visit(newVisitor, { main });
    await visitor.page.goto(`${rig.site}/search?q=secret`);
    await visitor.page.click("text=Result b");
    await expect
      .poll(visitor.storedViews)
      .toMatchObject([{ page: "/b", source: "search", position: 2, list: ["/d", "/b", "/c"] }]);
    expect(JSON.stringify(await rig.stored())).not.toContain("secret");
  });
});
