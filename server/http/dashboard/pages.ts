import { append } from "../../core/groups.js";
import { isPublic, type PageId } from "../../core/page.js";
import type { Catalogue } from "../../model/catalogue/catalogue.js";
import type { Model } from "../../model/model.js";
import { perModel } from "./per-model.js";
import type { PageName } from "./replies.js";
import { inSlices } from "./slices.js";

export function nameOf(catalogue: Catalogue, page: PageId): PageName {
  const url = catalogue.url(page);
  // A page can be newer than the catalogue.
  if (!url) return { url, title: "A new page", path: "" };
  const { origin } = new URL(url);
  const path = catalogue.directory.origins.length > 1 ? url : url.slice(origin.length);
  return { url, title: catalogue.title(page) || path, path };
}

/** The public pages, the most read first, and among equals the most linked. */
export const busiestPages = perModel(async ({ catalogue, traffic }: Model): Promise<Int32Array> => {
  const byViews = new Map<number, PageId[]>();
  const taken = new Uint8Array(catalogue.size);
  function take(page: PageId): void {
    if (taken[page]++ || !isPublic(catalogue.status(page))) return;
    append(byViews, Math.round(traffic.views(page)), page);
  }
  await inSlices(catalogue.mostLinked.length, (place) => take(catalogue.mostLinked[place]));
  await inSlices(catalogue.size, take);
  const pages = new Int32Array(catalogue.size);
  let count = 0;
  for (const views of Float64Array.from(byViews.keys()).sort().reverse()) {
    for (const page of byViews.get(views) ?? []) pages[count++] = page;
  }
  return pages.subarray(0, count);
});
