import type { Section, Topic } from "../magazine.js";
import { html, type Markup } from "./html.js";
import type { Link, Page, Site } from "./page.js";
import { band, breadcrumbs, card } from "./parts.js";

const NEARBY = html`<desirepath-box heading="Elsewhere in the magazine"></desirepath-box>`;

export function sectionPage(site: Site, section: Section): Page {
  return listing(section, [], html`${section.topics.map((topic) => band(topic, articlesOn(site, topic)))}${NEARBY}`);
}

export function topicPage(site: Site, section: Section, topic: Topic): Page {
  const cards = articlesOn(site, topic).map((article) => card(article, 2));
  return listing(topic, [section], html`<div class="band cards">${cards}</div>${NEARBY}`);
}

function articlesOn({ articles }: Site, topic: Topic) {
  return articles.filter((article) => article.topic === topic);
}

function listing({ path, title, summary }: Topic, parents: Link[], content: Markup): Page {
  return {
    path,
    title,
    summary,
    parents,
    type: "CollectionPage",
    body: html`${breadcrumbs(parents)}<h1>${title}</h1><p class="standfirst">${summary}</p>${content}`,
  };
}
