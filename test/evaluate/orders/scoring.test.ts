import { expect, it } from "vitest";
import { agreement } from "../../../server/evaluate/orders/scoring.js";
import { spreadOf } from "../../../server/evaluate/orders/spread.js";

/** Scores that put the person's first, second and third choice, A, B and C, in this order. */
const scoresFor = (order: string) => [..."ABC"].map((item) => 3 - order.indexOf(item));
const judge = (order: string) => agreement([1, 2, 3], scoresFor(order));
const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

const SECOND_PLACE = 1 / Math.log2(3);
const SIX: [order: string, points: number, tau: number, gain: number][] = [
  ["ABC", 6, 1, 2 + SECOND_PLACE],
  ["ACB", 2, 1 / 3, 2 + 0.5],
  ["BAC", 2, 1 / 3, 1 + 2 * SECOND_PLACE],
  ["CBA", 1, -1, SECOND_PLACE + 1],
  ["BCA", 0, -1 / 3, 1 + 1],
  ["CAB", 0, -1 / 3, 2 * SECOND_PLACE + 0.5],
];

it.each(SIX)("gives the order %s %i points", (order, points, tau, gain) => {
  const ndcg = expect.closeTo(gain / (2 + SECOND_PLACE), 9);
  expect(judge(order)).toEqual({ points, accuracy: Number(points >= 2), tau, ndcg });
});

it("finds the paper's 10 of 12 in its Table 3", () => {
  const table = [2, 6, 1, 6, 2, 6, 6, 2, 6, 6, 0, 6];
  const results = table.map((points) => judge(SIX.find((row) => row[1] === points)![0]));
  expect(results.map(({ points }) => points)).toEqual(table);
  expect(mean(results.map(({ accuracy }) => accuracy))).toBe(10 / 12);
});

it.each([0.5, 0, Number.NaN])("gives exactly chance to an algorithm that says %s of everything", (score) => {
  const ndcg = expect.closeTo(mean(SIX.map(([order]) => judge(order).ndcg)), 9);
  for (const [order] of SIX) {
    expect(agreement(scoresFor(order), [score, score, score])).toEqual({ points: 11 / 6, accuracy: 0.5, tau: 0, ndcg });
  }
});

it("takes the mean over the ways to break a tie, on either side", () => {
  const ndcg = expect.closeTo(mean([judge("ABC").ndcg, judge("ACB").ndcg]), 9);
  expect(agreement([1, 2, 3], [9, Number.NaN, Number.NaN])).toEqual({ points: 4, accuracy: 1, tau: 2 / 3, ndcg });
  expect(agreement([1, 2, 2], [3, 2, 1])).toEqual({ points: 4, accuracy: 1, tau: 1, ndcg: 1 });
});

it("gives longer lists τ and NDCG only", () => {
  expect(agreement([10, 20, 30, 40], [4, 3, 1, 2])).toEqual({
    points: Number.NaN,
    accuracy: Number.NaN,
    tau: 4 / 6,
    ndcg: expect.closeTo((3 + 2 * SECOND_PLACE + 1 / Math.log2(5)) / (3 + 2 * SECOND_PLACE + 0.5), 9),
  });
});

it("describes a spread as the paper's Table 1 does for FZ", () => {
  expect(spreadOf([0.904, Number.NaN, 0.03, 0.467])).toEqual({
    maximum: 0.904,
    minimum: 0.03,
    absoluteDifference: expect.closeTo(0.874, 9),
    relativeDifference: expect.closeTo(0.967, 3),
    mean: expect.closeTo(0.467, 9),
    deviation: expect.closeTo(0.437, 9),
    variance: expect.closeTo(0.437 ** 2, 9),
  });
});
