import { hash } from "node:crypto";
import { post } from "./load.mjs";
import { OWNER } from "./processes.mjs";

const BROWSER = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";

/** For each kind of request, a function that gives the next, different one. */
export function requestKinds({ requests }) {
  let count = 0;
  const next = () => requests[count++ % requests.length];
  // Many readers, as a proxy on loopback would name them: each stays within the rate limit and the cap on votes.
  const reader = () => ({ "user-agent": BROWSER, "x-forwarded-for": `10.${(count >> 8) % 200}.${count % 256}.1` });
  const unconsented = ({ url, trail }) => ({ url, trail: trail.slice(-1) });
  return {
    bare: () => post("/bare", next()),
    known: () => post("/desirepath/recommendations", next(), OWNER),
    anonymous: () => post("/desirepath/recommendations", unconsented(next()), reader()),
    event() {
      const { url, trail } = next();
      const id = `${hash("md5", String(count))}-view`;
      return post(
        "/desirepath/events",
        { events: [{ type: "view", id, url, from: trail.at(-1), seconds: 0 }] },
        reader(),
      );
    },
    visit() {
      const { url, visitor } = next();
      return post("/desirepath/api/visits", [{ id: `visit-${count}`, url, visitor, time: Date.now() }], OWNER);
    },
  };
}
