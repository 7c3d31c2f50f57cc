export type DropReason = "bot" | "foreign origin" | "local copy" | "unknown page" | "vote cap" | "not stored";

export type Drops = ReturnType<typeof createDrops>;

/** Counts the events that were not recorded, by reason. */
export function createDrops(save: (counts: Record<string, number>) => Promise<void>) {
  let unsaved: Record<string, number> = {};
  const sinceStart: Record<string, number> = {};
  const addTo = (counts: Record<string, number>, reason: string, count: number) => {
    counts[reason] = (counts[reason] ?? 0) + count;
  };

  return {
    sinceStart,
    count(reason: DropReason, count = 1): void {
      addTo(unsaved, reason, count);
      addTo(sinceStart, reason, count);
    },
    async flush(): Promise<void> {
      const counts = unsaved;
      if (Object.keys(counts).length === 0) return;
      unsaved = {};
      await save(counts).catch((error) => {
        for (const [reason, count] of Object.entries(counts)) addTo(unsaved, reason, count);
        throw error;
      });
    },
  };
}
