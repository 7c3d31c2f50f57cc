import { counted } from "../../core/words.js";
import { LEAST_UNITS } from "../bootstrap.js";
import type { ListGroup, OrdersReport } from "../orders/report.js";
import { type Bars, type Block, cell, type Format, fixed, type Prose, percent, prose, type Table } from "./blocks.js";

/** BY's scores lie near zero, where fixed decimals would show none of them. */
const significant: Format = (value) =>
  value !== 0 && Math.abs(value) < 0.001 ? value.toExponential(1) : value.toFixed(3);

export function presentOrders(report: OrdersReport): Block[] {
  const [all, ...subsets] = report.groups;
  const warnings = warningsOf(report).map((text) => prose("warning", text));
  if (!all) return [prose("warning", "No list could be scored."), ...warnings];
  const bars = (title: string, figure: "accuracy" | "tau", format: Format): Bars => ({
    kind: "bars",
    title,
    format,
    bars: all.algorithms.map((each) => ({ name: each.name, value: 0, ...each[figure] })),
    chance: all.chance[figure],
  });
  return [
    verdictOf(report),
    ...warnings,
    {
      kind: "charts",
      charts: [
        ...(all.listsOfThree > 0 ? [bars("Accuracy on lists of three", "accuracy", percent)] : []),
        bars("Kendall's τ", "tau", fixed(2)),
      ],
    },
    {
      ...tableOf(all),
      key: "A list of three earns 6 points if all are in place, 2 if only the first or the third is, and 1 if only the second is. Accuracy is the share with 2 or more. τ runs from −1, the reverse order, to 1. Ties earn the mean of all the ways to break them. Undecided: lists whose items all got one score.",
    },
    ...subsets.map(tableOf),
    {
      kind: "table",
      title: "Spread of the scores",
      columns: ["Algorithm", "Maximum", "Minimum", "Difference", "Relative", "Mean", "Deviation", "Variance"],
      rows: report.spreads.map((spread) => [
        spread.name,
        ...[spread.maximum, spread.minimum, spread.absoluteDifference].map(significant),
        percent(spread.relativeDifference),
        ...[spread.mean, spread.deviation, spread.variance].map(significant),
      ]),
      key: "Over every item of every list. Relative is 1 − minimum / maximum. Each algorithm has a scale of its own, so a wider spread does not make a better order.",
    },
  ];
}

function tableOf({ title, lists, listsOfThree, algorithms, chance }: ListGroup): Table {
  const ofThree = <Value>(...values: Value[]) => (listsOfThree > 0 ? values : []);
  const rows = [...algorithms, { name: "(chance)", ...chance, undecided: undefined }];
  return {
    kind: "table",
    title: `${title}: ${counted(lists, "list")}, ${listsOfThree.toLocaleString("en")} with three items`,
    columns: ["Algorithm", ...ofThree("Order points", "Accuracy"), "Kendall's τ", "NDCG", "Undecided"],
    rows: rows.map(({ name, points, accuracy, tau, ndcg, undecided }) => [
      name,
      ...ofThree(cell(points, fixed(2)), cell(accuracy, percent)),
      cell(tau, fixed(2)),
      cell(ndcg, fixed(3)),
      undecided?.toLocaleString("en"),
    ]),
  };
}

function verdictOf({ lists, participants, enough, groups: [all] }: OrdersReport): Prose {
  const basis = `${counted(lists, "list")} from ${counted(participants, "participant")}`;
  const [best] = all.algorithms;
  if (!enough) {
    return prose(
      "warning",
      `Too little data to compare algorithms: ${basis}, and it takes ${LEAST_UNITS} participants. Differences below may well be chance.`,
    );
  }
  if (!((best?.tau.low ?? 0) > 0))
    return prose("verdict", `On ${basis}, the best order was not clearly better than chance.`);
  const accuracy =
    best.accuracy && all.chance.accuracy !== undefined
      ? `, and accuracy ${percent(best.accuracy.value)} where chance gives ${percent(all.chance.accuracy)}`
      : "";
  return prose(
    "verdict",
    `On ${basis}, ${best.name} came closest to people's own order: τ ${fixed(2)(best.tau.value)} where chance gives 0${accuracy}.`,
  );
}

function warningsOf({ withoutProfile, alreadyRated, unknown, unusable }: OrdersReport): string[] {
  return [
    withoutProfile > 0 &&
      `${counted(withoutProfile, "participant")} had no views or ratings, so no algorithm knew anything about them.`,
    alreadyRated > 0 &&
      `${counted(alreadyRated, "list")} held a page that the participant had rated, which rating and auto only have to recall.`,
    unknown.items > 0 &&
      `${counted(unknown.lists, "list")} lost ${counted(unknown.items, "item")} that the site does not have, such as ${unknown.examples.join(", ")}. Crawl or import the pages, or mend the names.`,
    unusable > 0 && `Left out ${counted(unusable, "list")} without two known items of different ranks.`,
  ].filter((text) => text !== false);
}
