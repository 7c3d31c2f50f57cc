import fc from "fast-check";
import { expect, it } from "vitest";
import type { CategoryEntry } from "../../server/core/content.js";
import { isPublic } from "../../server/core/page.js";
import { createSelect, remembering } from "../../server/recommend/rules/selection.js";
import { absolute, buildSite } from "../support/model.js";

const PATHS = [
  "/",
  "/?p=123",
  "/?p=124",
  "/a/",
  "/a/b",
  "/a/b/index.html?lang=de",
  "/a/.c/d.html",
  "/ab",
  "/docs/index.html",
  "/caf%C3%A9/cr%C3%A8me%20br%C3%BBl%C3%A9e",
  "/notes[1]",
  "/notes1",
  "/Mercury_(planet)/moons+rings",
  "/100%",
  "https://blog.site.test/a/b",
];
const CATEGORIES: CategoryEntry[] = [
  { id: "top" },
  { id: "Mid", parents: [{ id: "top", length: 2 }, "loop"], match: ["/ab"] },
  { id: "loop", parents: ["mid"] },
  { id: "science/marine-biology", parents: ["mid"] },
  { id: "under", parents: ["science/physics"], match: ["/notes1"] },
];
const { catalogue, network } = await buildSite(
  [
    ...PATHS.map((url) => ({ url, title: url })),
    { url: "/whales", categories: ["Science/Marine Biology/Mammals"] },
    { url: "/atoms", categories: ["Science/Physics"] },
    { url: "/sciences", categories: ["Sciences"] },
    { url: "/former", status: "alias", aliasOf: 7 },
    { url: "/a/draft", status: "hidden" },
  ],
  CATEGORIES,
);
const content = { categories: CATEGORIES, rules: [] };
const pagesMatching = (content, catalogue, selector: string) =>
  [...createSelect(content, catalogue)([selector]).pages()].filter((page) => isPublic(catalogue.status(page)));
const matching = (selector: string) => pagesMatching(content, catalogue, selector).sort((a, b) => a - b);

it.each([
  ["/a", ["/a/"]],
  ["/a/index.html", ["/a/"]],
  ["/docs/", ["/docs/index.html"]],
  ["/a/**", ["/a/", "/a/b", "/a/b/index.html?lang=de", "/a/.c/d.html", "https://blog.site.test/a/b"]],
  ["a/*/", ["/a/b", "/a/b/index.html?lang=de", "https://blog.site.test/a/b"]],
  ["**/*.html", ["/a/b/index.html?lang=de", "/a/.c/d.html", "/docs/index.html"]],
  ["/{ab,docs}", ["/ab", "/docs/index.html"]],
  ["/", ["/"]],
  ["/?p=123", ["/?p=123"]],
  ["/?p=*", ["/?p=123", "/?p=124"]],
  ["/a/b?lang=de&utm_source=x", ["/a/b/index.html?lang=de"]],
  ["/café/*", [PATHS[9]]],
  ["/caf%c3%a9/**", [PATHS[9]]],
  ["/cafe\u0301/crème brûlée", [PATHS[9]]],
  ["/notes[1]", ["/notes[1]"]],
  ["/notes[0-9]", ["/notes1"]],
  ["/Mercury_(planet)/moons+r*", [PATHS[12]]],
  ["/100%", ["/100%"]],
  ["/100%*", ["/100%"]],
  ["https://blog.site.test/a/b", ["https://blog.site.test/a/b"]],
  ["http://www.site.test/a/b#top", ["/a/b", "/a/b/index.html?lang=de"]],
  ["https://blog.site.test/**", ["https://blog.site.test/a/b"]],
  ["/former", ["/ab"]],
  ["/A/**", []],
  ["category:science", ["/notes1", "/whales", "/atoms"]],
  ["category:Science/Marine Biology", ["/whales"]],
  ["category:top", ["/ab", "/whales"]],
  ["category:nothing", []],
])("%s selects %j", (selector, paths) => {
  expect(matching(selector).map(catalogue.title)).toEqual(paths);
});

it.each(["/news/*", "/news/*/", "/news/**/*"])("keeps %s apart from folders that begin alike", async (selector) => {
  const paths = ["/news-archive/a", "/news/a", "/newsletter/a"];
  const site = await buildSite(paths.map((url) => ({ url, title: url })));
  const select = () => createSelect({ categories: [], rules: [] }, site.catalogue)([selector]);
  expect([...select().pages()]).toEqual([1]);
  expect([...select().marks()]).toEqual([0, 1, 0]);
  const selection = select();
  expect([2, 1, 0].map(selection.has)).toEqual([false, true, false]);
});

