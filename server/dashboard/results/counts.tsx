import { useEffect } from "preact/hooks";
import { SECOND } from "../../core/time.js";
import type { Freshness } from "../../http/dashboard/results/replies.js";
import { Notice } from "../components/notice.js";
import { type Loaded, type QueryValues, useApi } from "../frame/api.js";

const POLL_WHILE_COUNTING = SECOND;
const POLL_AT_REST = 5 * SECOND;

/** `useApi` for figures that grow. It asks again while the tab is in view, since each look costs the engine a count. */
export function useCounts<Reply extends { freshness: Freshness }>(
  path: string,
  parameters?: QueryValues,
): Loaded<Reply> {
  const loaded = useApi<Reply>(path, parameters);
  const { data, error, reload } = loaded;
  useEffect(() => {
    const pause = data?.freshness === "counting" ? POLL_WHILE_COUNTING : POLL_AT_REST;
    const timer = setInterval(() => {
      if (document.hidden) return;
      clearInterval(timer);
      reload();
    }, pause);
    return () => clearInterval(timer);
  }, [data, error]);
  return loaded;
}

export function CountingBadge({ freshness }: { freshness?: Freshness }) {
  return freshness === "counting" && <span class="badge">Counting the latest views…</span>;
}

export function CountingFailure({ freshness }: { freshness: Freshness }) {
  if (freshness !== "failed") return null;
  return (
    <Notice tone="warning">
      The latest views could not be counted, so these figures are behind. The engine's log has the cause.
    </Notice>
  );
}
