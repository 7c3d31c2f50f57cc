import { expect, it } from "vitest";
import { draftContent } from "../../../server/config/content/draft-content.js";
import { knownSite } from "../../../server/config/content/known-site.js";
import { parseContent } from "../../../server/config/content/parse-content.js";
import { catalogueOf } from "./site.js";

it("lists the site's categories, with a jump where links cross between branches", async () => {
  const laws = ["/law/1", "/law/2", "/law/3"];
  const dishes = ["/soup", "/stew", "/pie", "/tart"];
  const catalogue = await catalogueOf({
    "/moon": { categories: ['Science/The "Sky"'], links: laws },
    ...Object.fromEntries(laws.map((path) => [path, { categories: ["Law"] }])),
    ...Object.fromEntries(dishes.map((path) => [path, { categories: ["Food"], links: dishes }])),
    "/old": { categories: ["Withdrawn"], status: "gone" },
  });
  const draft = draftContent(catalogue);
  expect(draft).toContain('{ "id": "food", "title": "Food" }, // 4 pages');
  expect(parseContent(draft, { known: knownSite(catalogue) })).toEqual({
    problems: [],
    content: {
      categories: [
        { id: "food", title: "Food" },
        { id: "law", title: "Law" },
        { id: "science", title: "Science" },
        { id: 'science/the-"sky"', title: 'The "Sky"', jumps: ["law"] },
      ],
      rules: [],
    },
  });
  expect(parseContent(draft.replace(/\/\/ (?=\{)/g, "")).content!.rules).toHaveLength(4);
});

it("makes categories of folders where pages name none", async () => {
  const draft = draftContent(await catalogueOf({ "/news/a": {}, "/news/2024/b": {}, "/about": {} }));
  expect(parseContent(draft).content!.categories).toEqual([{ id: "news", title: "news", match: ["/news/**"] }]);
});
