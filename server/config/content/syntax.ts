import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { errorAt, type Finding } from "./problems.js";

const FAULTS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'This is not JSON. Put keys and text in straight double quotes ("), and start a comment with //.',
  InvalidNumberFormat: "This is not a number. Write it like 1.5.",
  UnexpectedEndOfNumber: "The number is unfinished. Write it like 1.5.",
  PropertyNameExpected:
    "A key in double quotes should stand here. Look for a stray comma or bracket, or a decimal comma.",
  ValueExpected: "A value is missing here. Add it, or remove the stray comma or bracket.",
  ColonExpected: "A colon is missing. Put one between the key and its value.",
  CommaExpected: "A comma is missing before this. Add it, or close the bracket that is still open.",
  CloseBraceExpected: "An object is still open. Close it with }.",
  CloseBracketExpected: "A list is still open. Close it with ].",
  EndOfFileExpected: "The file goes on after its last bracket. Remove this, or the bracket that closes too early.",
  UnexpectedEndOfComment: "The comment never ends. Close it with */.",
  UnexpectedEndOfString: 'The text never ends. Close it with " on the same line.',
  InvalidCharacter: "The text holds a tab or another control character. Remove it.",
};
const BAD_ESCAPE = "The text holds a backslash that JSON does not allow. Write / in paths, or \\\\ for a backslash.";

/** Only the first fault of syntax is given, since the rest tend to follow from it. */
export function parseSyntax(text: string): { tree?: Node; faults: Finding[] } {
  const garbled = text.search(/[\0\uFFFD]/);
  if (garbled !== -1) return { faults: [errorAt(garbled, "The file is not UTF-8 text. Save it again as UTF-8.")] };
  const errors: ParseError[] = [];
  // A blank of the same length keeps every offset. JSON knows no BOM, and no no-break space between values.
  const plain = text.replace(/("(?:[^"\\\n]|\\.)*")|[\uFEFF\u00A0]/g, (_, string) => string ?? " ");
  const tree = parseTree(plain, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (first) return { faults: [errorAt(first.offset, FAULTS[printParseErrorCode(first.error)] ?? BAD_ESCAPE)] };
  if (!tree) return { faults: [errorAt(0, "The file is empty. To have no categories and no rules, write {}.")] };
  return { tree, faults: repeatedKeys(tree) };
}

/** JSON would keep the last, and so drop an editor's first list of rules without a word. */
function repeatedKeys({ type, children = [] }: Node): Finding[] {
  const seen = new Set<string>();
  const repeats = (type === "object" ? children : []).flatMap(({ offset, children: [key] = [] }) => {
    const isRepeat = seen.has(key.value);
    seen.add(key.value);
    return isRepeat ? errorAt(offset, `"${key.value}" stands twice in this object. Merge the two.`) : [];
  });
  return [...repeats, ...children.flatMap(repeatedKeys)];
}
