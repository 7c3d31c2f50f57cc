import { topIndices, withRoom } from "../../core/arrays.js";
import type { PageId } from "../../core/page.js";
import type { Model } from "../../model/model.js";
import { BLOCK, type Blocks, createBlocks } from "../../model/ranker/forest.js";
import type { Opinion, Scorer, Situation } from "../scorer.js";
import { BUILT_IN_COUNT, type Feature, featuresWith } from "./features.js";
import { type Scene, type Signal, setScene } from "./scene.js";
import { LEVEL, Sheet } from "./sheet.js";
import { ageSignal } from "./signals/age.js";
import { categorySignal } from "./signals/categories.js";
import { covisitSignal } from "./signals/covisits.js";
import { easeSignal } from "./signals/ease.js";
import { likenessSignal } from "./signals/likeness.js";
import { linkSignal } from "./signals/links.js";
import { neighbourSignal } from "./signals/neighbours.js";
import { popularitySignal } from "./signals/popularity.js";
import { readingSignal } from "./signals/reading.js";
import { stepSignal } from "./signals/steps.js";

const SIGNALS: Signal[] = [
  stepSignal,
  linkSignal,
  neighbourSignal,
  covisitSignal,
  easeSignal,
  likenessSignal,
  popularitySignal,
  categorySignal,
  readingSignal,
  ageSignal,
];

export const SHORTLIST = BLOCK;
const FEW_CANDIDATES = 2 * SHORTLIST;
const NO_SLOTS: number[] = [];
const CUSTOM_CANDIDATES = 50;

/**
 * Finds and measures the candidates of one situation after another, in the same buffers. Serving and training both go
 * through it, so a feature cannot mean one thing in training and another in a box.
 */
export class Survey {
  readonly features: Feature[];
  readonly sheet: Sheet;
  /** One more than there are features. The last column stays 0, and stands for a feature that is gone. */
  readonly width: number;
  /** The levels of the shortlist. */
  readonly block: Blocks;
  scene!: Scene;
  /** The opinions of the site's own scorers. */
  opinions: Opinion[] = [];
  /** The features that the screen weighed. */
  screened: number[] = [];
  /** By slot. */
  screenScores = new Float64Array(0);
  /** Slots, best first by the screen. */
  shortlist: number[] = [];
  private readonly scorers: Scorer[];
  private signals: ReturnType<Signal>[] = [];

  constructor(extra: Record<string, Scorer>) {
    this.scorers = Object.values(extra);
    this.features = featuresWith(Object.keys(extra));
    this.sheet = new Sheet(this.features);
    this.width = this.features.length + 1;
    this.block = createBlocks(1, this.width);
  }

  begin(model: Model, situation: Situation, allows: (page: PageId) => boolean): void {
    this.opinions = this.scorers.map((scorer) => scorer(model, situation, allows));
    this.scene = setScene(model, situation);
    this.signals = SIGNALS.map((signal) => signal(this.scene));
  }

  nominate(allows: (page: PageId) => boolean): PageId[] {
    const { sheet } = this;
    const pages: PageId[] = [];
    this.clearSheet();
    function admit(page: PageId): void {
      if (sheet.slots[page] > 0 || !allows(page)) return;
      sheet.add(page);
      pages.push(page);
    }
    for (const signal of this.signals) signal.nominate?.(admit, false);
    if (pages.length < FEW_CANDIDATES) for (const signal of this.signals) signal.nominate?.(admit, true);
    for (const opinion of this.opinions)
      for (const page of opinion.candidates().slice(0, CUSTOM_CANDIDATES)) admit(page);
    return pages;
  }

  /** Gives `pages` the slots from 1, screens them all with the given weights, and inspects the best. */
  measure(pages: readonly PageId[], screen: Float64Array): void {
    const { sheet, block } = this;
    this.clearSheet();
    for (const page of pages) sheet.add(page);
    sheet.close();
    const all = pages.map((_, place) => place + 1);
    const isScreened = (feature: number) => screen[feature] !== 0;
    const slotsBefore = (...features: number[]) => (features.some(isScreened) ? all : NO_SLOTS);
    const slotsAfter = (...features: number[]) => (features.some(isScreened) ? NO_SLOTS : this.shortlist);
    for (const signal of this.signals) {
      signal.screen?.(sheet);
      signal.describe?.(sheet, slotsBefore);
    }
    for (const [number, opinion] of this.opinions.entries())
      this.addOpinion(BUILT_IN_COUNT + number, opinion.score(pages));

    sheet.means.fill(Number.NaN);
    this.screened = sheet.measured.filter(isScreened);
    this.screenScores = withRoom(this.screenScores, sheet.size + 1).fill(0);
    for (const feature of this.screened) sheet.grade(feature, screen[feature] * LEVEL, this.screenScores);
    this.screenScores[0] = Number.NaN;
    this.shortlist = topIndices(this.screenScores, SHORTLIST, sheet.size + 1);

    for (const signal of this.signals) {
      signal.describe?.(sheet, slotsAfter);
      signal.inspect?.(sheet, this.shortlist);
    }
    block.levels.fill(0);
    for (const feature of sheet.measured) {
      const mean = sheet.writeLevels(feature, this.shortlist, block.levels, feature * SHORTLIST);
      if (Number.isNaN(sheet.means[feature])) sheet.means[feature] = mean;
    }
  }

  private clearSheet(): void {
    const { catalogue, traffic } = this.scene.model;
    this.sheet.clear(Math.max(catalogue.size, traffic.data.pageCount));
  }

  private addOpinion(feature: number, scores: ArrayLike<number>): void {
    const { sheet } = this;
    const column = sheet.column(feature);
    let best = 0;
    for (let place = 0; place < sheet.size; place++) if (scores[place] > best) best = scores[place];
    for (let place = 0; place < sheet.size; place++) sheet.values[column + place + 1] = scores[place] / best || 0;
  }
}
