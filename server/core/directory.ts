import { hashText } from "./hash.js";
import { ABSENT, createKeyTable, getKey, type KeyTable, setKey } from "./key-table.js";
import { isPublic, type Page, type PageId } from "./page.js";
import { pageKey, parameterNames, parseWebUrl } from "./url.js";

export type DirectoryEntry = Pick<Page, "id" | "url" | "status" | "aliasOf">;

/** Finds a page by any of its addresses. */
export interface Directory {
  /** By the hashes of each page's key and of its own address, which is the usual one and so needs no parsing. */
  pages: KeyTable;
  /** For each page number, the page that it stands for: itself, or the end of its chain of aliases. */
  targets: Int32Array;
  /** The query parameters that tell this site's pages apart. */
  parameters: string[];
  origins: string[];
}

const MAX_ALIAS_HOPS = 10;

export function buildDirectory(entries: readonly DirectoryEntry[]): Directory {
  const size = entries.reduce((count, { id }) => Math.max(count, id + 1), 0);
  const next = Int32Array.from({ length: size }, (_, page) => page);
  for (const { id, status, aliasOf } of entries) {
    if (status === "alias" && aliasOf !== undefined) next[id] = aliasOf;
  }
  const targets = next.map((first) => {
    let page = first;
    for (let hop = 0; hop < MAX_ALIAS_HOPS; hop++) page = next[page];
    return page;
  });
  const pages = createKeyTable(2 * entries.length);
  const parameters = new Set<string>();
  const origins = new Set<string>();
  for (const { id, url: address, status } of entries) {
    const url = new URL(address);
    const key = pageKey(url);
    setKey(pages, hashText(key), targets[id]);
    setKey(pages, hashText(address), targets[id]);
    if (status === "alias") continue;
    if (isPublic(status)) origins.add(url.origin);
    for (const name of parameterNames(key)) parameters.add(name);
  }
  return { pages, targets, parameters: [...parameters], origins: [...origins] };
}

/** A parameter that no known page has, such as `?filter=1`, does not make a page unknown. */
export function findPage(directory: Directory, address: string): PageId | undefined {
  const spelled = pageAt(directory, address);
  if (spelled !== undefined) return spelled;
  const url = parseWebUrl(address);
  if (!url) return undefined;
  const page = pageAt(directory, pageKey(url));
  if (page !== undefined || !url.search) return page;
  const isKnown = (name: string) => directory.parameters.includes(name);
  return pageAt(directory, pageKey(url, isKnown));
}

function pageAt({ pages }: Directory, address: string): PageId | undefined {
  const page = getKey(pages, hashText(address));
  return page === ABSENT ? undefined : page;
}
