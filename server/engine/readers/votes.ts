import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import { hashText } from "../../core/hash.js";
import { HOUR } from "../../core/time.js";

/** How often, in an hour, one visitor and one network may be counted for the same thing. */
const PER_VISITOR = 10;
const PER_NETWORK = 60;
/** Not `max`, which takes all its room at once, for each of the host's garbage collections to walk. */
const REMEMBERED = { maxSize: 100_000, sizeCalculation: () => 1 };

export interface Voter {
  visitor?: string;
  /** The reader's /24 or /48, held only as a salted hash in memory. Absent for the owner, who is not capped. */
  network?: string;
}

/** Keeps a loop, or one keen office, from deciding what everyone is shown. */
export function createVotes() {
  const salt = randomUUID();
  const counts = new LRUCache<number, number>({ ...REMEMBERED, ttl: HOUR, noUpdateTTL: true });
  const admitted = new LRUCache<number, true>(REMEMBERED);

  function isWithin(limit: number, voter: string, subject: string): boolean {
    const key = hashText(`${salt} ${voter} ${subject}`);
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count <= limit;
  }

  return {
    /** Whether an event with this id was counted lately. */
    knows: (id: string) => admitted.has(hashText(id)),

    /** @param id An event that comes again under the same id is stored once, and so is not a new vote. */
    admit({ visitor, network }: Voter, subject: string, id: string): boolean {
      if (network === undefined || admitted.has(hashText(id))) return true;
      const allowed = (!visitor || isWithin(PER_VISITOR, visitor, subject)) && isWithin(PER_NETWORK, network, subject);
      if (allowed) admitted.set(hashText(id), true);
      return allowed;
    },
  };
}
