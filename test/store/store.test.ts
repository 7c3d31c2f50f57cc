import { randomBytes } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { afterEach, beforeEach, expect, it } from "vitest";
import { DAY } from "../../server/core/time.js";
import { connect } from "../../server/store/connect.js";
import { allTime } from "../../server/store/log.js";
import { openStore } from "../../server/store/store.js";
import { describeOnBothDatabases } from "../support/databases.js";
import { at, PAGE_CONTENTS } from "../support/small-site.js";

async function all(batches) {
  const rows: any[] = [];
  for await (const batch of batches) rows.push(...[batch].flat());
  return rows;
}

describeOnBothDatabases("the store", (newLocation) => {
  let location;
  let store;
  const commit = (batch) => store.events.commit({ views: [], lists: [], ratings: [], visits: [], ...batch });
  const views = () => all(store.log.storedViews());
  const sequence = async () => (await store.changes.marks()).sequence;

  beforeEach(async () => {
    location = await newLocation();
    store = await openStore(location);
    await store.imports.pages([PAGE_CONTENTS]);
  });
  afterEach(() => store.connection.close());

  it("keeps a page's number through changes, and notices when nothing changed", async () => {
    const before = await sequence();
    expect(await store.imports.pages([PAGE_CONTENTS])).toBe(0);
    expect(await sequence()).toBe(before);
    const renamed = { ...PAGE_CONTENTS[2], url: `${PAGE_CONTENTS[2].url}/`, title: "It's a NUL\0 and 日本語" };
    expect(await store.imports.pages([[renamed]])).toBe(1);
    const pages = await all(store.pages.all());
    expect(pages).toHaveLength(18);
    expect(pages[2]).toMatchObject({ id: 2, url: renamed.url, title: "It's a NUL and 日本語", imported: true });
  });

  it("lets a crawl change crawled pages only, and keep the fields that it leaves out", async () => {
    const label = { title: "New", categories: ["news"] };
    const long = at(`long?q=${Array.from({ length: 500 }, (_, n) => (n * 7919).toString(36)).join("-")}`);
    await store.crawl.save([
      { url: at("bridges/1"), status: "gone", state: "{}" },
      { url: long, status: "eligible", label, state: "one", outlinks: "links" },
      { url: at("old"), status: "alias", aliasOf: long, state: "{}" },
    ]);
    await store.crawl.save([{ url: long, status: "hidden", state: "two" }]);
    const pages = await all(store.pages.all());
    expect(pages[0].status).toBe("eligible");
    expect(pages[18]).toMatchObject({ ...label, status: "hidden", imported: false });
    expect(pages[19]).toMatchObject({ status: "alias", aliasOf: 18 });
    expect(await store.crawl.outlinks(long)).toBe("links");
    expect((await all(store.crawl.pages()))[18].state).toBe("two");
  });

  it("hides the crawled pages of one origin", async () => {
    const urls = [at("crawled"), "https://site.example.net/crawled"];
    await store.crawl.save(urls.map((url) => ({ url, status: "eligible", state: "{}" })));
    await store.pages.hideOrigin("https://site.example");
    const hidden = (await all(store.crawl.pages())).filter(({ status }) => status === "hidden");
    expect(hidden).toMatchObject([{ url: urls[0], state: undefined }]);
  });

  it("moves pages to a new origin under the same numbers", async () => {
    await store.pages.move("https://site.example", "https://new.example");
    expect(await store.pages.find(["https://new.example/bridges/3", at("bridges/3")])).toEqual([2, undefined]);
  });

  it("counts a view once, with its longest time, however its events are repeated or reordered", async () => {
    const view = { id: "v", page: 1, time: 1000, from: null };
    await commit({
      views: [
        { ...view, seconds: 9 },
        { ...view, seconds: 0 },
      ],
    });
    await commit({ views: [{ ...view, seconds: 4, visitor: "ada" }] });
    await commit({ views: [{ ...view, page: 2, seconds: 99 }] });
    expect(await views()).toEqual([{ ...view, seconds: 9, visitor: "ada" }]);
  });

  it("stores none of an import that fails part way", async () => {
    async function* batches() {
      yield [{ id: "a", page: 1, time: 1 }];
      throw new Error("cut short");
    }
    await expect(store.imports.visits(batches())).rejects.toThrow("cut short");
    expect(await views()).toEqual([]);
  });

  it("joins a click to the view that it leads to, once, in either order of arrival", async () => {
    const time = Date.now();
    const list = { id: "l", page: 0, time, source: "recommendation", items: [3, 4, 5], clicked: 2 };
    const view = (id, page) => ({ id, page, from: 0, time, source: "structure" });
    await commit({ lists: [list] });
    await commit({
      views: [{ ...view("stranger", 4), visitor: "bo" }, view("led", 4), view("next", 4), view("early", 5)],
    });
    await commit({ lists: [list, { ...list, clicked: 3 }] });
    const joined = (await views()).map(({ id, source, position }) => [id, source, position]);
    expect(joined).toEqual([
      ["stranger", "structure", undefined],
      ["led", "recommendation", 2],
      ["next", "structure", undefined],
      ["early", "recommendation", 3],
    ]);
    expect(await all(store.log.impressions(allTime(await sequence())))).toHaveLength(1);
  });

  it("keeps the later of two ratings, whichever came last", async () => {
    await commit({ ratings: [{ visitor: "ada", page: 1, rating: 10, time: 2000 }] });
    expect(await store.imports.ratings([[{ visitor: "ada", page: 1, rating: 0, time: 1000 }]])).toBe(0);
    expect(await all(store.log.ratings())).toEqual([{ visitor: "ada", page: 1, rating: 10, time: 2000 }]);
  });

  it("gives each change to a follower once, in steps", async () => {
    const start = await sequence();
    await commit({ views: [1, 2, 3].map((page) => ({ id: `v${page}`, page, time: page, seconds: 0 })) });
    const first = await store.changes.next(start, 2, 1000);
    await commit({ views: [1, 3].map((page) => ({ id: `v${page}`, page, time: page, seconds: 7 })) });
    const second = await store.changes.next(first.upTo, 100, 1000);
    expect(first.changes.views.map(({ page }) => page)).toEqual([1, 2]);
    expect(second.changes.views).toMatchObject([{ page: 3, seconds: 7 }]);
    expect(second.changes.readings).toMatchObject([{ page: 1, seconds: 7 }]);
    expect((await store.changes.next(second.upTo, 100, 1000)).changes).toBeUndefined();
  });

  it("gives a click once, even to a reader of the log who is behind it", async () => {
    const list = { id: "l", page: 0, time: 1, source: "recommendation", items: [3] };
    await commit({ lists: [list] });
    const seen = await sequence();
    await commit({ lists: [{ ...list, clicked: 1 }] });
    expect((await all(store.log.impressions(allTime(seen))))[0].clicked).toBeUndefined();
    expect((await store.changes.next(seen, 100, 1000)).changes.clicks).toMatchObject([{ clicked: 1 }]);
  });

  it("takes the largest batch of views, and the longest address in an order", async () => {
    await commit({ lists: [{ id: "l", page: 0, time: 1, source: "recommendation", items: [3], clicked: 1 }] });
    await commit({ views: Array.from({ length: 33_000 }, (_, n) => ({ id: `v${n}`, page: 3, time: n })) });
    expect(await store.log.lastViewTime()).toBe(32_999);
    const item = at(randomBytes(2000).toString("hex"));
    await store.imports.orders([[{ visitor: "ada", list: "l", item, rank: 1 }]]);
    expect(await store.log.orders()).toEqual([{ visitor: "ada", list: "l", item, rank: 1 }]);
  });

  it("unlinks visitors who were last seen long ago, and keeps their rows together", async () => {
    const visit = (id, visitor, session) => ({ id, page: 1, time: 5, visitor, session });
    await store.imports.visits([
      [visit("ada-a", "ada", "ada-1"), visit("b", "ada", "ada-1"), visit("c", "ada", "ada-2"), visit("d", "bo")],
    ]);
    await store.imports.ratings([[{ visitor: "ada", page: 1, rating: 5 }]]);
    // The views are from 1970, but an import counts as a sighting.
    expect(await store.visitors.unlinkBefore(Date.now() - 400 * DAY)).toBe(false);
    expect(await store.visitors.unlinkBefore(Date.now() + 1)).toBe(true);
    const [a, b, c, d] = await views();
    const [rating] = await all(store.log.ratings());
    expect([a, b, c, d, rating].flatMap((row) => [row.visitor, row.session, row.id])).not.toContainEqual(
      expect.stringMatching(/^(ada|bo)/),
    );
    expect([b.visitor, c.visitor, rating.visitor, b.session]).toEqual([a.visitor, a.visitor, a.visitor, a.session]);
    expect(c.session).not.toBe(a.session);
    expect(d.visitor).not.toBe(a.visitor);
    expect(await store.visitors.unlinkBefore(Date.now() + 1)).toBe(false);
  });

  it("erases one visitor from every table, and nobody else", async () => {
    for (const visitor of ["ada", "bo"]) {
      const list = { id: visitor, visitor, time: 1, source: "search", items: [1], clicked: 1 };
      await commit({
        views: [{ id: visitor, visitor, page: 1, time: 1 }],
        lists: [list],
        ratings: [{ visitor, page: 1, rating: 5 }],
      });
      await store.imports.orders([[{ visitor, list: "l", item: at("bridges/1"), rank: 1 }]]);
    }
    await store.visitors.erase("ada");
    const counts = async (name) => Object.values(await store.visitors.read([name])).map((rows: any) => rows.length);
    expect([await counts("ada"), await counts("bo")]).toEqual([
      [0, 0, 0, 0],
      [1, 1, 1, 1],
    ]);
  });

  it("strikes out a time range, and puts it back", async () => {
    await commit({ views: [10, 20, 30].map((time) => ({ id: `v${time}`, page: 1, time })) });
    expect(await store.events.strike(20, 30, true)).toBe(1);
    expect((await views()).map(({ time }) => time)).toEqual([10, 30]);
    await store.events.strike(0, 99, false);
    expect(await views()).toHaveLength(3);
  });

  it("refuses an edit of the content that is based on an old version", async () => {
    const first = await store.contents.save({ text: "{}", author: "owner", note: "" }, 0);
    await store.contents.save({ text: "{ }", author: "editor", note: "" }, first.seq);
    await expect(store.contents.save({ text: "{  }", author: "owner", note: "" }, first.seq)).rejects.toMatchObject({
      code: "edit-conflict",
    });
    expect((await store.contents.history(9)).map(({ author }) => author)).toEqual(["editor", "owner"]);
  });

  it("gives a lease to one instance at a time", async () => {
    const taken = await Promise.all(["a", "b", "c"].map((instance) => store.leases.take("build", instance)));
    expect(taken.filter(Boolean)).toHaveLength(1);
    const holder = "abc"[taken.indexOf(true)];
    expect(await store.leases.take("build", holder)).toBe(true);
    await store.leases.release("build", holder);
    expect(await store.leases.take("build", "d")).toBe(true);
  });

  it("saves a model in chunks, and sweeps away the one that it replaced", async () => {
    const data = {
      big: Float32Array.from({ length: 1_200_000 }, (_, n) => n),
      nested: [{ none: new Int32Array(0), odd: Number.NaN }],
    };
    const save = async (build) => {
      const manifest = { sections: await store.models.write(build, "traffic", data) };
      await store.models.publish([{ part: "traffic", build, format: "f", covers: 1, manifest }]);
      return (await store.models.list())[0];
    };
    const [old, fresh] = [await save("one"), await save("two")];
    await store.models.sweep();
    await store.models.publish([{ ...old, covers: 0 }]);
    expect(await store.models.list()).toEqual([fresh]);
    expect(await store.models.load(old)).toBeUndefined();
    const loaded = (await store.models.load(fresh)).data;
    expect(loaded.nested).toEqual(data.nested);
    expect(isDeepStrictEqual(loaded.big, data.big)).toBe(true);
  });

  it("refuses a database from a newer version", async () => {
    const { db } = await connect(location);
    await db.insertInto("desirepath_versions").values({ version: 999 }).execute();
    await db.destroy();
    await expect(openStore(location)).rejects.toThrow(/newer Desirepath \(format 999.*Upgrade/);
  });
});
