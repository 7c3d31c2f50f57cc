import { COUNT, COUNTS_PER_PAGE, countOf, fadeOfCount, leadersOf } from "../../../model/traffic/page-counts.js";
import { clickAppeal } from "../../../model/traffic/positions.js";
import { F } from "../features.js";
import type { Signal } from "../scene.js";

const LEADERS = [
  [COUNT.views, 8],
  [COUNT.tenMinutes, 10],
  [COUNT.hour, 16],
  [COUNT.day, 8],
];
/** Each feature, its count, and the count whose total it is a share of. */
const SHARES = [
  [F.views, COUNT.views, COUNT.views],
  [F.viewsTenMinutes, COUNT.tenMinutes, COUNT.tenMinutes],
  [F.viewsHour, COUNT.hour, COUNT.hour],
  [F.viewsDay, COUNT.day, COUNT.day],
  [F.viewsMonth, COUNT.month, COUNT.month],
  [F.freshArrivals, COUNT.freshArrivals, COUNT.hour],
];
/** Shares are of more views than were seen, so that the only view of a quiet hour is no trend. */
const UNSEEN_VIEWS = 500;
/** A span with fewer views than this shows no trend worth a candidate. */
const LEAST_TREND = 20;
const USUAL_SECONDS = 30;
const PRIOR_READINGS = 5;

/** How much each page is read, lately and ever, and how it is read. */
export const popularitySignal: Signal = ({ model }) => {
  const { counts, positions, pageCount } = model.traffic.data;
  const { cells, totals } = counts;
  if (totals[COUNT.views] === 0) return {};
  return {
    nominate(admit, widely) {
      for (const [count, wanted] of LEADERS) {
        if (count !== COUNT.views && totals[count] * fadeOfCount(counts, count) < LEAST_TREND) continue;
        const leaders = leadersOf(counts, count);
        for (let place = 0; place < Math.min(widely ? 2 * wanted : wanted, leaders.length); place++)
          admit(leaders[place]);
      }
    },
    describe(sheet, slotsFor) {
      const { values, pages } = sheet;
      for (const [feature, count, whole] of SHARES) {
        const column = sheet.column(feature);
        const fade = fadeOfCount(counts, count);
        const scale = fade / (totals[whole] * fade + UNSEEN_VIEWS);
        for (const slot of slotsFor(feature)) {
          if (pages[slot] < pageCount) values[column + slot] = cells[pages[slot] * COUNTS_PER_PAGE + count] * scale;
        }
      }
      const column = sheet.column(F.arrivalShare);
      for (const slot of slotsFor(F.arrivalShare)) {
        const arrivals = countOf(counts, pages[slot], COUNT.arrivals);
        values[column + slot] = (arrivals + 1) / (countOf(counts, pages[slot], COUNT.views) + 2);
      }
    },
    inspect(sheet, shortlist) {
      const { values, pages } = sheet;
      const departures = sheet.column(F.departureShare);
      const reading = sheet.column(F.readingTime);
      for (const slot of shortlist) {
        const count = (kind: number) => countOf(counts, pages[slot], kind);
        values[departures + slot] = (count(COUNT.departures) + 1) / (count(COUNT.views) + 2);
        const logSeconds = count(COUNT.logSeconds) + PRIOR_READINGS * Math.log(USUAL_SECONDS);
        const readings = count(COUNT.readings);
        values[reading + slot] = readings === 0 ? USUAL_SECONDS : Math.exp(logSeconds / (readings + PRIOR_READINGS));
      }
      const clicks = sheet.column(F.clickAppeal);
      for (const slot of shortlist) values[clicks + slot] = positions.seen[0] ? clickAppeal(counts, pages[slot]) : 1;
    },
  };
};
