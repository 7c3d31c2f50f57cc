import { categoryId } from "../../core/content.js";
import { sumOf } from "../../core/numbers.js";
import type { PageId } from "../../core/page.js";
import { rowOf } from "../../core/sparse-rows.js";
import { counted } from "../../core/words.js";
import type { Catalogue } from "../../model/catalogue/catalogue.js";
import { inlineJson } from "./jsonc-edits.js";

const MAX_CATEGORIES = 300;
const MIN_LINKS_FOR_JUMP = 3;
const MIN_LIFT_FOR_JUMP = 4;

interface Found {
  id: string;
  title: string;
  match?: string[];
  /** Its descendants' too. */
  pages: Set<PageId>;
}

/** A content file to start from: the site's categories, a jump where links suggest one, and rules to uncomment. */
export function draftContent(catalogue: Catalogue, schema?: string): string {
  const { found, ofPage } = findCategories(catalogue);
  const listed = found.sort((a, b) => b.pages.size - a.pages.size).slice(0, MAX_CATEGORIES);
  const jumps = suggestJumps(catalogue, ofPage, new Set(listed));
  const entries = listed
    .sort((a, b) => (`${a.id}/` < `${b.id}/` ? -1 : 1))
    .map((category) => {
      const { id, title, match, pages } = category;
      const jump = jumps.get(category);
      const entry = { id, title, ...(match && { match }), ...(jump && { jumps: [jump.to.id] }) };
      const note = `${counted(pages.size, "page")}${jump ? `, ${jump.links} links along the jump` : ""}`;
      return `    ${inlineJson(entry)}, // ${note}`;
    });
  const unlisted = found.length - listed.length;
  return [
    "// A draft from the site's pages. Keep only what you change: categories found on pages need no entry.",
    "{",
    ...(schema ? [`  "$schema": ${JSON.stringify(schema)},`] : []),
    '  "categories": [',
    ...entries.map((line, index) => (index === entries.length - 1 ? line.replace(/,(?= \/\/[^/]*$)/, "") : line)),
    ...(unlisted > 0 ? [`    // ${unlisted} smaller categories are not listed.`] : []),
    "  ],",
    '  "rules": [',
    '    // { "exclude": ["/legal/**"] },',
    '    // { "on": ["/news/**"], "pin": ["/special-report"], "until": "2030-01-31" },',
    '    // { "boost": ["/guides/**"], "by": 1.5 },',
    '    // { "on": ["/news/**"], "maxAgeDays": 90 }',
    "  ]",
    "}",
    "",
  ].join("\n");
}

/** Where no page names a category, the first folder of each path stands in. */
function findCategories(catalogue: Catalogue) {
  const byId = new Map<string, Found>();
  const ofPage = new Map<PageId, Found[]>();
  const hasCategories = catalogue.newest.some((page) => catalogue.categoryPaths(page).length > 0);

  function file(page: PageId, path: string): Found | [] {
    const names = path.split("/").filter(categoryId);
    const lineage = names.map((name, depth) => {
      const id = categoryId(names.slice(0, depth + 1).join("/"));
      const category = byId.get(id) ?? { id, title: name.trim(), pages: new Set() };
      byId.set(id, category);
      category.pages.add(page);
      return category;
    });
    return lineage.at(-1) ?? [];
  }

  for (const page of catalogue.newest) {
    const paths = catalogue.categoryPaths(page);
    const folder = hasCategories ? undefined : /^\/([\w.-]+)\/./.exec(new URL(catalogue.url(page)).pathname)?.[1];
    const categories = (folder ? [folder] : paths).flatMap((path) => file(page, path));
    if (folder && categories[0]) categories[0].match = [`/${folder}/**`];
    ofPage.set(page, categories);
  }
  return { found: [...byId.values()], ofPage };
}

/** For each category, the one in another branch that its pages link to most beyond that category's usual share. */
function suggestJumps(catalogue: Catalogue, ofPage: Map<PageId, Found[]>, listed: Set<Found>) {
  const counts = new Map([...listed].map((category) => [category, new Map<Found, number>()]));
  const arriving = new Map<Found, number>();
  const listedOf = new Map([...ofPage].map(([page, all]) => [page, all.filter((each) => listed.has(each))]));
  for (const [page, categories] of listedOf) {
    const targets = Array.from(rowOf(catalogue.links, page)).flatMap((target) => listedOf.get(target) ?? []);
    for (const row of categories.flatMap((category) => counts.get(category) ?? [])) {
      for (const to of targets) {
        row.set(to, (row.get(to) ?? 0) + 1);
        arriving.set(to, (arriving.get(to) ?? 0) + 1);
      }
    }
  }
  const total = sumOf([...arriving.values()]);
  const branchOf = ({ id }: Found) => id.split("/", 1)[0];
  const jumps = new Map<Found, { to: Found; links: number }>();
  for (const [from, row] of counts) {
    const share = sumOf([...row.values()]) / total;
    const [best] = [...row]
      .map(([to, links]) => ({ to, links, expected: share * (arriving.get(to) ?? 0) }))
      .filter(({ to, links }) => branchOf(to) !== branchOf(from) && links >= MIN_LINKS_FOR_JUMP)
      .filter(({ links, expected }) => links >= expected * MIN_LIFT_FOR_JUMP)
      .sort((a, b) => b.links - b.expected - (a.links - a.expected));
    if (best && jumps.get(best.to)?.to !== from) jumps.set(from, best);
  }
  return jumps;
}
