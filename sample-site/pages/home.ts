import { GALLERY } from "./gallery.js";
import { html } from "./html.js";
import { MOTTO, type Page, type Site } from "./page.js";
import { band, card } from "./parts.js";

export function homePage({ sections, articles, collection }: Site): Page {
  const [lead, ...latest] = articles.slice(0, 5);
  const older = articles.slice(5);
  const bands = sections.map((section) =>
    band(section, older.filter((article) => article.section === section).slice(0, 4)),
  );
  const pictures = collection.pictures
    .filter(({ image }) => image)
    .slice(0, 6)
    .map(
      ({ path, title, image }) => html`<a href="${path}"><img src="${image?.path}" alt="${title}" loading="lazy"></a>`,
    );
  return {
    path: "/",
    title: "An engineering magazine",
    summary: MOTTO,
    type: "CollectionPage",
    body: html`<h1 class="motto">${MOTTO}</h1>
      <div class="front">${card(lead, 2)}<div class="rows">${latest.map((article) => card(article, 2))}</div></div>
      <desirepath-box layout="cards" limit="4"></desirepath-box>
      ${bands}
      <section class="band">
        <h2><a href="${GALLERY.path}">${GALLERY.title}</a></h2>
        <div class="strip">${pictures}</div>
      </section>`,
  };
}
