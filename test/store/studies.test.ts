import { expect, it } from "vitest";
import { withStore } from "../../server/store/store.js";
import { describeOnBothDatabases } from "../support/databases.js";

describeOnBothDatabases("studies", (newLocation) => {
  it("keep one answer for each participant, until they are erased", async () => {
    await withStore(await newLocation(), async ({ studies, visitors, log }) => {
      const study = { id: "s1", title: "Three", items: ["a", "b", "c"], page: "/", created: 2e12, closed: false };
      await studies.add(study);
      await studies.saveAnswer("s1", "ann", ["a", "b", "c"]);
      await studies.saveAnswer("s1", "ann", ["c", "a"]);
      await studies.saveAnswer("s1", "bob", ["b", "a"]);
      await studies.setClosed("s1", true);
      expect(await studies.list()).toEqual([{ ...study, closed: true, answers: 2 }]);
      expect(await studies.answerOf("s1", "ann")).toEqual(["c", "a"]);
      await visitors.erase("ann");
      expect((await log.orders()).map(({ visitor, item, rank }) => [visitor, item, rank])).toEqual([
        ["bob", "b", 1],
        ["bob", "a", 2],
      ]);
      await expect(studies.setClosed("s2", true)).rejects.toThrow('There is no study "s2"');
    });
  });

  it("follow a site that moves", async () => {
    await withStore(await newLocation(), async ({ studies, pages }) => {
      const itemsAt = (origin: string) => [`${origin}/a`, "category:b"];
      const [from, to] = ["https://old.example", "https://new.example"];
      await studies.add({ id: "s1", title: "Two", items: itemsAt(from), page: `${from}/`, created: 0, closed: false });
      await studies.saveAnswer("s1", "ann", itemsAt(from));
      await pages.move(from, to);
      expect(await studies.find("s1")).toMatchObject({ items: itemsAt(to), page: `${to}/` });
      expect(await studies.answerOf("s1", "ann")).toEqual(itemsAt(to));
    });
  });
});
