import { expect, it, onTestFinished, vi } from "vitest";
import { MINUTE } from "../../server/core/time.js";
import { loadCustomScorers } from "../../server/engine/custom-scorers.js";
import { reportScorerFaults } from "../../server/engine/scorer-faults.js";
import { cli } from "../support/cli.js";
import { OWNER, startTestEngine } from "../support/engine.js";
import { scratchFiles } from "../support/scratch-files.js";
import { at, PAGES } from "../support/small-site.js";

const write = scratchFiles();
const BROKEN = 'export default { name: "by-author", score({ url }) { throw new Error("No author on " + url); } };';

it("serves and trains despite a scorer that throws, tells the owner once, and refuses to evaluate it", async () => {
  const scorer = write("broken.mjs", BROKEN);
  const visits = Array.from({ length: 1200 }, (_, index) => {
    const [visit, step] = [Math.floor(index / 2), index % 2];
    return { url: PAGES[(visit + 7 * step) % 18].url, time: 1.7e12 + visit * 4e6 + step * 1000, visitor: `${visit}` };
  });
  const site = await startTestEngine({ scorers: [scorer] }, { pages: PAGES, visits });
  onTestFinished(site.close);

  for (const { url } of PAGES) expect((await site.post("recommendations", { url })).body.items).toHaveLength(5);
  expect(await site.box({ url: at("bridges/1"), algorithm: "by-author" })).toHaveLength(5);
  expect(site.logged.filter((line) => line.includes("by-author")).map((line) => line.split(": No author")[0])).toEqual([
    'The scorer "by-author" failed in training, which counts as no opinion',
    'The scorer "by-author" failed, which counts as no opinion',
  ]);
  const { status, failing } = await (await fetch(`${site.url}/desirepath/health`, { headers: OWNER })).json();
  expect([status, failing]).toEqual(["degraded", { 'The scorer "by-author"': expect.stringMatching(/^No author/) }]);

  expect(await cli(["evaluate", "--data", site.data, "--scorer", scorer])).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining('The scorer "by-author" failed: No author on'),
  });
});

it("forgets a scorer's fault after ten minutes, and then logs the next", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const [failing, error] = [new Map(), vi.fn()];
  const onFault = reportScorerFaults({ failing }, { info() {}, warn() {}, error });
  onFault("own", new Error("first"));
  vi.advanceTimersByTime(10 * MINUTE);
  expect(failing.size).toBe(0);
  onFault("own", new Error("second"));
  expect(error).toHaveBeenCalledTimes(2);
});

it("refuses two scorers of one name", async () => {
  const modules = [write("one.mjs", BROKEN), write("two.mjs", BROKEN)];
  await expect(loadCustomScorers(modules)).rejects.toThrow(/Two scorers are named "by-author".*two\.mjs/);
});
