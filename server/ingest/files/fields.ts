import type { ExportKind } from "./rows.js";

/** The fields of each kind of file, in the order in which they are written. */
export const FIELDS: Record<ExportKind, { required: string[]; optional: string[] }> = {
  pages: {
    required: ["url", "title"],
    optional: ["text", "image", "language", "published", "categories", "links", "facets"],
  },
  visits: {
    required: ["url", "time"],
    optional: ["id", "visitor", "session", "from", "seconds", "source", "position", "landing", "list", "chain"],
  },
  ratings: { required: ["visitor", "url", "rating"], optional: ["time"] },
  orders: { required: ["visitor", "list", "item", "rank"], optional: [] },
};

export const FACET_PREFIX = "facets.";

const OTHER_NAMES = new Map([
  ["pageurl", "url"],
  ["timestamp", "time"],
  ["datetime", "time"],
  ["visitorid", "visitor"],
  ["user", "visitor"],
  ["userid", "visitor"],
  ["sessionid", "session"],
  ["category", "categories"],
  ["lang", "language"],
]);

export function fieldsOf(kind: ExportKind): string[] {
  return [...FIELDS[kind].required, ...FIELDS[kind].optional];
}

/** The field that each column or key fills, whatever its case and spacing; `undefined` where it fills none. */
export function matchFields(kind: ExportKind, names: string[]): (string | undefined)[] {
  const fields = fieldsOf(kind);
  const plainNames = names.map((name) => name.toLowerCase().replace(/[\s_-]+/g, ""));
  return plainNames.map((plain, column) => {
    if (fields.includes(plain)) return plain;
    if (kind === "pages" && plain.startsWith(FACET_PREFIX)) return facetField(names[column]);
    const field = OTHER_NAMES.get(plain);
    return field && fields.includes(field) && !plainNames.includes(field) ? field : undefined;
  });
}

/** A facet's name is the owner's and keeps its case, unless the whole header was recased. */
function facetField(column: string): string {
  const name = column.slice(column.indexOf(".") + 1).trim();
  return FACET_PREFIX + (column.trimStart().startsWith(FACET_PREFIX) ? name : name.toLowerCase());
}
