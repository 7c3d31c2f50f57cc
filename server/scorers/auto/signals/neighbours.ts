import { pollSimilarWalks, VOTE, VOTE_KINDS } from "../../similar-walks.js";
import { F } from "../features.js";
import type { Signal } from "../scene.js";

const VOTED_PAGES = 15;
/** Shares are of a little more than the turnout, so that a single voter is not unanimous. */
const ABSTENTIONS = 1;
const FEATURES = [
  [VOTE.any, F.votes],
  [VOTE.close, F.closeVotes],
  [VOTE.fresh, F.freshVotes],
  [VOTE.next, F.nextVotes],
  [VOTE.sameWay, F.sameWay],
];

/** What the most similar recent visits held. */
export const neighbourSignal: Signal = ({ model, recent }) => {
  const { votes, rows, turnout, best } = pollSimilarWalks(model.traffic.data, recent);
  return {
    nominate(admit) {
      for (const page of best(VOTED_PAGES)) admit(page);
    },
    describe(sheet, slotsFor) {
      const { values, pages } = sheet;
      for (const [kind, feature] of FEATURES) {
        if (turnout[kind] === 0) continue;
        const column = sheet.column(feature);
        const scale = 1 / (turnout[kind] + ABSTENTIONS);
        for (const slot of slotsFor(feature)) {
          if (pages[slot] < rows.length) values[column + slot] = votes[rows[pages[slot]] * VOTE_KINDS + kind] * scale;
        }
      }
    },
  };
};
