import { pageKey } from "../../core/url.js";
import type { Scope } from "./scope.js";

/** The addresses still to visit, each page once, in the order found. */
export interface Frontier {
  /** @param wants Declines pages by their key. */
  add(address: string, wants?: (key: string) => boolean): void;
  /** A page was not found at one spelling of its address, so another is worth a try: `/a/` for `/a`. */
  miss(key: string): void;
  /** Queues a page even if it has been visited. */
  revisit(address: string): void;
  has(key: string): boolean;
  /** Whether any address was turned away for the limit on pages. */
  isOverfull(): boolean;
  /** Visits every address, and those that the visits add. */
  drain(visit: (url: URL) => Promise<void>): Promise<void>;
}

export interface FrontierOptions {
  maxPages: number;
  concurrency: number;
  signal: AbortSignal;
  onFound(): void;
}

export function createFrontier(scope: Scope, { maxPages, concurrency, signal, onFound }: FrontierOptions): Frontier {
  const keys = new Set<string>();
  /** Saves working out the key of a menu's links on every page. */
  const spellings = new Set<string>();
  const queue: string[] = [];
  let next = 0;
  let isOverfull = false;
  const spares = new Map<string, string>();
  const missing = new Set<string>();

  function enqueue(address: string): void {
    queue.push(address);
    onFound();
  }

  return {
    add(address, wants) {
      if (spellings.has(address)) return;
      const url = scope.locate(address);
      if (!url || spellings.has(url.href)) return;
      const key = pageKey(url);
      if (wants?.(key) === false) return;
      if (!keys.has(key) && keys.size >= maxPages) {
        isOverfull = true;
        return;
      }
      spellings.add(url.href);
      if (!keys.has(key) || missing.delete(key)) enqueue(url.href);
      else if (!spares.has(key)) spares.set(key, url.href);
      keys.add(key);
    },
    miss(key) {
      const spare = spares.get(key);
      if (spare) enqueue(spare);
      else missing.add(key);
      spares.delete(key);
    },
    revisit: enqueue,
    has: (key) => keys.has(key),
    isOverfull: () => isOverfull,
    async drain(visit) {
      const running = new Set<Promise<void>>();
      try {
        while (running.size > 0 || (next < queue.length && !signal.aborted)) {
          while (running.size < concurrency && next < queue.length && !signal.aborted) {
            const visiting: Promise<void> = visit(new URL(queue[next++])).then(() => void running.delete(visiting));
            running.add(visiting);
          }
          await Promise.race(running);
        }
      } finally {
        await Promise.allSettled(running);
      }
    },
  };
}
