import { LRUCache } from "lru-cache";
import type { Content } from "../core/content.js";
import { once } from "../core/once.js";
import type { PageId } from "../core/page.js";
import { parseWebUrl } from "../core/url.js";
import type { Catalogue } from "../model/catalogue/catalogue.js";
import { type BoxRules, combineRules, isStanding } from "./rules/box-rules.js";
import { type CompiledRule, compileRule } from "./rules/compiled-rule.js";
import { createSelect, remembering } from "./rules/selection.js";

export interface Place {
  page?: PageId;
  /** Decides which rules hold where the catalogue does not know the page. */
  url: string;
  now: number;
}

/** The editors' rules over one catalogue. Compile them again when either changes. */
export interface Rules {
  at(place: Place): BoxRules;
  /** Whether a rule keeps the page out of every box on the site. */
  isExcluded(page: PageId, now: number): boolean;
}

/** Rules that hold in the same places, with the span of time in which `box` is their sum. */
interface Scope {
  rules: CompiledRule[];
  from: number;
  to: number;
  box?: BoxRules;
}

/** Cheap: a selector is resolved when a request first needs it. */
export function compileRules(content: Content, catalogue: Catalogue): Rules {
  const select = createSelect(content, catalogue);
  const rules = content.rules.map((rule, index) => compileRule(rule, index, select, catalogue));
  const local = rules.filter(({ on }) => on);
  const standing = once(() => {
    const selectors = rules.filter(isStanding).flatMap(({ source }) => source.exclude ?? []);
    return selectors.length > 0 ? remembering(select(selectors), catalogue.size) : undefined;
  });
  const siteWide: Scope = { rules: rules.filter(({ on }) => !on), from: 0, to: 0 };
  const scopes = new LRUCache<string, Scope>({ max: 1000 });

  function scopeOf({ page, url }: Place): Scope {
    if (local.length === 0) return siteWide;
    const known = page !== undefined && page < catalogue.size;
    const address = known ? undefined : parseWebUrl(url);
    const matching = local.filter(({ on }) => (known ? on?.().has(page) : address && on?.().covers(address)));
    if (matching.length === 0) return siteWide;
    const key = matching.map(({ index }) => index).join();
    let scope = scopes.get(key);
    if (!scope) {
      scope = { rules: [...siteWide.rules, ...matching].sort((a, b) => a.index - b.index), from: 0, to: 0 };
      scopes.set(key, scope);
    }
    return scope;
  }

  function inForce(scope: Scope, now: number): BoxRules {
    if (!scope.box || now < scope.from || now >= scope.to) {
      const ends = scope.rules.map(({ end }) => end);
      scope.from = Math.max(...ends.filter((end) => end <= now));
      scope.to = Math.min(...ends.filter((end) => end > now));
      scope.box = combineRules(
        scope.rules.filter(({ end }) => end > now),
        standing(),
      );
    }
    return scope.box;
  }

  return {
    at: (place) => inForce(scopeOf(place), place.now),
    isExcluded: (page, now) => inForce(siteWide, now).excludes(page),
  };
}
