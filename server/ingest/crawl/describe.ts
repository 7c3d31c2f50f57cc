import { hashText } from "../../core/hash.js";
import { judgeKind } from "../html/kind.js";
import { guessLanguage, isSameLanguage, languageSectionOf } from "../html/language.js";
import { type Reading, textOfBlocks } from "../html/read-page.js";
import type { PageUpdate } from "./crawl-store.js";
import type { Facts } from "./entry.js";
import { sketchOf } from "./sketch.js";

const MAX_LINKS = 1000;

/** Divides a page's reading into the facts that stay in memory and the body that goes to the store. */
export function describePage(
  url: string,
  reading: Reading,
  templateLinks: Set<string>,
): { facts: Facts; body?: PageUpdate["body"] } {
  const blocks = reading.blocks.filter(
    ({ isBare, links }) => !isBare || !links.every((link) => templateLinks.has(link)),
  );
  const kind = judgeKind(reading.signs, { ...reading, blocks });
  // Nothing is kept of a page that is not for the public.
  if (kind === "hidden" || kind === "gone") return { facts: { kind } };

  const { titles, published, facets, language } = reading;
  const text = textOfBlocks(blocks) || reading.description;
  const section = languageSectionOf(new URL(url).pathname);
  const isInDoubt = section ? !section.isCertain && !isSameLanguage(section.language, language) : !language;
  const facts: Facts = {
    kind,
    target: reading.canonical === url ? undefined : reading.canonical,
    titles,
    siteName: reading.siteName,
    images: reading.images.length > 0 ? reading.images : undefined,
    trail: reading.trail,
    categories: reading.categories,
    declaredLanguage: language,
    guessedLanguage: isInDoubt ? guessLanguage(text) : undefined,
    feeds: kind !== "article" && reading.feeds.length > 0 ? reading.feeds.slice(0, 2) : undefined,
    sketch: sketchOf(`${titles.at(-1)}\n${text}`),
    gist: gistOf(reading),
  };
  const links = [...new Set(blocks.flatMap((block) => block.links))].slice(0, MAX_LINKS);
  return { facts, body: { text, published, links, facets } };
}

/** Equal for pages that differ only in their numbers, or in the order of their lines. */
export function gistOf({ blocks }: Reading): number {
  return blocks
    .slice(0, 200)
    .reduce((sum, { text }) => (sum + (hashText(text.replace(/\d+/g, "")) % 2 ** 31)) % 2 ** 31, 0);
}
