import { type Content, NO_CONTENT } from "../core/content.js";
import type { ContentVersion } from "../store/contents.js";
import type { Store } from "../store/store.js";

/** The parser is loaded only by a site that has content. */
export async function contentOf({ text }: ContentVersion): Promise<Content | undefined> {
  const { parseContent } = await import("../config/content/parse-content.js");
  return parseContent(text, { known: "pending" }).content;
}

export async function readContent(store: Pick<Store, "contents">): Promise<Content> {
  const version = await store.contents.latest();
  return (version && (await contentOf(version))) ?? NO_CONTENT;
}
