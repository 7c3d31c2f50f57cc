import { CATEGORY_PREFIX, type Rule, type Selector } from "../../core/content.js";
import { once } from "../../core/once.js";
import type { PageId } from "../../core/page.js";
import { DAY } from "../../core/time.js";
import type { Catalogue } from "../../model/catalogue/catalogue.js";
import { remembering, type Select, type Selection } from "./selection.js";

/** A rule whose selectors are resolved when a request first needs them. */
export interface CompiledRule {
  /** Its place in the content file, from 0. */
  index: number;
  source: Rule;
  /** The first moment at which it no longer holds. */
  end: number;
  on?: () => Selection;
  excluded?: () => Selection;
  boosted?: () => Selection;
  /** In the order of the selectors, and newest first within each. */
  eachPinned: () => Generator<PageId>;
  /** The same all at once, which takes a while for a broad glob on a large site. */
  pinnedPages: () => PageId[];
}

export function compileRule(source: Rule, index: number, select: Select, catalogue: Catalogue): CompiledRule {
  const { on, until, exclude, boost, pin } = source;
  const pageByPage = (selectors?: Selector[]) =>
    selectors && once(() => remembering(select(selectors), catalogue.size));

  /** A pin of one address is the editor's word, even if that page was taken for a listing. */
  function pinnedBy(selector: Selector): () => Iterable<PageId> {
    const selection = select([selector]);
    if (selector.startsWith(CATEGORY_PREFIX) || selector.includes("*")) return selection.newest;
    const pages = [...selection.pages()];
    // A path also covers its variants with a query, which a pin does not mean.
    const plain = pages.filter((page) => !catalogue.url(page).includes("?"));
    return () => (plain.length > 0 ? plain : pages);
  }

  const pins = once(() => (pin ?? []).map(pinnedBy));
  function* eachPinned(): Generator<PageId> {
    for (const pages of pins()) yield* pages();
  }

  return {
    index,
    source,
    end: until === undefined ? Number.POSITIVE_INFINITY : endOf(until),
    on: on && once(() => select(on)),
    excluded: pageByPage(exclude),
    boosted: pageByPage(boost),
    eachPinned,
    pinnedPages: once(() => [...eachPinned()]),
  };
}

/** A time without a zone is UTC, so that every instance ends a rule at the same moment. */
export function endOf(until: string): number {
  if (!until.includes(":")) return Date.parse(until) + DAY;
  return Date.parse(/(Z|[+-]\d\d:?\d\d)$/i.test(until) ? until : `${until}Z`);
}
