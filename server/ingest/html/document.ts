import { type Element, isTag, isText, type ParentNode } from "domhandler";
import { decodeBuffer } from "encoding-sniffer";
import { parseDocument } from "htmlparser2";
import { append, groupBy } from "../../core/groups.js";
import { parseWebUrl } from "../../core/url.js";

/** A page parsed once, with the look-ups that its readers share. */
export interface HtmlDocument {
  url: URL;
  root: ParentNode;
  /** In document order, without the insides of scripts, drawings and templates. */
  elements: Element[];
  named(tag: string): Element[];
  /** The contents of the `meta` tags, by their name, property or http-equiv in lower case. */
  metas: Map<string, string[]>;
  /** An http(s) address on the page, made absolute and without its fragment. */
  resolve(address: string | undefined): URL | undefined;
}

const OPAQUE = new Set(["script", "style", "svg", "template", "noscript", "iframe", "select", "textarea", "rt", "rp"]);
const PERMALINK = /\b(headerlink|hash-link|header-anchor|anchor-link)\b|^anchor$/;

export function decode(bytes: Buffer, contentType = ""): string {
  const transportLayerEncodingLabel = /charset=["']?([\w-]+)/i.exec(contentType)?.[1];
  return decodeBuffer(bytes, { transportLayerEncodingLabel, defaultEncoding: "utf-8", maxBytes: 8192 });
}

export function parseHtml(html: string, url: URL): HtmlDocument {
  const root = parseDocument(html);
  const elements = descendants(root);
  const byTag = groupBy(elements, ({ name }) => name);
  const named = (tag: string) => byTag.get(tag) ?? [];

  const metas = new Map<string, string[]>();
  for (const { attribs } of named("meta")) {
    const name = attribs.property ?? attribs.name ?? attribs["http-equiv"] ?? attribs.itemprop;
    const content = tidy(attribs.content ?? "");
    if (name && content) append(metas, name.toLowerCase(), content);
  }

  const base = (parseWebUrl(named("base")[0]?.attribs.href ?? "", url) ?? url).href;
  const resolved = new Map<string, URL | undefined>();
  function resolve(address: string | undefined): URL | undefined {
    if (address === undefined) return undefined;
    const target = address.split("#", 1)[0];
    if (!resolved.has(target)) resolved.set(target, target ? parseWebUrl(target, base) : url);
    return resolved.get(target);
  }
  return { url, root, elements, named, metas, resolve };
}

export function descendants(node: ParentNode): Element[] {
  const found: Element[] = [];
  const waiting = node.children.toReversed();
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    if (!isTag(next)) continue;
    found.push(next);
    if (OPAQUE.has(next.name)) continue;
    for (let index = next.children.length - 1; index >= 0; index--) waiting.push(next.children[index]);
  }
  return found;
}

/** Whether a reader sees no words of the page in it. A heading's "¶" is such an element. */
export function isWordless({ name, attribs }: Element): boolean {
  return OPAQUE.has(name) || (name === "a" && PERMALINK.test(attribs.class ?? ""));
}

export function textOf(node: ParentNode): string {
  let text = "";
  const waiting = node.children.toReversed();
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    if (isText(next)) text += next.data;
    if (!isTag(next) || isWordless(next)) continue;
    if (next.name === "br") text += " ";
    for (let index = next.children.length - 1; index >= 0; index--) waiting.push(next.children[index]);
  }
  return tidy(text);
}

export function isWithin(element: Element, test: (ancestor: ParentNode) => boolean): boolean {
  for (let node: ParentNode | null = element; node; node = node.parent) if (test(node)) return true;
  return false;
}

export function hasRel({ attribs }: Element, rel: string): boolean {
  return attribs.rel?.toLowerCase().split(/\s+/).includes(rel) ?? false;
}

/** Single spaces, and none of the control characters that a database or terminal would choke on. */
export function tidy(text: string): string {
  return text.replace(/[\s\p{Cc}\u200b]{2,}|[^\S ]|[\p{Cc}\u200b]/gu, " ").trim();
}
