/** HTML that is safe to insert as it is. */
export class Markup {
  constructor(readonly source: string) {}
}

type Part = Markup | string | number | false | undefined | Part[];

/** A template in which every value that is not itself markup stays text. */
export function html(fixed: TemplateStringsArray, ...values: Part[]): Markup {
  return new Markup(String.raw({ raw: fixed }, ...values.map(sourceOf)));
}

function sourceOf(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (Array.isArray(part)) return part.map(sourceOf).join("");
  if (part === false || part === undefined) return "";
  return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
