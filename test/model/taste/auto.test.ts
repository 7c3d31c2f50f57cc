import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { meanOf } from "../../../server/core/numbers.js";
import { solveRidge } from "../../../server/model/taste/algebra/ridge.js";
import { denseRows } from "../../../server/model/taste/algebra/vectors.js";
import { createStepper, habitsOf } from "../../../server/model/taste/auto/steps.js";
import { openTaste } from "../../../server/model/taste/taste.js";
import { learn, ratingsOf, simulate, siteOf } from "./site.js";

const errorOf = (cases, predict) => meanOf(cases.map((one) => Math.abs(predict(one) - one.rating)));

test("ridge regression solves a case worked by hand", () => {
  // XᵀX + I = [[3, 1], [1, 2]], and Xᵀy = [7, 4] for y = [3, 4].
  const rows = denseRows(2, 2, (row) => [1, row]);
  const ridge = { rows, precisions: Float64Array.of(1, 1), variances: Float64Array.of(1, 1) };
  expect([...solveRidge(ridge, Float64Array.of(7, 4), 10)]).toEqual([expect.closeTo(2, 9), expect.closeTo(1, 9)]);
});

describe.each([
  ["five steps", 2.5],
  ["a continuous scale", 0.01],
])("on simulated ratings in %s", async (_, step) => {
  const { pages, byVisitor } = simulate({ step });
  const isNewPage = ({ page }) => page < 12;
  const [newcomers, regulars] = [byVisitor.slice(0, 15), byVisitor.slice(15)];
  const known = regulars.flatMap((own) => own.slice(8)).filter((one) => !isNewPage(one));
  const { taste } = learn(await siteOf(pages), known);
  const by = (name) => (one) => taste.predict(one.visitor, [one.page], name)[0];
  const ownMean = ({ visitor }) => meanOf(known.filter((one) => one.visitor === visitor).map(({ rating }) => rating));

  test("auto is well ahead of pearson", () => {
    const cases = regulars.flatMap((own) => own.slice(0, 8)).filter((one) => !isNewPage(one));
    expect(errorOf(cases, by("auto"))).toBeLessThan(0.8 * errorOf(cases, by("pearson")));
  });

  test("on pages that nobody rated, it beats the visitor's mean", () => {
    const cases = regulars.flat().filter(isNewPage);
    expect(errorOf(cases, by("auto"))).toBeLessThan(0.92 * errorOf(cases, ownMean));
  });

  test("a newcomer's error falls as they rate, with no training", () => {
    const cases = newcomers.flatMap((own) => own.slice(15));
    const errors = [0, 4, 15].map((given) => {
      for (const own of newcomers) for (const one of own.slice(0, given)) taste.rate(one.visitor, one.page, one.rating);
      return errorOf(cases, by("auto"));
    });
    expect(errors[1]).toBeLessThan(0.95 * errors[0]);
    expect(errors[2]).toBeLessThan(0.9 * errors[1]);
  });

  test("no two pages tie, rated ones included", () => {
    const all = [...pages.keys()].slice(12);
    expect(new Set(taste.predict("v20", all)).size).toBe(all.length);
  });
});

describe("the pull toward a visitor's steps", () => {
  test("goes to the median step", () => {
    // Half of the ratings are 4 and half 8, so the cut is at their mean.
    const toRating = createStepper(habitsOf([4, 8]), 0.9);
    expect([5.9, 6.1].map(toRating)).toEqual([expect.closeTo(3.6 + 0.59, 9), expect.closeTo(7.2 + 0.61, 9)]);
  });

  test("never loses an order or leaves the scale", () => {
    const ratings = fc.array(fc.double({ min: 0, max: 10, noNaN: true }));
    const expected = fc.double({ min: -30, max: 40, noNaN: true });
    fc.assert(
      fc.property(ratings, expected, fc.constantFrom(0, 0.5, 0.9), (given, low, pull) => {
        const [a, b] = [low, low + 1e-4].map(createStepper(habitsOf(given), pull));
        return a > 0 && a < b && b < 10;
      }),
    );
  });
});

describe("a lone visitor in a gallery", async () => {
  // Every mix of two palettes, two artists and two periods, four times over.
  const traitsOf = (page: number) => ({ look: page & 1, artist: (page >> 1) & 1, period: (page >> 2) & 1 });
  const all = [...new Array(32).keys()];
  const site = await siteOf(
    all.map(traitsOf).map(({ look, artist, period }) => ({
      color: look ? [0.9, 0.1] : [0.1, 0.9],
      facets: { artist: `artist ${artist}`, period: `period ${period}` },
    })),
  );
  const unrated = all.slice(10);
  function margin(predicted, trait) {
    const of = (value) => unrated.flatMap((page, place) => (traitsOf(page)[trait] === value ? predicted[place] : []));
    return Math.min(...of(1)) - Math.max(...of(0));
  }

  test.each(["look", "artist", "period"])(
    "sorts the rest by %s with ten ratings, before and after training",
    (trait) => {
      const own = Object.fromEntries(all.slice(0, 10).map((page) => [page, traitsOf(page)[trait] ? 10 : 2.5]));
      const { taste } = learn(site, []);
      for (const { page, rating } of ratingsOf({ ann: own })) taste.rate("ann", page, rating);
      expect(margin(taste.predict("ann", unrated), trait)).toBeGreaterThan(3);
      expect(margin(learn(site, ratingsOf({ ann: own })).taste.predict("ann", unrated), trait)).toBeGreaterThan(3);
    },
  );

  test("gets content weights of their own", () => {
    const marginAt = (individuality) => {
      const { data } = learn(site, []);
      data.auto.settings = { ...data.auto.settings, individuality };
      const taste = openTaste(data, site.catalogue);
      for (const page of all.slice(0, 10)) taste.rate("ann", page, traitsOf(page).artist ? 10 : 0);
      return margin(taste.predict("ann", unrated), "artist");
    };
    expect(marginAt(0.5)).toBeGreaterThan(marginAt(0) + 1);
  });

  const views = all.slice(0, 8).map((page) => ({ page, seconds: traitsOf(page).artist ? 120 : 4 }));

  test("is understood from reading times, as soon as they come", () => {
    const history = views.map(({ page }) => ({ page, seconds: 0 }));
    const { taste } = learn(site, [], { historyOf: () => history });
    expect(margin(taste.predict("ann", unrated), "artist")).toBe(0);
    history.push(...views);
    expect(margin(taste.predict("ann", unrated), "artist")).toBeGreaterThan(1);
    expect(taste.hasRated("ann")).toBe(false);
  });

  test("is believed more for ratings than for as many reading times", () => {
    const { taste } = learn(site, [], { historyOf: () => views.map((view) => ({ ...view, page: view.page + 8 })) });
    for (const page of all.slice(0, 8)) taste.rate("ann", page, traitsOf(page).artist ? 2.5 : 7.5);
    const [other, ownArtist] = taste.predict("ann", [16, 18]);
    expect(ownArtist).toBeLessThan(other);
  });

  test("is not judged by reading times on a site where they contradict ratings", () => {
    const others = [..."abcdefgh"].flatMap((visitor) => views.map((view) => ({ ...view, visitor })));
    const ratings = others.map((view) => ({ ...view, rating: view.seconds > 60 ? 2 : 8 }));
    const { taste } = learn(site, ratings, { readings: others, historyOf: () => views });
    expect(taste.predict("ann", unrated)).toEqual(taste.predict(undefined, unrated));
  });
});
