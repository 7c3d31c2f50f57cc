import { pageKey } from "../../../core/url.js";
import type { PageKind } from "../../html/kind.js";
import { isSectionHome } from "../../html/language.js";
import type { PageUpdate } from "../crawl-store.js";
import { type Entry, faceOf, isLive } from "../entry.js";
import type { Scope } from "../scope.js";
import { resemblance } from "../sketch.js";
import { surveyCategories } from "./categories.js";
import { findCopies, type Looks } from "./copies.js";
import { surveyImages } from "./images.js";
import { surveyLanguages } from "./languages.js";
import { createTally } from "./tally.js";
import { surveyTitles } from "./titles.js";

export type Verdict = Pick<PageUpdate, "status" | "aliasOf" | "label">;

const MAX_REDIRECTS = 10;
/** A canonical address that more pages than this claim, under other titles, is a fault in the template. */
const MAX_CLAIMS = 3;

/**
 * Looks over the whole site for what no page shows by itself, and returns the judge of its pages.
 * The judge also serves for pages that come later, though it finds no copies among those.
 */
export function surveySite(entries: Map<string, Entry>, scope: Scope): (entry: Entry) => Verdict {
  const live = [...entries.values()].filter((entry) => isLive(entry) && !entry.isImported);
  const languages = surveyLanguages(live);
  const languageOf = remember(languages.languageOf);
  const firstFolder = ({ key }: Entry) => /^\/?[^/?]*/.exec(key.slice(scope.key.length))?.[0];
  const titleOf = remember(
    surveyTitles(live, (entry) => ["", `language ${languageOf(entry)}`, `folder ${firstFolder(entry)}`]),
  );
  const imageOf = surveyImages(live, languageOf);
  const categoriesOf = surveyCategories(live, scope, languages);
  const looksOf = (entry: Entry): Looks => ({
    title: titleOf(entry),
    image: imageOf(entry),
    language: languageOf(entry),
  });
  const claims = createTally();
  for (const { state } of live) if (state.facts.target) claims.add(state.facts.target);

  function targetOf(entry: Entry): Entry | undefined {
    const url = entry.state.facts.target && scope.locate(entry.state.facts.target);
    const target = url ? entries.get(pageKey(url)) : undefined;
    return target === entry ? undefined : target;
  }

  /** A canonical address is a hint, taken only where the two pages are plainly one. */
  function canonicalOf(entry: Entry): Entry | undefined {
    const target = targetOf(entry);
    if (!target || !isLive(target) || targetOf(target) || languageOf(target) !== languageOf(entry)) return undefined;
    const [ours, theirs] = [entry.state.facts, target.state.facts];
    const isSamePath = entry.key.split("?", 1)[0] === target.key;
    const isSameTitle = titleOf(entry) === titleOf(target);
    if (isSamePath && isSameTitle && (ours.kind === "listing" || ours.kind === "blank")) return target;
    if (!isSamePath && scope.isHome(new URL(target.url))) return undefined;
    const isCredible = isSameTitle || claims.count(ours.target) <= MAX_CLAIMS;
    return isCredible && resemblance(ours.sketch, theirs.sketch) >= (isSameTitle ? 0.3 : 0.5) ? target : undefined;
  }

  function judgeMove(entry: Entry): Verdict {
    let target = targetOf(entry);
    for (let hop = 0; target?.state.facts.kind === "moved" && hop < MAX_REDIRECTS; hop++) target = targetOf(target);
    if (!target || target.state.facts.kind === "moved") return { status: "gone" };
    // Sites send deleted pages to the home page, whose history theirs is no part of.
    const isDumped = scope.isHome(new URL(target.url)) && !scope.isHome(new URL(entry.url));
    return isDumped ? { status: "gone" } : { status: "alias", aliasOf: target.url };
  }

  // An app shell, or a "not found" page that answers 200, is a copy of the home page.
  const home = entries.get(scope.key);
  const isShell = (entry: Entry) => home !== undefined && entry !== home && faceOf(entry) === faceOf(home);
  const countOf = (kind: PageKind) => live.filter(({ state }) => state.facts.kind === kind).length;
  // Where stubs far outnumber articles, they are what the site has to offer.
  const isSiteOfStubs = countOf("stub") > 2 * countOf("article") + 2;
  const isArticle = ({ state: { facts } }: Entry) =>
    facts.kind === "article" || (facts.kind === "stub" && isSiteOfStubs);
  const articles = live.filter((entry) => isArticle(entry) && !isShell(entry) && !canonicalOf(entry));
  const originals = findCopies(articles, looksOf);

  return (entry) => {
    const { kind } = entry.state.facts;
    if (kind === "moved") return judgeMove(entry);
    if (kind === "gone" || kind === "hidden") return { status: kind };
    if (entry.state.isUnlisted) return { status: "hidden" };
    const looks = looksOf(entry);
    const label = { ...looks, categories: categoriesOf(entry, looks.title) };
    const canonical = canonicalOf(entry);
    if (canonical) return { status: "alias", aliasOf: canonical.url, label };
    const original = isShell(entry) ? home : originals.get(entry);
    if (original) return { status: "copy", aliasOf: original.url, label };
    const isHome = languages.sectionOf(entry) && isSectionHome(entry.key.slice(entry.key.indexOf("/", 8)));
    return { status: isArticle(entry) && !isHome ? "eligible" : "listing", label };
  };
}

/** Keyed by a page's facts, which are replaced when it changes. */
function remember<Value>(compute: (entry: Entry) => Value): (entry: Entry) => Value {
  const values = new Map<object, Value>();
  return (entry) => {
    const { facts } = entry.state;
    if (!values.has(facts)) values.set(facts, compute(entry));
    return values.get(facts) as Value;
  };
}
