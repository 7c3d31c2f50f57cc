import type { JSONPath } from "jsonc-parser";
import { CATEGORY_PREFIX, type Content, categoryId, type Selector } from "../../core/content.js";
import { didYouMean, nearestName } from "../../core/suggest.js";
import { lineageOf, linkedId } from "../../network/expand-selectors.js";
import type { KnownSite } from "./known-site.js";
import { errorAt, type Finding, warningAt } from "./problems.js";

export interface Surroundings {
  /** `pending` in an engine that has yet to learn its site; absent where there is only the file. */
  known?: KnownSite | "pending";
  /** The version in force. What it names may since have left the site, which must not block the next edit. */
  previous?: Content;
}

/** Finds ids that name no category, and selectors that match no page. */
export function checkReferences(content: Content, { known, previous }: Surroundings): Finding[] {
  const site = known === "pending" ? undefined : known;
  const declared = content.categories.flatMap(({ id }) => lineageOf(categoryId(id)));
  const ids = new Set([...declared, ...(site?.categoryIds ?? [])]);
  const inForce = new Set(previous && idsNamedIn(previous).map(({ id }) => id));

  function judgeUnknown({ id, at }: { id: string; at: JSONPath }): Finding | [] {
    const declare = `add { "id": "${id}" } to "categories"`;
    if (site) {
      const lastNameMatch = [...ids].find((each) => each.endsWith(`/${id}`));
      const remedy = lastNameMatch
        ? `Did you mean "${lastNameMatch}"?`
        : didYouMean(id, ids, `Correct the id, or ${declare}.`);
      return (inForce.has(id) ? warningAt : errorAt)(
        at,
        `No category "${id}" is in this file or on the site. ${remedy}`,
      );
    }
    // With no site to ask, an id with a slash is most likely a path found on pages, unless it looks like a slip.
    const isPath = id.includes("/");
    const slip = nearestName(id, ids, isPath ? 2 : undefined);
    const cause = `No category "${id}" is in this file.${slip ? ` Did you mean "${slip}"?` : ""}`;
    if (known === "pending") return slip ? warningAt(at, cause) : [];
    if (isPath && !slip) return warningAt(at, `${cause} To see whether pages have it, check with --data DIR.`);
    return errorAt(at, `${cause} If pages have it, check with --data DIR, or ${declare}.`);
  }

  const unknown = idsNamedIn(content).filter(({ id }) => !ids.has(id));
  return [...unknown.flatMap(judgeUnknown), ...(site ? unmatched(content, site, ids) : [])];
}

/** Only warnings: a rule may well be written before its page is published. */
function unmatched(content: Content, site: KnownSite, ids: Set<string>): Finding[] {
  const matches = site.matcher(content);
  const isUnknown = (id?: string) => id !== undefined && !ids.has(id);
  const selectors = selectorsIn(content)
    .filter(({ selector }) => !isUnknown(selectedId(selector)) && !matches(selector))
    .map(({ selector, at }) => warningAt(at, `"${selector}" matches no page. ${remedyFor(selector, site, matches)}`));
  const categories = content.categories.flatMap(({ id, match }, index) => {
    if (match?.length || matches(CATEGORY_PREFIX + id)) return [];
    const remedy = didYouMean(categoryId(id), site.categoryIds, 'Give it some with "match", or remove it.');
    return warningAt(["categories", index, "id"], `The category "${id}" has no pages. ${remedy}`);
  });
  return [...selectors, ...categories];
}

function remedyFor(selector: Selector, site: KnownSite, matches: (selector: Selector) => boolean): string {
  if (selectedId(selector) !== undefined) return 'Give that category pages with "match".';
  const below = `${selector.replace(/\/?\**$/, "")}/**`;
  const meant = matches(below) ? below : site.nearestPath(selector);
  return meant ? `Did you mean "${meant}"?` : "Check the path, unless the page is yet to be published.";
}

function selectorsIn({ categories, rules }: Content): { selector: Selector; at: JSONPath }[] {
  const place = (selectors: Selector[] | undefined, ...at: JSONPath) =>
    (selectors ?? []).map((selector, index) => ({ selector, at: [...at, index] }));
  return [
    ...categories.flatMap(({ match }, index) => place(match, "categories", index, "match")),
    ...rules.flatMap((rule, index) =>
      (["on", "exclude", "pin", "boost"] as const).flatMap((key) => place(rule[key], "rules", index, key)),
    ),
  ];
}

function idsNamedIn(content: Content): { id: string; at: JSONPath }[] {
  const linked = content.categories.flatMap((category, index) =>
    (["parents", "jumps"] as const).flatMap((key) =>
      (category[key] ?? []).map((link, place) => ({ id: linkedId(link), at: ["categories", index, key, place] })),
    ),
  );
  const selected = selectorsIn(content).flatMap(({ selector, at }) => {
    const id = selectedId(selector);
    return id === undefined ? [] : { id, at };
  });
  return [...linked, ...selected];
}

function selectedId(selector: Selector): string | undefined {
  return selector.startsWith(CATEGORY_PREFIX) ? categoryId(selector.slice(CATEGORY_PREFIX.length)) : undefined;
}
