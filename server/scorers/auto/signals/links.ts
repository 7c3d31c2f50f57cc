import { topIndices, withRoom } from "../../../core/arrays.js";
import type { PageId } from "../../../core/page.js";
import { rowLength, rowOf } from "../../../core/sparse-rows.js";
import type { Catalogue } from "../../../model/catalogue/catalogue.js";
import { COUNT, countOf } from "../../../model/traffic/page-counts.js";
import { STEPS } from "../../../model/traffic/traffic-data.js";
import { F } from "../features.js";
import type { Scene, Signal } from "../scene.js";
import type { Sheet } from "../sheet.js";
import { addRow } from "./pair-rows.js";

const LINKED_PAGES = 60;
const PRIOR_STEPS = 25;
const LINKING_PAGES = 4;
/** A hub is linked from more than this share of the site. A small site has none. */
const HUB_SHARE = 0.06;
const SMALL_SITE = 200;
/** Hubs dominate a site where this many pages take this share of all links. */
const DOMINANT = { pages: 5, share: 0.2 };
const TRAIL_PAGES = 3;
/** An index page's links beyond this many are not compared. */
const COMPARED_LINKS = 150;

// One mark for each page, in fields of a byte, so that a single sum over a candidate's links counts all four.
const [FROM_PAGE, FROM_TRAIL, IS_PAGE, IS_TRAIL] = [1, 1 << 8, 1 << 16, 1 << 24];
let marks = new Int32Array(0);

/** The links in the main text of this page, of the trail and of each candidate. */
export const linkSignal: Signal = (scene) => {
  const { links, backlinks, size } = scene.model.catalogue;
  const { linkAppeal } = scene.model.ranker.patterns;
  if (links.columns.length === 0) return {};
  const page = scene.page < 0 ? size : scene.page;
  // A listing's links are its whole content, which a box beneath them should not repeat.
  const own = rowOf(links, scene.model.catalogue.status(page) === "listing" ? size : page);
  const dominance = hubDominance(scene.model.catalogue);
  const appealOf = (other: PageId) => (other < linkAppeal.length ? linkAppeal[other] : 1);
  return {
    nominate(admit) {
      if (own.length <= LINKED_PAGES) for (const other of own) admit(other);
      else {
        const strengths = new Float32Array(own.length);
        for (let place = 0; place < own.length; place++) {
          strengths[place] = appealOf(own[place]) ** 2 * rowLength(backlinks, own[place]);
        }
        for (const place of topIndices(strengths, LINKED_PAGES)) admit(own[place]);
      }
      for (const other of rowOf(backlinks, page).subarray(0, LINKING_PAGES)) admit(other);
    },
    screen(sheet) {
      const { values, slots } = sheet;
      const [linked, places, appeal] = [sheet.column(F.linked), sheet.column(F.linkPlace), sheet.column(F.linkAppeal)];
      for (let place = 0; place < own.length; place++) {
        const slot = slots[own[place]];
        values[linked + slot] = 1;
        values[places + slot] = 1 / (1 + place);
        values[appeal + slot] = appealOf(own[place]);
      }
      if (own.length > 0) smoothSteps(scene, sheet, own, appealOf);
      for (const [age, earlier] of scene.trail.slice(0, TRAIL_PAGES).entries()) {
        const column = sheet.column(F.passedOver);
        const row = rowOf(links, earlier);
        for (let place = 0; place < row.length; place++) values[column + slots[row[place]]] += 1 / (1 + age);
      }
    },
    describe(sheet, slotsFor) {
      const { values, pages } = sheet;
      const [counts, ubiquity] = [sheet.column(F.backlinks), sheet.column(F.ubiquity)];
      for (const slot of slotsFor(F.backlinks, F.ubiquity)) {
        const count = rowLength(backlinks, pages[slot]);
        values[counts + slot] = count;
        values[ubiquity + slot] = Math.max(0, count / (size + SMALL_SITE) - HUB_SHARE) * dominance;
      }
    },
    inspect(sheet, shortlist) {
      marks = withRoom(marks, size);
      const trailLinks = markLinks(scene, true);
      compareLinks(scene, sheet, shortlist, own.length, trailLinks);
      markLinks(scene, false);
    },
  };
};

/** The steps from this page, plus a few that its links share by their appeal: a Dirichlet prior for a page seldom left. */
function smoothSteps({ model, page }: Scene, sheet: Sheet, own: Int32Array, appealOf: (page: PageId) => number): void {
  const { steps, counts } = model.traffic.data;
  const perStep = 1 / (countOf(counts, page, COUNT.departures) + PRIOR_STEPS);
  addRow(sheet, F.smoothedShare, steps, page, STEPS.all, perStep);
  const column = sheet.column(F.smoothedShare);
  let total = 0;
  for (let place = 0; place < own.length; place++) total += appealOf(own[place]);
  for (let place = 0; place < own.length; place++) {
    sheet.values[column + sheet.slots[own[place]]] += (PRIOR_STEPS * perStep * appealOf(own[place])) / total;
  }
}

/**
 * From 0 to 1. Where a few hubs take much of a site's links, as in a manual that links each term to its glossary,
 * those links are made in passing. Elsewhere a hub is a page that matters.
 */
function hubDominance({ mostLinked, backlinks }: Catalogue): number {
  const count = mostLinked.subarray(0, DOMINANT.pages).reduce((sum, page) => sum + rowLength(backlinks, page), 0);
  return Math.min(count / backlinks.columns.length / DOMINANT.share, 1) ** 3;
}

/** Sets or clears the marks, and returns how many links the trail has. */
function markLinks({ model: { catalogue }, page, trail }: Scene, on: boolean): number {
  const { offsets, columns } = catalogue.links;
  function mark(source: PageId, self: number, target: number): number {
    if (source < 0 || source >= catalogue.size) return 0;
    marks[source] = on ? marks[source] | self : 0;
    const end = Math.min(offsets[source + 1], offsets[source] + COMPARED_LINKS);
    for (let link = offsets[source]; link < end; link++) marks[columns[link]] = on ? marks[columns[link]] | target : 0;
    return end - offsets[source];
  }
  mark(page, IS_PAGE, FROM_PAGE);
  return trail.slice(0, TRAIL_PAGES).reduce((sum, earlier) => sum + mark(earlier, IS_TRAIL, FROM_TRAIL), 0);
}

function compareLinks(scene: Scene, sheet: Sheet, shortlist: readonly number[], ownLinks: number, trailLinks: number) {
  const { links, size } = scene.model.catalogue;
  const { offsets, columns } = links;
  const { values, pages } = sheet;
  const [here, toTrail] = [sheet.column(F.linksHere), sheet.column(F.linksToTrail)];
  const [shared, sharedWithTrail] = [sheet.column(F.sharedLinks), sheet.column(F.sharedTrailLinks)];
  const outlinks = sheet.column(F.outlinks);
  const marked = marks;
  for (const slot of shortlist) {
    const other = pages[slot];
    if (other >= size) continue;
    const count = Math.min(offsets[other + 1] - offsets[other], COMPARED_LINKS);
    let sum = 0;
    for (let link = offsets[other], end = link + count; link < end; link++) sum += marked[columns[link]];
    values[shared + slot] = (sum & 255) / Math.sqrt((count + 1) * (ownLinks + 1));
    values[sharedWithTrail + slot] = ((sum >> 8) & 255) / Math.sqrt((count + 1) * (trailLinks + 1));
    values[here + slot] = (sum >> 16) & 255;
    values[toTrail + slot] = sum >> 24;
    values[outlinks + slot] = rowLength(links, other);
  }
}
