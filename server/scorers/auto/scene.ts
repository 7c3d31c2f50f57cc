import { ABSENT } from "../../core/key-table.js";
import type { PageId } from "../../core/page.js";
import type { Model } from "../../model/model.js";
import type { PastView } from "../../model/traffic/traffic.js";
import type { Situation } from "../scorer.js";
import { recentPages } from "../similar-walks.js";
import type { Sheet } from "./sheet.js";

/** A situation, prepared for the signals. */
export interface Scene {
  model: Model;
  situation: Situation;
  /** `ABSENT` on a page that the catalogue does not know. */
  page: PageId;
  /** The current page and the last few before it, newest first, each once. */
  recent: PageId[];
  /** The same without the current page. */
  trail: PageId[];
  /** The visitor's latest views, oldest first. */
  history: PastView[];
  /** Those before this visit, newest first. */
  past: PastView[];
}

/** One kind of evidence. It may keep what it found from one stage to the next. */
export type Signal = (scene: Scene) => {
  /** Proposes candidates. It is asked again, `widely`, where all signals together found few. */
  nominate?(admit: (page: PageId) => void, widely: boolean): void;
  /** Measures features for every candidate. */
  screen?(sheet: Sheet): void;
  /**
   * Measures features that cost a look-up for each page. It runs before and after the screen, and `slotsFor` gives
   * every candidate where the screen weighs one of the features, and else only the shortlist.
   */
  describe?(sheet: Sheet, slotsFor: (...features: number[]) => readonly number[]): void;
  /** Measures features for the shortlist's slots. */
  inspect?(sheet: Sheet, shortlist: readonly number[]): void;
};

const PAST_VIEWS = 40;

export function setScene(model: Model, situation: Situation): Scene {
  const { page = ABSENT, visitor } = situation;
  const recent = recentPages(situation);
  const history = visitor === undefined ? [] : model.traffic.history(visitor, PAST_VIEWS);
  // The log may hold all of this visit, or none of it. Either way it counts as the trail, and not as the past.
  const lastPast = history.findLastIndex((view) => view.page !== page && !situation.trail.includes(view.page));
  const past = history.slice(0, lastPast + 1).reverse();
  return { model, situation, page, recent, trail: page === ABSENT ? recent : recent.slice(1), history, past };
}
