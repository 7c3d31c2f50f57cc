import { bisect, withRoom } from "../../../core/arrays.js";
import type { PageId } from "../../../core/page.js";
import { rowLength } from "../../../core/sparse-rows.js";
import { type Network, RELATIONS } from "../../../network/network.js";
import { interestOf } from "../../argo/interest.js";
import { F } from "../features.js";
import type { Signal } from "../scene.js";
import type { Sheet } from "../sheet.js";
import { attentionOf, type Source } from "./reading.js";

const NEAR_PAGES = 8;
const NEAR_READ_PAGES = 3;
const READ_PAGES = 3;
let shares = new Float32Array(0);

/** Where a candidate lies in the content network: from this page, and from what the reader has read. */
export const categorySignal: Signal = ({ model, page, trail, history, past }) => {
  const { network } = model;
  if (network.memberships.columns.length === 0) return {};
  const own = page < 0 ? [] : [{ page, weight: 1 }];
  const ofTrail = trail.map((read) => ({ page: read, weight: 1 / (trail.length + 1) }));
  const ofPast = past.map((view) => ({ page: view.page, weight: attentionOf(view) / (past.length + 2) }));
  return {
    nominate(admit, widely) {
      if (page >= 0) admitSiblings(network, page, widely ? 3 * NEAR_PAGES : NEAR_PAGES, admit);
      const read = [...trail.slice(0, READ_PAGES), ...past.slice(0, READ_PAGES).map((view) => view.page)];
      for (const earlier of read) admitSiblings(network, earlier, widely ? NEAR_PAGES : NEAR_READ_PAGES, admit);
    },
    describe(sheet, slotsFor) {
      const add = (feature: number, sources: Source[]) =>
        addShares(sheet, feature, slotsFor(feature), network, sources);
      add(F.sharedCategory, own);
      add(F.trailCategory, ofTrail);
      add(F.pastCategory, ofPast);
    },
    inspect(sheet, shortlist) {
      const { values, pages } = sheet;
      const [relation, nearness] = [sheet.column(F.relation), sheet.column(F.nearness)];
      for (const slot of page < 0 ? [] : shortlist) {
        values[relation + slot] = RELATIONS.indexOf(network.relation(page, pages[slot]));
        values[nearness + slot] = 1 / network.distance(page, pages[slot]);
      }
      const interest = interestOf(network, history);
      if (!interest) return;
      const [liked, disliked] = [sheet.column(F.interest), sheet.column(F.disinterest)];
      for (const slot of shortlist) {
        const value = interest(pages[slot]);
        values[(value < 0 ? disliked : liked) + slot] = Math.abs(value);
      }
    },
  };
};

/** Pages of the smallest category of `page`, from those beside it on, which spreads a large category over its boxes. */
function admitSiblings(network: Network, page: PageId, count: number, admit: (page: PageId) => void): void {
  let smallest: number | undefined;
  for (const category of network.categoriesOf(page)) {
    const size = rowLength(network.members, category);
    if (size > 1 && (smallest === undefined || size < rowLength(network.members, smallest))) smallest = category;
  }
  if (smallest === undefined) return;
  const members = network.pagesOf(smallest);
  const start = bisect(members.length, (place) => members[place] > page);
  for (let step = 0; step < Math.min(count, members.length); step++) admit(members[(start + step) % members.length]);
}

/** Gives each candidate the weight of the sources that share its categories. */
function addShares(sheet: Sheet, feature: number, slots: readonly number[], network: Network, sources: Source[]) {
  if (sources.length === 0 || slots.length === 0) return;
  const { offsets, columns } = network.memberships;
  const known = offsets.length - 1;
  shares = withRoom(shares, network.categoryCount);
  const byCategory = shares;
  function spread(keeps: number): void {
    for (const { page: source, weight: whole } of sources) {
      if (source >= known) continue;
      const weight = whole / (offsets[source + 1] - offsets[source]);
      for (let entry = offsets[source]; entry < offsets[source + 1]; entry++) {
        byCategory[columns[entry]] = keeps * (byCategory[columns[entry]] + weight);
      }
    }
  }
  spread(1);
  const column = sheet.column(feature);
  const { values, pages } = sheet;
  for (const slot of slots) {
    const other = pages[slot];
    if (other >= known) continue;
    for (let entry = offsets[other]; entry < offsets[other + 1]; entry++)
      values[column + slot] += byCategory[columns[entry]];
  }
  spread(0);
}
