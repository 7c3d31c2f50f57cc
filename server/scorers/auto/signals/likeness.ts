import { withRoom } from "../../../core/arrays.js";
import { rowOf } from "../../../core/sparse-rows.js";
import { F } from "../features.js";
import type { Scene, Signal } from "../scene.js";
import type { Sheet } from "../sheet.js";

const SIMILAR_PAGES = 10;
/** The feature that the cosine to each page goes to: the current one, then those of the trail. */
const TEXT_FEATURES = [F.text, F.previousText, F.trailText, F.trailText];
const CHANNELS = 3;
/** A candidate's few heaviest terms name its subject, so a page that has them speaks of it. */
const KEY_TERMS = 2;

/** For each term, its row in `termWeights`, or 0 where none of the pages has it. */
let termRows = new Uint16Array(0);
let termWeights = new Float32Array(0);

/** How much a candidate's text and image are like this page's, and its text like the trail's. */
export const likenessSignal: Signal = (scene) => {
  const { model, page } = scene;
  const { text, size } = model.catalogue;
  const hasText = text.vectors.columns.length > 0;
  return {
    nominate(admit) {
      if (page >= 0) for (const other of rowOf(text.neighbours, page).subarray(0, SIMILAR_PAGES)) admit(other);
    },
    screen(sheet) {
      if (!hasText || page < 0 || page >= size) return;
      const column = sheet.column(F.closeText);
      const { offsets, columns, weights } = text.neighbours;
      for (let entry = offsets[page]; entry < offsets[page + 1]; entry++) {
        sheet.values[column + sheet.slots[columns[entry]]] = weights[entry];
      }
    },
    inspect(sheet, shortlist) {
      if (hasText) compareTexts(scene, sheet, shortlist);
      if (model.taste.hasImages && page >= 0) compareImages(scene, sheet, shortlist);
    },
  };
};

/** All the cosines come from one pass over each candidate's terms, most of which match nothing. */
function compareTexts({ model: { catalogue }, page, trail }: Scene, sheet: Sheet, shortlist: readonly number[]): void {
  const { offsets, columns, weights } = catalogue.text.vectors;
  const sources = [page, ...trail].slice(0, TEXT_FEATURES.length);
  const isKnown = (other: number) => other >= 0 && other < catalogue.size;
  termRows = withRoom(termRows, catalogue.text.dimensions);
  const rows = termRows;
  let count = 0;
  for (let age = 0; age < sources.length; age++) {
    if (!isKnown(sources[age])) continue;
    const [first, end] = [offsets[sources[age]], offsets[sources[age] + 1]];
    termWeights = withRoom(termWeights, (count + 1 + end - first) * CHANNELS);
    const [cells, channel] = [termWeights, Math.min(age, CHANNELS - 1)];
    for (let entry = first; entry < end; entry++) {
      if (rows[columns[entry]] === 0) rows[columns[entry]] = ++count;
      cells[rows[columns[entry]] * CHANNELS + channel] += weights[entry];
    }
  }
  const cells = termWeights;
  const [own, previous, earlier] = TEXT_FEATURES.map((feature) => sheet.column(feature));
  const [keyTerm, trailKeyTerm] = [sheet.column(F.keyTerm), sheet.column(F.trailKeyTerm)];
  const { values, pages } = sheet;
  for (const slot of shortlist) {
    if (!isKnown(pages[slot])) continue;
    const first = offsets[pages[slot]];
    for (let entry = first, end = offsets[pages[slot] + 1]; entry < end; entry++) {
      const row = rows[columns[entry]] * CHANNELS;
      if (row === 0) continue;
      values[own + slot] += weights[entry] * cells[row];
      values[previous + slot] += weights[entry] * cells[row + 1];
      values[earlier + slot] += weights[entry] * cells[row + 2];
      if (entry - first >= KEY_TERMS) continue;
      values[keyTerm + slot] += weights[entry] ** 2 * cells[row];
      values[trailKeyTerm + slot] += weights[entry] ** 2 * (cells[row + 1] + cells[row + 2]);
    }
  }
  cells.fill(0, 0, (count + 1) * CHANNELS);
  for (const source of sources.filter(isKnown)) {
    for (let entry = offsets[source], end = offsets[source + 1]; entry < end; entry++) rows[columns[entry]] = 0;
  }
}

function compareImages({ model: { taste }, page }: Scene, sheet: Sheet, shortlist: readonly number[]): void {
  const column = sheet.column(F.likeness);
  const likenesses = shortlist.map((slot) => taste.likeness(page, sheet.pages[slot]));
  const known = likenesses.filter((likeness) => likeness >= 0);
  // A page without an image is taken to be as alike as the others, so that it neither gains nor loses.
  const usual = known.reduce((sum, likeness) => sum + likeness / known.length, 0);
  for (const [place, slot] of shortlist.entries()) {
    sheet.values[column + slot] = likenesses[place] >= 0 ? likenesses[place] : usual;
  }
}
