import type { Model } from "../../model/model.js";
import type { Changes } from "../../store/changes.js";
import { followAliases } from "./aliases.js";

/** The parts that are built, saved and replaced together. */
export type SiteHalf = Pick<Model, "catalogue" | "network" | "taste">;
export type TrafficHalf = Pick<Model, "traffic" | "ranker">;

export function applyToSite({ catalogue, taste }: SiteHalf, changes: Changes): void {
  const aliases = followAliases(catalogue);
  for (const { id, status } of changes.withdrawals) catalogue.setStatus(id, status);
  // Erasure deleted the rows that came before it, so any that are here came after.
  for (const visitor of changes.erased) taste.forget(visitor);
  for (const { visitor, page, rating } of changes.ratings) taste.rate(visitor, aliases.page(page), rating);
}

export function applyToTraffic({ traffic, catalogue }: Pick<Model, "traffic" | "catalogue">, changes: Changes): void {
  const aliases = followAliases(catalogue);
  for (const visitor of changes.erased) traffic.forget(visitor);
  for (const view of changes.readings) {
    aliases.view(view);
    // The page on which a reader first agrees was counted without them; it starts their history.
    if (view.visitor && traffic.viewCountOf(view.visitor) === 0) traffic.add({ ...view, from: null });
    else traffic.updateReading(view);
  }
  for (const view of changes.views) traffic.add(aliases.view(view));
  for (const impression of changes.impressions) traffic.addImpression(aliases.impression(impression));
  for (const impression of changes.clicks) traffic.addClick(aliases.impression(impression));
}
