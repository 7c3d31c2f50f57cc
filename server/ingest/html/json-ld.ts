import { isText } from "domhandler";
import { DomUtils, parseDocument } from "htmlparser2";
import { type HtmlDocument, tidy } from "./document.js";

export type Thing = Record<string, unknown>;

/** The things that a page's JSON-LD describes at its top level. A broken block costs only itself. */
export function readThings(document: HtmlDocument): Thing[] {
  return document
    .named("script")
    .filter(({ attribs }) => attribs.type?.toLowerCase().includes("ld+json"))
    .flatMap(({ children: [source] }) => {
      try {
        return source && isText(source) ? thingsIn(JSON.parse(source.data)) : [];
      } catch {
        return [];
      }
    })
    .flatMap((thing) => [thing, ...thingsIn(thing["@graph"])])
    .flatMap((thing) => [thing, ...thingsIn(thing.breadcrumb)]);
}

export function findThing(things: Thing[], type: RegExp): Thing | undefined {
  return things.find((thing) => stringsIn(thing["@type"]).some((name) => type.test(name)));
}

/** Any property may hold one value or a list of them. */
export function thingsIn(value: unknown): Thing[] {
  return [value].flat().filter((item): item is Thing => typeof item === "object" && item !== null);
}

export function stringsIn(value: unknown): string[] {
  return [value].flat().filter((item): item is string => typeof item === "string" && item !== "");
}

/** Publishing tools leave HTML entities in JSON strings. */
export function namesIn(value: unknown): string[] {
  return stringsIn(value).map((name) => tidy(DomUtils.textContent(parseDocument(name.replaceAll("<", "&lt;")))));
}
