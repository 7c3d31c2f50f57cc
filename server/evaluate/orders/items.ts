import { CATEGORY_PREFIX } from "../../core/content.js";
import type { PageId } from "../../core/page.js";
import type { Model } from "../../model/model.js";

/** Something that a person put in order. */
export interface Item {
  kind: "page" | "category";
  id: PageId | number;
}

/** @param name A URL, or `category:ID`. */
export function findItem({ catalogue, network }: Pick<Model, "catalogue" | "network">, name: string): Item | undefined {
  const isCategory = name.startsWith(CATEGORY_PREFIX);
  const id = isCategory ? network.find(name.slice(CATEGORY_PREFIX.length)) : catalogue.find(name);
  return id === undefined ? undefined : { kind: isCategory ? "category" : "page", id };
}
