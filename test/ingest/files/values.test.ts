import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DesirepathError } from "../../../server/core/errors.js";
import { fieldsOf } from "../../../server/ingest/files/fields.js";
import { createRepeatCounter } from "../../../server/ingest/files/repeat-counter.js";
import { EXPORT_KINDS } from "../../../server/ingest/files/rows.js";
import { scratchFiles } from "../../support/scratch-files.js";
import { readAll } from "./read-all.js";

const write = scratchFiles();
const url = "https://example.org/a";

async function timesOf(values, options?) {
  const rows = await readAll(
    "visits",
    values.map((time) => ({ url, time })),
    options,
  );
  return rows.map(({ time }) => new Date(time).toISOString().replace(/(:00)?\.000Z/, ""));
}

describe("a time", () => {
  it.each([
    "2024-01-31T21:30:00Z",
    "2024-01-31T21:30:00.000000+00:00",
    "2024-02-01T03:00+05:30",
    "2024-01-31 16:30:00 -0500",
    "2024-01-31 22:30:00+01",
    "2024-01-31 21:30:00 UTC",
    "2024/1/31 21:30",
    "31.01.2024, 21:30",
    "31/01/2024 21:30:00",
    "1/31/24 9:30\u202FPM",
    "31 Jan 2024 21:30",
    "31-Jan-24 21:30",
    "31. Januar 2024 21:30",
    "January 31st, 2024 at 9:30 p.m.",
    "Wed, 31 Jan 2024 21:30:00 GMT",
    "Wed Jan 31 2024 22:30:00 GMT+0100 (Central European Standard Time)",
    "31/Jan/2024:21:30:00 +0000",
    "2024年1月31日 21:30",
    "20240131T213000Z",
    20240131213000,
    1706736600,
    "1706736600,0",
    "1,706,736,600",
    "1.7067366e9",
    1706736600000,
    1706736600000000,
    new Date(1706736600000),
  ])("may be written %s", async (time) => expect(await timesOf([time])).toEqual(["2024-01-31T21:30"]));

  it("without an offset is in the named zone, across a change of the clocks", async () => {
    const times = ["2024-03-31 01:30", "2024-03-31 03:30", "2024-07-01 12:00", "2024-07-01 13:00", "2024-07-01T12:00Z"];
    expect(await timesOf(times, { timezone: "Europe/Berlin" })).toEqual([
      "2024-03-31T00:30",
      "2024-03-31T01:30",
      "2024-07-01T10:00",
      "2024-07-01T11:00",
      "2024-07-01T12:00",
    ]);
  });

  it("that reads two ways follows the option, or the file's other rows", async () => {
    expect(await timesOf(["01/02/2024"], { dateOrder: "dmy" })).toEqual(["2024-02-01T00:00"]);
    expect(await timesOf(["24/02/01"], { dateOrder: "ymd" })).toEqual(["2024-02-01T00:00"]);
    expect(await timesOf(["01/02/2024", "01/31/2024"])).toEqual(["2024-01-02T00:00", "2024-01-31T00:00"]);
    expect(await timesOf(["01.02.2024", "03/03/2024"])).toEqual(["2024-02-01T00:00", "2024-03-03T00:00"]);
    expect(await timesOf([45322.5], { timeUnit: "days" })).toEqual(["2024-01-31T12:00"]);
    expect(await timesOf([36000, 60])).toEqual(["1970-01-01T10:00", "1970-01-01T00:01"]);
  });

  it.each([
    [["2024-01-01", "01/02/2024"], /^Row 2: time "01\/02\/2024" could be either .* --date-order dmy/],
    [[45322.5], /^Row 1: time 45322.5 could be .* --time-unit days/],
  ])("%j stops the import, even when bad rows are skipped", async (values, expected) => {
    await expect(timesOf(values, { onBadRow() {} })).rejects.toThrow(expected);
  });

  it.each([
    [["31/01/2024", "01/31/2024"], 'Row 2: time "01/31/2024" is not in the file\'s date order'],
    [["2023-02-29"], "is not a date"],
    [["2024-01-31 25:00"], "is not a date"],
    [["10:30:00"], "is not a date"],
    [["2024-01-31 10:30 CST"], "names no single time zone"],
    [["1.70674E+09"], "was rounded by a spreadsheet"],
    [["2924-01-31"], "over a year from now"],
  ])("%j is refused", (values, expected) => expect(timesOf(values)).rejects.toThrow(expected));
});

