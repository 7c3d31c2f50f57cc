/** A reader who has not touched the page for this long has stopped reading. */
export const IDLE_MS = 60_000;

/** Reading time, from a monotonic clock in milliseconds. */
export function createTimer(now: () => number) {
  let banked = 0;
  let since = 0;
  let running = false;
  const elapsed = () => banked + (running ? Math.min(now() - since, IDLE_MS) : 0);
  return {
    seconds: () => Math.round(elapsed() / 100) / 10,
    /** Called on every sign of life, with whether the page now has the reader's attention. */
    mark(attended: boolean) {
      banked = elapsed();
      since = now();
      running = attended;
    },
  };
}
