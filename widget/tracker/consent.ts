import { announceChange, type Choice, type Consent, type Post } from "../shared/runtime.js";
import { createCookie } from "./cookie.js";
import { createTransport } from "./transport.js";

const grants = (choice: Choice) => /tag|site|reader/.test(choice);

/**
 * The cookie holds the choice, and while the reader has an id, a colon and its token. That token is empty where the
 * engine keeps the id in an HttpOnly cookie.
 */
export function createConsent(engine: URL): Consent {
  const sameHost = engine.hostname === location.hostname;
  const send = createTransport(engine, sameHost);
  const [read, write] = createCookie();
  const choice = () => read().split(":")[0] as Choice;
  const credentials = (consent: boolean) => ({ consent, token: read().split(":")[1] || undefined });
  let possible = !(navigator as { globalPrivacyControl?: boolean }).globalPrivacyControl;
  let settled = Promise.resolve(true);
  let inFlight: Promise<unknown> = settled;

  const isGranted = () => possible && grants(choice());

  const postNow: Post = (route, body) => {
    const reply = send(route, { ...body, ...(isGranted() && credentials(true)) });
    inFlight = inFlight.then(() => reply);
    return reply;
  };

  async function apply(wanted: Choice, renew?: boolean): Promise<boolean> {
    const consent = possible && grants(wanted);
    const refusal = grants(wanted) ? "" : wanted;
    const needsEngine = consent ? renew || !isGranted() : read().includes(":");
    // A refusal holds at once. The id stays until the engine has erased its data, so that a later page can try again.
    if (!consent || isGranted()) write(read().replace(/[^:]*/, consent ? wanted : refusal));
    if (!needsEngine) return true;
    if (!consent) await inFlight;
    const reply = await send("consent", { ...credentials(consent), sameHost });
    if (reply) {
      if (consent) possible = reply.personal;
      write(consent && possible ? `${wanted}:${reply.token ?? ""}` : refusal);
    }
    announceChange();
    return !!reply;
  }

  return {
    postNow,
    post: (route, body) => settled.then(() => postNow(route, body)),
    choice,
    isGranted,
    isPossible: () => possible,
    choose(wanted, renew) {
      settled = settled.then(() => apply(wanted, renew));
      return settled;
    },
  };
}

/** The tag speaks only for a reader who has made no other choice, and only while it is there. */
export function choiceAtLoad(kept: Choice, grantedByTag: boolean): Choice {
  return kept && kept !== "tag" ? kept : grantedByTag ? "tag" : "";
}

/** Consent managers repeat an old answer on every page, so only a fresh click overrules the reader's own stop. */
export function choiceOfSite(kept: Choice, granted: boolean): Choice {
  return kept === "stopped" && !(granted && navigator.userActivation?.isActive) ? kept : granted ? "site" : "";
}
