import { messageOf } from "../../core/errors.js";
import { DAY, SECOND } from "../../core/time.js";
import { isLoopback } from "../../core/url.js";
import { counted } from "../../core/words.js";
import type { Diagnosis } from "../../http/routes/diagnosis.js";
import type { BoxReply } from "../../protocol.js";
import { type Finding, failed, judge, passed } from "./finding.js";
import type { Tag } from "./policy.js";

/** Asks the engine what the page's script would ask. It records nothing. */
export async function* checkEngine({ page, src }: Tag, token: string | undefined): AsyncGenerator<Finding> {
  const ask = (route: string, { body, headers }: { body?: object; headers?: object } = {}) =>
    fetch(new URL(route, src), {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: { origin: page.origin, ...headers },
      redirect: "manual",
      signal: AbortSignal.timeout(15 * SECOND),
    });
  const diagnosisRoute = `diagnosis?${new URLSearchParams({ page: page.href })}`;

  let reply: Response;
  let diagnosis: Diagnosis;
  try {
    const script = await ask("widget.js");
    if (!script.ok || !script.headers.get("content-type")?.includes("javascript")) {
      throw new Error(`the script came back as ${script.status} ${script.headers.get("content-type") ?? ""}`);
    }
    reply = await ask(diagnosisRoute);
    diagnosis = await reply.json();
    if (!diagnosis.nonce) throw new Error(`its routes answer ${reply.status}`);
  } catch (error) {
    const cause = messageOf((error as Error).cause ?? error);
    yield failed(
      "engine",
      `It does not answer at ${new URL(".", src)}: ${cause}. Start it, and pass all of /desirepath/ to it.`,
    );
    return;
  }
  yield passed("engine", "It answers.");

  const allowed = src.origin === page.origin || reply.headers.get("access-control-allow-origin") === page.origin;
  yield judge(
    "origin",
    diagnosis.ownsOrigin
      ? !allowed && "Something between removes or repeats the Access-Control headers. Let the engine's own through."
      : describeForeign(page),
    `${page.origin} is the engine's site.`,
  );
  if (!diagnosis.ownsOrigin) return;

  const again: Diagnosis = await (await ask(diagnosisRoute)).json();
  const cached = again.nonce === diagnosis.nonce || !reply.headers.get("cache-control")?.includes("no-store");
  yield judge("proxy", proxyProblem(diagnosis, cached, src), "Readers are told apart, and nothing personal is cached.");

  const box = await ask("recommendations", { body: { url: page.href } });
  const items = box.ok ? ((await box.json()) as BoxReply).items : [];
  yield judge(
    "catalogue",
    box.ok && catalogueProblem(diagnosis, items.length),
    `This page's box has ${counted(items.length, "link")}.`,
  );

  const { status } = await ask("events", { body: { events: [] } });
  if (status !== 204) {
    yield failed("events", `A POST to the engine came back as ${status}. Let POST requests through to /desirepath/.`);
  } else if (token) {
    const asOwner = await ask(diagnosisRoute, { headers: { authorization: `Bearer ${token}` } });
    yield describeEvents(((await asOwner.json()) as Diagnosis).events);
  } else yield passed("events", "They get through. Add --token to see when the last one came.");
}

function describeForeign({ origin, hostname }: URL): string {
  const remedy = isLoopback(hostname)
    ? "Check the page under the host name and port that --site gives."
    : `If the site has moved here, start the engine with --site ${origin} and --moved-from its old address.`;
  return `The engine does not count ${origin} as its site, so it records nothing from there. ${remedy}`;
}

function proxyProblem({ peer }: Diagnosis, cached: boolean, engine: URL): string | undefined {
  if (cached)
    return "A cache keeps the engine's private replies, so readers could get each other's. Make it obey Cache-Control on /desirepath/.";
  if (peer === "untrusted proxy")
    return "The proxy is not trusted, so all readers share one rate limit. Name its address with --trust-proxy.";
  if (peer === "local" && !isLoopback(engine.hostname)) {
    return "The proxy hides readers' addresses, so they all share one rate limit. Make it send X-Forwarded-For.";
  }
  return undefined;
}

function catalogueProblem({ hasPages, knowsPage }: Diagnosis, links: number): string | undefined {
  if (!hasPages) return "The engine knows no pages yet. Wait for its first crawl, or see its log for why that fails.";
  if (!knowsPage)
    return "The engine does not know this page. Link to it or list it in the sitemap, and check robots.txt and noindex.";
  return links === 0
    ? "This page's box is empty. The dashboard's Why screen says which rule or experiment hides it."
    : undefined;
}

function describeEvents(events: Diagnosis["events"]): Finding {
  if (!events) return failed("events", "The engine refused the token. `desirepath token` makes a new one.");
  const { lastView, dropped } = events;
  const reasons = Object.entries(dropped).map(([reason, count]) => `${count} ${reason}`);
  const drops = reasons.length > 0 ? ` Dropped since the start: ${reasons.join(", ")}.` : "";
  if (lastView && Date.now() - lastView < DAY) {
    return passed("events", `The last view came at ${new Date(lastView).toISOString()}.${drops}`);
  }
  return {
    check: "events",
    verdict: "note",
    message: `No view has come in the last day. Open a page in a browser, and run this again.${drops}`,
  };
}
