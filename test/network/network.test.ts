import fc from "fast-check";
import { dijkstra } from "graphology-shortest-path";
import { describe, expect, it } from "vitest";
import type { CategoryEntry } from "../../server/core/content.js";
import { buildNetwork } from "../../server/network/build-network.js";
import { categoryGraph } from "../../server/network/graph.js";
import { openNetwork } from "../../server/network/network.js";

const FAR = Number.POSITIVE_INFINITY;

function dataOf(pages: string[][], categories: CategoryEntry[] = []) {
  const source = {
    size: pages.length,
    url: (page) => `https://site.test/p/${page}`,
    categoryPaths: (page) => pages[page],
  };
  return buildNetwork(source, { categories, rules: [] });
}
const networkOf = (...args: Parameters<typeof dataOf>) => openNetwork(dataOf(...args));

describe("a small network", () => {
  const network = networkOf(
    [["Energy/Wind"], ["energy / wind/"], ["Energy/Solar"], ["Energy"], ["Law"], [], ["Art"], ["Energy/Wind/Offshore"]],
    [{ id: "Energy/Wind", title: "Wind power", jumps: [{ id: "law", length: 2.5 }, "missing"] }],
  );

  it.each([
    [0, 1, "sibling", 2],
    [0, 2, "sibling", 4],
    [0, 3, "child", 3],
    [3, 0, "parent", 3],
    [0, 4, "jump", 4.5],
    [4, 0, "jump", 4.5],
    [7, 2, "none", 5],
    [0, 5, "none", FAR],
    [5, 0, "none", FAR],
    [0, 6, "none", FAR],
    [0, 99, "none", FAR],
    [99, 0, "none", FAR],
  ])("has page %i to page %i as %s at %d", (page, candidate, relation, distance) => {
    expect([network.relation(page, candidate), network.distance(page, candidate)]).toEqual([relation, distance]);
  });

  it("names the path, with the content file's titles", () => {
    expect(network.path(2, 4).map(network.title)).toEqual(["Solar", "Energy", "Wind power", "Law"]);
    expect(network.path(0, 1).map(network.id)).toEqual(["energy/wind"]);
    expect(network.path(0, 6)).toEqual([]);
  });

  it("lists allowed pages nearest first", () => {
    expect(network.nearest(0, 10, (page) => page !== 7)).toEqual([1, 3, 2, 4]);
    expect(network.nearest(5, 10, () => true)).toEqual([]);
  });
});

it("adds pages by path and by category, and parents", () => {
  const network = networkOf(
    [["Science/Biology"], [], ["Art"]],
    [
      { id: "constructor", match: ["/p/1"], parents: ["picks"] },
      { id: "picks", match: ["category:science"] },
    ],
  );
  expect([...network.categoriesOf(0)].map(network.id)).toEqual(["science/biology", "picks"]);
  expect([...network.pagesOf(network.find("constructor")!)]).toEqual([1]);
  expect([network.relation(1, 0), network.distance(1, 0)]).toEqual(["child", 3]);
});

it("counts pages as unconnected from ten steps on", () => {
  const network = networkOf([["a"], ["a/b/c/d/e/f/g/h"], ["a/b/c/d/e/f/g/h/i"]]);
  expect([network.distance(0, 1), network.distance(0, 2)]).toEqual([9, FAR]);
});

it("agrees with plain Dijkstra on any graph, cycles included", () => {
  const SIZE = 14;
  const link = fc.record({ id: fc.nat(SIZE - 1).map(String), length: fc.constantFrom(0.5, 1, 1, 2, 3.25) });
  const entry = fc.record({ parents: fc.array(link, { maxLength: 1 }), jumps: fc.array(link, { maxLength: 1 }) });
  const property = fc.property(fc.array(entry, { minLength: SIZE, maxLength: SIZE }), (entries) => {
    const ids = entries.map((_, index) => String(index));
    const network = networkOf(
      ids.map((id) => [id]),
      entries.map((links, index) => ({ id: ids[index], ...links })),
    );
    const graph = categoryGraph(network.parents, network.jumps);
    const lengthOf = (path: (string | number)[]) =>
      path.slice(1).reduce<number>((sum, node, step) => sum + graph.getEdgeAttribute(path[step], node, "length"), 2);
    for (const from of ids.keys()) {
      const paths = dijkstra.singleSource(graph, ids[from], "length");
      const expected = ids.map((to) =>
        to === ids[from] ? 0 : paths[to] && lengthOf(paths[to]) < 10 ? lengthOf(paths[to]) : FAR,
      );
      expect(ids.map((_, to) => network.distance(from, to))).toEqual(expected);
      const nearest = network.nearest(from, 4, () => true);
      const closest = expected
        .filter(Number.isFinite)
        .sort((a, b) => a - b)
        .slice(1, 5);
      expect(nearest.map((to) => expected[to])).toEqual(closest);
      for (const to of nearest) expect(lengthOf(network.path(from, to))).toBe(expected[to]);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 100 });
});

it("stores a few distances for each of 20,000 categories, not all pairs", () => {
  const pages = Array.from({ length: 20_000 }, (_, page) => [`All/${page % 20}/${page % 500}/${page}`]);
  const data = dataOf(pages, [{ id: "all/1/1/1", jumps: ["all/2/2/2"] }]);
  expect(data.hubs.columns.length).toBeLessThan(6 * pages.length);
  expect([2, 501, 21, 3].map((page) => openNetwork(data).distance(1, page))).toEqual([3, 4, 6, 8]);
});
