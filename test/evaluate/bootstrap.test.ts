import { expect, it } from "vitest";
import { seededRandom } from "../../server/core/random.js";
import { createBootstrap } from "../../server/evaluate/bootstrap.js";

const cases = Array.from({ length: 400 }, (_, index) => index);
const width = ({ low, high }: any) => high - low;

it("gives the textbook interval for independent cases", () => {
  const estimate = createBootstrap(cases, seededRandom(1)).mean(cases.map((index) => Number(index < 200)));
  expect(estimate.value).toBe(0.5);
  expect(width(estimate)).toBeCloseTo(2 * 1.96 * Math.sqrt(0.25 / 400), 1.7);
});

it("counts ten like steps of one visit as one piece of evidence", () => {
  const visits = cases.map((index) => Math.floor(index / 10));
  const estimate = createBootstrap(visits, seededRandom(1)).mean(cases.map((index) => Number(index < 200)));
  expect(width(estimate)).toBeCloseTo(2 * 1.96 * Math.sqrt(0.25 / 40), 1.2);
});

it("gives no interval from a few units", () => {
  const { mean } = createBootstrap(cases, seededRandom(1));
  expect(mean(cases.map((index) => (index < 4 ? index : Number.NaN)))).toEqual({ value: 1.5 });
});

it("keeps a count of distinct things inside its own interval", () => {
  const { value, low, high } = createBootstrap(cases, seededRandom(1)).distinct(cases.map((index) => [index, 0]));
  expect(value).toBe(400);
  expect(low).toBeLessThan(400);
  expect(high).toBeGreaterThan(400);
});
