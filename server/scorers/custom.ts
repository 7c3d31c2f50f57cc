import { DesirepathError, messageOf } from "../core/errors.js";
import type { PageId } from "../core/page.js";
import { rowOf } from "../core/sparse-rows.js";
import type { Model } from "../model/model.js";
import { COUNT, leadersOf } from "../model/traffic/page-counts.js";
import type { Scorer } from "./scorer.js";

/** A page as a site's own scorer sees it. Each field is looked up when it is read. */
export interface PageInfo {
  readonly url: string;
  readonly title: string;
  readonly language: string | undefined;
  /** In epoch milliseconds. */
  readonly published: number | undefined;
  /** Paths such as `Science/Biology`. */
  readonly categories: string[];
  readonly facets: Record<string, string>;
  readonly views: number;
}

export interface ScoringContext {
  /** Absent on a page that the engine does not know. */
  page?: PageInfo;
  /** The pages seen before it in this visit, oldest first. */
  trail: PageInfo[];
  /** Absent without consent. */
  visitor?: string;
}

/** The default export of a module named in the `scorers` option. It runs on every request, and in training. */
export interface CustomScorer {
  /** Its name as an `algorithm`, as a feature of `auto`, and in `evaluate`. */
  name: string;
  /** Higher is better, from 0 up. `undefined` is no opinion. */
  score(candidate: PageInfo, context: ScoringContext): number | undefined;
  /** The URLs worth scoring. Without it, the engine offers next, linked, similar, most read and new pages. */
  candidates?(context: ScoringContext): Iterable<string>;
  /** Shown under a link that this scorer put in the box. */
  reason?: string | ((candidate: PageInfo, context: ScoringContext) => string);
}

class CataloguePage implements PageInfo {
  readonly #model: Model;
  readonly #page: PageId;

  constructor(model: Model, page: PageId) {
    this.#model = model;
    this.#page = page;
  }

  get url() {
    return this.#model.catalogue.url(this.#page);
  }
  get title() {
    return this.#model.catalogue.title(this.#page);
  }
  get language() {
    return this.#model.catalogue.language(this.#page);
  }
  get published() {
    return this.#model.catalogue.published(this.#page);
  }
  get categories() {
    return this.#model.catalogue.categoryPaths(this.#page);
  }
  get facets() {
    return this.#model.catalogue.facets(this.#page);
  }
  get views() {
    return this.#model.traffic.views(this.#page);
  }
}

const USUAL_CANDIDATES = 25;

/** For a scorer that names no candidates: a few of the next, linked, similar, most read and newest pages. */
function usualCandidates({ catalogue, traffic }: Model, page: PageId = catalogue.size): PageId[] {
  const sources = [
    Int32Array.from(traffic.steps(page), (step) => step.page),
    rowOf(catalogue.links, page),
    rowOf(catalogue.text.neighbours, page),
    leadersOf(traffic.data.counts, COUNT.views),
    catalogue.newest,
  ];
  return sources.flatMap((pages) => [...pages.subarray(0, USUAL_CANDIDATES)]);
}

/** Hears of an error in a site's own scorer. If it returns, the call that failed counts as no opinion. */
export type OnScorerFault = (scorer: string, error: unknown) => void;

/** The default, since an evaluation that went on would score the fill under the scorer's name. */
const giveUp: OnScorerFault = (scorer, error) => {
  throw new DesirepathError(
    "bad-scorer",
    `The scorer "${scorer}" failed: ${messageOf(error)}. Mend it, or leave it out.`,
  );
};

export function adaptScorer(custom: CustomScorer, onFault = giveUp): Scorer {
  function attempt<Result>(call: () => Result): Result | undefined {
    try {
      return synchronous(call());
    } catch (error) {
      onFault(custom.name, error);
      return undefined;
    }
  }

  return (model, { page, trail, visitor }, allows) => {
    const infoOf = (other: PageId) => new CataloguePage(model, other);
    const context = { page: page === undefined ? undefined : infoOf(page), trail: trail.map(infoOf), visitor };
    const namedCandidates = () =>
      Array.from(synchronous(custom.candidates?.(context)) ?? [], (url) => model.catalogue.find(url));
    function scoreOf(other: PageId): number {
      const score = attempt(() => custom.score(infoOf(other), context));
      return score !== undefined && Number.isFinite(score) ? Math.max(0, score) : Number.NaN;
    }
    return {
      candidates() {
        const pages = (custom.candidates && attempt(namedCandidates)) ?? usualCandidates(model, page);
        return [...new Set(pages)].filter((other): other is PageId => other !== undefined && allows(other));
      },
      score: (pages) => pages.map(scoreOf),
      reason(other) {
        const text = attempt(() =>
          typeof custom.reason === "function" ? custom.reason(infoOf(other), context) : custom.reason,
        );
        return text && typeof text === "string" ? { kind: "custom", text } : { kind: "more" };
      },
      factors: (other) => [{ name: custom.name, value: scoreOf(other) }],
    };
  };
}

function synchronous<Result>(result: Result): Result {
  if (!(result instanceof Promise)) return result;
  // A rejection that nobody handles would end the host.
  result.catch(() => {});
  throw new Error("it returned a promise, and a scorer's functions must not be async");
}
