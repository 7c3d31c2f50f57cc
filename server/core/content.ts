/** A path glob such as `/news/**`, or `category:ID`, which covers that category's descendants too. */
export type Selector = string;

/** An edge to another category, of length 1 unless the editor says otherwise. */
export type CategoryLink = string | { id: string; length: number };

export interface CategoryEntry {
  /** Of the editor's choosing, or the id of a category found on pages, which this entry then adds to. */
  id: string;
  title?: string;
  /** The category's own page, which lets it appear in a box that asks for topics. */
  url?: string;
  parents?: CategoryLink[];
  jumps?: CategoryLink[];
  match?: Selector[];
}

/** One action, on the boxes of the pages that `on` selects, or of all pages. */
export interface Rule {
  on?: Selector[];
  /** An ISO date (the rule holds through that day, UTC) or date and time. */
  until?: string;
  exclude?: Selector[];
  pin?: Selector[];
  boost?: Selector[];
  by?: number;
  maxAgeDays?: number;
  hideBox?: boolean;
  maxPerCategory?: number;
}

/** The editors' content file, once read and checked. */
export interface Content {
  categories: CategoryEntry[];
  rules: Rule[];
}

export const NO_CONTENT: Content = { categories: [], rules: [] };

export const CATEGORY_PREFIX = "category:";

/** The id of a category found on pages: `Science/Marine Biology` is `science/marine-biology`. */
export function categoryId(path: string): string {
  return path
    .split("/")
    .map((name) =>
      name
        .trim()
        .normalize("NFC")
        .toLowerCase()
        .replace(/[\s_]+/g, "-"),
    )
    .filter(Boolean)
    .join("/");
}