describe("a number", () => {
  async function secondsOf(delimiter, values, options?) {
    const lines = [
      "url,time,seconds".replaceAll(",", delimiter),
      ...values.map((value) => [url, 1, `"${value}"`].join(delimiter)),
    ];
    return (await readAll("visits", write("n.csv", lines.join("\n")), options)).map(({ seconds }) => seconds);
  }

  it("is read in any country's spelling", async () => {
    const spellings = ["1234.5", "1234,5", "1,234.5", "1.234,5", "1\u00A0234,5", "1'234.5", "1.2345e3", "１２３４．５"];
    expect(await secondsOf(";", spellings)).toEqual(spellings.map(() => 1234.5));
  });

  it("that reads two ways follows the option, or the file's other rows", async () => {
    expect(await secondsOf(",", ["1.234"])).toEqual([1.234]);
    expect(await secondsOf(";", ["1.234", "2,5"])).toEqual([1234, 2.5]);
    expect(await secondsOf(";", ["1.234", "2.5"])).toEqual([1.234, 2.5]);
    expect(await secondsOf(",", ["1,234"], { decimal: "comma" })).toEqual([1.234]);
    await expect(secondsOf(",", ["1,234"])).rejects.toThrow(
      /line 2: seconds "1,234" could be 1234 or 1.234.* --decimal/,
    );
    await expect(secondsOf(";", ["1.234"])).rejects.toThrow("--decimal");
  });

  it.each(["-1", "about 3", "Infinity", "#DIV/0!", "0x10", "1,2,3", "."])("%s is refused", async (value) => {
    await expect(secondsOf(",", [value])).rejects.toThrow(`line 2: seconds "${value}" cannot be used`);
  });
});

describe("a rating", () => {
  const ratingsOf = async (values, options?) =>
    (
      await readAll(
        "ratings",
        values.map((rating) => ({ visitor: 7, url, rating })),
        options,
      )
    ).map(({ rating }) => rating);

  it("is put on the scale of 0 to 10", async () => {
    expect(await ratingsOf([0, "7,500", 10])).toEqual([0, 7.5, 10]);
    expect(await ratingsOf([1, 2, 3, 4, 5], { scale: "1-5" })).toEqual([0, 2.5, 5, 7.5, 10]);
    expect(await ratingsOf([-10, 5], { scale: "-10-10" })).toEqual([0, 7.5]);
    await expect(ratingsOf([0], { scale: "1-5" })).rejects.toThrow("a number from 1 to 5");
    await expect(ratingsOf([1], { scale: "5" })).rejects.toThrow("is not a range");
  });

  it("that looks like stars brings a warning", async () => {
    const warnings: string[] = [];
    for (const value of [5, 6]) await ratingsOf(Array(20).fill(value), { onWarning: (text) => warnings.push(text) });
    expect(warnings).toEqual([expect.stringContaining("--scale 1-5")]);
  });
});

it.each([
  ["pages", { url: "javascript:alert(1)", title: "t" }, "is not a web address"],
  ["pages", { url: "//other.example/a", title: "t" }, "is not a web address"],
  ["pages", { url: "https://me:secret@example.org/", title: "t" }, "user name or password"],
  ["pages", { url, title: "t", image: "javascript:x" }, "image"],
  ["pages", { url }, "title is missing"],
  ["visits", { url, time: 1, source: "serch" }, 'Did you mean "search"?'],
  ["visits", { url, time: 1, visitor: "1.23457E+17" }, "has lost digits"],
  ["visits", { url, time: 1, id: 2 ** 60 }, "has lost digits"],
  ["orders", { visitor: "v", list: "l", item: "art", rank: 1 }, "a URL, or category:ID"],
  ["orders", { visitor: "v", list: "l", item: "category:a", rank: 0 }, "a whole number from 1"],
])("refuses the %s row %j", async (kind, row, expected) => {
  await expect(readAll(kind, [row], { origin: "https://example.org" })).rejects.toThrow(expected);
});

it("puts a path on the site, if that is known", async () => {
  const rows = [{ url: "/a", time: 1 }];
  expect(await readAll("visits", rows, { origin: "https://example.org/blog/" })).toMatchObject([{ url }]);
  await expect(readAll("visits", rows)).rejects.toThrow("--site");
});

it("answers any value in any field with a row or a message", async () => {
  const good = { url, title: "t", time: 1, visitor: "v", rating: 1, item: url, rank: 1 };
  const cases = fc
    .constantFrom(...EXPORT_KINDS)
    .chain((kind) => fc.tuple(fc.constant(kind), fc.constantFrom(...fieldsOf(kind))));
  const value = fc.oneof(fc.jsonValue(), fc.constant({ toString: 1 }), fc.constant([{ toString: 1 }]));
  const property = fc.asyncProperty(cases, value, async ([kind, field], value) => {
    const row = { ...good, ...(kind === "orders" && { list: "l" }), [field]: value };
    const outcome = await readAll(kind, [row]).catch((error) => error);
    expect(outcome instanceof DesirepathError || outcome.length === 1, String(outcome)).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});

describe("a visit without an id", () => {
  it("gets one from its content and its repeat, wherever it stands in the file", async () => {
    const [a, b] = [
      { url, time: 5 },
      { url, time: 5, visitor: "v" },
    ];
    const idsOf = async (rows) => (await readAll("visits", rows)).map(({ id }) => id);
    const ids = await idsOf([a, b, a, { ...a, id: "own" }]);
    expect(new Set(ids).size).toBe(4);
    expect(await idsOf([b, a, a])).toEqual([ids[1], ids[0], ids[2]]);
    expect(ids[3]).toBe("own");
  });

  it("is counted exactly after its key has moved to disk", () => {
    const counter = createRepeatCounter(50);
    const counts = new Map();
    for (const number of fc.sample(fc.integer({ min: 1, max: 400 }), { seed: 1, numRuns: 3000 })) {
      const key = 2 ** 53 - number * 1_234_567_891;
      expect(counter.count(key)).toBe(counts.get(key) ?? 0);
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
    counter.close();
  });
});
