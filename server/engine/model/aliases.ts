import type { PageId } from "../../core/page.js";
import type { Impression, View } from "../../core/view.js";
import type { Catalogue } from "../../model/catalogue/catalogue.js";

/** The log names pages as they were; a page that has moved since takes its history along. Changes rows in place. */
export function followAliases({ directory: { targets } }: Catalogue) {
  const page = (stored: PageId): PageId => targets[stored] ?? stored;
  const pages = (list: (PageId | null)[]) => list.map((item) => (item === null ? null : page(item)));
  return {
    page,
    view(view: View): View {
      view.page = page(view.page);
      if (typeof view.from === "number") view.from = page(view.from);
      if (view.list) view.list = pages(view.list);
      return view;
    },
    impression(impression: Impression): Impression {
      if (impression.page !== undefined) impression.page = page(impression.page);
      impression.items = pages(impression.items);
      return impression;
    },
  };
}
