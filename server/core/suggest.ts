import { distance } from "fastest-levenshtein";

/** The name that `typed` is most likely a slip for, if any is near enough. */
export function nearestName(typed: string, names: Iterable<string>, maxEdits = 4): string | undefined {
  let nearest: string | undefined;
  let least = Math.min(Math.max(typed.length / 3, typed.length > 3 ? 2 : 1), maxEdits) + 0.01;
  for (const name of names) {
    const edits = distance(typed.toLowerCase(), name.toLowerCase());
    if (edits < least) [nearest, least] = [name, edits];
  }
  return nearest;
}

/** A sentence that offers the nearest name, or else `remedy`. */
export function didYouMean(typed: string, names: Iterable<string>, remedy: string): string {
  const nearest = nearestName(typed, names);
  return nearest === undefined ? remedy : `Did you mean "${nearest}"?`;
}
