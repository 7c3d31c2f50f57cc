import type { Page, PageContent } from "../core/page.js";
import { pageKey } from "../core/url.js";
import { bulkInsert } from "./bulk.js";
import { digest } from "./digest.js";
import type { Change } from "./marks.js";
import type { PageRecord } from "./schema.js";

/** What a crawl or an import says of a page. The store adds its number and dates. */
export type PageDraft = PageContent & Pick<Page, "status" | "aliasOf" | "imported">;

const DRAFT_COLUMNS = [
  "key",
  "url",
  "status",
  "alias_of",
  "imported",
  "title",
  "image",
  "language",
  "published",
  "categories",
  "facets",
  "links",
  "text",
];

const upsertPages = bulkInsert(
  "pages",
  ["id", "first_seen", "revised", ...DRAFT_COLUMNS],
  `on conflict (id) do update set ${["revised", ...DRAFT_COLUMNS].map((name) => `"${name}" = excluded."${name}"`)}
   where ${DRAFT_COLUMNS.map((name) => `pages."${name}" is distinct from excluded."${name}"`).join(" or ")}`,
);

export function storedKey(url: string): string {
  return digest(pageKey(new URL(url)));
}

export function toPage(record: PageRecord): Page {
  return {
    id: record.id,
    url: record.url,
    status: record.status,
    aliasOf: record.alias_of ?? undefined,
    imported: record.imported === 1,
    firstSeen: record.first_seen,
    title: record.title,
    image: record.image ?? undefined,
    language: record.language ?? undefined,
    published: record.published ?? undefined,
    categories: JSON.parse(record.categories),
    facets: JSON.parse(record.facets),
    links: JSON.parse(record.links),
    text: record.text,
  };
}

/** Gives each key the number of its page, or else the next free one. */
export async function numberPages({ db }: Change, keys: string[]): Promise<Map<string, number>> {
  const known = await db.selectFrom("pages").select(["key", "id"]).where("key", "in", keys).execute();
  const numbers = new Map(known.map(({ key, id }) => [key, id]));
  const last = await db.selectFrom("pages").select("id").orderBy("id", "desc").limit(1).executeTakeFirst();
  let next = (last?.id ?? -1) + 1;
  for (const key of keys) if (!numbers.has(key)) numbers.set(key, next++);
  return numbers;
}

/** Counts the pages that were new or different. */
export async function writePages(change: Change, pages: ReadonlyMap<number, PageDraft>): Promise<number> {
  const rows = [...pages].map(([id, page]) => [
    id,
    change.time,
    change.next(),
    storedKey(page.url),
    page.url,
    page.status,
    page.aliasOf,
    Number(page.imported),
    page.title,
    page.image,
    page.language,
    page.published && Math.round(page.published),
    JSON.stringify(page.categories),
    JSON.stringify(page.facets),
    JSON.stringify(page.links),
    page.text,
  ]);
  const written = await upsertPages(change.db, rows);
  if (written > 0) change.mark("pages");
  return written;
}
