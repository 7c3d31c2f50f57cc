import { expect, it } from "vitest";
import { rowOf } from "../../../server/core/sparse-rows.js";
import { buildCatalogue } from "../../../server/model/catalogue/build-catalogue.js";
import { openCatalogue } from "../../../server/model/catalogue/catalogue.js";
import { absolute, sketchPages } from "../../support/model.js";

const PAGES = sketchPages([
  {
    url: "/a",
    title: "<b>Ä</b> 🙂",
    image: "https://site.test/a.png",
    language: "pt-BR",
    published: 0,
    categories: ["Art/Oil"],
    facets: { artist: "Monet", "dc:date": "1899" },
    links: ["/c?utm_source=x", "/a#top", "/old", "/nowhere", "/b/", "/print"],
  },
  { url: "/b", published: 20, links: ["/c"] },
  { url: "/c", published: 10 },
  { url: "/old", status: "alias", aliasOf: 1 },
  { url: "/print", status: "copy", aliasOf: 2 },
  { url: "/draft", status: "hidden", links: ["/b"] },
]);

async function* streamed() {
  yield* PAGES;
}
const catalogue = openCatalogue(await buildCatalogue(streamed()));

function describePage(page: number) {
  const { url, title, image, language, published, categoryPaths, facets, status } = catalogue;
  return [url, title, image, language, published, categoryPaths, facets, status].map((read) => read(page));
}

it("gives back what it was told", () => {
  const { url, title, image, facets } = PAGES[0];
  expect(describePage(0)).toEqual([url, title, image, "pt", 0, ["Art/Oil"], facets, "eligible"]);
  expect(catalogue.find(absolute("/old/"))).toBe(1);
});

it("has nothing on a page that is newer than itself", () => {
  expect(describePage(99)).toEqual(["", "", undefined, undefined, undefined, [], {}, "gone"]);
});

it("follows links to the page behind an alias or copy, and counts none from a hidden page", () => {
  expect([...rowOf(catalogue.links, 0)]).toEqual([2, 1]);
  expect([...rowOf(catalogue.backlinks, 1)]).toEqual([0]);
  expect([...catalogue.mostLinked]).toEqual([2, 1, 0]);
  expect([...catalogue.newest]).toEqual([1, 2, 0]);
});

it("bears gaps in the page numbers", async () => {
  const gappy = openCatalogue(await buildCatalogue([PAGES[0], PAGES[2]]));
  expect([0, 1, 2].map(gappy.isEligible)).toEqual([true, false, true]);
});
