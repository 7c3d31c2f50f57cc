import { sql } from "kysely";
import type { DirectoryEntry } from "../core/directory.js";
import type { Page, PageId } from "../core/page.js";
import { byParts, inBatches } from "./batches.js";
import { write } from "./marks.js";
import { type PageDraft, storedKey, toPage, writePages } from "./page-records.js";
import type { Database } from "./schema.js";
import { moveStudies } from "./studies.js";

const BATCH = 200;

export function pageStore(db: Database) {
  async function list(after: PageId, limit: number): Promise<Page[]> {
    const query = db.selectFrom("pages").selectAll().where("id", ">", after).orderBy("id").limit(limit);
    return (await query.execute()).map(toPage);
  }

  return {
    /** Every page in the order of their numbers, whatever its status. */
    async *all(): AsyncGenerator<Page> {
      for await (const pages of inBatches<Page>((last) => list(last?.id ?? -1, BATCH))) yield* pages;
    },

    async directory(): Promise<DirectoryEntry[]> {
      const records = await db.selectFrom("pages").select(["id", "url", "status", "alias_of"]).orderBy("id").execute();
      return records.map(({ alias_of, ...entry }) => ({ ...entry, aliasOf: alias_of ?? undefined }));
    },

    /** For pages that may be newer than the model. */
    async find(urls: string[]): Promise<(PageId | undefined)[]> {
      const keys = urls.map(storedKey);
      const query = db.selectFrom("pages").select(["key", "id"]);
      const records = await byParts(keys, (part) => query.where("key", "in", part).execute());
      const found = new Map(records.map(({ key, id }) => [key, id]));
      return keys.map((key) => found.get(key));
    },

    /** The pages keep their history, and a later crawl of the origin brings them back. */
    hideOrigin: (origin: string): Promise<void> =>
      write(db, async (change) => {
        const onOrigin = sql<boolean>`imported = 0 and substr(url, 1, ${origin.length + 1}) = ${`${origin}/`}`;
        const hidden = change.db.updateTable("pages").set({ status: "hidden", revised: change.next() });
        await hidden.where(onOrigin).where("status", "<>", "alias").execute();
        const ids = change.db.selectFrom("pages").select("id").where(onOrigin);
        await change.db.deleteFrom("crawl_states").where("page", "in", ids).execute();
        change.mark("pages");
      }),

    /** Re-addresses the pages of one origin, which keep their numbers and so their history. */
    move(from: string, to: string): Promise<void> {
      const moved = (url: string) => (url.startsWith(`${from}/`) ? to + url.slice(from.length) : url);
      return write(db, async (change) => {
        await moveStudies(change.db, moved);
        const batches = inBatches<Page>((last) => pageStore(change.db).list(last?.id ?? -1, BATCH));
        for await (const pages of batches) {
          const drafts = new Map<PageId, PageDraft>();
          for (const page of pages.filter(({ url }) => moved(url) !== url)) {
            const url = moved(page.url);
            const [occupant = page.id] = await pageStore(change.db).find([url]);
            const image = page.image && moved(page.image);
            drafts.set(
              page.id,
              occupant === page.id
                ? { ...page, url, image, links: page.links.map(moved) }
                : { ...page, status: "alias", aliasOf: occupant },
            );
          }
          if (drafts.size === 0) continue;
          await writePages(change, drafts);
          // What the crawler remembers of these pages names the old addresses.
          await change.db
            .deleteFrom("crawl_states")
            .where("page", "in", [...drafts.keys()])
            .execute();
        }
      });
    },

    list,
  };
}
