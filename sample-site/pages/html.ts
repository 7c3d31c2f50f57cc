/** Text that is already HTML or XML. Only `html` and `jsonLd` make it. */
export interface Markup {
  readonly markup: string;
}

type Part = Markup | string | number | false | undefined | Part[];

/** A template whose values are escaped, unless they are templates themselves. */
export function html(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return { markup: String.raw({ raw: strings }, ...parts.map(render)) };
}

export function jsonLd(data: object): Markup {
  const json = JSON.stringify({ "@context": "https://schema.org", ...data }).replaceAll("<", "\\u003c");
  return { markup: `<script type="application/ld+json">${json}</script>` };
}

function render(part: Part): string {
  if (part === false || part === undefined) return "";
  if (Array.isArray(part)) return part.map(render).join("");
  if (typeof part === "object") return part.markup;
  return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
