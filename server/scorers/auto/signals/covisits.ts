import { COUNT, countOf } from "../../../model/traffic/page-counts.js";
import { fadeOf } from "../../../model/traffic/pairs.js";
import { COVISITS } from "../../../model/traffic/traffic-data.js";
import { F } from "../features.js";
import type { Signal } from "../scene.js";
import { addRow, hasRow, strongest } from "./pair-rows.js";

const LATER_PAGES = 10;
const UNSEEN_VIEWS = 5;
const TRAIL_FADE = 0.7;

/** What was read in the same visits as this page, and as the pages of the trail. */
export const covisitSignal: Signal = ({ model, page, recent, trail }) => {
  const { covisits, counts } = model.traffic.data;
  const viewsOf = (other: number) => countOf(counts, other, COUNT.views) + UNSEEN_VIEWS;
  return {
    nominate(admit) {
      for (const from of recent.slice(0, 2)) {
        for (const pair of strongest(covisits, from, COVISITS.later, LATER_PAGES)) admit(pair.page);
      }
    },
    screen(sheet) {
      if (hasRow(covisits, page)) {
        addRow(sheet, F.later, covisits, page, COVISITS.later, 1 / viewsOf(page));
        addRow(sheet, F.earlier, covisits, page, COVISITS.earlier, 1 / viewsOf(page));
        addRow(sheet, F.together, covisits, page, COVISITS.recent, fadeOf(covisits, page, COVISITS.recent, counts.now));
      }
      let weight = 1;
      for (const from of trail) {
        addRow(sheet, F.laterThanTrail, covisits, from, COVISITS.later, weight / viewsOf(from));
        addRow(sheet, F.earlierThanTrail, covisits, from, COVISITS.earlier, weight / viewsOf(from));
        weight *= TRAIL_FADE;
      }
    },
    inspect(sheet, shortlist) {
      if (!hasRow(covisits, page)) return;
      const lift = sheet.column(F.lift);
      for (const slot of shortlist) {
        const share = sheet.value(F.later, slot) + sheet.value(F.earlier, slot);
        sheet.values[lift + slot] = (share * counts.totals[COUNT.views]) / viewsOf(sheet.pages[slot]);
      }
    },
  };
};
