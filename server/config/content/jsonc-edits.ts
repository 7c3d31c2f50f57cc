// jsonc-parser's own `modify` drops the comments beside a removed item, and lays out anew the lines that it touches.
import { isDeepStrictEqual } from "node:util";
import { createScanner, findNodeAtLocation, getNodeValue, type JSONPath, type Node } from "jsonc-parser";
import { parseSyntax } from "./syntax.js";

/** On one line, spaced as people write it. */
export function inlineJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineJson).join(", ")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, each]) => `${JSON.stringify(key)}: ${inlineJson(each)}`);
  return members.length > 0 ? `{ ${members.join(", ")} }` : "{}";
}

/** Makes the value at `path` equal `value` by the smallest changes, so that comments inside it stay too. */
export function setValue(text: string, path: JSONPath, value: unknown): string {
  const node = nodeAt(text, path);
  if (!node) return insert(text, path, value);
  const old = plainValueOf(node);
  if (isDeepStrictEqual(old, value)) return text;
  if (Array.isArray(old) && Array.isArray(value)) return setItems(text, path, old, value);
  if (!isObject(old) || !isObject(value)) return splice(text, node.offset, endOf(node), inlineJson(value));
  const updated = Object.entries(value).reduce((edited, [key, each]) => setValue(edited, [...path, key], each), text);
  const dropped = Object.keys(old).filter((key) => !(key in value));
  return dropped.reduce((edited, key) => removeValue(edited, [...path, key]), updated);
}

/** Comments around the value stay, for the editor to judge. */
export function removeValue(text: string, path: JSONPath): string {
  const value = nodeAt(text, path);
  const node = value?.parent?.type === "property" ? value.parent : value;
  if (!node) return text;
  const siblings = node.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1];
  const after = commaAfter(text, node);
  if (after !== undefined) return cut(splice(text, after, after + 1, ""), node.offset, endOf(node));
  const before = previous && commaAfter(text, previous);
  if (before === undefined) return cut(text, node.offset, endOf(node));
  return cut(splice(text, before, before + 1, ""), node.offset - 1, endOf(node) - 1);
}

function setItems(text: string, path: JSONPath, old: unknown[], items: unknown[]): string {
  const gone = old.findLastIndex((each) => !items.some((item) => isDeepStrictEqual(each, item)));
  if (old.length > items.length) {
    return setValue(removeValue(text, [...path, gone === -1 ? old.length - 1 : gone]), path, items);
  }
  return items.reduce<string>((edited, item, index) => setValue(edited, [...path, index], item), text);
}

/** Adds a last member or item: on a line of its own if the closing bracket has one, else on the same line. */
function insert(text: string, path: JSONPath, value: unknown): string {
  const key = path[path.length - 1];
  const parent = nodeAt(text, path.slice(0, -1));
  if (!parent) return insert(insert(text, path.slice(0, -1), typeof key === "number" ? [] : {}), path, value);
  const member = `${typeof key === "string" ? `${JSON.stringify(key)}: ` : ""}${inlineJson(value)}`;
  const last = parent.children?.at(-1);
  const hasComma = last !== undefined && commaAfter(text, last) !== undefined;
  const close = endOf(parent) - 1;
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const outer = indentAt(text, close);
  const inner = last && startsLine(text, last.offset) ? indentAt(text, last.offset) : `${outer}  `;

  let edited: string;
  if (startsLine(text, close)) {
    const at = close - outer.length;
    edited = splice(text, at, at, `${inner}${member}${hasComma ? "," : ""}${lineEnd}`);
  } else if (!last && path.length <= 2) {
    edited = splice(text, close, close, `${lineEnd}${inner}${member}${lineEnd}${outer}`);
  } else {
    const at = text.slice(0, close).trimEnd().length;
    edited = splice(text, at, at, last ? ` ${member}` : member);
  }
  return last && !hasComma ? splice(edited, endOf(last), endOf(last), ",") : edited;
}

/** Removes a span, with the blanks that it would leave over, and its line if nothing else is on it. */
function cut(text: string, start: number, end: number): string {
  const before = text.slice(0, start);
  const after = text.slice(end);
  const opensLine = startsLine(text, start);
  if (opensLine && /^[ \t]*\r?\n/.test(after)) return before.replace(/[ \t]+$/, "") + after.replace(/^[ \t]*\r?\n/, "");
  if (opensLine || before.endsWith("[")) return before + after.replace(/^ +/, "");
  return before.replace(/ +$/, "") + after;
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text.replaceAll("\u00A0", " "), true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function nodeAt(text: string, path: JSONPath): Node | undefined {
  const { tree } = parseSyntax(text);
  return tree && findNodeAtLocation(tree, path);
}

/** `getNodeValue` makes objects without a prototype, which never equal ordinary ones. */
function plainValueOf(node: Node): unknown {
  return structuredClone(getNodeValue(node));
}

function lineUpTo(text: string, offset: number): string {
  return text.slice(text.lastIndexOf("\n", offset - 1) + 1, offset);
}

function startsLine(text: string, offset: number): boolean {
  return lineUpTo(text, offset).trim() === "";
}

function indentAt(text: string, offset: number): string {
  return lineUpTo(text, offset).replace(/[^ \t].*/s, "");
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function splice(text: string, start: number, end: number, inserted: string): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
