import { withRoom } from "../../core/arrays.js";
import { hashText } from "../../core/hash.js";
import { ABSENT, createKeyTable, getKey, setKey } from "../../core/key-table.js";
import { wordsOf } from "./words.js";

/** A word of the title counts as this many in the text. */
const TITLE_WEIGHT = 4;
/** A page has said what it is about by then. */
const MAX_CHARACTERS = 20_000;
const BLOCK_SIZE = 1 << 18;
const COUNT_BITS = 7;
export const MAX_COUNT = 2 ** COUNT_BITS - 1;

/** A page's distinct terms. Each entry holds a term's number and its count, so that 100,000 pages fit in memory. */
export type TermCounts = Uint32Array;

export const termOf = (entry: number): number => entry >>> COUNT_BITS;
export const countOf = (entry: number): number => entry & MAX_COUNT;

export interface TermCounter {
  count(title: string, text: string): TermCounts;
  termCount(): number;
}

export function createTermCounter(): TermCounter {
  const vocabulary = createKeyTable();
  let counts = new Uint8Array(1024);
  let block = new Uint32Array(0);
  let used = 0;

  function tally(text: string, weight: number, terms: number[]): void {
    for (const word of wordsOf(text.slice(0, MAX_CHARACTERS))) {
      const key = hashText(singular(word));
      let term = getKey(vocabulary, key);
      if (term === ABSENT) {
        term = vocabulary.size;
        setKey(vocabulary, key, term);
        counts = withRoom(counts, term + 1);
      }
      if (counts[term] === 0) terms.push(term);
      counts[term] = Math.min(counts[term] + weight, MAX_COUNT);
    }
  }

  return {
    termCount: () => vocabulary.size,
    count(title, text) {
      const terms: number[] = [];
      tally(title, TITLE_WEIGHT, terms);
      tally(text, 1, terms);
      if (used + terms.length > block.length) {
        block = new Uint32Array(Math.max(BLOCK_SIZE, terms.length));
        used = 0;
      }
      for (const term of terms) {
        block[used++] = (term << COUNT_BITS) | counts[term];
        counts[term] = 0;
      }
      return block.subarray(used - terms.length, used);
    },
  };
}

/** The one ending that is safe to fold without knowing the language. */
function singular(word: string): string {
  const last = word.length - 1;
  return last > 2 && word[last] === "s" && word[last - 1] !== "s" ? word.slice(0, last) : word;
}
