import { CATEGORY_PREFIX, type Content, type Selector } from "../../../core/content.js";
import type { PageId } from "../../../core/page.js";
import { rowOf } from "../../../core/sparse-rows.js";
import type { Model } from "../../../model/model.js";
import { linkedId } from "../../../network/expand-selectors.js";
import { createSelect } from "../../../recommend/rules/selection.js";
import { busiestPages } from "../pages.js";
import { inSlices } from "../slices.js";
import type { Draft } from "./draft.js";

const TARGETS = 10;
const NEAR_EACH = 15;

/** The pages whose boxes an edit is likeliest to change, the most read first. */
export async function likelyAffected(model: Model, { before, after }: Draft, count: number): Promise<PageId[]> {
  const { catalogue } = model;
  const busiest = await busiestPages(model);
  const selects = [before, after].map((content) => createSelect(content, catalogue));

  function testOf(selectors: Selector[]): (page: PageId) => boolean {
    const selections = selects.map((select) => select(selectors));
    return (page) => selections.some((selection) => selection.has(page));
  }

  async function busiestWhere(test: (page: PageId) => boolean, wanted: number): Promise<PageId[]> {
    const pages: PageId[] = [];
    await inSlices(busiest.length, (place) => !test(busiest[place]) || pages.push(busiest[place]) < wanted);
    return pages;
  }

  const rules = differing(before.rules, after.rules);
  const categories = changedCategories(before, after).map((id) => CATEGORY_PREFIX + id);
  const isEverywhere = rules.some(({ on }) => !on) || rules.length + categories.length === 0;
  const inScope = isEverywhere ? () => true : testOf([...categories, ...rules.flatMap(({ on = [] }) => on)]);

  // An exclusion, a boost or a move to another category shows only in the boxes near its pages.
  const [oldMatches, newMatches] = [before, after].map((content) =>
    content.categories.flatMap(({ match = [] }) => match),
  );
  const named = [
    ...rules.flatMap(({ exclude = [], boost = [] }) => [...exclude, ...boost]),
    ...differing(oldMatches, newMatches),
  ];
  const targets = named.length > 0 ? await busiestWhere(testOf(named), TARGETS) : [];
  const near = new Set(targets.flatMap((target) => [target, ...neighboursOf(model, target)]));
  const nearest = near.size > 0 ? await busiestWhere((page) => near.has(page) && inScope(page), count / 2) : [];
  return [...new Set([...nearest, ...(await busiestWhere(inScope, count))])].slice(0, count);
}

function neighboursOf({ catalogue, traffic }: Model, page: PageId): PageId[] {
  return [
    ...rowOf(catalogue.backlinks, page).subarray(0, NEAR_EACH),
    ...rowOf(catalogue.text.neighbours, page).subarray(0, NEAR_EACH),
    ...traffic
      .steps(page)
      .slice(0, NEAR_EACH)
      .map((step) => step.page),
  ];
}

/** Both ends of each link that came or went, and each category whose pages or place changed. */
export function changedCategories(before: Content, after: Content): string[] {
  const factsOf = ({ categories }: Content) =>
    categories.flatMap(({ id, parents = [], jumps = [], match = [] }) => [
      ...jumps.map((link) => ({ ids: [id, linkedId(link)], jump: link })),
      ...parents.map((link) => ({ ids: [id, linkedId(link)], parent: link })),
      ...match.map((selector) => ({ ids: [id], selector })),
    ]);
  return [...new Set(differing(factsOf(before), factsOf(after)).flatMap(({ ids }) => ids))];
}

/** What only one of the lists holds. */
function differing<Item>(first: Item[], second: Item[]): Item[] {
  const without = (items: Item[], others: Item[]) => {
    const texts = new Set(others.map((other) => JSON.stringify(other)));
    return items.filter((item) => !texts.has(JSON.stringify(item)));
  };
  return [...without(first, second), ...without(second, first)];
}
