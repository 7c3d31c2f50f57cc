import { expect, it, onTestFinished } from "vitest";
import { describeInBrowser, launchBrowser } from "../support/browser.js";
import { controlAttention } from "./support/attention.js";
import { ARTICLE } from "./support/pages.js";
import { holdBack, useRig } from "./support/rig.js";

type Attention = Awaited<ReturnType<typeof controlAttention>>;

describeInBrowser("views and reading time", (newVisitor) => {
  const rig = useRig();

  it.each<[string, (number | Exclude<keyof Attention, "wait">)[], number]>([
    ["in another tab", [3, "hide", 60], 3],
    ["in another window", [3, "blur", 60], 3],
    ["away, but goes on after a return", [3, "hide", 60, "show", 2, "blur", 9, "focus", 1], 6],
    ["idle, beyond a minute", [10, "type", 3000, "type", 5], 75],
  ])("leaves out the time spent %s", async (_, script, seconds) => {
    const visitor = await rig.visit(newVisitor);
    const attention = await controlAttention(visitor.page);
    await visitor.open();
    for (const step of script) await (typeof step === "number" ? attention.wait(step) : attention[step]());
    await visitor.page.goto("about:blank");
    await expect.poll(visitor.storedViews).toMatchObject([{ page: "/a", seconds }]);
  });

  it("stores a view at its start and whenever it is hidden, so that a killed page loses nothing", async () => {
    const late = holdBack(({ body }) => body.events?.[0].seconds === 4);
    const visitor = await rig.visit(newVisitor, late);
    const attention = await controlAttention(visitor.page);
    await visitor.open();
    await expect.poll(visitor.storedViews).toHaveLength(1);
    for (const seconds of [4, 5]) {
      await attention.show();
      await attention.wait(seconds);
      await attention.hide();
    }
    await expect.poll(visitor.storedViews).toMatchObject([{ seconds: 9 }]);
    late.release();
    await expect.poll(() => visitor.sent.every(({ status }) => status)).toBe(true);
    expect(await visitor.storedViews()).toMatchObject([{ seconds: 9 }]);
  });

  it("records no view of a page until it is seen", async () => {
    const visitor = await rig.visit(newVisitor);
    const attention = await controlAttention(visitor.page, { hidden: true });
    await visitor.open("/a");
    await visitor.open("/b");
    await attention.wait(30);
    await attention.show();
    await attention.wait(2);
    await attention.hide();
    await expect.poll(visitor.storedViews).toMatchObject([{ page: "/b", seconds: 2 }]);
  });

  it("makes A, B, Back from the cache, C into the steps A to B and A to C", async () => {
    const browser = await launchBrowser({ backForwardCache: true });
    onTestFinished(() => browser.close());
    // The pages walk by themselves, and only a restored page knows that it has been to B.
    const head = `<script>
      const follow = (path) => setTimeout(() => document.querySelector('a[href="' + path + '"]').click(), 300);
      onpageshow = ({ persisted }) => {
        if (location.pathname === "/a") follow(persisted ? "/c" : "/b");
        if (location.pathname === "/b") setTimeout(() => history.back(), 300);
      };
    </script>`;
    const visitor = await rig.visit((options) => browser.newPage(options), { head });
    await visitor.page.goto(rig.engine);
    await visitor.page.evaluate(`location.assign("${rig.site}/a")`);
    await expect.poll(async () => (await visitor.steps()).sort()).toEqual(["/a>/b", "/a>/c", ">/a"]);
  });

  it("repeats no step on a reload, or on Back without the cache", async () => {
    const visitor = await rig.visit(newVisitor);
    const { page } = visitor;
    const steps = [">/a", "/a>/b", ">/b", "/b>/c", ">/b"];
    const moves = [
      visitor.open,
      () => page.click("text=to b"),
      () => page.reload(),
      () => page.click("text=to c"),
      () => page.goBack(),
    ];
    for (const [done, move] of moves.entries()) {
      await move();
      await expect.poll(visitor.steps).toEqual(steps.slice(0, done + 1));
    }
  });

  it.each([
    ["https://www.google.co.uk/", "search"],
    ["https://duckduckgo.com/", "search"],
    ["https://uk.search.yahoo.com/", "search"],
    ["android-app://com.google.android.googlequicksearchbox/", "search"],
    ["https://mail.google.com/", "structure"],
    ["https://research.example/google.html?q=private", "structure"],
  ])("counts an arrival from %s as %s, and sends nothing of that address", async (referrer, source) => {
    const visitor = await rig.visit(newVisitor);
    await visitor.page.addInitScript(`Object.defineProperty(document, "referrer", { value: "${referrer}" })`);
    await visitor.open();
    await expect.poll(visitor.storedViews).toMatchObject([{ source, from: null }]);
    expect(JSON.stringify(visitor.sent)).not.toContain(new URL(referrer).host);
  });

  it("gives each tab its own predecessor", async () => {
    const visitor = await rig.visit(newVisitor, { main: ARTICLE.replaceAll("<a ", '<a target="_blank" ') });
    await visitor.open();
    await visitor.page.click("text=to b");
    await expect.poll(visitor.steps).toEqual([">/a", "/a>/b"]);
    await visitor.page.click("text=to c");
    await expect.poll(visitor.steps).toEqual([">/a", "/a>/b", "/a>/c"]);
  });

  it("reaches another host without a preflight, in small bodies", async () => {
    const visitor = await rig.visit(newVisitor, { tag: 'data-consent="granted"' });
    await visitor.open();
    await expect.poll(visitor.storedViews).toHaveLength(1);
    for (const { method, headers } of visitor.sent.filter(({ route }) => !route.endsWith(".js"))) {
      expect([method, headers["content-type"]]).toEqual(["POST", "text/plain;charset=UTF-8"]);
      expect(Number(headers["content-length"])).toBeLessThan(1024);
    }
  });

  const push = (to: string) => `history.pushState(0, "", "${to}"); document.body.append(" ")`;
  const replace = (to: string) => push(to).replace("push", "replace");

  it.each([
    {
      app: "that filters, jumps to anchors and goes back",
      moves: [push("/b"), replace("/b?filter=1"), 'location.hash = "top"', "history.go(-2)"],
      seen: [["/a"], ["/b", "/a"], ["/a"]],
    },
    { app: "that names pages in the query", moves: [push("/a?p=2")], seen: [["/a"], ["/a?p=2", "/a"]] },
    { app: "that replaces the path as one scrolls", moves: [replace("/b")], seen: [["/a"], ["/b", "/a"]] },
    { app: "with hash routes left off", moves: [push("#/x"), push("/b")], seen: [["/a"], ["/b", "/a"]] },
    {
      app: "with hash routes",
      tag: "data-hash-routes",
      moves: ['location.hash = "top"', 'location.hash = "/x"'],
      seen: [["/a"], ["/a#/x", "/a"]],
    },
    {
      app: "in a browser without the Navigation API",
      head: "<script>window.navigation = undefined</script>",
      moves: [push("/b")],
      seen: [["/a"], ["/b", "/a"]],
    },
  ])("follows a single-page app $app", async ({ tag, head, moves, seen }) => {
    const visitor = await rig.visit(newVisitor, { tag, head });
    await visitor.open();
    for (const move of moves) await visitor.page.evaluate(move);
    const expected = seen.map((paths) => paths.map((path) => rig.site + path));
    const views = () => [
      ...new Map(visitor.events("view").map(({ id, url, from }) => [id, from ? [url, from] : [url]])).values(),
    ];
    await expect.poll(() => views().sort()).toEqual(expected.toSorted());
    await expect
      .poll(() =>
        visitor
          .bodies("recommendations")
          .map(({ url, trail }) => [url, ...trail])
          .sort(),
      )
      .toEqual(expected.toSorted());
  });

  it("counts one search arrival, however many in-app links follow", async () => {
    const visitor = await rig.visit(newVisitor);
    await visitor.open("/a", "http://www.bing.com/");
    for (const path of ["/b", "/c", "/d"]) await visitor.page.evaluate(push(path));
    await expect
      .poll(async () => (await visitor.storedViews()).map(({ page, source }) => `${page} ${source}`).sort())
      .toEqual(["/a search", "/b structure", "/c structure", "/d structure"]);
  });

  it("drops a late reply for the page that the reader has left", async () => {
    const late = holdBack(({ route, body }) => route === "recommendations" && body.url.endsWith("/a"));
    const { page, links, sent } = await rig.visit(newVisitor, {
      ...late,
      main: '<desirepath-box limit="12"></desirepath-box>',
    });
    await page.goto(`${rig.site}/a`);
    await expect.poll(() => sent.some(({ route }) => route === "recommendations")).toBe(true);
    await page.evaluate(push("/b"));
    await links.first().waitFor();
    const arrived = page.waitForEvent(
      "requestfinished",
      (request) => request.url().endsWith("recommendations") && request.postDataJSON().url.endsWith("/a"),
    );
    late.release();
    await arrived;
    await page.evaluate("new Promise(requestAnimationFrame)");
    expect(await links.count()).toBe(10);
    expect(await links.and(page.locator("[href$='/b']")).count()).toBe(0);
  });
});
