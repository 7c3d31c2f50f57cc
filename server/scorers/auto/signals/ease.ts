import { topIndices } from "../../../core/arrays.js";
import { EASE_PAGES } from "../../../model/ranker/ease.js";
import { F } from "../features.js";
import type { Signal } from "../scene.js";

const PREDICTED_PAGES = 10;
const VISIT_PAGES = 12;
const sums = new Float32Array(EASE_PAGES);

/** What the visit's pages predict together, each counting only for what the others do not already say. */
export const easeSignal: Signal = ({ model, situation, recent }) => {
  const { pages, places, weights } = model.ranker.patterns.ease;
  const size = pages.length;
  const placeOf = (page: number) => (page < places.length ? places[page] : -1);
  const rows = [...new Set([...recent, ...situation.trail.slice(-VISIT_PAGES)].map(placeOf))].filter((row) => row >= 0);
  if (rows.length === 0) return {};
  sums.fill(0);
  for (const row of rows) for (let place = 0; place < size; place++) sums[place] += weights[row * size + place];
  return {
    nominate(admit) {
      for (const place of topIndices(sums, PREDICTED_PAGES, size)) if (sums[place] > 0) admit(pages[place]);
    },
    screen(sheet) {
      const column = sheet.column(F.ease);
      for (let slot = 1; slot <= sheet.size; slot++) {
        const place = placeOf(sheet.pages[slot]);
        if (place >= 0 && sums[place] > 0) sheet.values[column + slot] = sums[place];
      }
    },
    inspect(sheet, shortlist) {
      const column = sheet.column(F.easeAgainst);
      for (const slot of shortlist) {
        const place = placeOf(sheet.pages[slot]);
        if (place >= 0 && sums[place] < 0) sheet.values[column + slot] = -sums[place];
      }
    },
  };
};
