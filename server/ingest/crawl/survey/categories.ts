import { unescape as unescapeLeniently } from "node:querystring";
import { asSegment } from "../../html/categories.js";
import { tidy } from "../../html/document.js";
import type { Entry } from "../entry.js";
import type { Scope } from "../scope.js";
import type { Languages } from "./languages.js";

const NO_TOPIC = /^(\d+|\d{4}-\d\d(-\d\d)?|v?\d+(\.[\dx]+)+|latest|stable|index\.php|p|pages?|posts?|html)$/i;
const MAX_DEPTH = 4;

/** Gives each page the categories that it names, or else its folders. */
export function surveyCategories(
  entries: Entry[],
  scope: Scope,
  languages: Languages,
): (entry: Entry, title: string) => string[] {
  const trails = new Set(entries.map(({ state }) => state.facts.trail));
  return (entry, title) => {
    const { trail, categories = [] } = entry.state.facts;
    // A chapter belongs with the sections whose breadcrumbs name it.
    const asParent = [...(trail ? [trail] : []), asSegment(title)].join("/");
    const own = trails.has(asParent) ? asParent : trail;
    const named = [...(own ? [own] : []), ...categories];
    return named.length > 0 ? named : foldersOf(entry, scope, languages.sectionOf(entry));
  };
}

function foldersOf({ url }: Entry, { folder }: Scope, section = ""): string[] {
  const path = new URL(url).pathname.replace(/\/(index\.\w+)?$/, "");
  const languageDepth = section.split("/").length - 1;
  const names = path
    .split("/")
    .slice(0, -1)
    .filter((_, depth) => depth >= folder.pathname.split("/").length - 1 && depth !== languageDepth)
    .map((name) => asSegment(tidy(unescapeLeniently(name))))
    .filter((name) => name && !NO_TOPIC.test(name));
  return names.length > 0 ? [names.slice(0, MAX_DEPTH).join("/")] : [];
}
