import { beforeAll, expect, it } from "vitest";
import { MINUTE } from "../../../server/core/time.js";
import { evaluateOrders } from "../../../server/evaluate/orders/evaluate-orders.js";
import { ARGO_DEFAULTS } from "../../../server/scorers/argo/options.js";
import { absolute, buildSite, NOW, type Site, section } from "../../support/model.js";
import { type Data, prepare } from "../subject.js";

const ALGORITHMS = ["auto", "by", "cf", "fz", "by-printed", "cf-printed", "fz-printed", "rating"];
let site: Site;
beforeAll(async () => {
  site = await buildSite(["art", "cars", "food"].flatMap((topic) => section(topic, 8, { categories: [topic] })));
});

function list(visitor: string, name: string, items: string[]) {
  return items.map((item, place) => ({
    visitor,
    list: name,
    item: item.startsWith("/") ? absolute(item) : `category:${item}`,
    rank: place + 1,
  }));
}

function run(orders, data: Data = {}) {
  const { subject, scorers } = prepare(site, { algorithms: [...ALGORITHMS, "related"], ...data });
  return evaluateOrders(subject, { orders: orders.flat(), titles: new Map(), scorers, argo: ARGO_DEFAULTS, seed: 1 });
}

const tausOf = ({ algorithms }) => Object.fromEntries(algorithms.map(({ name, tau }) => [name, tau.value]));

it("orders unread pages and categories by what the participant read and rated", () => {
  const read = ["/food/0", "/food/1", "/food/2", "/food/3", "/art/0"];
  const views = read.map((path, step) => ({
    visitor: "ann",
    page: site.page(path),
    time: NOW + step * MINUTE,
    seconds: 120,
  }));
  const ratings = Object.entries({ "/food/0": 10, "/food/1": 10, "/art/0": 5, "/cars/0": 0, "/cars/1": 0 }).map(
    ([path, rating]) => ({ visitor: "ann", page: site.page(path), rating }),
  );
  const orders = [
    list("ann", "pages", ["/food/7", "/art/7", "/cars/7"]),
    list("ann", "topics", ["food", "art", "cars"]),
  ];
  const { groups, spreads } = run(orders, { views, ratings });
  expect(groups.map(({ title }) => title)).toEqual(["All lists", "“pages”", "“topics”"]);
  const mended = { by: 1, cf: 1, fz: 1, rating: 1, auto: 1 };
  // As printed, an unread page inherits nothing, and BY falls with every view.
  expect(tausOf(groups[1])).toEqual({ ...mended, "by-printed": 0, "cf-printed": 0, "fz-printed": 0 });
  expect(tausOf(groups[2])).toMatchObject({ ...mended, "by-printed": -1 });
  expect(spreads.map(({ name }) => name)).toEqual(ALGORITHMS);
});

it("gives chance where nothing is known, whichever way the list runs", () => {
  for (const items of [
    ["/art/1", "/art/2", "/art/3"],
    ["food", "cars", "art"],
  ]) {
    const { groups, withoutProfile } = run([list("stranger", "one", items)]);
    const [{ chance, algorithms }] = groups;
    expect(withoutProfile).toBe(1);
    expect(chance).toMatchObject({ points: 11 / 6, accuracy: 0.5, tau: 0 });
    for (const { name, points, undecided } of algorithms)
      expect([name, points!.value, undecided]).toEqual([name, 11 / 6, 1]);
  }
});

it("sets apart the lists whose order the participant's ratings give away", () => {
  const ratings = [{ visitor: "ann", page: site.page("/art/1"), rating: 10 }];
  const orders = ["ann", "bob", "cy"].map((visitor) => list(visitor, "one", ["/art/1", "/cars/1"]));
  const { alreadyRated, groups } = run(orders, { ratings });
  expect(alreadyRated).toBe(1);
  expect(groups.map(({ title, lists }) => [title, lists])).toEqual([
    ["All lists", 3],
    ["Participants with a profile", 1],
    ["Lists without a page that the participant rated", 2],
  ]);
});

it("counts unknown items, and the lists that they spoil", () => {
  const report = run([
    list("ann", "one", ["/art/1", "/lost", "/cars/1", "/art/1/"]),
    list("bob", "one", ["/lost", "nowhere", "art"]),
  ]);
  expect(report).toMatchObject({ lists: 1, participants: 1, unusable: 1, unknown: { items: 2, lists: 2 } });
  expect(report.unknown.examples).toEqual([absolute("/lost"), "category:nowhere"]);
  expect(report.groups[0]).toMatchObject({ lists: 1, listsOfThree: 0 });
  expect(run([list("bob", "one", ["/lost", "art"])])).toMatchObject({ lists: 0, groups: [] });
});
