import { categoryId } from "../../core/content.js";
import { buildDirectory, type Directory, findPage } from "../../core/directory.js";
import { giveWay } from "../../core/give-way.js";
import { hashText } from "../../core/hash.js";
import { ABSENT, createKeyTable, setKey } from "../../core/key-table.js";
import { createNumbering, type Numbering } from "../../core/numbering.js";
import { isPublic, type Page, type PageId } from "../../core/page.js";
import { buildPrefixIndex } from "../../core/prefix-index.js";
import { packRows, rowLength, type SparseRows, transpose } from "../../core/sparse-rows.js";
import { packStrings } from "../../core/string-table.js";
import { findNeighbours } from "../../features/text/neighbours.js";
import { createTermCounter, type TermCounts } from "../../features/text/term-counts.js";
import type { TextData } from "../../features/text/text-index.js";
import { buildVectors } from "../../features/text/vectors.js";
import { buildPathIndex } from "../../network/path-index.js";
import { type CatalogueData, FACET_SEPARATOR, type Labels, STATUSES } from "./catalogue.js";
import { sortIntoEditions } from "./editions.js";

/** What is kept of a page while the rest stream by. */
interface Entry
  extends Pick<Page, "id" | "url" | "title" | "image" | "status" | "aliasOf" | "published" | "firstSeen"> {
  language?: string;
  categories: number[];
  facets: number[];
  /** Numbers of addresses, which become pages once all are known. */
  links: number[];
  terms?: TermCounts;
}

export async function buildCatalogue(pages: Iterable<Page> | AsyncIterable<Page>): Promise<CatalogueData> {
  const [categories, facets, addresses] = Array.from({ length: 3 }, createNumbering);
  const counter = createTermCounter();
  const entries: Entry[] = [];
  for await (const page of pages) {
    giveWay();
    const { id, url, title, image, status, aliasOf, published, firstSeen } = page;
    const shown = isPublic(status);
    entries.push({
      id,
      url,
      title,
      image,
      status,
      aliasOf,
      published,
      firstSeen,
      language: page.language,
      categories: [...new Set(page.categories)].map(categories.numberOf),
      facets: Object.entries(page.facets).map(([name, value]) => facets.numberOf(name + FACET_SEPARATOR + value)),
      links: shown ? page.links.map(addresses.numberOf) : [],
      terms: shown ? counter.count(title, page.text) : undefined,
    });
  }

  const directory = buildDirectory(entries);
  const size = directory.targets.length;
  function column<Value>(read: (entry: Entry) => Value, blank: Value): Value[] {
    const values = new Array<Value>(size).fill(blank);
    for (const entry of entries) values[entry.id] = read(entry);
    return values;
  }

  const urls = column(({ url }) => url, "");
  const originals = Int32Array.from(
    column(
      ({ status, aliasOf }) => (status === "copy" ? (directory.targets[aliasOf ?? ABSENT] ?? ABSENT) : ABSENT),
      ABSENT,
    ),
  );
  const links = resolveLinks(
    column((entry) => entry.links, []),
    addresses,
    directory,
    originals,
  );
  const backlinks = transpose(links, size);
  const newest = entries
    .filter(({ status }) => status === "eligible")
    .sort((a, b) => (b.published ?? b.firstSeen) - (a.published ?? a.firstSeen))
    .map(({ id }) => id);
  const { editions, numbers } = sortIntoEditions(column<{ url: string }>((entry) => entry, { url: "" }));
  const terms = column((entry) => entry.terms, undefined);
  return {
    directory,
    paths: buildPathIndex(size, (page) => urls[page]),
    urls: packStrings(urls),
    titles: packStrings(column(({ title }) => title, "")),
    images: packStrings(column(({ image }) => image, undefined)),
    statuses: Uint8Array.from(column(({ status }) => STATUSES.indexOf(status), STATUSES.indexOf("gone"))),
    originals,
    editions,
    editionNumbers: Uint16Array.from(numbers),
    publishedTimes: Float64Array.from(column(({ published }) => published ?? Number.NaN, Number.NaN)),
    firstSeenTimes: Float64Array.from(column(({ firstSeen }) => firstSeen, 0)),
    categoryLabels: packLabels(
      categories,
      column((entry) => entry.categories, []),
    ),
    categoryIds: buildPrefixIndex(categories.names.map((path) => `${categoryId(path)}/`)),
    facetLabels: packLabels(
      facets,
      column((entry) => entry.facets, []),
    ),
    links,
    backlinks,
    mostLinked: Int32Array.from(newest.toSorted((a, b) => rowLength(backlinks, b) - rowLength(backlinks, a))),
    newest: Int32Array.from(newest),
    text: buildText(entries, terms, counter.termCount(), numbers),
  };
}

function resolveLinks(rows: number[][], addresses: Numbering, directory: Directory, originals: Int32Array): SparseRows {
  const targets = addresses.names.map((address) => {
    const page = findPage(directory, address) ?? ABSENT;
    return originals[page] >= 0 ? originals[page] : page;
  });
  return packRows(
    rows.map((row, page) =>
      [...new Set(row.map((address) => targets[address]))].filter((target) => target !== ABSENT && target !== page),
    ),
  );
}

function packLabels({ names }: Numbering, rows: number[][]): Labels {
  const index = createKeyTable(names.length);
  for (const [label, name] of names.entries()) setKey(index, hashText(name), label);
  const ofPages = packRows(rows);
  return { names: packStrings(names), index, ofPages, pages: transpose(ofPages, names.length) };
}

function buildText(
  entries: Entry[],
  terms: (TermCounts | undefined)[],
  termCount: number,
  editionOf: number[],
): TextData {
  const groups = Array.from({ length: 1 + Math.max(0, ...new Set(editionOf)) }, (): PageId[] => []);
  for (const entry of entries) if (entry.terms) groups[editionOf[entry.id]].push(entry.id);
  const { vectors, dimensions } = buildVectors(terms, termCount, groups);
  const eligible = entries.filter(({ status }) => status === "eligible");
  const searches = groups.flatMap((pages, group) => {
    if (pages.length === 0) return [];
    const among = eligible.filter(({ id }) => editionOf[id] === group || editionOf[id] === 0 || group === 0);
    return { pages, among: among.map(({ id }) => id) };
  });
  return { vectors, dimensions, neighbours: findNeighbours(vectors, dimensions, searches) };
}
