import type { ElementProps } from "./define.js";
import { STEP_RATINGS } from "./steps.js";
import { saveRating } from "./use-rating.js";

const [, BAD, , GOOD] = STEP_RATINGS;

/** A slow engine may not hold the reader up for longer. */
const PATIENCE_MS = 1500;

interface Props extends Pick<ElementProps, "runtime" | "words"> {
  /** Where Back leads when no page of this site came before. */
  fallback: string;
  rating?: number;
  rate(rating: number): Promise<void>;
}

/**
 * The four back buttons of Kohrs and Merialdo's Active WebMuseum paper, section 4.1.
 * None of them weakens a rating that already says the same more strongly.
 */
export function BackButtons({ runtime, words, fallback, rating, rate }: Props) {
  const { from } = runtime.view();

  async function likePrevious(url: string) {
    const before = await runtime.post("rating", { url });
    await saveRating(runtime, url, Math.max(before?.rating ?? GOOD, GOOD));
  }

  async function goBack(feedback?: Promise<void>) {
    await Promise.race([feedback, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
    // A page that was opened in a new tab has a predecessor, but no history to go back in.
    if (from && (window.navigation?.canGoBack ?? history.length > 1)) history.back();
    else location.assign(from ?? (fallback || "/"));
  }

  const button = (label: string, feedback?: () => Promise<void>) => (
    <button part="back" type="button" onClick={() => goBack(feedback?.())}>
      {label}
    </button>
  );

  const mayRate = runtime.isPossible();
  return (
    <div part="backs" class="row">
      {mayRate && button(words.backDislike, () => rate(Math.min(rating ?? BAD, BAD)))}
      {mayRate && from && button(words.backPrevious, () => likePrevious(from))}
      {mayRate && button(words.backLike, () => rate(Math.max(rating ?? GOOD, GOOD)))}
      {button(words.back)}
    </div>
  );
}