it("selects every public page with /**", () => {
  expect(matching("/**")).toHaveLength(PATHS.length + 3);
});

it("agrees with the network on each category's pages", () => {
  for (let category = 0; category < network.categoryCount; category++) {
    const family = new Set([category]);
    const { offsets, columns } = network.children;
    for (const member of family)
      for (const child of columns.subarray(offsets[member], offsets[member + 1])) family.add(child);
    const pages = new Set([...family].flatMap((member) => [...network.pagesOf(member)]));
    expect(new Set(matching(`category:${network.id(category)}`))).toEqual(pages);
  }
});

const SEEDED = { seed: 4, numRuns: 300 };
const junk = fc
  .array(fc.constantFrom(..."/ / a b * ** ? [ ] { } , ( ) | ! + \\ % %2F é # . $ ^ \" '".split(" "), " "), {
    maxLength: 8,
  })
  .map((parts) => parts.join(""));

it("answers alike by page, by address, as a list and as marks, for any selector", () => {
  const property = fc.property(junk, (selector) => {
    const selection = createSelect(content, catalogue)([selector]);
    const listed = selection.pages();
    return PATHS.every(
      (path, page) =>
        selection.has(page) === listed.has(page) &&
        selection.marks()[page] === Number(listed.has(page)) &&
        selection.covers(new URL(absolute(path))) === listed.has(page),
    );
  });
  fc.assert(property, { ...SEEDED, numRuns: 2000 });
});

it("marks its pages alike, though it skips by the words in a glob", () => {
  const parts = "/ / * * ** ? a b d .html index de é crème lang= {a,docs} {b,} {1..2} [ab] \\ + # - ( 1".split(" ");
  const glob = fc.array(fc.constantFrom(...parts), { maxLength: 5 }).map((each) => `/${each.join("")}`);
  const globs = [
    "/**/d.html",
    "/{a,docs}/**",
    "/*/crème*",
    "/**/*lang=de",
    "https://blog.site.test/**/b",
    "category:top",
    "/*/cr?me*",
    "/{docs,notes1}/**",
  ];
  const property = fc.property(
    fc.oneof(
      glob,
      glob.map((each) => `/**${each}*`),
      junk,
    ),
    (selector) => {
      const selection = createSelect(content, catalogue)([selector]);
      const expected = [...catalogue.newest].filter((page) => selection.has(page));
      expect([...catalogue.newest].filter((page) => selection.marks()[page])).toEqual(expected);
      if (globs.includes(selector)) expect(expected).not.toEqual([]);
    },
  );
  fc.assert(property, { ...SEEDED, numRuns: 2000, examples: globs.map((each) => [each]) });
});

it("answers for pages of the same shape as it does for each address", () => {
  const folder = fc.constantFrom("", "/a", "/a/b", "https://blog.site.test", "https://site.test/a");
  const stars = fc.array(fc.constantFrom("/*", "/**"), { maxLength: 4 });
  const property = fc.property(folder, stars, (start, parts) => {
    const selection = createSelect(content, catalogue)([start + parts.join("")]);
    expect(PATHS.map((_, page) => selection.has(page))).toEqual(
      PATHS.map((path) => selection.covers(new URL(absolute(path)))),
    );
  });
  fc.assert(property, SEEDED);
});

it("answers alike on a site so large that it stops asking page by page", async () => {
  const urls = Array.from({ length: 2000 }, (_, n) => `/news/${n % 7 ? "story" : "récit"}-${n}${n % 100 ? "" : "/x"}`);
  const large = (await buildSite(urls.map((url) => ({ url })))).catalogue;
  const select = createSelect(content, large);
  const isDeep = (page: number) => page % 100 === 0;
  expect([...select(["/news/*/?"]).newest()]).toEqual([...large.newest].filter(isDeep));
  const shallow = remembering(select(["/news/?????-*"]), large.size);
  expect(urls.map((_, page) => shallow.has(page))).toEqual(urls.map((_, page) => !isDeep(page)));
});

it("selects any page by its own address", async () => {
  const property = fc.asyncProperty(junk, async (path) => {
    const site = await buildSite([{ url: `/x${path}` }]);
    const url = site.catalogue.url(0);
    return [url, url.replace("https://site.test", "")].every(
      (selector) => pagesMatching(content, site.catalogue, selector).length === 1,
    );
  });
  await fc.assert(property, SEEDED);
});
