import { expect, it } from "vitest";
import { DAY, readMagazine } from "../../sample-site/magazine.js";
import { simulateVisits } from "../../sample-site/simulation/readers.js";

const ORIGIN = "http://magazine.test";
const NOW = Date.UTC(2040, 5, 15, 12);
const magazine = readMagazine(NOW);
const visits = simulateVisits(magazine, ORIGIN, NOW);

it("names every visitor as simulated, and uses every source", () => {
  expect(visits.filter(({ visitor }) => visitor && !visitor.startsWith("simulated-"))).toEqual([]);
  expect(new Set(visits.map(({ source }) => source))).toEqual(new Set(["structure", "search", "recommendation"]));
});

it("reads only in the past, and only what was published by then", () => {
  const published = new Map(magazine.articles.map(({ path, published }) => [ORIGIN + path, published]));
  expect(visits.filter(({ url, time }) => time > NOW || time < published.get(url)!)).toEqual([]);
});

it("starts alike on any date", () => {
  const later = NOW + 1234.3 * DAY;
  const story = ({ visitor, url, seconds }: any) => `${visitor} ${url} ${seconds}`;
  expect(simulateVisits(readMagazine(later), ORIGIN, later).map(story)).toEqual(visits.map(story));
});

it("repeats the days that it has already simulated, and adds the new ones", () => {
  const earlier = new Map(visits.map((visit) => [visit.id, visit]));
  const later = simulateVisits(magazine, ORIGIN, NOW + 3 * DAY);
  const repeated = later.filter(({ id }) => earlier.has(id));
  const added = later.filter(({ id }) => !earlier.has(id));
  expect(earlier.size).toBe(visits.length);
  expect(JSON.stringify(repeated)).toBe(JSON.stringify(visits.slice(-repeated.length)));
  expect(new Set(added.map(({ time }) => new Date(time).getUTCDate()))).toEqual(new Set([15, 16, 17]));
});
