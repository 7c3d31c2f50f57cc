import type { Collection, Picture } from "../collection.js";
import { html, type Markup } from "./html.js";
import type { Link, Page } from "./page.js";
import { breadcrumbs } from "./parts.js";

export const GALLERY: Link = { path: "/gallery", title: "Gallery" };

const WHOLE_GALLERY = "category:gallery";
// Each picture links to all of its own corridors, so the entrance needs only the fullest.
const CORRIDORS_PER_FACET = 8;

export function galleryPage({ pictures, generated }: Collection, corridor = WHOLE_GALLERY): Page {
  const chip = (id: string, title: string) =>
    html`<a class="chip" href="${GALLERY.path}?${new URLSearchParams({ corridor: id }).toString()}"${
      id === corridor && html` aria-current="true"`
    }>${title}</a>`;
  const facets = [...commonestValues(pictures)].map(
    ([facet, values]) =>
      html`<div><span class="kicker">${facet}</span>${values.map((value) => chip(`${facet}:${value}`, value))}</div>`,
  );
  const summary = `${pictures.length} ${generated ? "generated pictures" : "works"}, hung in the order that you are likely to enjoy. Open a few and rate them, and the order changes.`;
  return {
    ...GALLERY,
    summary,
    parents: [],
    type: "CollectionPage",
    body: html`${breadcrumbs([])}
      <h1>${GALLERY.title}</h1>
      <p class="standfirst">${summary}</p>
      <nav class="corridors" aria-label="Corridors"><div>${chip(WHOLE_GALLERY, "All pictures")}</div>${facets}</nav>
      <desirepath-corridor corridor="${WHOLE_GALLERY}" limit="12"></desirepath-corridor>
      <noscript><p>The corridors need JavaScript. <a href="${pictures[0].path}">Walk through in order</a>.</p></noscript>`,
  };
}

export function closeUpPage({ pictures, generated }: Collection, index: number): Page {
  const picture = pictures[index];
  const { path, title, text, image } = picture;
  const facts = Object.entries(picture.facets).map(([facet, value]) => html`<dt>${facet}</dt><dd>${value}</dd>`);
  return {
    path,
    title,
    summary: text,
    image: image?.path,
    parents: [GALLERY],
    type: "VisualArtwork",
    head: corridorTags(picture),
    body: html`${breadcrumbs([GALLERY])}
      <article class="close-up">
        <figure class="wall">${image && html`<img src="${image.path}" alt="${title}">`}</figure>
        <div>
          <h1>${title}</h1>
          <p class="standfirst">${text}</p>
          ${facts.length > 0 && html`<dl class="facts">${facts}</dl>`}
          ${generated && html`<p class="small byline">A generated picture. Its other ratings are simulated.</p>`}
          <desirepath-rating back="${GALLERY.path}" corridor-page="${GALLERY.path}"></desirepath-rating>
          <nav aria-label="Pictures"><a href="${pictures[(index + 1) % pictures.length].path}">Next picture</a></nav>
        </div>
      </article>
      <desirepath-box layout="cards" limit="4" heading="More to see"></desirepath-box>`,
  };
}

/** Tells the crawler which corridors the picture hangs in, and that a page with so little text is no listing. */
function corridorTags({ categories, facets }: Picture): Markup {
  const paths = categories.length ? categories.map((path) => `${GALLERY.title}/${path}`) : [GALLERY.title];
  return html`<meta name="desirepath:kind" content="article">
  ${paths.map((path) => html`<meta name="desirepath:category" content="${path}">`)}
  ${Object.entries(facets).map(([facet, value]) => html`<meta name="desirepath:facet:${facet}" content="${value}">`)}`;
}

function commonestValues(pictures: Picture[]): Map<string, string[]> {
  const counts = new Map<string, Map<string, number>>();
  for (const [facet, value] of pictures.flatMap(({ facets }) => Object.entries(facets))) {
    const values = counts.get(facet) ?? new Map<string, number>();
    counts.set(facet, values.set(value, (values.get(value) ?? 0) + 1));
  }
  return new Map(
    [...counts].map(([facet, values]) => {
      const commonest = [...values].sort(([, a], [, b]) => b - a).slice(0, CORRIDORS_PER_FACET);
      return [facet, commonest.map(([value]) => value).sort()];
    }),
  );
}
