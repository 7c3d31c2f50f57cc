import { expect, it } from "vitest";
import { adaptScorer, type ScoringContext } from "../../server/scorers/custom.js";
import { absolute, buildSite, NOW, section } from "../support/model.js";
import { describeScorer } from "./contract.js";

describeScorer("long-titles", adaptScorer({ name: "long-titles", score: ({ title }) => title.length }));

it("shows a site's own scorer pages, not numbers, and takes a score that is no number as no opinion", async () => {
  const described = {
    title: "Dams",
    language: "en",
    published: NOW,
    categories: ["Water"],
    facets: { author: "Staff" },
  };
  const site = await buildSite([{ url: "/dams", ...described }, ...section("p", 4)]);
  site.read("v", ["/dams"]);
  let seen: ScoringContext | undefined;
  const own = adaptScorer({
    name: "own",
    reason: ({ title }) => `Try ${title}`,
    score({ url }, context) {
      seen = context;
      return url.endsWith("/3") ? 2 : url.endsWith("/2") ? Number.POSITIVE_INFINITY : undefined;
    },
  });
  const [first] = site.items("/dams", { algorithm: "own", scorers: { own }, visitor: "v", trail: ["/p/0"] });
  expect(first).toMatchObject({ url: absolute("/p/3"), score: 2, reason: "Try /p/3" });
  expect(seen).toMatchObject({ visitor: "v", trail: [{ url: absolute("/p/0") }], page: { ...described, views: 1 } });
});

const broken = () => {
  throw new Error("no author");
};
it.each([
  ["a score that throws", { score: broken }, /no author/],
  ["candidates that throw", { candidates: broken }, /no author/],
  ["a reason that throws", { reason: broken }, /no author/],
  ["an async score", { score: async () => broken() }, /must not be async/],
  ["async candidates", { candidates: async () => broken() }, /must not be async/],
])("fills the box despite %s, if someone hears of it, and else fails by name", async (_, fault: any, cause) => {
  const site = await buildSite(section("p", 8));
  const custom = { name: "own", score: () => 1, ...fault };
  const faults = new Set<string>();
  const own = adaptScorer(custom, (name, error) => faults.add(`${name}: ${error}`));
  for (const algorithm of ["own", "auto"]) expect(site.box("/p/0", { algorithm, scorers: { own } })).toHaveLength(5);
  expect([...faults]).toEqual([expect.stringMatching(cause)]);
  expect(() => site.box("/p/0", { algorithm: "own", scorers: { own: adaptScorer(custom) } })).toThrow(
    /The scorer "own" failed/,
  );
});
