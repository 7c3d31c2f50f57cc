import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { toCsv } from "../../../server/ingest/files/csv-cells.js";
import { writeRows } from "../../../server/ingest/files/write-rows.js";
import { scratchFiles } from "../../support/scratch-files.js";
import { readAll } from "./read-all.js";

const write = scratchFiles();

const pieces = ["a", "é", "語", " ", ",", ";", '"', "'", "|", "\\", "\n", "\t", "=", "-", "@", "NULL", "1", "[", "]"];
const text = fc
  .string({ unit: fc.constantFrom(...pieces), minLength: 1 })
  .map((value) => value.trim())
  .filter(Boolean);
const url = fc.constantFrom("https://example.org/", "http://example.org/café?a=1|2", "https://example.org/A,_b;c");
const time = fc.integer({ min: 0, max: 1.7e12 });
const place = fc.integer({ min: 1, max: 5000 });
const fraction = (max) => fc.oneof(fc.double({ min: 0, max, noNaN: true }), fc.constant(1.234));
const record = (required, optional = {}) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required) });

const ROWS = {
  pages: record(
    {
      url,
      title: text,
      text: fc.oneof(text, fc.constant("")),
      categories: fc.array(text),
      links: fc.array(url),
      facets: fc.dictionary(fc.constantFrom("artist", "Made in", "constructor"), text),
    },
    {
      image: fc.oneof(url, fc.constant("file:///pictures/a%20b.jpg")),
      language: fc.constant("pt-BR"),
      published: fc.integer({ min: -7e13, max: 3e14 }),
    },
  ),
  visits: record(
    { id: text, url, time },
    {
      visitor: text,
      session: text,
      from: fc.option(url),
      seconds: fraction(1e6),
      source: fc.constant("search"),
      position: place,
      chain: place,
      list: fc.array(fc.option(url), { minLength: 1 }),
    },
  ),
  ratings: record({ visitor: text, url, rating: fraction(10) }, { time }),
  orders: record({ visitor: text, list: text, item: fc.oneof(url, fc.constant("category:a/b")), rank: place }),
};

describe.each([true, false])("an export with csv %s", (csv) => {
  it.each(Object.entries(ROWS))("of %s is read back exactly", async (kind: any, row) => {
    const property = fc.asyncProperty(fc.array(fc.array(row), { maxLength: 3 }), async (batches) => {
      let exported = "";
      for await (const piece of writeRows(kind, () => batches as any, { csv })) exported += piece;
      expect(await readAll(kind, write("export", exported))).toEqual(batches.flat());
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

it("keeps text from being run as a formula, and numbers as numbers", () => {
  expect(toCsv([["=1+1", "+a", "-a", "@a", "\t=a", "a;=b", "plain", -1.5, undefined]])).toBe(
    `'=1+1,'+a,'-a,'@a,"'\t=a","a;=b",plain,-1.5,\n`,
  );
});
