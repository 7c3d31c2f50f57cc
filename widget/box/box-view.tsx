/** @jsxRuntime classic */
/** @jsx h */
// The classic runtime, because Preact's `h` is in the bundle anyway and every byte here counts.
import { h } from "preact";
import type { BoxReply } from "../../server/protocol.js";
import { limitOf, MOST_ITEMS } from "../shared/dom.js";
import type { Consent } from "../shared/runtime.js";
import type { Impression } from "./impression.js";

// Hidden rather than removed, since the node is Preact's.
const hideBroken = (event: Event) => {
  (event.target as HTMLElement).hidden = true;
};

/**
 * Until the reply comes, invisible rows of the same height keep its room, so that nothing shifts.
 *
 * @param index Counts the page's boxes from 0, since landmarks need names that differ.
 */
export function boxView(
  host: Element,
  index: number,
  consent: Consent,
  showsHistory: boolean,
  toggleHistory: () => void,
  reply?: BoxReply,
  impression?: Impression,
) {
  const labels = reply?.labels;
  const heading = reply && (host.getAttribute("heading") || labels?.heading);
  const [watch, click] = impression ?? [];
  const control = consent.isGranted() ? (
    <button part="history" type="button" aria-expanded={showsHistory} onClick={toggleHistory}>
      {labels?.history}
    </button>
  ) : (
    <button part="personalize" type="button" onClick={() => consent.choose("reader")}>
      {labels?.personalize}
    </button>
  );
  return (
    <nav
      part="box"
      class={`${host.getAttribute("layout") ?? "list"} ${reply ? "" : "waiting"}`}
      aria-label={index ? `${heading} ${index + 1}` : heading}
    >
      <h2 part="heading">{heading}</h2>
      <ul part="list">
        {(reply?.items ?? [...Array<undefined>(MOST_ITEMS)]).slice(0, limitOf(host)).map((item) => (
          <li part="item" key={item?.url}>
            {item && (
              <a part="link" href={item.url} ref={watch} onClick={click} onAuxClick={click}>
                {item.image && <img part="image" loading="lazy" alt="" src={item.image} onError={hideBroken} />}
                <span>
                  <b part="title">{item.title}</b>
                  <small part="reason">{item.reason}</small>
                </span>
              </a>
            )}
          </li>
        ))}
      </ul>
      <p part="footer">
        {consent.isPossible() && control}
        <small part="terms">{consent.isPossible() && !consent.isGranted() && labels?.terms}</small>
      </p>
      {showsHistory && h("desirepath-history", { part: "panel" })}
    </nav>
  );
}
