import { predictByEase } from "../../ease.js";
import { F } from "../features.js";
import type { Signal } from "../scene.js";

const PREDICTED_PAGES = 10;

/** What the visit's pages say for and against each of the most read pages, whatever their order. */
export const easeSignal: Signal = ({ model, situation }) => {
  const prediction = predictByEase(model.ranker.patterns.ease, situation);
  if (!prediction) return {};
  return {
    nominate(admit) {
      for (const page of prediction.best(PREDICTED_PAGES)) admit(page);
    },
    describe(sheet, slotsFor) {
      const [favour, against] = [sheet.column(F.ease), sheet.column(F.easeAgainst)];
      for (const slot of slotsFor(F.ease, F.easeAgainst)) {
        const value = prediction.of(sheet.pages[slot]);
        sheet.values[(value < 0 ? against : favour) + slot] = Math.abs(value);
      }
    },
  };
};
