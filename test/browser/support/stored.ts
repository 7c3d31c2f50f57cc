import { allTime } from "../../../server/store/log.js";
import { withStore } from "../../../server/store/store.js";
import { allRows } from "../../support/batches.js";

/** What an engine has stored in its data folder, with paths in place of page numbers. */
export function readStored(data: string) {
  return withStore({ data }, async (store) => {
    const paths = new Map((await store.pages.directory()).map(({ id, url }) => [id, new URL(url).pathname]));
    const path = (page?: number | null) => (page === undefined || page === null ? null : paths.get(page));
    const views = (await allRows(store.log.storedViews())).map((view) => ({
      ...view,
      page: path(view.page),
      from: path(view.from),
      list: view.list?.map(path),
    }));
    const lists = (await allRows(store.log.impressions(allTime(Number.MAX_SAFE_INTEGER)))).map((list) => ({
      ...list,
      page: path(list.page),
      items: list.items.map(path),
    }));
    const ratings = (await allRows(store.log.ratings())).map((rating) => ({ ...rating, page: path(rating.page) }));
    return { views, lists, ratings };
  });
}
