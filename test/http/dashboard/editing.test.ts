import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import supertest from "supertest";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { selectorOf } from "../../../server/dashboard/editing/selector.js";
import { withStore } from "../../../server/store/store.js";
import { OWNER, startTestEngine } from "../../support/engine.js";
import { scratchFiles } from "../../support/scratch-files.js";
import { CONTENT, MARKUP, ORIGIN, PAGES, VISITS } from "./site.js";

const file = scratchFiles()("content.jsonc", CONTENT);
let rig;

const get = async (route: string) =>
  (await supertest(rig.url).get(`/desirepath/dashboard/api/${route}`).set(OWNER)).body;
const post = (route: string, body: object) => rig.post(`dashboard/api/${route}`, body, OWNER);
const version = async () => (await get("rules")).version;
const send = async (route: string, edit: object, rest = {}) => post(route, { basedOn: await version(), edit, ...rest });
const adding = (rule: object) => ({ type: "addRule", rule });
const titles = (pages) => pages.map(({ title }) => title);

function saveFile(text: string) {
  writeFileSync(`${file}.new`, text);
  renameSync(`${file}.new`, file);
}

beforeAll(async () => {
  rig = await startTestEngine({ content: file }, { pages: PAGES, visits: VISITS });
});
beforeEach(async () => {
  saveFile(CONTENT);
  await expect.poll(async () => (await get(`content/change?version=${await version()}`)).after).toBe(CONTENT);
  await expect.poll(async () => (await get("status")).contentFile.problem).toBeUndefined();
  // The network of an earlier test's jump may still be in the making.
  await rig.engine.ready();
});
afterAll(() => rig.close());

describe("searching", () => {
  it.each([
    ["CAFE creme", "Café crème"],
    ["3 solar", "Solar 3"],
    [`${ORIGIN}/rail/4?utm_source=x`, "Rail 4"],
    ["/bread/caf", "Café crème"],
    ["", "Rail 2"],
  ])("for %j puts %s first", async (query, title) => {
    expect((await get(`pages?q=${encodeURIComponent(query)}`))[0].title).toBe(title);
  });
});

describe("why", () => {
  it("explains the very box that the owner's API gives, for every algorithm", async () => {
    for (const algorithm of (await get("status")).algorithms) {
      const { body } = await post("why", { url: "/wind/1", algorithm });
      expect(body.items.map(({ url }) => url)).toEqual(await rig.box({ url: `${ORIGIN}/wind/1`, algorithm }));
    }
  });

  it("names the stage at which another page dropped out, and the rule", async () => {
    const ask = async (other: string, from?: string) => (await post("why", { url: "/rail/1", other, from })).body;
    expect(await ask("/rail/6")).toMatchObject({
      other: { stage: "excluded" },
      rules: { 0: "Everywhere, exclude “Rail 6”" },
    });
    expect((await ask("/rail/2", "/rail/2")).other.stage).toBe("trail");
    expect((await ask("/nowhere")).other.stage).toBe("unknown");
  });
});

describe("the map", () => {
  it("goes from categories down to pages, with readers' steps between them", async () => {
    const top = await get("map");
    expect(top.nodes.map(({ title, size }) => `${title} ${size}`)).toEqual(["Food 15", "Energy 12", "Transport 12"]);
    // Eight even crossings join each pair.
    const steps = top.links.map(({ ends, steps }) => [ends.toSorted().join(), steps]);
    expect(steps).toEqual([
      ["0,2", 68],
      ["1,2", 32],
      ["0,1", 8],
    ]);
    expect(titles((await get("map?category=food")).nodes)).toEqual(["Bread", MARKUP]);
    const leaf = await get("map?category=transport/rail");
    expect(leaf).toMatchObject({ focus: { title: "Rail", ancestors: [{ id: "transport" }] }, part: { total: 6 } });
    expect(leaf.nodes[0]).toMatchObject({ kind: "page", title: "Rail 2", size: 66 });
    expect((await get("map?category=nothing")).code).toBe("not-found");
  });

  it("suggests the jump that readers make, until it exists", async () => {
    const [first] = await get("map/suggestions?category=energy");
    expect(first).toMatchObject({ from: { id: "energy/wind" }, to: { id: "transport/air" }, steps: 26 });
    await send("content", { type: "setJump", from: "transport/air", to: "energy/wind" });
    expect(await get("map/suggestions?category=energy")).toEqual([]);
    const { nodes, links } = await get("map?category=energy");
    expect(
      links
        .find(({ isJump }) => isJump)
        .ends.map((end) => nodes[end].title)
        .sort(),
    ).toEqual(["Air", "Wind"]);
  });
});

describe("the before-and-after", () => {
  it("shows the boxes that saving then gives, and saves nothing itself", async () => {
    const edit = adding({ exclude: ["/solar/2"] });
    const { body } = await send("content/preview", edit);
    expect(readFileSync(file, "utf8")).toBe(CONTENT);
    expect(body.boxes).toHaveLength(5);
    for (const { page, before } of body.boxes)
      expect(await rig.box({ url: page.url })).toEqual(before.map(({ url }) => url));
    await send("content", edit);
    for (const { page, after } of body.boxes)
      expect(await rig.box({ url: page.url })).toEqual(after.map(({ url }) => url));
  });

  it("warns of a pin that an exclusion beats, and of a path that matches nothing", async () => {
    const { body } = await send("content/preview", adding({ on: ["/wind/1"], pin: ["/rail/6", "/next-week"] }));
    expect(body).toMatchObject({ checked: 1, changed: 0 });
    expect(body.warnings.join()).toMatch(/"\/next-week" matches no page.*“Rail 6” will not show on “Wind 1”/);
  });

  it("leaves the list of rules to flag what still matches nothing, and what has ended", async () => {
    const exclude = ["/*/3", "/**/*.pdf", "/wind/**", "/gone/**", "category:food"];
    await send("content", adding({ exclude, until: "2001-01-01" }));
    expect((await get("rules")).rules).toMatchObject([
      { hasEnded: false, unmatched: [] },
      { hasEnded: true, unmatched: ["/**/*.pdf", "/gone/**"] },
    ]);
  });

  it("takes a star in a page's address literally", async () => {
    const [star] = await get("pages?q=star");
    await send("content", adding({ exclude: [selectorOf(star)] }));
    const box = await rig.box({ url: `${ORIGIN}/bread/1`, limit: 100 });
    expect(box).not.toContain(star.url);
    expect(box).toContain(`${ORIGIN}/bread/2`);
  });
});

