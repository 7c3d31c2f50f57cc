import { type ChildNode, type Element, isTag, isText } from "domhandler";
import { cleanUrl } from "../../core/url.js";
import { type HtmlDocument, hasRel, isWordless, tidy } from "./document.js";
import type { MainContent } from "./main-content.js";

/** A paragraph, heading, list item or table row of the main content. */
export interface Block {
  text: string;
  isHeading: boolean;
  /** To the site's other pages. */
  links: string[];
  /** Whether it is little but those links, as a menu item or a line of contents is. */
  isBare: boolean;
  opensWithLink: boolean;
}

export interface Flow {
  blocks: Block[];
  /** Pictures that are not thumbnails of other pages. */
  images: Element[];
  hasPasswordField: boolean;
}

const BREAKS = new Set(
  `address article blockquote caption center dd details div dl dt fieldset figcaption figure form h1 h2 h3 h4 h5 h6
  header hr li main ol p pre section summary table tr ul`.split(/\s+/),
);
const GAPS = new Set(["br", "td", "th", "img"]);
const RELATED_HEADING =
  /^(related( (posts?|articles?|stories|content|pages|links|reading))?|(you (may|might) )?also (like|enjoy|read)|recommended( (for you|posts|articles|reading))?|(read|up) next|keep reading|more (posts|articles|stories|like this)|(popular|recent|latest|similar) (posts|articles|stories)|most (read|popular)|ähnliche (beiträge|artikel)|articles (similaires|liés)|(artículos|entradas) relacionad[oa]s|関連記事|相关文章|مقالات ذات صلة)\W*$/i;

/** @param isPage Whether an address could be a page of the site. */
export function readFlow(document: HtmlDocument, main: MainContent, isPage: (url: URL) => boolean): Flow {
  const flow: Flow = { blocks: [], images: [], hasPasswordField: false };
  const self = cleanUrl(document.url);
  let draft = { text: "", linked: 0, links: [] as string[], opensWithLink: false };
  let link: string | undefined;
  let hasLinkText = false;
  let headings = 0;
  let headers = 0;

  function endBlock(): void {
    if (!draft.text) return;
    const text = tidy(draft.text);
    const links = draft.links.filter((target) => target !== self);
    const isHeading = headings > 0;
    const isBare = draft.linked > 0.7 * text.length;
    // A byline's links, and a list of the page's own sections, are no part of its text.
    const isAside = !isHeading && (headers > 0 ? links.length > 0 : isBare && links.length === 0);
    const opensWithLink = draft.opensWithLink && links.length > 0;
    if (text && !isAside)
      flow.blocks.push({ text, isHeading, links, isBare: isBare && links.length > 0, opensWithLink });
    draft = { text: "", linked: 0, links: [], opensWithLink: false };
  }

  function addText(text: string): void {
    const length = link || !draft.text ? text.trim().length : text.length;
    if (!draft.text && length === 0) return;
    if (link) {
      draft.opensWithLink ||= !draft.text;
      draft.linked += length;
      hasLinkText ||= length > 0;
      if (draft.links.at(-1) !== link) draft.links.push(link);
    }
    draft.text += text;
  }

  function cross(element: Element, step: 1 | -1): void {
    const { name, attribs } = element;
    if (BREAKS.has(name)) endBlock();
    else if (GAPS.has(name)) addText(" ");
    if (name === "a") {
      // A thumbnail, or an empty link laid over a card.
      if (link && link !== self && !hasLinkText && !draft.text && headers === 0) {
        flow.blocks.push({ text: "", isHeading: false, links: [link], isBare: true, opensWithLink: true });
      }
      hasLinkText = false;
      const target =
        step > 0 && !hasRel(element, "tag") && !hasRel(element, "author") && document.resolve(attribs.href);
      link = target && isPage(target) ? cleanUrl(target) : undefined;
    } else if (/^h[1-6]$/.test(name)) headings += step;
    else if (name === "header") headers += step;
    else if (name === "img" && step > 0 && (!link || link === self)) flow.images.push(element);
    else if (name === "input" && attribs.type?.toLowerCase() === "password") flow.hasPasswordField = true;
  }

  // A loop, since unclosed tags can nest deeper than the call stack.
  const waiting: (ChildNode | { leaves: Element })[] = main.root.children.toReversed();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if ("leaves" in node) cross(node.leaves, -1);
    else if (isText(node)) addText(node.data);
    else if (node === main.heading) {
      endBlock();
      // Bare links above the title are a menu or a trail, whatever their markup.
      if (flow.blocks.every((block) => block.isBare)) flow.blocks = [];
    } else if (isTag(node) && !isWordless(node) && !main.furniture.has(node)) {
      cross(node, 1);
      waiting.push({ leaves: node });
      for (let index = node.children.length - 1; index >= 0; index--) waiting.push(node.children[index]);
    }
  }
  endBlock();
  return { ...flow, blocks: withoutRelatedPosts(flow.blocks) };
}

/** Drops the links under a heading such as "Related posts", with their summaries. */
function withoutRelatedPosts(blocks: Block[]): Block[] {
  let isRelated = false;
  return blocks.filter((block, index) => {
    if (index > 0 && block.text.length < 40 && RELATED_HEADING.test(block.text)) {
      isRelated = blocks[index + 1]?.opensWithLink ?? true;
    } else if (isRelated && !block.opensWithLink) {
      isRelated = !block.isHeading && (blocks[index - 1].isHeading || (blocks[index + 1]?.opensWithLink ?? false));
    }
    return !isRelated;
  });
}
