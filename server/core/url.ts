const TRACKING_PARAMETER =
  /^(utm_.*|mtm_.*|pk_(campaign|kwd|source|medium|content)|mc_[ce]id|_ga|_gl|_hsenc|_hsmi|[gd]clid|gclsrc|[gw]braid|gad_source|fbclid|msclkid|ttclid|twclid|yclid|igshid|srsltid|mkt_tok|ref_src|phpsessid|jsessionid)$/i;
const DIRECTORY_INDEX = /^(index\.(html?|php))?$/;
const HASH_ROUTE = /^#!?\/./;

/** An http(s) address, or nothing. */
export function parseWebUrl(address: string, base?: string | URL): URL | undefined {
  const url = URL.parse(address, base?.toString());
  return url?.protocol === "http:" || url?.protocol === "https:" ? url : undefined;
}

/** The address to fetch and link to: no credentials, tracking parameters or fragment, unless that is a route. */
export function cleanUrl(url: URL): string {
  const query = parametersOf(url).join("&");
  return `${url.origin}${url.pathname}${query && `?${query}`}${routeOf(url)}`;
}

/**
 * The identity of a page, shared by the addresses that sites serve as one: either scheme, with or without `www`,
 * a last slash or `index.html`, any spelling of the escapes, parameters in any order. It is itself a URL, and its own key.
 *
 * @param keeps Narrows the query to some parameter names.
 */
export function pageKey(url: URL, keeps?: (name: string) => boolean): string {
  const path = withoutIndex(respell(url.pathname, /%(2C|3A|3B|3D|26|2B|24|40)/g));
  const query = parametersOf(url)
    .map((parameter) => respell(parameter.replaceAll("+", "%20"), /%(2C|3A|2F|40)/g))
    .filter((parameter) => keeps?.(nameOf(parameter)) ?? true)
    .sort()
    .join("&");
  const host = url.host.replace(/^(www\.)+(?=[^.]+\.\D)/, "").replace(/:(80|443)$/, "");
  return `https://${host}${path || "/"}${query && `?${query}`}${respell(routeOf(url))}`;
}

/** The names in the query of a page key. */
export function parameterNames(key: string): string[] {
  return key.includes("?") ? parametersOf(new URL(key)).map(nameOf) : [];
}

export function isLoopback(hostname: string): boolean {
  return /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/** A loop, since a pattern anchored at the end takes quadratic time on a long run of slashes. */
function withoutIndex(path: string): string {
  let end = path.length;
  while (end > 0) {
    const slash = path.lastIndexOf("/", end - 1);
    if (!DIRECTORY_INDEX.test(path.slice(slash + 1, end))) break;
    end = slash;
  }
  return path.slice(0, end);
}

function parametersOf(url: URL): string[] {
  if (!url.search) return [];
  return url.search
    .slice(1)
    .split("&")
    .filter((parameter) => parameter && !TRACKING_PARAMETER.test(respell(nameOf(parameter))));
}

function nameOf(parameter: string): string {
  return parameter.split("=", 1)[0];
}

function routeOf(url: URL): string {
  return HASH_ROUTE.test(url.hash) ? url.hash : "";
}

/** One spelling for each byte. It works on bytes, so that `/100%` and Latin-1 escapes are no error. */
function respell(text: string, harmless?: RegExp): string {
  const even = text.replace(/%([0-9a-f]{2})|[%'|^`[\]{}]/gi, (found, hex?: string) => {
    const code = hex ? Number.parseInt(hex, 16) : found.charCodeAt(0);
    const character = String.fromCharCode(code);
    return /[\w.~!*()-]/.test(character) ? character : `%${code.toString(16).toUpperCase().padStart(2, "0")}`;
  });
  return harmless ? even.replace(harmless, decodeURIComponent) : even;
}