describe("saving", () => {
  it("holds from the next request, and reaches the file with its comments", async () => {
    const { body } = await send("content", adding({ on: ["category:energy"], pin: ["/bread/3"], until: "2999-01-01" }));
    expect(body.note).toBe("Add a rule: On pages in “Energy”, pin “Bread 3”, until 2999-01-01");
    expect((await rig.box({ url: `${ORIGIN}/wind/1` }))[0]).toBe(`${ORIGIN}/bread/3`);
    expect(readFileSync(file, "utf8")).toMatch(/Kept by the editors.*Legal asked for this.*\/bread\/3/s);
  });

  it("lets one of two editors win, and tells the other", async () => {
    const basedOn = await version();
    const paths = ["/tea/1", "/tea/2"];
    const replies = await Promise.all(
      paths.map((path) => post("content", { basedOn, edit: adding({ exclude: [path] }) })),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    const text = readFileSync(file, "utf8");
    expect(paths.map((path) => text.includes(path))).toEqual(replies.map(({ status }) => status === 200));
  });

  it("does not overwrite a file that was saved a moment ago", async () => {
    const basedOn = await version();
    const theirs = CONTENT.replace("/rail/6", "/rail/5");
    saveFile(theirs);
    expect((await post("content", { basedOn, edit: { type: "removeRule", index: 0 } })).status).toBe(409);
    expect(readFileSync(file, "utf8")).toBe(theirs);
  });

  it("waits for a broken file to be mended", async () => {
    saveFile("{ unfinished");
    expect((await send("content", adding({ hideBox: true }))).body.error).toMatch(
      /must be mended first.*content.jsonc:1:/,
    );
    expect((await get("status")).contentFile.problem).toContain("content.jsonc:1:");
    expect(readFileSync(file, "utf8")).toBe("{ unfinished");
  });

  it("says so when the file cannot be written", async () => {
    rmSync(file);
    expect((await send("content", adding({ hideBox: true }))).body.unwritten).toContain("ENOENT");
    expect(await rig.box({ url: `${ORIGIN}/wind/1` })).toEqual([]);
    saveFile(`${CONTENT}\n`);
    await expect.poll(() => rig.box({ url: `${ORIGIN}/wind/1` })).toHaveLength(5);
  });

  it.each([
    [{ type: "setCategory", category: { id: "energy", parents: ["energy/wind"] } }, "cycle"],
    [{ type: "setCategory", category: { id: "Energy" }, isNew: true }, "already"],
    [{ type: "setJump", from: "energy", to: "trnsport" }, 'Did you mean "transport"'],
    [adding({ exclude: ["/rail/6"] }), "already"],
    [adding({ boost: ["/rail/1"], by: -1 }), "above 0"],
    [{ type: "removeRule", index: 7 }, "no longer"],
    [{ type: "restore", version: 999_999 }, "no version"],
  ])("refuses %j", async (edit, cause) => {
    expect((await send("content", edit)).body.error).toContain(cause);
    expect(readFileSync(file, "utf8")).toBe(CONTENT);
  });

  it("can be undone to the letter, as a version of its own", async () => {
    await send("content", { type: "removeRule", index: 0 });
    const [{ previous }] = (await get("content/history")).versions;
    await send("content", { type: "restore", version: previous });
    expect(readFileSync(file, "utf8")).toBe(CONTENT);
    expect((await get("content/history")).versions.slice(0, 2).map(({ note }) => note)).toEqual([
      "Undo: Remove a rule: Everywhere, exclude “Rail 6”",
      "Remove a rule: Everywhere, exclude “Rail 6”",
    ]);
  });
});

describe("the before-and-after of a jump", () => {
  // A large site's network is drafted in a thread.
  it.each([0, 1000])("shows the boxes of the network that is then built, with %i more pages", async (count) => {
    const filler = Array.from({ length: count }, (_, page) => ({ url: `${ORIGIN}/old/${page}`, title: `Old ${page}` }));
    await withStore({ data: rig.data }, (store) => store.settings.update({ algorithm: "by" }));
    if (count > 0) await rig.engine.import("pages", filler);
    await rig.engine.ready();
    const edit = { type: "setJump", from: "transport/rail", to: "energy/solar" };
    const { boxes } = (await send("content/preview", edit)).body;
    expect(titles(boxes.flatMap(({ before }) => before)).join()).not.toContain("Solar");
    expect(titles(boxes.flatMap(({ after }) => after)).join()).toContain("Solar");
    await send("content", edit);
    await rig.engine.ready();
    for (const { page, after } of boxes) expect(await rig.box({ url: page.url })).toEqual(after.map(({ url }) => url));
  });
});
