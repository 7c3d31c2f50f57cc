import { COUNT, countOf } from "../../../model/traffic/page-counts.js";
import { fadeOf } from "../../../model/traffic/pairs.js";
import { STEPS } from "../../../model/traffic/traffic-data.js";
import { F } from "../features.js";
import type { Signal } from "../scene.js";
import { addRow, addWholeRow, hasRow, strongest } from "./pair-rows.js";

const NEXT_PAGES = 24;
const FRESH_NEXT_PAGES = 10;
const STEPPING_STONES = 6;
const SIMILAR_PAGES = 8;
/** Shares are of a few more steps than were seen, so that one step of one says less than ten of ten. */
const UNSEEN_STEPS = 3;
const STEPS_TO_A_HABIT = 12;

/** Where readers went next: from this page, from the pages that follow it, and from pages like it. */
export const stepSignal: Signal = ({ model, page, trail }) => {
  const { steps, counts } = model.traffic.data;
  const perStep = (from: number) => 1 / (countOf(counts, from, COUNT.departures) + UNSEEN_STEPS);
  const next = strongest(steps, page, STEPS.all, NEXT_PAGES);
  return {
    nominate(admit) {
      for (const step of next) admit(step.page);
      if (next.length < NEXT_PAGES) return;
      for (const step of strongest(steps, page, STEPS.hour, FRESH_NEXT_PAGES)) admit(step.page);
    },
    screen(sheet) {
      if (!hasRow(steps, page)) return;
      addRow(sheet, F.stepShare, steps, page, STEPS.all, perStep(page));
      addRow(
        sheet,
        F.usualStep,
        steps,
        page,
        STEPS.all,
        1 / (countOf(counts, page, COUNT.departures) + STEPS_TO_A_HABIT),
      );
      const fade = (count: number) => fadeOf(steps, page, count, counts.now);
      addWholeRow(sheet, [F.steps, F.stepsHour, F.stepsDay], steps, page, [1, fade(STEPS.hour), fade(STEPS.day)]);
    },
    inspect(sheet) {
      for (const stone of next.slice(0, STEPPING_STONES)) {
        addRow(sheet, F.twoSteps, steps, stone.page, STEPS.all, stone.count * perStep(page) * perStep(stone.page));
      }
      if (trail.length > 0) addRow(sheet, F.stepsFromPrevious, steps, trail[0], STEPS.all, perStep(trail[0]));
      if (page < 0 || page >= model.catalogue.size) return;
      const { offsets, columns, weights } = model.catalogue.text.neighbours;
      for (let entry = offsets[page]; entry < Math.min(offsets[page + 1], offsets[page] + SIMILAR_PAGES); entry++) {
        addRow(sheet, F.stepsFromSimilar, steps, columns[entry], STEPS.all, weights[entry] * perStep(columns[entry]));
      }
    },
  };
};
