import { hashText } from "../../core/hash.js";
import type { PageId } from "../../core/page.js";
import type { Impression, View } from "../../core/view.js";
import { eraseHistory, historyLength, latestViews, type PastView, pastView, reviseHistory } from "./histories.js";
import { closeVisitsOf } from "./open-visits.js";
import { COUNT, countOf } from "./page-counts.js";
import { ENTRY } from "./pairs.js";
import { countClick, countSighting } from "./positions.js";
import { chainOfView, recordView } from "./record-view.js";
import { reservePages, STEPS, type TrafficData } from "./traffic-data.js";
import { visitKeyOf, visitorKeyOf } from "./visit-key.js";

export type { PastView } from "./histories.js";
export { emptyTraffic, type TrafficData } from "./traffic-data.js";

type ShownList = Pick<Impression, "source" | "items" | "clicked">;

/** What readers did. The same counting serves live views, builds, training and evaluation. */
export class Traffic {
  constructor(readonly data: TrafficData) {}

  /** Views may come late and out of order, and name pages of any number. */
  add(view: View): { chain: number } {
    const visitorKey = visitorKeyOf(view);
    return { chain: recordView(this.data, view, visitorKey, visitKeyOf(view, visitorKey)) };
  }

  /** The chain that `add` would give. */
  chainOf(view: View): number {
    const visitorKey = visitorKeyOf(view);
    return chainOfView(this.data, view, visitorKey, visitKeyOf(view, visitorKey));
  }

  /** Adds what was learned later to the view of the same visitor, page and time. */
  updateReading(view: View): void {
    if (view.visitor !== undefined) reviseHistory(this.data.histories, hashText(view.visitor), view);
  }

  addImpression(impression: ShownList): void {
    if (impression.source !== "recommendation") return;
    for (const [place, page] of impression.items.entries()) {
      if (page === null) continue;
      reservePages(this.data, page + 1);
      countSighting(this.data.positions, this.data.counts, page, place + 1);
    }
    this.addClick(impression);
  }

  /** Adds only the click, of an impression that was first added without one. */
  addClick({ source, items, clicked = 0 }: ShownList): void {
    const page = items[clicked - 1] ?? null;
    if (source !== "recommendation" || page === null) return;
    reservePages(this.data, page + 1);
    countClick(this.data.positions, this.data.counts, page, clicked);
  }

  /** The visitor's share of the counts, which name nobody, goes with the next build. */
  forget(visitor: string): void {
    eraseHistory(this.data.histories, hashText(visitor));
    closeVisitsOf(this.data.openVisits, hashText(visitor));
  }

  /** The latest `max` views, oldest first. */
  history(visitor: string, max: number): PastView[] {
    const { histories } = this.data;
    return latestViews(histories, hashText(visitor), max)
      .map((number) => pastView(histories, number))
      .reverse();
  }

  viewCountOf(visitor: string): number {
    return historyLength(this.data.histories, hashText(visitor));
  }

  views(page: PageId): number {
    return countOf(this.data.counts, page, COUNT.views);
  }

  /** The pages that readers went on to, the most frequent first. */
  steps(page: PageId): { page: PageId; count: number }[] {
    if (page >= this.data.pageCount) return [];
    const { cells, start, length } = this.data.steps;
    const steps = [];
    for (let entry = start[page]; entry < start[page] + length[page]; entry += ENTRY) {
      steps.push({ page: cells[entry] | 0, count: cells[entry + STEPS.all] });
    }
    return steps.sort((a, b) => b.count - a.count);
  }
}

export function openTraffic(data: TrafficData): Traffic {
  return new Traffic(data);
}
