import { clamp } from "../../../core/numbers.js";
import type { PageId } from "../../../core/page.js";
import { rowOf } from "../../../core/sparse-rows.js";
import { COUNT, countOf } from "../../../model/traffic/page-counts.js";
import type { PastView } from "../../../model/traffic/traffic.js";
import { COVISITS } from "../../../model/traffic/traffic-data.js";
import { F } from "../features.js";
import type { Scene, Signal } from "../scene.js";
import { addWholeRow, strongest } from "./pair-rows.js";

/** A page that candidates are compared with, and how much it counts. */
export interface Source {
  page: PageId;
  weight: number;
}

const PAST_PAGES = 6;
const NOMINATING_PAGES = 4;
const PAGES_EACH = 3;
const MANY_PAGES_EACH = 10;
const REREAD_PAGES = 6;
const UNSEEN_VIEWS = 5;
const FADE = 0.9;
const FULL_READ_SECONDS = 60;
const LEAST_ATTENTION = 0.2;

/** A glance says less of a reader than a read. An unknown reading time is not held against a view. */
export function attentionOf({ seconds = FULL_READ_SECONDS }: PastView): number {
  return clamp(Math.sqrt(seconds / FULL_READ_SECONDS), LEAST_ATTENTION, 1);
}

/** The pages that stand for the reader's taste, with their weights: the trail, then earlier visits. */
export function readPages({ trail, past }: Scene): Source[] {
  return [
    ...trail.map((page, age) => ({ page, weight: FADE ** age })),
    ...past.slice(0, PAST_PAGES).map((view, age) => ({ page: view.page, weight: attentionOf(view) * FADE ** age })),
  ];
}

/** What the reader's own reading points to, and how much there is to go by. */
export const readingSignal: Signal = (scene) => {
  const { model, situation, page, trail, past } = scene;
  const { covisits, counts } = model.traffic.data;
  const { neighbours } = model.catalogue.text;
  const read = readPages(scene);
  return {
    nominate(admit, widely) {
      for (const source of read.slice(0, NOMINATING_PAGES)) {
        for (const other of rowOf(neighbours, source.page).subarray(0, widely ? MANY_PAGES_EACH : PAGES_EACH))
          admit(other);
      }
      for (const view of past.slice(0, 2)) {
        for (const pair of strongest(covisits, view.page, COVISITS.later, PAGES_EACH)) admit(pair.page);
      }
      for (const view of past.slice(0, REREAD_PAGES)) admit(view.page);
    },
    screen(sheet) {
      const { values, slots } = sheet;
      for (const { page: source, weight } of read) {
        if (source >= model.catalogue.size) continue;
        const column = sheet.column(F.likeReading);
        for (let entry = neighbours.offsets[source]; entry < neighbours.offsets[source + 1]; entry++) {
          values[column + slots[neighbours.columns[entry]]] += weight * neighbours.weights[entry];
        }
      }
      for (const { page: source, weight } of read.slice(trail.length)) {
        const share = weight / (countOf(counts, source, COUNT.views) + UNSEEN_VIEWS);
        addWholeRow(sheet, [F.withReading, F.withReading, F.withReading], covisits, source, [share, share, 0]);
      }
      for (let age = 0; age < past.length; age++) {
        const slot = slots[past[age].page];
        values[sheet.column(F.readBefore) + slot] += 1 / Math.sqrt(1 + age / 4);
        if (age + 1 < past.length && past[age + 1].page === page) values[sheet.column(F.ownStep) + slot]++;
      }
    },
    inspect(sheet, shortlist) {
      function setAll(feature: number, value: number): void {
        const column = sheet.column(feature);
        for (const slot of shortlist) sheet.values[column + slot] = value;
      }
      setAll(F.trailLength, situation.trail.length);
      setAll(F.pastLength, past.length);
      if (page < 0) return;
      setAll(F.departures, countOf(counts, page, COUNT.departures));
      setAll(F.pageLinks, rowOf(model.catalogue.links, page).length);
    },
  };
};
