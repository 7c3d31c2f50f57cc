import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { knownSite } from "../../../server/config/content/known-site.js";
import { parseContent } from "../../../server/config/content/parse-content.js";
import { describeProblems } from "../../../server/config/content/problems.js";
import { contentJsonSchema } from "../../../server/config/content/schema.js";
import { catalogueOf } from "./site.js";

const GOOD = `{
  // The desks.
  "categories": [
    { "id": "science", "title": "Science" },
    { "id": "law", "match": ["/law/**"] },
    { "id": "space", "parents": ["science"], "jumps": [{ "id": "law", "length": 2 }], "match": ["/space/**"] }
  ],
  "rules": [
    { "on": ["category:space"], "pin": ["/space/moon"], "until": "2030-03-01" },
    { "boost": ["category:law"], "by": 1.5, "until": "2030-03-01T18:00+01:00" }
  ]
}`;

const report = (text, surroundings?) => describeProblems("f", parseContent(text, surroundings).problems);
const rule = (text) => `{"rules": [\n${text}]}`;
const category = (text) => `{"categories": [\n${text}]}`;

const known = knownSite(
  await catalogueOf({
    "/space/moon": { categories: ["Science/Astronomy"] },
    "/law/treaties": {},
    "/withdrawn": { status: "gone" },
  }),
);

it("publishes the schema that it checks with (rewrite it with `vitest -u`)", async () => {
  const text = `${JSON.stringify(contentJsonSchema(), null, 2)}\n`;
  await expect(text).toMatchFileSnapshot("../../../docs/content.schema.json");
});

describe("a good file", () => {
  it("gives its categories and rules", () => {
    const { content, problems } = parseContent(GOOD, { known });
    expect(problems).toEqual([]);
    expect(content!.categories[2].jumps).toEqual([{ id: "law", length: 2 }]);
    expect(content!.rules[0]).toEqual({ on: ["category:space"], pin: ["/space/moon"], until: "2030-03-01" });
    expect(parseContent('{"$schema": "x"}').content).toEqual({ categories: [], rules: [] });
  });

  it.each([
    ["a BOM", `\uFEFF${GOOD}`],
    ["CRLF", GOOD.replaceAll("\n", "\r\n")],
    ["CR", GOOD.replaceAll("\n", "\r")],
    ["trailing commas", GOOD.replaceAll("\n  ]", ",\n  ]")],
    ["no-break spaces as indents", GOOD.replaceAll("\n  ", "\n\u00A0\u00A0")],
  ])("reads the same with %s", (_, text) => expect(parseContent(text)).toEqual(parseContent(GOOD)));
});

