import picomatch from "picomatch";
import { parseWebUrl } from "../core/url.js";
import { addressOf, decodePath, FIELD_END, someSpelling } from "./path-index.js";

/** The lines of a path index that start with one of `prefixes`, and pass `test` if there is one. */
export interface PathPattern {
  prefixes: string[];
  test?: (line: string) => boolean;
  /** A line that passes the test holds one of these. */
  clues?: string[];
  /** Whether the test looks only at the host and the slashes. */
  isByShape?: boolean;
}

const ORIGIN = /^https?:\/\/[^/?#]*/i;
const WILDCARD = /[*?[{\\]/;
const ANY_ORIGIN = "https://site.invalid";
const GLOB_OPTIONS = { dot: true, noextglob: true, windows: false };
/** Picomatch looks out for `.` and `..` at every character, though no parsed address has them. */
const DOT_GUARDS = [String.raw`(?!(?:^|\/)\.{1,2}(?:\/|$))`, String.raw`(?!\.{1,2}(?:\/|$))`];
/** A shorter word is in so many addresses that looking for it costs more than it saves. */
const SHORTEST_CLUE = 4;

export function hasWildcard(selector: string): boolean {
  return WILDCARD.test(selector);
}

/** The selector read as one address, whatever characters it holds. */
export function literalPattern(selector: string): PathPattern {
  const { path, query } = addressOf(new URL(ANY_ORIGIN + pathOf(selector)));
  // `/search` covers `/search?q=x`, but `/` must not cover a site whose every post is `/?p=123`.
  const prefix = query || !path ? path + FIELD_END + query + FIELD_END : path + FIELD_END;
  return onHost(selector, { prefixes: [prefix] });
}

export function globPattern(selector: string): PathPattern {
  const glob = decodePath(pathOf(selector)).replace(/(?<=.)\/+$/, "");
  const fixed = glob.split(WILDCARD, 1)[0];
  const folder = fixed.slice(0, fixed.lastIndexOf("/"));
  const prefixes = [folder + FIELD_END, `${folder}/`];
  if (glob === `${folder}/**`) return onHost(selector, { prefixes });
  // Round brackets and bars are common in paths, and picomatch would read them as a regular expression.
  const { source } = picomatch.makeRe(glob.replace(/(?<!\\)[()|"]/g, "\\$&"), GLOB_OPTIONS);
  const pattern = new RegExp(DOT_GUARDS.reduce((text, guard) => text.replaceAll(guard, ""), source));
  const matches = (text: string) => text !== "" && pattern.test(text);
  // Text after the last wildcard, which rules out most pages at a fraction of a match's cost.
  const ending = /[^*?\]}\\/]*$/.exec(glob)?.[0] ?? "";
  function test(line: string): boolean {
    if (!line.includes(ending)) return false;
    return someSpelling(line, matches);
  }
  const isByShape = /^(\/\*\*?)+$/.test(glob.slice(folder.length));
  const clues = cluesIn(glob.slice(folder.length));
  const areTelling = clues?.every((clue) => Buffer.byteLength(clue) >= SHORTEST_CLUE);
  return onHost(selector, { prefixes, test, clues: areTelling ? clues : undefined, isByShape });
}

/** The words in a glob's first braces, or else its longest word before any bracket or escape. */
function cluesIn(glob: string): string[] | undefined {
  const [, plain, choices] = /^([^[{\\]*)(?:\{([\w-]+(?:,[\w-]+)*)\})?/.exec(glob) as RegExpExecArray;
  if (choices) return choices.split(",");
  return plain
    .match(/[\p{L}\p{N}_.-]+/gu)
    ?.sort((a, b) => b.length - a.length)
    .slice(0, 1);
}

function pathOf(selector: string): string {
  const path = selector.trim().replace(ORIGIN, "");
  return path.startsWith("/") ? path : `/${path}`;
}

function onHost(selector: string, pattern: PathPattern): PathPattern {
  const origin = ORIGIN.exec(selector.trim())?.[0];
  if (!origin) return pattern;
  const url = parseWebUrl(origin);
  const ending = FIELD_END + (url ? addressOf(url).host : origin);
  const { test, isByShape = true } = pattern;
  return { ...pattern, isByShape, test: (line) => line.endsWith(ending) && (test?.(line) ?? true) };
}
