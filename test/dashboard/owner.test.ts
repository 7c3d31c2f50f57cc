import { readFile } from "node:fs/promises";
import { afterAll, beforeAll, expect, it } from "vitest";
import { assign } from "../../server/core/experiment.js";
import { withStore } from "../../server/store/store.js";
import { MARKUP, ORIGIN, PAGES, VISITS } from "../http/dashboard/site.js";
import { accessibilityProblems, describeInBrowser } from "../support/browser.js";
import { OWNER, startTestEngine, TOKEN } from "../support/engine.js";
import { logIn } from "./support.js";

describeInBrowser("an owner's path", (newVisitor) => {
  let site;
  beforeAll(async () => {
    site = await startTestEngine({ site: ORIGIN, crawl: false }, { pages: PAGES, visits: VISITS });
  });
  afterAll(() => site.close());

  const boxSize = async () =>
    (await site.post("recommendations", { url: PAGES[0].url, view: "any-view" })).body.items.length;

  /** Simulated readers, who go on half as often with a box as without. */
  const simulateReaders = () =>
    withStore({ data: site.data }, async (store) => {
      const { experiment } = await store.settings.read();
      const views = Array.from({ length: 2000 }, (_, number) => {
        const { arm, algorithm } = assign(experiment!, `view${number}`);
        return {
          id: `view${number}`,
          page: 0,
          time: Date.now(),
          arm,
          onward: number % (algorithm === "none" ? 2 : 4) === 0,
        };
      });
      await store.imports.visits([views]);
    });

  it("leads from the results, through a CSV file and an experiment, to a promotion and back", async () => {
    const url = `${ORIGIN}/tea/markup`;
    const box = { type: "list", url, source: "recommendation", items: [PAGES[0].url, PAGES[1].url] };
    const views = Array.from({ length: 4 }, (_, number) => [
      { type: "view", id: `page-view-${number}`, url, seconds: 5 },
      { ...box, id: `seen-box-${number}`, clicked: number === 0 ? 2 : undefined },
    ]);
    const clickedThrough = { type: "view", id: "next-view", url: PAGES[1].url, from: url, seconds: 75 };
    await site.post("events", { events: [...views.flat(), clickedThrough] });
    await site.post("events", { events: [{ ...clickedThrough, id: "view-of-a-bot" }] }, { "user-agent": "Googlebot" });

    const page = await newVisitor();
    const errors: string[] = [];
    page.on("pageerror", ({ message }) => errors.push(message));
    page.on("console", (message) => /Content Security|Trusted/.test(message.text()) && errors.push(message.text()));
    const button = (name: string) => page.getByRole("button", { name });
    const row = (card: string, name: string) => page.getByRole("region", { name: card }).getByRole("row", { name });
    await logIn(page, site.url, TOKEN);
    await button(`Views ${VISITS.length + 5}`).waitFor();
    await button("Click rate 25.0%").waitFor();
    await row("Positions", "2 4 1 25.0%").waitFor();
    await row("Commonest paths", "Bread 1 → Rail 2 31").waitFor();
    await page.getByLabel("Order").selectOption("Most clicks");
    await row("Pages", `${MARKUP} 4 4 1 25.0%`).waitFor();
    await button("Reading after a click 1m 15s").click();
    await row("Overview", "1m 15s 5s").waitFor({ state: "attached" });
    await page.getByLabel("Period").selectOption("Last 7 days");
    await expect.poll(() => page.getByRole("region", { name: "Overview" }).getByRole("row").count()).toBe(1 + 7);
    await row("Dropped events", "crawler").waitFor();
    expect(await accessibilityProblems(page)).toEqual([]);

    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("CSV of positions").click()]);
    expect(download.suggestedFilename()).toBe("desirepath-positions.csv");
    expect(await readFile(await download.path(), "utf8")).toContain("\n1,4,0,0,0\n2,4,1,0.25,1\n");

    await page.getByRole("link", { name: "Experiments" }).click();
    await button("Start").click();
    await page.getByRole("heading", { name: "Not enough data yet" }).waitFor();
    await page.getByText(/about [\d,]+ more views/).waitFor();
    expect(await page.getByRole("button", { name: /Promote|Turn/ }).count()).toBe(0);
    await simulateReaders();
    await page.reload();
    await page.getByRole("heading", { name: "Showing no box wins" }).waitFor();
    expect(await accessibilityProblems(page)).toEqual([]);

    await button("Turn the box off").click();
    await page.getByText("The box is off for all readers.").waitFor();
    expect(await boxSize()).toBe(0);
    expect(await accessibilityProblems(page)).toEqual([]);
    await page.getByRole("link", { name: "Why" }).click();
    expect(await page.getByLabel("Algorithm").inputValue()).toBe("auto");
    await page.goBack();
    await button("Turn it back on, with auto").click();
    await page.getByText("All readers get auto.").waitFor();
    expect(await boxSize()).toBe(5);
    expect(errors).toEqual([]);
  });

  it("names what readers get once a promoted scorer is removed", async () => {
    await withStore({ data: site.data }, (store) => store.experiments.serve("removed-scorer"));
    // An erasure is answered only once the engine has caught up with the database.
    await site.post("dashboard/api/visitors/erase", { visitor: "nobody" }, OWNER);
    for (const route of ["status", "experiments"]) {
      const reply = await fetch(`${site.url}/desirepath/dashboard/api/${route}`, { headers: OWNER });
      expect(await reply.json()).toMatchObject({ algorithm: "auto" });
    }
  });
});
