import { findNodeAtLocation, getNodeValue, type JSONPath, type Node } from "jsonc-parser";
import type { z } from "zod";
import type { Content } from "../../core/content.js";
import { didYouMean } from "../../core/suggest.js";
import { errorAt, type Finding, type Problem } from "./problems.js";
import { checkReferences, type Surroundings } from "./references.js";
import { contentSchema, KEYS } from "./schema.js";
import { checkStructure } from "./structure.js";
import { parseSyntax } from "./syntax.js";

export interface ParsedContent {
  /** Absent if any problem is an error. */
  content?: Content;
  /** In the order of the file. */
  problems: Problem[];
}

export function parseContent(text: string, surroundings: Surroundings = {}): ParsedContent {
  const { tree, content, findings } = examine(text, surroundings);
  const problems = findings
    .map((finding) => ({ finding, offset: offsetOf(finding, tree) }))
    .sort((a, b) => a.offset - b.offset)
    .map(({ finding: { severity, message }, offset }) => ({ ...positionOf(text, offset), severity, message }));
  return problems.some(({ severity }) => severity === "error") ? { problems } : { content, problems };
}

function examine(text: string, surroundings: Surroundings): { tree?: Node; content?: Content; findings: Finding[] } {
  try {
    const { tree, faults } = parseSyntax(text);
    if (!tree || faults.length > 0) return { findings: faults };
    const { data, error } = contentSchema.safeParse(getNodeValue(tree));
    if (error) return { tree, findings: error.issues.flatMap((issue) => explain(issue, tree)) };
    const content = { categories: data.categories, rules: data.rules };
    return { tree, content, findings: [...checkStructure(content), ...checkReferences(content, surroundings)] };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { findings: [errorAt(0, "The file is nested thousands of levels deep. Restore an earlier version.")] };
  }
}

function explain(issue: z.core.$ZodIssue, tree: Node): Finding | Finding[] {
  const path = issue.path as JSONPath;
  if (issue.code === "unrecognized_keys") {
    const allowed = path.length > 2 ? ["id", "length"] : KEYS[(path[0] ?? "top") as keyof typeof KEYS];
    return issue.keys.map((key) => {
      const remedy = didYouMean(key, allowed, `Remove it, or use one of ${allowed.join(", ")}.`);
      return { ...errorAt([...path, key], `"${key}" is not a key here. ${remedy}`), isKey: true };
    });
  }
  const key = path.findLast((step) => typeof step === "string");
  const subject = key === undefined ? "The file" : `"${key}"`;
  if (findNodeAtLocation(tree, path)) return errorAt(path, `${subject} ${issue.message}.`);
  return errorAt(path.slice(0, -1), `${subject} is missing. It ${issue.message}.`);
}

function offsetOf({ at, isKey }: Finding, tree: Node | undefined): number {
  if (typeof at === "number") return at;
  const node = tree && findNodeAtLocation(tree, at);
  return (isKey ? node?.parent : node)?.offset ?? 0;
}

function positionOf(text: string, offset: number): Pick<Problem, "line" | "column"> {
  const lines = text.slice(text.startsWith("\uFEFF") ? 1 : 0, offset).split(/\r\n?|\n/);
  return { line: lines.length, column: lines[lines.length - 1].length + 1 };
}
