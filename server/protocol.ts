// What travels between the widget and the engine. Requests are POSTs of JSON, sent as text/plain to need no preflight.

/** Who is asking. Without consent the engine ignores any cookie or login that came along. */
export interface Credentials {
  consent?: boolean;
  /** The signed id, where the engine is on another host and the script has to keep it. */
  token?: string;
}

/** `POST /consent`. Granting gives an id; withdrawing erases what was recorded under it. */
export interface ConsentRequest extends Credentials {
  consent: boolean;
  /** The engine shares the page's host name, so the id can be an HttpOnly cookie. */
  sameHost?: boolean;
}

export interface ConsentReply {
  /** False under Global Privacy Control, or on an origin whose views are not recorded. */
  personal: boolean;
  token?: string;
}

/** `POST /recommendations` */
export interface BoxRequest extends Credentials {
  url: string;
  /** The pages seen before `url` in this visit, oldest first. */
  trail?: string[];
  limit?: number;
  /** The page's language tag. Asks for `labels`, and words the reasons. */
  language?: string;
  /** The id of the page view, which picks the arm of an experiment for a reader without an id. */
  view?: string;
  /** Lets categories that have a page of their own into the box. */
  topics?: boolean;
}

export interface BoxItem {
  url: string;
  title: string;
  score: number;
  reason: string;
  image?: string;
}

export interface BoxReply {
  items: BoxItem[];
  /** The engine knew the reader. False despite consent means that the id is lost, and `/consent` gives a new one. */
  personal?: boolean;
  labels?: BoxLabels;
}

export interface BoxLabels {
  heading: string;
  personalize: string;
  /** What a click on `personalize` agrees to. */
  terms: string;
  history: string;
}

/** `POST /events`, answered with 204 once stored. Sending an event again is harmless. */
export interface EventsRequest extends Credentials {
  events: ReaderEvent[];
}

export type ReaderEvent = ViewEvent | ListEvent;

/** Sent when a page is first seen, and again with the running total whenever it is hidden. */
export interface ViewEvent {
  type: "view";
  /** Random, and new for each view. */
  id: string;
  url: string;
  /** The page of this site that led here. */
  from?: string;
  /** The reader came from an outside search engine. */
  search?: boolean;
  seconds: number;
  /** The reader followed a link to another page of the site. */
  onward?: boolean;
}

/**
 * Sent when our box has really been seen, and again on a click; for the site's search results, on a click only.
 * The engine joins a click to the view that follows it, so the browser has nothing to carry between pages.
 */
export interface ListEvent {
  type: "list";
  id: string;
  url: string;
  source: "recommendation" | "search";
  /** The links in order, down to the last one that was on screen. */
  items: string[];
  /** The place of the clicked link, from 1. */
  clicked?: number;
}

/** `POST /history`, with `Credentials`: all that is stored under the reader's id. `POST /erase` deletes it. */
export interface HistoryReply {
  /** Newest first. */
  views: {
    url: string;
    title: string;
    time: string;
    seconds?: number;
    source?: string;
    from?: string;
    position?: number;
  }[];
  ratings: { url: string; title: string; rating: number }[];
  lists: { url?: string; time: string; source: string; items: string[]; clicked?: string }[];
  orders: { list: string; item: string; rank: number }[];
}

/** `POST /rating`: stores `rating` (0 to 10) if given, which needs consent, and replies with the current one. */
export interface RatingRequest extends Credentials {
  url: string;
  rating?: number;
}

export interface RatingReply {
  rating?: number;
  corridors: CorridorName[];
}

/** `id` is `category:ID`, `FACET:VALUE` such as `artist:Claude Monet`, or `all`. */
export interface CorridorName {
  id: string;
  title: string;
}

/** `POST /corridor` */
export interface CorridorRequest extends Credentials {
  /** The page that shows the corridor, whose rules apply. */
  url: string;
  corridor: string;
  limit?: number;
  /** From the previous reply. Items that were already given never come again, however the ratings change. */
  cursor?: string;
}

export interface CorridorReply {
  /** Empty for `all`, which the widget names in the page's language. */
  title: string;
  total: number;
  items: CorridorItem[];
  /** Absent at the end. */
  cursor?: string;
}

export interface CorridorItem {
  url: string;
  title: string;
  image?: string;
  predicted: number;
  /** The reader's own. */
  rating?: number;
  /** Its other corridors. */
  corridors: CorridorName[];
}

/** `POST /interest`: the reader's predicted rating of each of the page's own links. */
export interface InterestRequest extends Credentials {
  url: string;
  links: string[];
}

export interface InterestReply {
  /** In the order of `links`; `null` for a link that may not be recommended. */
  ratings: (number | null)[];
}

/** `POST /study`: a study's items, or with `order` a participant's answer. */
export interface StudyRequest extends Credentials {
  study: string;
  /** The items' names, favourite first. */
  order?: string[];
  /** The participant agreed that their order is compared with their profile. An answer needs it. */
  agreed?: boolean;
}

export interface StudyReply {
  title: string;
  /** Shuffled, or in the participant's own order once they have answered. None if the study is closed or unknown. */
  items: StudyItem[];
  answered: boolean;
  /** The engine has views or ratings of this reader. */
  hasProfile: boolean;
}

export interface StudyItem {
  /** A URL, or `category:ID`. */
  name: string;
  title: string;
  /** It may be relative to the engine's scripts. */
  image?: string;
}
