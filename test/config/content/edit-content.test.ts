import fc from "fast-check";
import { expect, it } from "vitest";
import { editContent } from "../../../server/config/content/edit-content.js";
import { parseContent } from "../../../server/config/content/parse-content.js";

const TEXT = `// c1
{
  "categories": [
    { "id": "a" /* c2 */, "jumps": ["b"] }, // c3
    // c4
    {
      "id": "b", // c5
      "parents": ["a"]
    }
  ],
  "rules": [
    { "exclude": ["/x", "/y"] }, // c6
    { "hideBox": true } // c7
  ]
}
`;
const contentOf = (text) => parseContent(text, { known: "pending" }).content!;

it.each<[any, string, string]>([
  [
    { type: "addRule", rule: { pin: ["/p"], until: undefined } },
    "true } // c7\n",
    'true }, // c7\n    { "pin": ["/p"] }\n',
  ],
  [{ type: "setRule", index: 0, rule: { exclude: ["/y"] } }, '"/x", ', ""],
  [{ type: "setRule", index: 1, rule: { maxAgeDays: 9 } }, '"hideBox": true', '"maxAgeDays": 9'],
  [{ type: "removeRule", index: 0 }, '{ "exclude": ["/x", "/y"] }, ', ""],
  [{ type: "removeRule", index: 1 }, ', // c6\n    { "hideBox": true } ', " // c6\n    "],
  [
    { type: "setCategory", category: { id: "b", parents: ["a"], title: "B" } },
    '["a"]\n',
    '["a"],\n      "title": "B"\n',
  ],
  [{ type: "setCategory", category: { id: "c" } }, "    }\n", '    },\n    { "id": "c" }\n'],
  [{ type: "setJump", from: "a", to: "c" }, '["b"]', '["b", "c"]'],
  [{ type: "setJump", from: "B", to: "a", length: 2 }, '["b"]', '[{ "id": "B", "length": 2 }]'],
  [{ type: "removeJump", from: "b", to: "a" }, ', "jumps": ["b"]', ""],
])("changes nothing else: %j", (edit, before, after) => {
  const expected = TEXT.replace(before, after);
  expect(editContent(TEXT, edit)).toBe(expected);
  expect(editContent(`\uFEFF${TEXT.replaceAll("\n", "\r\n")}`, edit)).toBe(
    `\uFEFF${expected.replaceAll("\n", "\r\n")}`,
  );
});

it("removes a category with the links to it, unless pages keep it alive", () => {
  const without = (isOnPages) =>
    contentOf(editContent(TEXT, { type: "removeCategory", id: "a", isOnPages })).categories;
  expect(without(false)).toEqual([{ id: "b" }]);
  expect(without(true)).toEqual([{ id: "b", parents: ["a"] }]);
});

it("starts a file", () => {
  const text = editContent(editContent("", { type: "addRule", rule: { hideBox: true } }), {
    type: "setJump",
    from: "a",
    to: "b",
  });
  expect(text).toBe(`{
  "rules": [
    { "hideBox": true }
  ],
  "categories": [
    { "id": "a", "jumps": ["b"] }
  ]
}
`);
});

it("refuses a broken file, and a rule that is gone", () => {
  expect(() => editContent("{\n,,", { type: "removeRule", index: 0 })).toThrow("mended at line 2");
  expect(() => editContent(TEXT, { type: "removeRule", index: 2 })).toThrow("no longer in the content file");
});

it("does to the text what it would do to the list of rules, in any layout", () => {
  const paths = fc.array(fc.constantFrom("/x", "/y", '/"z"'), { minLength: 1, maxLength: 4 });
  const rule = fc.record({ exclude: paths, on: paths, pin: paths }, { requiredKeys: ["exclude"] });
  const step = fc.record({ type: fc.constantFrom("addRule", "setRule", "removeRule"), index: fc.nat(), rule });
  const layouts = [
    TEXT,
    TEXT.replace("true }", "true, },"),
    JSON.stringify(contentOf(TEXT)),
    '{"rules": [ /* c1 */ ]}',
  ];
  const property = fc.property(fc.constantFrom(...layouts), fc.array(step), (original, steps) => {
    const { rules } = contentOf(original);
    let text = original;
    for (const { type, index: any, rule } of steps) {
      if (type !== "addRule" && rules.length === 0) continue;
      const index = type === "addRule" ? rules.length : any % rules.length;
      text = editContent(text, { type, index, rule });
      rules.splice(index, 1, ...(type === "removeRule" ? [] : [rule]));
    }
    expect(contentOf(text).rules).toEqual(rules);
    expect(text.match(/c\d/g)).toEqual(original.match(/c\d/g));
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});
