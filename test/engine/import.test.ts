import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeEach, expect, it } from "vitest";
import { spooled } from "../../server/engine/jobs/spool.js";
import { openStore } from "../../server/store/store.js";
import { describeOnBothDatabases } from "../support/databases.js";
import { PAGE_CONTENTS } from "../support/small-site.js";

const view = (id: string, rest = {}) => ({ id, page: 1, time: 1, ...rest });

describeOnBothDatabases("an import", (newLocation) => {
  let config;
  let store;
  const load = (batches, write = store.imports.visits) => spooled({ store, config, report() {} }, batches, write);
  async function stored(batches = store.log.storedViews()) {
    const rows: any[] = [];
    for await (const batch of batches) rows.push(...batch);
    return rows;
  }

  beforeEach(async () => {
    config = await newLocation();
    store = await openStore(config);
    await store.imports.pages([PAGE_CONTENTS]);
  });
  afterEach(() => store.connection.close());

  it("stores nothing of a file with a bad row", async () => {
    async function* batches() {
      yield [view("a")];
      await sleep(100);
      throw new Error("a bad row");
    }
    await expect(load(batches())).rejects.toThrow(/^a bad row$/);
    expect(await stored()).toEqual([]);
  });

  it("commits nothing and holds no lock while a long file is read, then counts each row once", async () => {
    async function* batches() {
      yield [view("a")];
      await sleep(100);
      await store.events.commit({ views: [view("live")], lists: [], ratings: [], visits: [] });
      expect(await stored()).toMatchObject([{ id: "live" }]);
      yield [view("b")];
    }
    expect(await load(batches())).toBe(2);
    expect(await stored()).toMatchObject([{ id: "live" }, { id: "a" }, { id: "b" }]);
  });

  it("lets a reader's view in, and can be finished after it was cut short", async () => {
    const command = await openStore(config);
    async function* batches() {
      yield [view("a")];
      let isStored = false;
      await sleep(100);
      store.events.commit({ views: [view("live")], lists: [], ratings: [], visits: [] }).then(() => {
        isStored = true;
      });
      while (!isStored) yield await sleep(20, []);
      throw new Error("the disk is full");
    }
    await expect(command.imports.visits(batches())).rejects.toThrow(
      "The import stopped after 1 row: the disk is full. Mend that and import the file again",
    );
    await command.connection.close();
    expect(await store.imports.visits([[view("a")], [view("b")]])).toBe(1);
    expect(await stored()).toMatchObject([{ id: "a" }, { id: "live" }, { id: "b" }]);
  });

  it("names the database's own objection, and keeps no batch around it", async () => {
    const batches = [[view("a", { visitor: "ada" })], [view("b", { page: null })], [view("c")]];
    await expect(store.imports.visits(batches)).rejects.toThrow(/not.null/i);
    expect(await stored()).toEqual([]);
  });

  it("keeps the last of two undated ratings, whatever batches they are in", async () => {
    const rated = (visitor: string, rating: number) => ({ visitor, page: 1, rating });
    const others = Array.from({ length: 6000 }, (_, n) => rated(`other-${n}`, 5));
    await store.imports.ratings([[...others, rated("ada", 0)], [rated("ada", 10)]]);
    expect((await stored(store.log.ratings())).at(-1)).toMatchObject(rated("ada", 10));
  });

  it.each([[["null", "NULL", "{a,b}", " x ", "é😀\u2028", "'"]], [['"', "\\", "a\nb\t", "null", "\\u0041"]]])(
    "keeps the texts %j and numbers as they are",
    async (names) => {
      const views = names.map((name, n) => view(name, { session: name, time: 2 ** 50 + n, seconds: n / 3e7 }));
      await store.imports.visits([[...views, view("plain")]]);
      expect(await stored()).toEqual([...views, view("plain")]);
    },
  );
});
