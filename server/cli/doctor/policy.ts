/** What the widget does that a Content Security Policy can forbid, with the directives that govern it, nearest first. */
const NEEDS = {
  script: ["script-src-elem", "script-src", "default-src"],
  connect: ["connect-src", "default-src"],
};

export interface Tag {
  page: URL;
  src: URL;
  hasNonce: boolean;
}

/** The change that each policy needs before it lets the widget work. */
export function policyRemedies(policies: readonly string[], tag: Tag): string[] {
  return policies.flatMap((policy) => {
    const directives = new Map(
      policy
        .split(";")
        .map((directive) => directive.trim().split(/\s+/))
        .map(([name, ...sources]) => [name.toLowerCase(), sources] as const)
        .toReversed(),
    );
    return Object.entries(NEEDS).flatMap(([need, names]) => {
      const name = names.find((each) => directives.has(each));
      const sources = name && directives.get(name);
      if (!sources) return [];
      if (need === "script" && tag.hasNonce && sources.some((source) => source.startsWith("'nonce-"))) return [];
      if (need === "script" && sources.includes("'strict-dynamic'")) return ["give the tag the page's nonce"];
      const target = need === "script" ? tag.src : new URL("events", tag.src);
      const wanted = target.origin === tag.page.origin ? "'self'" : target.origin;
      return sources.some((source) => allows(source, target, tag.page)) ? [] : [`add ${wanted} to ${name}`];
    });
  });
}

function allows(source: string, target: URL, page: URL): boolean {
  if (source === "*") return true;
  if (source === "'self'") return target.origin === page.origin;
  const upgrades = (scheme: string) => [scheme, scheme.replace("http:", "https:")].includes(target.protocol);
  if (/^[a-z]+:$/i.test(source)) return upgrades(source.toLowerCase());
  const parts = /^(?:([a-z]+:)\/\/)?([\w*.-]+)(?::(\d+|\*))?(\/.*)?$/i.exec(source);
  if (!parts) return false;
  const [, scheme = page.protocol, host, port = "", path = "/"] = parts;
  const hostMatches = host.startsWith("*")
    ? target.hostname.endsWith(host.slice(1))
    : target.hostname === host.toLowerCase();
  const portMatches = port === "*" || new URL(`${target.protocol}//host:${port}`).port === target.port;
  const pathMatches = path.endsWith("/") ? target.pathname.startsWith(path) : target.pathname === path;
  return upgrades(scheme.toLowerCase()) && hostMatches && portMatches && pathMatches;
}
