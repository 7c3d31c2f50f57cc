import { useEffect } from "preact/hooks";
import type { Freshness } from "../../engine/reports.js";
import { Notice } from "../components/notice.js";
import { type Loaded, type Parameters, useApi } from "../frame/api.js";

const WHILE_COUNTING = 1000;
const OTHERWISE = 5000;

/** `useApi` for figures that grow. It asks again while the tab is in view, since each look costs the engine a count. */
export function useCounts<Reply extends { freshness: Freshness }>(
  path: string,
  parameters?: Parameters,
): Loaded<Reply> {
  const loaded = useApi<Reply>(path, parameters);
  const { data, error, reload } = loaded;
  useEffect(() => {
    const pause = data?.freshness === "counting" ? WHILE_COUNTING : OTHERWISE;
    const timer = setInterval(() => {
      if (document.hidden) return;
      clearInterval(timer);
      reload();
    }, pause);
    return () => clearInterval(timer);
  }, [data, error]);
  return loaded;
}

export function CountingFailure({ freshness }: { freshness: Freshness }) {
  if (freshness !== "failed") return null;
  return (
    <Notice tone="warning">
      The latest views could not be counted, so these figures are behind. The engine's log has the cause.
    </Notice>
  );
}
