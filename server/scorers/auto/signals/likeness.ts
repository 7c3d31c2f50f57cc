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
      if (!hasText || page < 0) return;
      const column = sheet.column(F.text);
      for (let slot = 1; slot <= sheet.size; slot++)
        sheet.values[column + slot] = text.similarity(page, sheet.pages[slot]);
    },
    inspect(sheet, shortlist) {
      const { values, pages } = sheet;
      for (const [age, earlier] of hasText ? trail.slice(0, TRAIL_PAGES).entries() : []) {
        const column = sheet.column(age === 0 ? F.previousText : F.trailText);
        for (const slot of shortlist) values[column + slot] += text.similarity(earlier, pages[slot]);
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
