import { useEffect, useRef, useState } from "preact/hooks";
import type { RatingReply } from "../../server/protocol.js";
import type { Runtime } from "../shared/runtime.js";

/** Stores a rating. Giving one is the reader's consent, as the element tells them beforehand. */
export async function saveRating(runtime: Runtime, url: string, rating: number): Promise<RatingReply | undefined> {
  if (!runtime.isGranted()) await runtime.choose("reader");
  const save = () => (runtime.isGranted() ? runtime.post("rating", { url, rating }) : undefined);
  const reply = await save();
  if (reply?.rating !== undefined || !runtime.isGranted()) return reply;
  // The id may have been lost, and a page without a box has not noticed.
  await runtime.choose(runtime.choice(), true);
  return save();
}

/** The reader's rating of one page. Requests go one at a time, so that the last click wins. */
export function useRating(runtime: Runtime, url: string, revision: number) {
  const [stored, setStored] = useState<RatingReply>();
  const [picked, setPicked] = useState<number>();
  const [outcome, setOutcome] = useState<"saved" | "failed">();
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  const saving = useRef(0);

  function enqueue<T>(task: () => Promise<T>): Promise<T> {
    const done = queue.current.then(task);
    queue.current = done;
    return done;
  }

  useEffect(() => {
    enqueue(async () => setStored(await runtime.post("rating", { url })));
  }, [url, revision]);

  function rate(rating: number): Promise<void> {
    setPicked(rating);
    saving.current++;
    return enqueue(async () => {
      const reply = await saveRating(runtime, url, rating);
      if (reply) setStored(reply);
      setOutcome(reply?.rating === undefined ? "failed" : "saved");
      if (--saving.current === 0) setPicked(undefined);
    });
  }

  return {
    /** Absent until the engine has answered. */
    stored,
    rating: picked ?? stored?.rating,
    outcome,
    rate,
    /** Resolves once the ratings that are on their way have arrived; absent if there are none. */
    pending: () => (saving.current ? queue.current : undefined),
  };
}
