import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clickedLink } from "../shared/dom.js";
import { BackButtons } from "./back-buttons.js";
import { CorridorLinks } from "./corridor-links.js";
import type { ElementProps } from "./define.js";
import { Face, STEP_RATINGS, stepOf } from "./steps.js";
import { useRating } from "./use-rating.js";

export function Rating({ host, runtime, words, revision }: ElementProps) {
  const url = new URL(host.getAttribute("url") ?? runtime.view().url, location.href).href;
  const { stored, rating, outcome, rate, pending } = useRating(runtime, url, revision);
  const [reminded, setReminded] = useState(false);
  const group = useRef<HTMLFieldSetElement>(null);
  const mayRate = runtime.isPossible();
  const back = host.getAttribute("back");
  const corridorPage = host.getAttribute("corridor-page");

  // Nobody is held up who cannot rate: under Global Privacy Control, or while the engine fails.
  const isBarred = host.hasAttribute("required") && mayRate && stored && outcome !== "failed" && rating === undefined;

  useLayoutEffect(() => {
    function guard(event: Event) {
      const link = clickedLink(event);
      if (!link?.closest("[data-desirepath-continue]")) return;
      const saving = pending();
      if (!isBarred && !saving) return;
      event.preventDefault();
      event.stopPropagation();
      if (saving) saving.then(() => link.click());
      else {
        setReminded(true);
        group.current?.focus();
      }
    }
    addEventListener("click", guard, true);
    return () => removeEventListener("click", guard, true);
  });

  const notice =
    isBarred && reminded
      ? words.rateFirst
      : outcome && (outcome === "failed" || rating !== undefined) && words[outcome];
  return (
    <div part="rating">
      <fieldset tabIndex={-1} ref={group} aria-describedby="terms" disabled={!mayRate}>
        <legend part="question">{words.question}</legend>
        <div part="steps" class="steps">
          {STEP_RATINGS.map((value, step) => {
            const isChosen = rating !== undefined && stepOf(rating) === step;
            return (
              <button
                key={value}
                part={isChosen ? "step chosen" : "step"}
                type="button"
                aria-pressed={isChosen}
                onClick={() => rate(value)}
              >
                <Face step={step} />
                {words.steps[step]}
              </button>
            );
          })}
        </div>
      </fieldset>
      <p class="notes">
        <b part="status" role="status">
          {mayRate && notice}
        </b>{" "}
        <small part="terms" id="terms">
          {mayRate ? !runtime.isGranted() && words.ratingTerms : words.ratingsOff}
        </small>
      </p>
      {back !== null && <BackButtons runtime={runtime} words={words} fallback={back} rating={rating} rate={rate} />}
      {corridorPage !== null && !!stored?.corridors.length && (
        <div class="row onward" data-desirepath-continue>
          <small>{words.corridors}</small>
          <CorridorLinks corridors={stored.corridors} page={corridorPage} />
        </div>
      )}
    </div>
  );
}