describe("a broken file", () => {
  it.each([
    ["", "f:1:1: error: The file is empty"],
    ["[]", "f:1:1: error: The file must be one object"],
    ['{\n  "rules": []\n  "categories": []\n}', "f:3:3: error: A comma is missing"],
    ['\uFEFF{"rule": []}', 'f:1:2: error: "rule" is not a key here. Did you mean "rules"?'],
    ['{"rules": [],\r\n"rules": []}', 'f:2:1: error: "rules" stands twice'],
    ["{“rules”: []}", "f:1:2: error: This is not JSON. Put keys and text in straight double quotes"],
    [category('{"id": "caf\uFFFD"}'), "f:2:12: error: The file is not UTF-8"],
    [rule('{"exlude": ["/a"]}'), 'f:2:2: error: "exlude" is not a key here. Did you mean "exclude"?'],
    [rule('{"exclude": "/a"}'), 'f:2:13: error: "exclude" must be a list'],
    [rule('{"exclude": ["categroy:a"]}'), 'f:2:14: error: "exclude" must hold paths'],
    [rule('{"on": [], "hideBox": true}'), 'f:2:8: error: "on" is empty'],
    [rule('{"on": ["/a"]}'), "f:2:1: error: The rule does nothing"],
    [rule('{"boost": ["/a"]}'), 'f:2:11: error: "boost" does not say by how much'],
    [rule('{"by": 2, "hideBox": true}'), 'f:2:8: error: "by" has nothing to multiply'],
    [rule('{"boost": ["/a"], "by": 0}'), 'f:2:25: error: "by" must be a number above 0'],
    [rule('{"pin": ["/a"], "until": "01/03/2030"}'), 'f:2:26: error: "until" must be a day'],
    [rule('{"pin": ["/a"], "until": "2030-02-30"}'), 'f:2:26: error: "until" must be a day'],
    [category('{"title": "A"}'), 'f:2:1: error: "id" is missing'],
    [category('{"id": "a", "url": "javascript:x"}'), 'f:2:20: error: "url" must be a path'],
    [category('{"id": "a", "jumps": [{"id": "b", "length": -1}]}'), '"length" must be a number above 0'],
    [category('{"id": "A b"},\n{"id": "a-b"}'), 'f:3:8: error: "a-b" is listed twice'],
    [
      category('{"id": "a", "parents": ["b"]},\n{"id": "b", "parents": ["a"]}'),
      "f:3:25: error: The parents form a cycle: a → b → a",
    ],
    [category('{"id": "a", "parents": ["a"]}'), "cycle: a → a"],
    [
      category('{"id": "a", "parents": ["a/b"]}, {"id": "a/b"}'),
      "f:2:25: error: The parents form a cycle: a → a/b → a",
    ],
    ["[".repeat(100_000), "nested thousands of levels"],
  ])("%#: is refused, with the place and the remedy", (text, expected) => {
    expect(report(text)).toContain(expected);
    expect(parseContent(text).content).toBeUndefined();
  });

  it("takes two ways to one ancestor for no cycle", () => {
    expect(report(category('{"id": "a", "parents": ["b", "c"]}, {"id": "b", "parents": ["c"]}, {"id": "c"}'))).toBe("");
  });

  it("never throws, wherever it is cut or typed over", () => {
    const damage = fc.tuple(fc.nat(GOOD.length), fc.nat(20), fc.oneof(fc.string(), fc.json()));
    const property = fc.property(damage, ([at, length, typed]) => {
      const { content, problems } = parseContent(GOOD.slice(0, at) + typed + GOOD.slice(at + length), { known });
      expect(content === undefined).toBe(problems.some(({ severity }) => severity === "error"));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe("an id that the file does not list", () => {
  const mistyped = GOOD.replace('["science"]', '["sciense"]');
  const found = GOOD.replace('["science"]', '["Science/Astronomy"]');

  it("fails a lone file, unless it is a path that pages may have", () => {
    expect(report(mistyped)).toContain('f:6:34: error: No category "sciense" is in this file. Did you mean "science"?');
    expect(report(rule('{"exclude": ["category:sport"]}'))).toContain("error: No category");
    expect(report(found)).toMatch(/^f:6:34: warning: .* --data DIR\.$/);
  });

  it("never stops an engine that has yet to crawl", () => {
    expect(report(found, { known: "pending" })).toBe("");
    expect(report(mistyped, { known: "pending" })).toMatch(/warning: .* Did you mean "science"\?$/);
  });

  it("is looked up on a known site", () => {
    expect(report(found, { known })).toBe("");
    expect(report(rule('{"exclude": ["category:astronomy"]}'), { known })).toMatch(/error: .*"science\/astronomy"\?$/);
  });

  it("does not block an edit once its pages have left the site", () => {
    const text = rule('{"exclude": ["category:sport"]}');
    const previous = parseContent(text, { known: "pending" }).content;
    expect(parseContent(text, { known }).content).toBeUndefined();
    expect(parseContent(text, { known, previous }).content).toEqual(previous);
  });
});

it.each([
  [rule('{"pin": ["/space/mon"]}'), 'f:2:10: warning: "/space/mon" matches no page. Did you mean "/space/moon"?'],
  [rule('{"exclude": ["/spase/**"]}'), 'Did you mean "/space/**"?'],
  [rule('{"exclude": ["/law/"]}'), 'Did you mean "/law/**"?'],
  [rule('{"pin": ["/withdrawn"]}'), '"/withdrawn" matches no page. Check the path'],
  [category('{"id": "science/astronmy"}'), 'has no pages. Did you mean "science/astronomy"?'],
])("%#: warns of what matches nothing, and uses the file", (text, expected) => {
  expect(report(text, { known })).toContain(expected);
  expect(parseContent(text, { known }).content).toBeDefined();
});
