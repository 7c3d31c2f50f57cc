import type { Reason } from "../../core/reason.js";

/** Each reason in one language. `{}` stands for the title of a page or category. */
export type Phrases = Record<Exclude<Reason["kind"], "custom"> | "your-reading" | "topic", string>;

export const ENGLISH: Phrases = {
  "next-step": "Readers of this page went on to this",
  "read-together": "Readers on a similar path also read this",
  linked: "Linked from this page",
  "links-here": "Links to this page",
  similar: "On a similar subject",
  "looks-similar": "Looks similar",
  "because-read": "Because you read “{}”",
  "your-reading": "Based on what you have read",
  "same-category": "More in {}",
  "near-category": "From a related topic: {}",
  interest: "You have been reading about {}",
  topic: "A topic to explore",
  rated: "Fits your ratings",
  trending: "Trending now",
  popular: "Popular on this site",
  "much-linked": "Often linked on this site",
  "new": "New on this site",
  pinned: "Editors’ pick",
  more: "More from this site",
};
