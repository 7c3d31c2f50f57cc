import { isTag, type ParentNode } from "domhandler";
import { francAll } from "franc-min";
import { primaryLanguage } from "../../core/language.js";
import { pageKey } from "../../core/url.js";
import type { HtmlDocument } from "./document.js";

/** A part of a site whose address names a language, such as `/docs/ja/`. It may also be a coincidence: `/it/`. */
export interface LanguageSection {
  prefix: string;
  language: string;
  /** No ordinary word is spelled like `pt-BR`. */
  isCertain: boolean;
}

const LANGUAGE_FOLDER = /\/([a-z]{2}(?:[-_](?:[a-z]{2}|han[st]|419))?)(?=\/|$)/gi;
const LANGUAGE_NAMES = new Intl.DisplayNames("en", { type: "language", fallback: "none" });
const SAMPLE_LENGTH = 600;
const MIN_SAMPLE_BYTES = 100;
/** How far the runner-up must trail, on franc's scale, where the best language scores 1. */
const MIN_LEAD = 0.03;

export function declaredLanguage(document: HtmlDocument, content: ParentNode, header?: string): string | undefined {
  const inherited: (string | undefined)[] = [];
  for (let node: ParentNode | null = content; node; node = node.parent) {
    if (isTag(node)) inherited.push(node.attribs.lang ?? node.attribs["xml:lang"]);
  }
  const html = document.named("html")[0]?.attribs;
  const self = pageKey(document.url);
  const alternates = document.named("link").filter(({ attribs }) => {
    const url = attribs.hreflang && document.resolve(attribs.href);
    return url && pageKey(url) === self;
  });
  return [
    ...inherited,
    html?.lang ?? html?.["xml:lang"],
    ...alternates.map(({ attribs }) => attribs.hreflang),
    document.metas.get("content-language")?.[0],
    header,
    document.metas.get("og:locale")?.[0],
  ]
    .map(languageTag)
    .find(Boolean);
}

/** A guess counts only if both halves of the text give it, each with a clear lead. */
export function guessLanguage(text: string): string | undefined {
  const middle = Math.floor(text.length / 2);
  const guesses = [text.slice(0, middle), text.slice(middle)].map((half) => {
    const sample = half.slice(0, SAMPLE_LENGTH);
    if (Buffer.byteLength(sample) < MIN_SAMPLE_BYTES) return undefined;
    const [[best], second] = francAll(sample);
    return !second || second[1] <= 1 - MIN_LEAD ? best : undefined;
  });
  return guesses[0] === guesses[1] ? languageTag(guesses[0]) : undefined;
}

export function languageSectionOf(path: string): LanguageSection | undefined {
  for (const { 0: folder, 1: code, index } of path.matchAll(LANGUAGE_FOLDER)) {
    const language = languageTag(code);
    if (language)
      return { prefix: path.slice(0, index + folder.length), language, isCertain: /^[a-z]{2}[-_][A-Z]/.test(code) };
  }
  return undefined;
}

/** Whether the path is a folder such as `/ja/` itself. */
export function isSectionHome(path: string): boolean {
  const folder = path.replace(/\/(index\.\w+)?$/, "");
  return languageSectionOf(folder)?.prefix === folder;
}

export function isSameLanguage(a: string | undefined, b: string | undefined): boolean {
  return primaryLanguage(a) === primaryLanguage(b);
}

const knownTags = new Map<string, string | undefined>();

/** The canonical BCP 47 spelling, if it names a real language. */
function languageTag(text: string | undefined): string | undefined {
  const tag = text?.trim().replaceAll("_", "-");
  if (!tag || !/^[a-z]{2,3}(-[a-z]{4})?(-([a-z]{2}|\d{3}))?$/i.test(tag)) return undefined;
  if (!knownTags.has(tag)) {
    const { baseName, language } = new Intl.Locale(tag);
    const isReal = primaryLanguage(tag) && LANGUAGE_NAMES.of(language);
    knownTags.set(tag, isReal ? baseName : undefined);
  }
  return knownTags.get(tag);
}
