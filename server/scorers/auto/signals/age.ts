import { bisect } from "../../../core/arrays.js";
import type { PageId } from "../../../core/page.js";
import { HOUR } from "../../../core/time.js";
import { COUNT, countOf } from "../../../model/traffic/page-counts.js";
import { F } from "../features.js";
import type { Signal } from "../scene.js";

const NEW_PAGES = 6;

/** How old each page is. The present is the newest view, so that a replay of the log sees the ages of its time. */
export const ageSignal: Signal = ({ model: { catalogue, traffic }, page }) => {
  const { counts } = traffic.data;
  const published = page < 0 ? undefined : catalogue.published(page);
  const now = Math.max(counts.now, published ?? 0);
  if (counts.totals[COUNT.views] === 0) return {};

  function birthOf(other: PageId): number {
    const seen = catalogue.firstSeen(other);
    return catalogue.published(other) ?? Math.min(countOf(counts, other, COUNT.firstView) || seen, seen);
  }

  return {
    nominate(admit) {
      const { newest } = catalogue;
      const dateAt = (place: number) => catalogue.published(newest[place]) ?? catalogue.firstSeen(newest[place]);
      const present = bisect(newest.length, (place) => dateAt(place) <= now);
      const end = Math.min(newest.length, present + NEW_PAGES);
      for (let place = Math.max(0, present - NEW_PAGES / 2); place < end; place++) admit(newest[place]);
    },
    describe(sheet, slotsFor) {
      const ages = sheet.column(F.age);
      const leads = sheet.column(F.lead);
      for (const slot of slotsFor(F.age, F.lead)) {
        const hours = (now - birthOf(sheet.pages[slot])) / HOUR;
        sheet.values[(hours < 0 ? leads : ages) + slot] = Math.abs(hours);
      }
    },
    inspect(sheet, shortlist) {
      if (page < 0) return;
      const column = sheet.column(F.dateGap);
      const own = birthOf(page);
      for (const slot of shortlist) sheet.values[column + slot] = Math.abs(birthOf(sheet.pages[slot]) - own) / HOUR;
    },
  };
};
