import type { PageId } from "../../core/page.js";
import { rowOf } from "../../core/sparse-rows.js";
import type { PastView } from "../../model/traffic/traffic.js";
import { MAX_LINEAGE_STEPS } from "../../network/lineages.js";
import type { Network } from "../../network/network.js";
import type { Calculus } from "./calculus.js";
import { evidenceOf } from "./factors.js";
import { ARGO_DEFAULTS, type ArgoOptions } from "./options.js";
import { CALCULI, type Variant } from "./variants.js";

interface Node {
  state: number;
  /** The view that last changed it, from which it ages. */
  changedAt: number;
  /** For a category, the latest of its own pages that was read with interest. */
  read?: PageId;
}

/**
 * One visitor's P for every page and category. It is derived from the history for each request and never kept: each
 * page view changes it anyway, and so nothing of an erased visitor can linger.
 */
export class Profile {
  readonly pages = new Map<PageId, Node>();
  readonly categories = new Map<number, Node>();
  private readonly calculus: Calculus;
  /** A state is multiplied by e to this power for each later view. */
  private readonly ageing: number;
  /** How much of a page's evidence reaches a category, by its steps above the page's own. */
  private readonly shares: number[];

  /** @param history Oldest first. */
  constructor(
    private readonly network: Network,
    history: readonly PastView[],
    variant: Variant,
    options: ArgoOptions = ARGO_DEFAULTS,
  ) {
    const calculus = CALCULI[variant](options);
    this.calculus = calculus;
    this.ageing = calculus.signed ? -Math.LN2 / options.halfLife : 0;
    const share = calculus.signed ? options.inheritance : 1;
    this.shares = [1];
    for (let steps = 1; steps <= MAX_LINEAGE_STEPS; steps++) this.shares.push(this.shares[steps - 1] * share);

    for (let step = 0; step < history.length; step++) {
      const { page, position, list } = history[step];
      const evidence = evidenceOf(history[step], options);
      this.add(page, calculus.weigh(evidence, true), step);
      if (!list || !position || evidence.order === undefined) continue;
      const skipped = calculus.weigh({ order: options.orders.skipped }, false);
      const ignored = calculus.weigh({ order: options.orders.ignored }, false);
      // Passing over a page says nothing against a category in which the reader chose another.
      const spared = rowOf(network.lineages, page);
      for (const [place, item] of list.entries()) {
        if (item !== null && item !== page) this.add(item, place + 1 < position ? skipped : ignored, step, spared);
      }
    }
    for (const node of this.pages.values()) this.age(node, history.length - 1);
    for (const node of this.categories.values()) this.age(node, history.length - 1);
  }

  /** P of a page. */
  page(page: PageId): number {
    return this.calculus.value(this.pageState(page));
  }

  /** P of a category. */
  category(category: number): number {
    return this.calculus.value(this.categoryState(category));
  }

  categoryState(category: number): number {
    return this.categories.get(category)?.state ?? this.calculus.initial;
  }

  /** In the mended variants a page starts from the mean of its categories, the nearer weighing more. */
  pageState(page: PageId): number {
    const own = this.pages.get(page)?.state ?? this.calculus.initial;
    if (!this.calculus.signed) return own;
    const { offsets, columns, weights } = this.network.lineages;
    let sum = 0;
    let total = 0;
    for (let entry = offsets[page]; entry < offsets[page + 1]; entry++) {
      const share = this.shares[weights[entry]];
      sum += share * this.categoryState(columns[entry]);
      total += share;
    }
    return sum === 0 ? own : this.calculus.update(sum / total, own);
  }

  /** Of a page's categories and their ancestors, the one that does most for it, if any does. */
  favouriteOf(page: PageId): number | undefined {
    if (!this.calculus.signed) return undefined;
    const { offsets, columns, weights } = this.network.lineages;
    let favourite: number | undefined;
    let most = 0;
    for (let entry = offsets[page]; entry < offsets[page + 1]; entry++) {
      const help = this.shares[weights[entry]] * this.categoryState(columns[entry]);
      if (help > most) [favourite, most] = [columns[entry], help];
    }
    return favourite;
  }

  private add(page: PageId, weight: number, step: number, spared?: Int32Array): void {
    this.change(this.pages, page, weight, step);
    const { offsets, columns, weights } = this.network.lineages;
    for (let entry = offsets[page]; entry < offsets[page + 1]; entry++) {
      if (spared?.includes(columns[entry])) continue;
      const node = this.change(this.categories, columns[entry], weight * this.shares[weights[entry]], step);
      if (!spared && weight > 0 && weights[entry] === 0) node.read = page;
    }
  }

  private change(nodes: Map<number, Node>, key: number, weight: number, step: number): Node {
    let node = nodes.get(key);
    if (!node) {
      node = { state: this.calculus.initial, changedAt: step, read: undefined };
      nodes.set(key, node);
    }
    this.age(node, step);
    node.state = this.calculus.update(node.state, weight);
    return node;
  }

  private age(node: Node, step: number): void {
    if (step > node.changedAt) node.state *= Math.exp(this.ageing * (step - node.changedAt));
    node.changedAt = step;
  }
}
