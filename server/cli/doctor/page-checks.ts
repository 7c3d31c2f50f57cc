import { Parser } from "htmlparser2";
import { isLoopback, parseWebUrl } from "../../core/url.js";
import type { Reply } from "../../ingest/fetch/fetcher.js";
import { type Finding, failed, judge } from "./finding.js";
import { policyRemedies, type Tag } from "./policy.js";

const EXAMPLE = '<script src="/desirepath/widget.js" defer></script>';

/** What can be told from the page alone. */
export function checkPage({ url: page, headers, body }: Reply): { tag?: Tag; findings: Finding[] } {
  const tags: Tag[] = [];
  const policies = headers["content-security-policy"]?.split(/[\n,]/) ?? [];
  let base = page;
  new Parser({
    onopentag(name, attributes) {
      if (name === "base") base = parseWebUrl(attributes.href ?? "", page) ?? base;
      if (name === "meta" && attributes["http-equiv"]?.toLowerCase() === "content-security-policy") {
        policies.push(attributes.content ?? "");
      }
      const src = name === "script" && attributes.src ? parseWebUrl(attributes.src, base) : undefined;
      if (src?.pathname.endsWith("/desirepath/widget.js")) tags.push({ page, src, hasNonce: "nonce" in attributes });
    },
  }).end(body.toString());

  const [tag] = tags;
  if (!tag)
    return {
      findings: [
        failed(
          "tag",
          `The page has no Desirepath tag. Add ${EXAMPLE}, with the engine's address if that is elsewhere.`,
        ),
      ],
    };
  const problem = tagProblem(tag);
  const remedies = policyRemedies(policies, tag);
  return {
    tag: problem ? undefined : tag,
    findings: [
      judge("tag", problem, `It loads ${tag.src}.`),
      judge(
        "CSP",
        remedies.length > 0 && `The page's Content Security Policy blocks the widget: ${remedies.join("; ")}.`,
        policies.length > 0 ? "The page's policy allows the widget." : "The page has no policy.",
      ),
    ],
  };
}

function tagProblem({ page, src }: Tag): string | undefined {
  if (isLoopback(src.hostname) && !isLoopback(page.hostname)) {
    return `It loads ${src}, which readers cannot reach. Give the engine a public address, or proxy /desirepath/ to it.`;
  }
  if (page.protocol === "https:" && src.protocol === "http:" && !isLoopback(src.hostname)) {
    return `Browsers block ${src} on an https page. Serve the engine over https.`;
  }
  return undefined;
}
