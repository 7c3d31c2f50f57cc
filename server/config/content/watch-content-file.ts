import { readFile } from "node:fs/promises";

const POLL_INTERVAL = 250;
const SETTLE_INTERVAL = 50;

/**
 * Gives the file's text as it is now and after each change, or `undefined` while it cannot be read. It polls, since
 * change events are lost when an editor replaces the file, a link is repointed or the folder is a network mount.
 *
 * @returns A function that stops it.
 */
export function watchContentFile(path: string, onText: (text: string | undefined) => void): () => void {
  let given: string | undefined | null = null;
  let lastRead: string | undefined | null = null;
  let isStopped = false;

  async function poll(): Promise<void> {
    const text = await readFile(path, "utf8").catch(() => undefined);
    if (isStopped) return;
    // A save in progress shows as a missing or partial file, so a change counts once it is seen twice.
    const isSettled = text === lastRead;
    lastRead = text;
    setTimeout(poll, isSettled ? POLL_INTERVAL : SETTLE_INTERVAL).unref();
    if (!isSettled || text === given) return;
    given = text;
    onText(text);
  }

  void poll();
  return () => {
    isStopped = true;
  };
}
