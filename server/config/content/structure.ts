import type { JSONPath } from "jsonc-parser";
import { type CategoryEntry, type Content, categoryId, type Rule } from "../../core/content.js";
import { lineageOf, linkedId } from "../../network/expand-selectors.js";
import { errorAt, type Finding, warningAt } from "./problems.js";

const ACTIONS = ["exclude", "pin", "boost", "maxAgeDays", "hideBox", "maxPerCategory"] as const;

/** Finds what is wrong with a file whose every value is right by itself. */
export function checkStructure({ categories, rules }: Content): Finding[] {
  return [...checkCategories(categories), ...findCycles(categories), ...rules.flatMap(checkRule)];
}

function checkCategories(categories: CategoryEntry[]): Finding[] {
  const seen = new Set<string>();
  return categories.flatMap((category, index) => {
    const id = categoryId(category.id);
    const findings: Finding[] = [];
    if (seen.has(id))
      findings.push(errorAt(["categories", index, "id"], `"${id}" is listed twice. Merge the two entries.`));
    seen.add(id);
    const loop = (category.jumps ?? []).map(linkedId).indexOf(id);
    if (loop !== -1)
      findings.push(warningAt(["categories", index, "jumps", loop], `"${id}" jumps to itself. Remove the jump.`));
    return findings;
  });
}

function findCycles(categories: CategoryEntry[]): Finding[] {
  const listed = new Map<string, { id: string; at?: JSONPath }[]>(
    categories.map(({ id, parents = [] }, index) => [
      categoryId(id),
      parents.map((link, place) => ({ id: linkedId(link), at: ["categories", index, "parents", place] })),
    ]),
  );
  const findings: Finding[] = [];
  const finished = new Set<string>();

  function climb(trail: { id: string; at?: JSONPath }[]): void {
    const { id } = trail[trail.length - 1];
    if (finished.has(id)) return;
    const start = trail.findIndex((step) => step.id === id);
    if (start < trail.length - 1) {
      const cycle = trail.slice(start);
      const names = cycle.map((step) => step.id).join(" → ");
      const message = `The parents form a cycle: ${names}. Remove one of them, or make it a jump.`;
      findings.push(errorAt(cycle.findLast(({ at }) => at)?.at ?? 0, message));
      return;
    }
    // `a/b` lies under `a` without being told.
    const implied = lineageOf(id)
      .slice(-2, -1)
      .map((parent) => ({ id: parent }));
    for (const parent of [...(listed.get(id) ?? []), ...implied]) climb([...trail, parent]);
    finished.add(id);
  }

  for (const id of listed.keys()) climb([{ id }]);
  return findings;
}

function checkRule(rule: Rule, index: number): Finding | [] {
  if (rule.boost && rule.by === undefined) {
    return errorAt(["rules", index, "boost"], '"boost" does not say by how much. Add a factor, such as "by": 1.5.');
  }
  if (rule.by !== undefined && !rule.boost) {
    return errorAt(["rules", index, "by"], '"by" has nothing to multiply. Add "boost" with some pages, or remove it.');
  }
  if (ACTIONS.some((action) => rule[action] !== undefined)) return [];
  return errorAt(["rules", index], `The rule does nothing. Give it one of ${ACTIONS.join(", ")}.`);
}
