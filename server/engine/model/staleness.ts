import { MINUTE, SECOND } from "../../core/time.js";
import type { Marks } from "../../store/marks.js";
import type { SavedPart } from "../../store/models.js";
import type { Parts } from "./saved-parts.js";

const INPUTS = {
  catalogue: ["pages"],
  network: ["pages", "content"],
  taste: ["pages", "content", "ratings", "purge"],
  traffic: ["pages", "views", "purge"],
} as const;

/** Whether something that a part is made from has changed since it was built. */
export function isStale(name: keyof typeof INPUTS, parts: Parts, marks: Marks): boolean {
  return INPUTS[name].some((topic) => marks[topic] > (parts[name]?.covers ?? 0));
}

/** New views count at once, so a ranker trained on all but this share of them is as good as a fresh one. */
const NEGLIGIBLE_GROWTH = 0.01;
const URGENT_GROWTH = 0.1;
const URGENT_VIEWS = 200;

/** Which halves of the model lack something that was stored up to `wanted`. */
export function shortfall(parts: Parts, marks: Marks, wanted: number): { site: boolean; traffic: boolean } {
  const lacks = (name: "taste" | "traffic") => (parts[name]?.covers ?? -1) < wanted && isStale(name, parts, marks);
  const { covers = -1, manifest } = parts.traffic ?? {};
  const nearlyFresh =
    Math.max(marks.pages, marks.purge) <= covers && marks.views - covers <= NEGLIGIBLE_GROWTH * (manifest?.views ?? 0);
  return { site: lacks("taste"), traffic: lacks("traffic") && !nearlyFresh };
}

/** Which halves are worth rebuilding now. The rests keep building to a fraction of one core, however large the site. */
export function worthRebuilding(parts: Parts, marks: Marks, now: number): { site: boolean; traffic: boolean } {
  const { taste, traffic } = parts;
  if (!taste || !traffic) return { site: isStale("taste", parts, marks), traffic: isStale("traffic", parts, marks) };
  const hasRested = ({ manifest }: SavedPart, least: number, durations: number) =>
    now - manifest.finished >= Math.max(least, durations * manifest.duration);

  const siteChanged = isStale("network", parts, marks) || taste.manifest.imagesPending;
  const grown = marks.views - traffic.covers >= Math.max(URGENT_VIEWS, URGENT_GROWTH * (traffic.manifest.views ?? 0));
  return {
    site: siteChanged
      ? hasRested(taste, SECOND, 2)
      : isStale("taste", parts, marks) && hasRested(taste, 20 * SECOND, 10),
    traffic:
      grown || marks.purge > traffic.covers
        ? hasRested(traffic, 2 * SECOND, 2)
        : isStale("traffic", parts, marks) && hasRested(traffic, 10 * MINUTE, 20),
  };
}

/** Beyond this many new rows, building anew is due anyway, and following them one by one would be wasted. */
export function backlogLimit(parts: Parts): number {
  return Math.max(100_000, URGENT_GROWTH * (parts.traffic?.manifest.views ?? 0));
}
