import { meanOf } from "../../core/numbers.js";
import { type Random, shuffle } from "../../core/random.js";
import type { WeightedRows } from "../../core/sparse-rows.js";
import { filterRatings } from "../../model/taste/held-out.js";
import { ratedIn, sampleOf, sliceOf } from "../../model/taste/rating-table.js";
import type { Taste } from "../../model/taste/taste.js";
import { errorsOf } from "./accuracy.js";
import { ask, type Bench, type Question } from "./bench.js";
import type { ColdStart, Protocol, RatingsReport } from "./report.js";

const GIVEN = [0, 1, 3, 5, 10];
const NEW_VISITOR_SHARE = 0.25;
const MAX_NEW_VISITORS = 200;
const NEW_PAGE_SHARE = 0.1;

type ColdStarts = Pick<RatingsReport, "newVisitor" | "newPage" | "emptySite">;

/** The three shortages of the paper's section 3.2. One training, without some raters and some pages, serves two. */
export function coldStarts(bench: Bench, protocol: Protocol, random: Random): ColdStarts {
  const { ratings, visitors } = bench;
  const rows = shuffle([...visitors.keys()], random).filter(
    (row) => ratedIn(ratings, row).pages.length > protocol.moreThan,
  );
  const newRows = rows.splice(0, Math.min(MAX_NEW_VISITORS, Math.ceil(rows.length * NEW_VISITOR_SHARE)));
  const ratedPages = shuffle([...new Set(ratings.columns)], random);
  const newPages = new Set(ratedPages.slice(0, Math.ceil(ratedPages.length * NEW_PAGE_SHARE)));
  const isNew = new Set(newRows);
  const rest = filterRatings(ratings, (row, page) => !isNew.has(row) && !newPages.has(page));
  const { taste } = bench.train(rest);

  const ofOldPages = filterRatings(ratings, (_, page) => !newPages.has(page));
  const newcomers = newRows.map((row) => ({
    visitor: visitors[row],
    rated: sampleOf(ratedIn(ofOldPages, row), protocol.moreThan + 1, random),
  }));
  const ofNewPages = filterRatings(ratings, (_, page) => newPages.has(page));
  const aboutNewPages = rows.slice(0, protocol.visitors).map((row) => ({
    visitor: visitors[row],
    known: ratedIn(rest, row),
    hidden: sampleOf(ratedIn(ofNewPages, row), protocol.hidden, random),
  }));

  function asTheyRate(site: WeightedRows, model: Taste): ColdStart[] {
    return GIVEN.filter((given) => given + protocol.hidden <= protocol.moreThan + 1).flatMap((given) => {
      const questions = newcomers.map(({ visitor, rated }) => {
        const known = sliceOf(rated, protocol.hidden, protocol.hidden + given);
        for (const [place, page] of known.pages.entries()) model.rate(visitor, page, known.ratings[place]);
        return { visitor, known, hidden: sliceOf(rated, 0, protocol.hidden) };
      });
      const result = score(bench, model, questions, site);
      return result ? { given, ...result } : [];
    });
  }
  const nothing = filterRatings(ratings, () => false);
  return {
    newPage: score(bench, taste, aboutNewPages, rest),
    newVisitor: asTheyRate(rest, taste),
    emptySite: asTheyRate(nothing, bench.train(nothing).taste),
  };
}

function score({ names }: Bench, taste: Taste, all: Question[], site: WeightedRows): ColdStart | undefined {
  const questions = all.filter(({ hidden }) => hidden.pages.length > 0);
  if (questions.length === 0) return undefined;
  const errors = names.map((name) => questions.flatMap((question) => errorsOf(ask(taste, name, question, site))));
  return {
    cases: errors[0].length,
    mae: Object.fromEntries(names.map((name, index) => [name, meanOf(errors[index])])),
  };
}
