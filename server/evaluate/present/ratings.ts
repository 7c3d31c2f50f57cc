import { counted } from "../../core/words.js";
import { LEAST_UNITS } from "../bootstrap.js";
import type { ColdStart, MeasureResult, PredictorResult, RatingsReport } from "../ratings/report.js";
import { type Block, cell, fixed, type Plot, type Prose, percent, prose, type Table } from "./blocks.js";

const error = fixed(3);
const Z_95 = 1.96;

export function presentRatings(report: RatingsReport): Block[] {
  const { counts, protocol, measures } = report;
  const predictors = report.predictors.toSorted((a, b) => a.mae - b.mae);
  const names = predictors.map(({ name }) => name);
  const reach = Math.max(...predictors.flatMap(({ errorHistogram }) => errorHistogram));
  const corridors = predictors.flatMap(({ name, corridorQuality: value }) =>
    value === undefined ? [] : [{ name, value }],
  );
  const given = ({ given = 0 }: ColdStart) => counted(given, "rating");
  return [
    verdictOf(report),
    prose(
      "text",
      `${counted(counts.ratings, "rating")} of ${counted(counts.ratedPages, "page")} by ${counted(counts.raters, "visitor")}. In each of ${counted(protocol.splits, "split")}, ${counted(protocol.hidden, "rating")} were set aside from each of ${counted(protocol.visitors, "visitor")} with more than ${protocol.moreThan}, and predicted from the rest.`,
    ),
    ...report.notes.map((note) => prose("warning", note)),
    {
      kind: "charts",
      charts: [
        {
          kind: "bars",
          title: "Mean absolute error (lower is better)",
          format: error,
          bars: predictors.map((each) => ({ name: each.name, ...maeOf(each) })),
        },
        { kind: "bars", title: "Corridor quality (higher is better)", format: fixed(2), bars: corridors },
      ],
    },
    {
      kind: "table",
      title: "Errors, on the scale from 0 to 10",
      columns: ["Predictor", "MAE", "RMSE", "Corridor quality"],
      rows: predictors.map((each) => [
        each.name,
        cell(maeOf(each), error),
        error(each.rmse),
        cell(each.corridorQuality, fixed(2)),
      ]),
      key: `Corridor quality: the mean true rating of the top ${protocol.corridorLength} in predicted order, from 0 for a random order to 1 for the ideal one. visitor-mean always predicts the visitor's own mean.`,
    },
    {
      kind: "charts",
      title: "How large the errors are",
      charts: predictors.map(({ name, errorHistogram }) => ({
        kind: "columns",
        title: name,
        x: "Absolute error",
        y: "Share of ratings",
        format: percent,
        points: errorHistogram.map((y, x) => ({ x, y })),
        reach,
      })),
    },
    {
      kind: "charts",
      title: "Do pages that are alike get like ratings?",
      key: "Pairs of pages that one visitor rated. A measure is of use where its line rises.",
      charts: measures.map(distancePlot),
    },
    {
      kind: "charts",
      title: "The search for θ",
      key: "The error of extended with one measure's twins, by the distance within which a twin copies ratings.",
      charts: measures.map(sweepPlot),
    },
    {
      kind: "table",
      title: "Fitted weights",
      columns: ["Part", "μ", "θ", "λ near", "λ middle", "λ far"],
      rows: Object.entries(report.mu).map(([name, mu]) => {
        const { theta, lambda = [] } = measures.find((measure) => measure.name === name) ?? {};
        return [name, ...[mu, theta, lambda[0], lambda[1], lambda[2]].map((value) => cell(value, fixed(2)))];
      }),
      key: "μ: each part's weight in combined. λ: the weights of a visitor's near, middle and far pages. Kohrs and Merialdo found μ = 0.53 for pearson, 0.41 for color and 0.06 for texture.",
    },
    coldTable("MAE for new visitors, by the ratings that they have given", names, report.newVisitor, given),
    coldTable("MAE for new pages", names, report.newPage ? [report.newPage] : [], () => "No ratings"),
    coldTable("MAE for a visitor alone on a site without ratings", names, report.emptySite, given),
  ];
}

function maeOf({ mae: value, standardError }: PredictorResult) {
  if (standardError === undefined) return { value };
  return { value, low: Math.max(0, value - Z_95 * standardError), high: value + Z_95 * standardError };
}

function verdictOf({ predictors, protocol }: RatingsReport): Prose {
  if (protocol.visitors < LEAST_UNITS) {
    return prose(
      "warning",
      `Too little data to compare predictors: ${counted(protocol.visitors, "visitor")} had ratings to spare.`,
    );
  }
  const [auto, pearson, mean] = ["auto", "pearson", "visitor-mean"].map((wanted) =>
    fixed(2)(predictors.find(({ name }) => name === wanted)?.mae ?? Number.NaN),
  );
  return prose(
    "verdict",
    `The predictor auto missed a rating by ${auto} on average, pearson by ${pearson}, and the visitor's own mean by ${mean}.`,
  );
}

function distancePlot({ name, distances }: MeasureResult): Plot {
  const points = distances.map(({ from, to, ratingDifference }) => ({ x: (from + to) / 2, y: ratingDifference }));
  return { kind: "line", title: name, x: "Distance", y: "Mean difference in rating", format: fixed(2), points };
}

function sweepPlot({ name, sweep }: MeasureResult): Plot {
  const points = sweep.map(({ theta, mae }) => ({ x: theta, y: mae }));
  return { kind: "line", title: name, x: "θ", y: "MAE", format: error, points };
}

function coldTable(title: string, names: string[], starts: ColdStart[], label: (start: ColdStart) => string): Table {
  const rows = [
    ...names.map((name) => [name, ...starts.map(({ mae }) => cell(mae[name], error))]),
    ["(ratings predicted)", ...starts.map(({ cases }) => cases.toLocaleString("en"))],
  ];
  return { kind: "table", title, columns: ["Predictor", ...starts.map(label)], rows: starts.length > 0 ? rows : [] };
}
