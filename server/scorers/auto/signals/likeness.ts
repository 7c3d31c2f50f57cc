import { rowOf } from "../../../core/sparse-rows.js";
import { F } from "../features.js";
import type { Signal } from "../scene.js";

const SIMILAR_PAGES = 12;
const TRAIL_PAGES = 3;

/** How much a candidate's text and image are like this page's, and its text like the trail's. */
export const likenessSignal: Signal = ({ model: { catalogue, taste }, page, trail }) => {
  const { text } = catalogue;
  const hasText = text.vectors.columns.length > 0;
  return {
    nominate(admit) {
      if (page >= 0) for (const other of rowOf(text.neighbours, page).subarray(0, SIMILAR_PAGES)) admit(other);
    },
    screen(sheet) {
      if (!hasText || page < 0 || page >= catalogue.size) return;
      const column = sheet.column(F.closeText);
      const { offsets, columns, weights } = text.neighbours;
      for (let entry = offsets[page]; entry < offsets[page + 1]; entry++) {
        sheet.values[column + sheet.slots[columns[entry]]] = weights[entry];
      }
    },
    inspect(sheet, shortlist) {
      const { values, pages } = sheet;
      for (let age = page < 0 ? 1 : 0; hasText && age <= Math.min(trail.length, TRAIL_PAGES); age++) {
        const column = sheet.column(age === 0 ? F.text : age === 1 ? F.previousText : F.trailText);
        const read = age === 0 ? page : trail[age - 1];
        for (const slot of shortlist) values[column + slot] += text.similarity(read, pages[slot]);
      }
      if (!taste.hasImages || page < 0) return;
      const column = sheet.column(F.likeness);
      const likenesses = shortlist.map((slot) => taste.likeness(page, pages[slot]));
      const known = likenesses.filter((likeness) => likeness >= 0);
      // A page without an image is taken to be as alike as the others, so that it neither gains nor loses.
      const usual = known.reduce((sum, likeness) => sum + likeness / known.length, 0);
      for (const [place, slot] of shortlist.entries())
        values[column + slot] = likenesses[place] >= 0 ? likenesses[place] : usual;
    },
  };
};
