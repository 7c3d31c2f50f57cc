import { withRoom } from "../../../core/arrays.js";
import type { PageId } from "../../../core/page.js";
import { rowOf } from "../../../core/sparse-rows.js";
import { TERMS_PER_PAGE } from "../../../features/text/vectors.js";
import type { Catalogue } from "../../../model/catalogue/catalogue.js";
import { F } from "../features.js";
import type { Scene, Signal } from "../scene.js";
import type { Sheet } from "../sheet.js";

const SIMILAR_PAGES = 10;
const TRAIL_PAGES = 3;
/** A term is weighed for the current page, the one before, and the rest of the trail. */
const CHANNELS = 3;
/** A candidate's few heaviest terms name its subject, so a page that has them speaks of it. */
const KEY_TERMS = 2;

/** For each term, where its row starts in `termWeights`, or 0 where none of the pages has it. */
let termRows = new Uint16Array(0);
const termWeights = new Float32Array(CHANNELS * (1 + (1 + TRAIL_PAGES) * TERMS_PER_PAGE));
let spreadOut: number[] = [];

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

/** All the cosines come from one pass over each candidate's terms, without a branch: row 0 holds zeros. */
function compareTexts({ model: { catalogue }, page, trail }: Scene, sheet: Sheet, shortlist: readonly number[]): void {
  const { offsets, columns, weights } = catalogue.text.vectors;
  const sources = [page, ...trail.slice(0, TRAIL_PAGES)];
  spreadTerms(catalogue, sources);
  const [rows, cells] = [termRows, termWeights];
  const [own, previous, earlier] = [sheet.column(F.text), sheet.column(F.previousText), sheet.column(F.trailText)];
  const [keyTerm, trailKeyTerm] = [sheet.column(F.keyTerm), sheet.column(F.trailKeyTerm)];
  const { values, pages } = sheet;
  for (const slot of shortlist) {
    if (pages[slot] >= catalogue.size) continue;
    const first = offsets[pages[slot]];
    const end = offsets[pages[slot] + 1];
    let toOwn = 0;
    let toPrevious = 0;
    let toEarlier = 0;
    for (let entry = first; entry < end; entry++) {
      const row = rows[columns[entry]];
      const weight = weights[entry];
      toOwn += weight * cells[row];
      toPrevious += weight * cells[row + 1];
      toEarlier += weight * cells[row + 2];
    }
    values[own + slot] = toOwn;
    values[previous + slot] = toPrevious;
    values[earlier + slot] = toEarlier;
    for (let entry = first; entry < Math.min(first + KEY_TERMS, end); entry++) {
      const row = rows[columns[entry]];
      const square = weights[entry] * weights[entry];
      values[keyTerm + slot] += square * cells[row];
      values[trailKeyTerm + slot] += square * (cells[row + 1] + cells[row + 2]);
    }
  }
}

/** Replaces the rows of the last call with those of the sources' terms. */
function spreadTerms({ text, size }: Catalogue, sources: readonly PageId[]): void {
  const { offsets, columns, weights } = text.vectors;
  termRows = withRoom(termRows, text.dimensions);
  const rows = termRows;
  for (const term of spreadOut) rows[term] = 0;
  termWeights.fill(0);
  const terms: number[] = [];
  for (let age = 0; age < sources.length; age++) {
    const source = sources[age];
    if (source < 0 || source >= size) continue;
    const channel = Math.min(age, CHANNELS - 1);
    for (let entry = offsets[source], end = offsets[source + 1]; entry < end; entry++) {
      const term = columns[entry];
      if (rows[term] === 0) rows[term] = CHANNELS * terms.push(term);
      termWeights[rows[term] + channel] += weights[entry];
    }
  }
  spreadOut = terms;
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
