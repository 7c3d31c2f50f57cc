import type { Element } from "domhandler";

/**
 * How an element's markup says that it is the site's furniture, not the page's own text.
 * - `certain`: by its tag or role, or as readers' comments, which can outweigh the article.
 * - `named`: by a name such as `related-posts`, unless it wraps the article.
 * - `if-links`: by a name such as `sidebar`, which books also give to boxes of real text.
 */
export type Furniture = "certain" | "named" | "if-links" | "no";

const TAGS = new Set(["nav", "aside", "footer", "dialog", "button", "label", "title", "search", "desirepath-box"]);
const ROLES = /^(navigation|banner|contentinfo|complementary|search|dialog|alertdialog|menu|menubar|toolbar)$/;
const COMMENTS =
  /^(comments|comments?-(area|list|section|respond|form)|commentlist|(post|article|gh|wp-block)-comments|disqus_thread)$/;
const NAMED = words(
  "related|relatedposts|yarpp|crp|recommended|recommendations|read-(next|more-wrap)|more-(posts|stories)|(popular|recent)-posts",
  "share|sharing|sharedaddy|social|newsletter|subscribe|signup|cookies?|consent|advert|advertisement|ads|promo|cta",
  "footer|colophon|masthead|navbar|docnav|breadcrumbs?|pagination|pager|paginav|post-navigation|widget-area",
  "byline|author-(box|bio|card)|(post|entry|article)-(meta|tags|terms|author|date)|tag-?cloud|edit-this-page",
  "sr-only|screen-reader-text|visually-hidden|skip-link|version-(badge|banner)|md-content-button|md-source-file",
);
const IF_LINKS = words(
  "sidebar|sphinxsidebar|menu|nav|navigation|topnav|navheader|navfooter|header|banner|topbar|tags",
);
/** Classes that describe the post (`tag-social`) or the layout (`has-sidebar`), and utility classes. */
const NOT_A_NAME = /^(tag|category|has|with|no|is|language)-(?!cloud)|[:[]/;
/** Documentation makes ids of its headings, so only these whole ids count. */
const NAMING_ID =
  /^((site|page|main|top|jp)[-_]?)?(header|footer|banner|nav|navigation|menu|sidebar|breadcrumbs?|related([-_]?posts)?|comments|disqus_thread)$/i;

/** Makes a judge for one page, which remembers the class lists that it has met. */
export function createFurnitureJudge(): (element: Element) => Furniture {
  const verdicts = new Map<string, Furniture>();
  return ({ name, attribs }) => {
    if (TAGS.has(name) || (attribs.role && ROLES.test(attribs.role))) return "certain";
    if ("hidden" in attribs || (attribs.style && /display:\s*none/.test(attribs.style))) return "named";
    const names = attribs.id && NAMING_ID.test(attribs.id) ? `${attribs.id} ${attribs.class ?? ""}` : attribs.class;
    if (!names) return "no";
    const verdict = verdicts.get(names) ?? judgeNames(names);
    verdicts.set(names, verdict);
    return verdict;
  };
}

function judgeNames(list: string): Furniture {
  const names = list.split(/\s+/).filter((name) => !NOT_A_NAME.test(name));
  if (names.some((name) => COMMENTS.test(name))) return "certain";
  const spelled = names.join(" ").replace(/(?<=[a-z])(?=[A-Z])|_+/g, "-");
  if (NAMED.test(spelled)) return "named";
  return IF_LINKS.test(spelled) ? "if-links" : "no";
}

function words(...alternatives: string[]): RegExp {
  return new RegExp(`\\b(${alternatives.join("|")})\\b`, "i");
}
