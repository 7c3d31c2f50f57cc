import type { PageId } from "./page.js";

/** Why a page is in a box. The ranking path puts it into words, in the page's language. */
export type Reason =
  | { kind: "next-step" } // readers of this page went on to it
  | { kind: "read-together" } // readers on a path like this one also read it
  | { kind: "linked" }
  | { kind: "links-here" }
  | { kind: "similar" }
  | { kind: "looks-similar" }
  | { kind: "because-read"; page: PageId }
  | { kind: "same-category"; category: number }
  | { kind: "near-category"; category: number }
  | { kind: "interest"; category: number }
  | { kind: "rated" } // fits the visitor's ratings
  | { kind: "trending" }
  | { kind: "popular" }
  | { kind: "much-linked" }
  | { kind: "new" }
  | { kind: "pinned" }
  | { kind: "more" } // no stronger claim is true
  | { kind: "custom"; text: string };
