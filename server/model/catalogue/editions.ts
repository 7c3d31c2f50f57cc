import { primaryLanguage } from "../../core/language.js";

/** Fewer pages than this are strays, and join their language's largest edition. */
const LEAST_PAGES = 5;

/**
 * Sorts pages into the sets whose pages may recommend each other. That is one for each language, unless the site keeps
 * it in two scripts (`zh-CN`, `zh-TW`) or at two addresses (`/en-us/`, `/en-gb/`), whose pages are each other's twins.
 *
 * @returns The editions' names, the largest first after the empty one of unknown language; and each page's place there.
 */
export function sortIntoEditions(pages: readonly { url: string; language?: string }[]) {
  const scripts = new Map<string, string>();
  const claims = pages.map(({ url, language = "" }) => {
    const tag = plainTag(language);
    if (!scripts.has(tag)) scripts.set(tag, withScript(tag));
    const isInAddress =
      tag.includes("-") &&
      plainTag(url)
        .split(/[/.=&]/)
        .includes(tag);
    return isInAddress && primaryLanguage(tag) ? tag : (scripts.get(tag) ?? "");
  });
  const counts = new Map<string, number>();
  for (const claim of claims) counts.set(claim, (counts.get(claim) ?? 0) + 1);
  const editions = [""];
  const numbers = new Map<string, number>();
  for (const [claim, count] of [...counts].sort((a, b) => b[1] - a[1])) {
    const largest = largestOf(editions, claim);
    numbers.set(claim, claim && (largest < 0 || count >= LEAST_PAGES) ? editions.push(claim) - 1 : largest);
  }
  return { editions, numbers: claims.map((claim) => numbers.get(claim) ?? 0) };
}

/** The edition that suits a language tag: 0 for an unknown language, -1 for one that the site lacks. */
export function editionFor(editions: readonly string[], language = ""): number {
  const primary = primaryLanguage(language);
  const tag = plainTag(language);
  const own = editions.filter((edition) => primaryLanguage(edition) === primary);
  if (own.length < 2) return editions.indexOf(own[0]);
  const script = withScript(tag);
  return editions.indexOf(own.includes(tag) ? tag : (own.find((edition) => withScript(edition) === script) ?? own[0]));
}

function largestOf(editions: readonly string[], tag: string): number {
  const primary = primaryLanguage(tag);
  return editions.findIndex((edition) => primaryLanguage(edition) === primary);
}

function plainTag(tag: string): string {
  return tag.trim().toLowerCase().replaceAll("_", "-");
}

/** `zh-hant` for `zh-tw`. */
function withScript(tag: string): string {
  const primary = primaryLanguage(tag);
  if (!primary) return "";
  const subtags = /^[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2})?(?![a-z\d])/.exec(tag)?.[0] ?? primary;
  return `${primary}-${new Intl.Locale(subtags).maximize().script ?? "zzzz"}`.toLowerCase();
}
