import type * as Wire from "../../server/protocol.js";

interface Routes {
  consent: [Wire.ConsentRequest, Wire.ConsentReply];
  recommendations: [Wire.BoxRequest, Wire.BoxReply];
  events: [Wire.EventsRequest, object];
  history: [object, Wire.HistoryReply];
  erase: [object, object];
  rating: [Wire.RatingRequest, Wire.RatingReply];
  corridor: [Wire.CorridorRequest, Wire.CorridorReply];
  interest: [Wire.InterestRequest, Wire.InterestReply];
  study: [Wire.StudyRequest, Wire.StudyReply];
}

/** Never rejects: whatever went wrong, there is no reply. */
export type Post = <Route extends keyof Routes>(
  route: Route,
  body: Routes[Route][0],
) => Promise<Routes[Route][1] | undefined>;

/** Who said that the reader may be remembered. */
export type Grantor = "tag" | "site" | "reader";

/** `stopped` is the reader's own refusal, kept only where the site would otherwise agree for them again. */
export type Choice = Grantor | "stopped" | "";

export interface Consent {
  /** Sends the reader's credentials along, once any change of consent has gone through. */
  post: Post;
  /** The same without waiting, for a request that has to be quick. */
  postNow: Post;
  choice(): Choice;
  isGranted(): boolean;
  /** False under Global Privacy Control, and where the engine records nothing. */
  isPossible(): boolean;
  /** Resolves to false if the engine could not be told. `renew` asks for an id even if the reader seems to have one. */
  choose(choice: Choice, renew?: boolean): Promise<boolean>;
}

export interface PageView {
  id: string;
  url: string;
  /** The page of this site that came before. */
  from?: string;
  onward?: boolean;
  /** The reader erased this view, so no later report may bring it back. */
  erased?: boolean;
}

/** What widget.js lends to the scripts that it loads on demand. */
export interface Runtime extends Consent {
  view(): PageView;
  tag: DOMStringMap;
}

declare global {
  interface Window {
    desirepath: { consent(granted: boolean): Promise<boolean>; runtime: Runtime };
  }
}

/** Fired on the window when the page, the reader's consent or their history has changed. */
export const CHANGE = "desirepath:change";

export function announceChange(): void {
  dispatchEvent(new Event(CHANGE));
}
