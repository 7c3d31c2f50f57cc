import fc from "fast-check";
import { expect, test } from "vitest";
import { emptyTaste, openTaste, PREDICTORS } from "../../../server/model/taste/taste.js";
import { learn, ratingsOf, simulate, siteOf } from "./site.js";

const site = await siteOf([
  { color: [1], text: "red barn", categories: ["Farms/Barns"] },
  { color: [0.9, 0.1], text: "red roof", categories: ["Farms/Barns"] },
  { color: [0, 0, 1], text: "blue sea", categories: ["Sea"] },
  { color: [1] },
  {},
]);
const isRating = (value: number) => value >= 0 && value <= 10;

test("every predictor gives a rating for any visitor and page, whatever was rated", () => {
  const rating = fc.record({
    visitor: fc.constantFrom(..."abcdefghijklmn"),
    page: fc.nat(7),
    rating: fc.constantFrom(0, 2.5, 10 / 3, 10),
  });
  fc.assert(
    fc.property(fc.array(rating, { maxLength: 80, size: "max" }), fc.array(rating), (stored, live) => {
      const { taste } = learn(site, stored);
      for (const { visitor, page, rating } of live) taste.rate(visitor, page * 2, rating);
      return PREDICTORS.every((name) =>
        ["a", "nobody", undefined].every((visitor) =>
          taste.predict(visitor, [-1, 0, 2, 4, 6, 999], name).every(isRating),
        ),
      );
    }),
    { numRuns: 60 },
  );
});

test("ratings that are all the same are predicted as that", async () => {
  const { pages, byVisitor } = simulate({ visitors: 30, each: 25 });
  const { taste } = learn(
    await siteOf(pages),
    byVisitor.flat().map((one) => ({ ...one, rating: 7.5 })),
  );
  for (const name of PREDICTORS) expect(taste.predict("v0", [0], name)[0]).toBeCloseTo(7.5, 1);
});

test("before any training, pages are neutral and text already counts", () => {
  const taste = openTaste(emptyTaste(), site.catalogue);
  for (const name of PREDICTORS) expect([...taste.predict("ann", [0, -1], name)]).toEqual([5, 5]);
  taste.rate("ann", 0, 10);
  const [red, blue] = taste.predict("ann", [1, 2]);
  expect(red).toBeGreaterThan(blue);
});

test("a visitor's last rating of a page stands, stored or live", () => {
  const { taste } = learn(site, [...ratingsOf({ ann: { 0: 1, 2: 5 } }), ...ratingsOf({ ann: { 0: 7.3 } })]);
  expect([0, 1].map((page) => taste.ratingOf("ann", page))).toEqual([7.3, undefined]);
  const [before] = taste.predict("ann", [1]);
  taste.rate("ann", 0, 0);
  expect([0, 2].map((page) => taste.ratingOf("ann", page))).toEqual([0, 5]);
  expect(taste.predict("ann", [1])[0]).toBeLessThan(before - 1);
  expect(taste.predict("ann", [0])[0]).toBeCloseTo(0, 2);
});

test.each(["ann", "bob"])("%s, once forgotten, is a stranger", (visitor) => {
  const { taste } = learn(site, ratingsOf({ ann: { 0: 10, 2: 0 } }));
  taste.rate(visitor, 3, 10);
  taste.predict(visitor, [1]);
  taste.forget(visitor);
  expect(taste.hasRated(visitor)).toBe(false);
  expect(taste.predict(visitor, [0, 1, 3])).toEqual(taste.predict(undefined, [0, 1, 3]));
});

test("likeness runs from 1 for the same image toward 0, and is NaN without one", () => {
  const { taste } = learn(site, []);
  expect(taste.likeness(0, 3)).toBe(1);
  expect(taste.likeness(0, 1)).toBeGreaterThan(0.8);
  expect(taste.likeness(0, 2)).toBeLessThan(0.3);
  expect([4, -1, 99].map((page) => taste.likeness(0, page))).toEqual([Number.NaN, Number.NaN, Number.NaN]);
});

test("a site without ratings does not read its views", () => {
  const readings = { [Symbol.iterator]: () => expect.unreachable() };
  expect(learn(site, [], { readings }).taste.hasRatings).toBe(false);
});

test("the data can move between threads without a copy", async () => {
  const { pages, byVisitor } = simulate({ visitors: 30, each: 25 });
  const arraysIn = (value) =>
    ArrayBuffer.isView(value) ? [value] : Object.values(typeof value === "object" ? value : {}).flatMap(arraysIn);
  const arrays = arraysIn(learn(await siteOf(pages), byVisitor.flat()).data);
  expect(arrays.filter((array) => array.byteLength !== array.buffer.byteLength)).toEqual([]);
  expect(new Set(arrays.map(({ buffer }) => buffer)).size).toBe(arrays.length);
});
