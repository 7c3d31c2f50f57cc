import { pageKey } from "../../core/url.js";
import type { Scope } from "./scope.js";

/** The addresses still to visit, each page once, in the order found. */
export interface Frontier {
  /** @param wants Declines pages by their key. */
  add(address: string, wants?: (key: string) => boolean): void;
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
  /** Spares working out the key of a menu's links on every page. */
  const spellings = new Set<string>();
  const queue: string[] = [];
  let next = 0;
  let isOverfull = false;
  return {
    add(address, wants) {
      if (spellings.has(address)) return;
      const url = scope.locate(address);
      const key = url && pageKey(url);
      if (!url || !key || wants?.(key) === false) return;
      if (!keys.has(key)) {
        isOverfull ||= keys.size >= maxPages;
        if (isOverfull) return;
        keys.add(key);
        queue.push(url.href);
        onFound();
      }
      if (url.href === address) spellings.add(url.href);
    },
    revisit(address) {
      queue.push(address);
      onFound();
    },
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
