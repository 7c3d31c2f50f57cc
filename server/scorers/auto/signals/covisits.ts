import { COUNT, countOf } from "../../../model/traffic/page-counts.js";
import { fadeOf } from "../../../model/traffic/pairs.js";
import { COVISITS } from "../../../model/traffic/traffic-data.js";
import { F } from "../features.js";
import type { Signal } from "../scene.js";
import { addWholeRow, hasRow, strongest } from "./pair-rows.js";

const LATER_PAGES = 10;
const UNSEEN_VIEWS = 5;
const TRAIL_FADE = 0.7;
const OF_PAGE = [F.later, F.earlier, F.together] as const;
const OF_TRAIL = [F.laterThanTrail, F.earlierThanTrail, F.togetherWithTrail] as const;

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
      function add(from: number, features: typeof OF_PAGE, weight: number): void {
        if (!hasRow(covisits, from)) return;
        const share = weight / viewsOf(from);
        const fade = weight * fadeOf(covisits, from, COVISITS.recent, counts.now);
        addWholeRow(sheet, features, covisits, from, [share, share, fade]);
      }
      add(page, OF_PAGE, 1);
      for (let age = 0; age < trail.length; age++) add(trail[age], OF_TRAIL, TRAIL_FADE ** age);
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
