import { withRoom } from "../../core/arrays.js";
import type { PageId } from "../../core/page.js";
import type { Rated } from "./rating-table.js";

/** What is left of the prediction for a rated page: enough to order the pages that got the same rating. */
const TIE_BREAK = 1e-4;

/** Gives a function that puts a visitor's own ratings in place of the predictions of them. */
export function createOwnRatings() {
  /** For each page, one more than its place among the ratings. It is all zero between calls. */
  let places = new Int32Array(0);
  return (rated: Rated, pages: readonly PageId[], predictions: Float64Array): Float64Array => {
    for (let place = 0; place < rated.pages.length; place++) {
      places = withRoom(places, rated.pages[place] + 1);
      places[rated.pages[place]] = place + 1;
    }
    for (let index = 0; index < pages.length; index++) {
      const place = places[pages[index]];
      if (place > 0) predictions[index] = TIE_BREAK * predictions[index] + (1 - TIE_BREAK) * rated.ratings[place - 1];
    }
    for (let place = 0; place < rated.pages.length; place++) places[rated.pages[place]] = 0;
    return predictions;
  };
}
