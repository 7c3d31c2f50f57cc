import { type Directory, findPage } from "../../core/directory.js";
import { ABSENT, type KeyTable } from "../../core/key-table.js";
import { primaryLanguage } from "../../core/language.js";
import type { PageId, PageStatus } from "../../core/page.js";
import type { PrefixIndex } from "../../core/prefix-index.js";
import { rowOf, type SparseRows } from "../../core/sparse-rows.js";
import { type StringTable, stringAt } from "../../core/string-table.js";
import { HOUR } from "../../core/time.js";
import { openText, type TextData, type TextIndex } from "../../features/text/text-index.js";
import type { PathIndex } from "../../network/path-index.js";

export const STATUSES: readonly PageStatus[] = ["gone", "eligible", "listing", "copy", "hidden", "alias"];
const ELIGIBLE = STATUSES.indexOf("eligible");

/** Names that pages bear, each stored once. */
export interface Labels {
  names: StringTable;
  /** From the hash of a name to its number. */
  index: KeyTable;
  ofPages: SparseRows;
  /** For each name its pages, ascending, whatever their status. */
  pages: SparseRows;
}

/** Parts a facet's name from its value in `facetLabels`. */
export const FACET_SEPARATOR = "\0";

export interface CatalogueData {
  directory: Directory;
  /** For selectors: pages by their paths. */
  paths: PathIndex;
  urls: StringTable;
  titles: StringTable;
  images: StringTable;
  /** Places in `STATUSES`. */
  statuses: Uint8Array;
  /** For a copy its original, else `ABSENT`. */
  originals: Int32Array;
  /** The site's languages, as `sortIntoEditions` tells them apart. */
  editions: string[];
  editionNumbers: Uint16Array;
  /** NaN where unknown. */
  publishedTimes: Float64Array;
  firstSeenTimes: Float64Array;
  categoryLabels: Labels;
  /** For selectors: category labels by their ids, each with a last slash. */
  categoryIds: PrefixIndex;
  facetLabels: Labels;
  /** In reading order, without repeats or links to self. A link to an alias or copy leads to the page behind it. */
  links: SparseRows;
  backlinks: SparseRows;
  /** The pages that were eligible at the build, by their count of backlinks. */
  mostLinked: Int32Array;
  /** The same pages, by the date of publication or else of discovery. */
  newest: Int32Array;
  text: TextData;
}

type Shared =
  | "directory"
  | "paths"
  | "editions"
  | "categoryLabels"
  | "categoryIds"
  | "facetLabels"
  | "links"
  | "backlinks"
  | "mostLinked"
  | "newest";

/** What is known of each page. A number that is newer than the catalogue is a page that is gone and has nothing. */
export interface Catalogue extends Pick<CatalogueData, Shared> {
  size: number;
  text: TextIndex;
  find(url: string): PageId | undefined;
  url(page: PageId): string;
  title(page: PageId): string;
  image(page: PageId): string | undefined;
  /** The primary subtag, such as `pt`. */
  language(page: PageId): string | undefined;
  /** A place in `editions`; 0 where the language is unknown. */
  edition(page: PageId): number;
  published(page: PageId): number | undefined;
  firstSeen(page: PageId): number;
  /** When it was published, or else found. Absent for what the first crawl or import found, which may be of any age. */
  appeared(page: PageId): number | undefined;
  status(page: PageId): PageStatus;
  isEligible(page: PageId): boolean;
  /** Takes effect at once, without waiting for a rebuild. */
  setStatus(page: PageId, status: PageStatus): void;
  originalOf(page: PageId): PageId | undefined;
  categoryPaths(page: PageId): string[];
  facets(page: PageId): Record<string, string>;
}

export function openCatalogue(data: CatalogueData): Catalogue {
  const { directory, paths, editions, categoryLabels, facetLabels, links, backlinks, mostLinked, newest } = data;
  const { statuses, editionNumbers, publishedTimes, originals } = data;
  const languages = editions.map(primaryLanguage);
  const published = (page: PageId) => (Number.isNaN(publishedTimes[page]) ? undefined : publishedTimes[page]);
  const firstSeen = (page: PageId) => data.firstSeenTimes[page] ?? 0;
  const labelsOf = ({ names, ofPages }: Labels, page: PageId) =>
    Array.from(rowOf(ofPages, page), (label) => stringAt(names, label));
  return {
    directory,
    paths,
    editions,
    categoryLabels,
    categoryIds: data.categoryIds,
    facetLabels,
    links,
    backlinks,
    mostLinked,
    newest,
    size: statuses.length,
    text: openText(data.text),
    find: (url) => findPage(directory, url),
    url: (page) => stringAt(data.urls, page),
    title: (page) => stringAt(data.titles, page),
    image: (page) => stringAt(data.images, page) || undefined,
    language: (page) => languages[editionNumbers[page]] || undefined,
    edition: (page) => editionNumbers[page] ?? 0,
    published,
    firstSeen,
    appeared: (page) => published(page) ?? (firstSeen(page) > firstSeen(0) + HOUR ? firstSeen(page) : undefined),
    status: (page) => STATUSES[statuses[page] ?? 0],
    isEligible: (page) => statuses[page] === ELIGIBLE,
    setStatus(page, status) {
      statuses[page] = STATUSES.indexOf(status);
    },
    originalOf: (page) => (originals[page] === ABSENT ? undefined : originals[page]),
    categoryPaths: (page) => labelsOf(categoryLabels, page),
    facets: (page) => Object.fromEntries(labelsOf(facetLabels, page).map((label) => label.split(FACET_SEPARATOR))),
  };
}
