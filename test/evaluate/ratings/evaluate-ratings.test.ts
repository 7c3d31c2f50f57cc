import { describe, expect, test } from "vitest";
import { seededRandom } from "../../../server/core/random.js";
import { summarize } from "../../../server/evaluate/ratings/accuracy.js";
import { evaluateRatings } from "../../../server/evaluate/ratings/evaluate-ratings.js";
import { ratingsOf, simulate, siteOf } from "../../model/taste/site.js";

const evaluate = async (pages, ratings) =>
  evaluateRatings({ ...(await siteOf(pages)), ratings, random: seededRandom(1) })!;
const maeOf = (report) => Object.fromEntries(report.predictors.map(({ name, mae }) => [name, mae]));

test("errors and corridor quality, worked by hand", () => {
  const outcomes = [
    { visitor: "ann", predicted: [9, 5, 1], actual: [7, 10, 1] }, // errors 2, 5, 0; first 7, chance 6, ideal 10
    { visitor: "bob", predicted: [4, 4, 4], actual: [2, 4, 6] }, // errors 2, 0, 2; a tie is chance, 4; ideal 6
  ];
  expect(summarize("guess", outcomes, 1)).toEqual({
    name: "guess",
    mae: 11 / 6,
    standardError: expect.closeTo(0.5, 9),
    rmse: Math.sqrt(37 / 6),
    errorHistogram: [2 / 6, 0, 3 / 6, 0, 0, 1 / 6, 0, 0, 0, 0],
    corridorQuality: expect.closeTo(1 / 6, 9),
  });
});

describe("on simulated ratings", async () => {
  const { pages, byVisitor } = simulate({ visitors: 40, pages: 80, each: 45 });
  const report = await evaluate(pages, byVisitor.flat());

  test("follows the paper's protocol, and is plain JSON", () => {
    expect(report.protocol).toMatchObject({ moreThan: 40, hidden: 10, visitors: 40, splits: 10 });
    expect(report.notes).toEqual([]);
    expect(JSON.parse(JSON.stringify(report))).toEqual(report);
  });

  test("compares the predictors that the content bears", () => {
    const mae = maeOf(report);
    expect(Object.keys(mae)).toEqual(["auto", "pearson", "categories", "combined", "extended", "visitor-mean"]);
    expect(mae.auto).toBeLessThan(mae.combined);
    expect(mae.combined).toBeLessThan(mae["visitor-mean"]);
    expect(report.mu.pearson + report.mu.categories).toBeCloseTo(1, 9);
  });

  test("finds that pages of one genre get like ratings", () => {
    const [same, other] = report.measures[0].distances;
    expect([same.from, other.to]).toEqual([0, 1]);
    expect(same.ratingDifference).toBeLessThan(other.ratingDifference);
  });

  test("keeps new pages and visitors out of training", () => {
    expect(report.newPage!.mae.pearson).toBeCloseTo(report.newPage!.mae["visitor-mean"], 9);
    expect(report.newVisitor.map(({ given }) => given)).toEqual([0, 1, 3, 5, 10]);
    expect(report.newVisitor[1].mae.pearson).toBeCloseTo(report.newVisitor[1].mae["visitor-mean"], 9);
    expect(report.emptySite[0].mae.auto).toBe(report.emptySite[0].mae["visitor-mean"]);
    expect(report.emptySite[4].mae.auto).toBeLessThan(report.emptySite[0].mae.auto);
  });
});

test("no predictor learns anything from pure noise", async () => {
  const random = seededRandom(3);
  const { pages, byVisitor } = simulate({ visitors: 25, pages: 60, each: 24 });
  const report = await evaluate(
    pages,
    byVisitor.flat().map((one) => ({ ...one, rating: 10 * random() })),
  );
  for (const mae of Object.values(maeOf(report))) expect(mae).toBeGreaterThan(2.3);
});

test("relaxes the protocol on a small site, and says so", async () => {
  const report = await evaluate([{}, {}, {}, {}], ratingsOf({ ann: { 0: 1, 1: 4, 2: 6, 3: 9 } }));
  expect(report.protocol).toMatchObject({ moreThan: 3, hidden: 2, visitors: 1 });
  expect(report.notes).toEqual([/paper's protocol/, /chance/, /fit μ/].map((note) => expect.stringMatching(note)));
  expect(JSON.stringify(report)).not.toContain("null");
});

test("gives nothing where nobody has ratings to spare", async () => {
  expect(await evaluate([{}, {}], ratingsOf({ ann: { 0: 1, 1: 4 } }))).toBeUndefined();
  expect(await evaluate([], [])).toBeUndefined();
});
