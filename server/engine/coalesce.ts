/**
 * Wraps a task so that it never runs twice at once. A call resolves when a run that began after it has ended, and all
 * the calls made during one run share the next.
 */
export function coalesce(task: () => Promise<void>): () => Promise<void> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | undefined;
  return () => {
    if (!next) {
      next = running.then(() => {
        next = undefined;
        return task();
      });
      running = next.catch(() => {});
    }
    return next;
  };
}
