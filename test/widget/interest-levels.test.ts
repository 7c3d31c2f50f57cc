import { expect, it } from "vitest";
import { interestLevels } from "../../widget/elements/interest-levels.js";

const none = undefined;

it.each([
  ["the best few", [5, 9, 6, 8, 4, 3], [none, "high", "medium", "medium", none, none]],
  ["none where all are equal", [5, 5, 5, 5], [none, none, none, none]],
  ["never a link that may not be recommended", [null, 7, 2], [none, "high", none]],
  ["nothing that has no rival", [7], [none]],
  ["nothing without links", [], []],
])("highlights %s", (_, ratings, levels) => {
  expect(interestLevels(ratings)).toEqual(levels);
});

it("highlights a dozen links at most, on a page of hundreds", () => {
  const levels = interestLevels(Array.from({ length: 400 }, (_, place) => place / 40));
  expect(levels.slice(-13)).toEqual([none, ...Array(7).fill("medium"), ...Array(5).fill("high")]);
  expect(levels.filter(Boolean)).toHaveLength(12);
});
