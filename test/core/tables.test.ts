import fc from "fast-check";
import { expect, it } from "vitest";
import { bisect, topIndices, withRoom } from "../../server/core/arrays.js";
import { categoryId } from "../../server/core/content.js";
import { hashText } from "../../server/core/hash.js";
import { ABSENT, createKeyTable, getKey, setKey } from "../../server/core/key-table.js";
import { primaryLanguage } from "../../server/core/language.js";
import { seededRandom, shuffle } from "../../server/core/random.js";
import { packRows, packWeightedRows, rowLength, rowOf, transpose } from "../../server/core/sparse-rows.js";
import { packStrings, stringAt } from "../../server/core/string-table.js";

const SEEDED = { seed: 5 };

it("keeps keys as a Map does, through growth", () => {
  const key = fc.oneof(
    fc.integer({ min: 1, max: 50 }),
    fc.maxSafeNat().map((key) => key || 1),
  );
  const property = fc.property(fc.array(fc.tuple(key, fc.nat()), { size: "large" }), key, (entries, other) => {
    const table = createKeyTable();
    for (const entry of entries) setKey(table, ...entry);
    const map = new Map(entries);
    expect(table.size).toBe(map.size);
    return [...map.keys(), other].every((key) => getKey(table, key) === (map.get(key) ?? ABSENT));
  });
  fc.assert(property, SEEDED);
});

it("hashes 300,000 similar addresses to distinct keys", () => {
  const hashes = Array.from({ length: 300_000 }, (_, page) => hashText(`https://site.example/?p=${page}`));
  expect(new Set(hashes).size).toBe(hashes.length);
  expect(hashes.every((hash) => hash > 0 && Number.isSafeInteger(hash))).toBe(true);
});

it("gives packed strings back, and nothing outside the table", () => {
  const property = fc.property(fc.array(fc.string({ unit: "binary" })), (strings) => {
    const table = packStrings(["\ufeffmarked", ...strings]);
    expect(strings.map((_, index) => stringAt(table, index + 1))).toEqual(strings);
    expect([0, strings.length + 1, -1].map((index) => stringAt(table, index))).toEqual(["\ufeffmarked", "", ""]);
  });
  fc.assert(property, SEEDED);
});

it("transposes rows with their weights", () => {
  const turned = transpose(
    packWeightedRows([[2, 0], undefined, [2]], (row, column) => 10 * row + column),
    3,
  );
  expect([0, 1, 2].map((row) => [...rowOf(turned, row)])).toEqual([[0], [], [0, 2]]);
  expect([...turned.weights]).toEqual([0, 2, 22]);
});

it.each([-1, 2, 99])("has an empty row at %i, outside the rows", (row) => {
  const rows = packRows([[1], [2, 3]]);
  expect([rowOf(rows, row).length, rowLength(rows, row)]).toEqual([0, 0]);
});

it("finds the top scores as a stable sort does, without NaN", () => {
  const property = fc.property(fc.array(fc.constantFrom(-1, 0, 1, 2.5, Number.NaN)), fc.nat(12), (scores, count) => {
    const sorted = [...scores.keys()]
      .filter((index) => !Number.isNaN(scores[index]))
      .sort((a, b) => scores[b] - scores[a]);
    expect(topIndices(scores, count)).toEqual(sorted.slice(0, count));
  });
  fc.assert(property, SEEDED);
});

it("bisects and grows arrays", () => {
  expect([0, 3, 9].map((least) => bisect(5, (place) => place >= least))).toEqual([0, 3, 5]);
  expect([...withRoom(Int32Array.of(7), 2, -1)]).toEqual([7, -1, -1]);
});

it("shuffles the same way for a seed, and another way for another", () => {
  const order = (seed: number) => shuffle([...Array(20).keys()], seededRandom(seed));
  expect(order(1)).toEqual(order(1));
  expect(order(1)).not.toEqual(order(2));
  expect(new Set(order(1)).size).toBe(20);
});

it("makes category ids and primary languages", () => {
  expect(categoryId("/Science / Marine_Biology/")).toBe("science/marine-biology");
  const tags = ["pt-BR", "EN_us", "nb", "fil", "und", "x-default", "English", undefined];
  expect(tags.map(primaryLanguage)).toEqual(["pt", "en", "no", "fil", "", "", "", ""]);
});
