import express, { type RequestHandler, Router } from "express";
import { contentPath } from "./content-path.js";
import { aboutPage } from "./pages/about.js";
import { articlePage } from "./pages/article.js";
import { feedXml, robotsTxt, sitemapXml } from "./pages/feeds.js";
import { closeUpPage, GALLERY, galleryPage } from "./pages/gallery.js";
import { homePage } from "./pages/home.js";
import { layout } from "./pages/layout.js";
import { notFoundPage } from "./pages/not-found.js";
import type { Page, Site } from "./pages/page.js";
import { searchPage } from "./pages/search-results.js";
import { sectionPage, topicPage } from "./pages/section.js";

// A collection may lie under a dot folder, and may hold an SVG file with a script in it.
const IMAGE_OPTIONS = { dotfiles: "allow", headers: { "Content-Security-Policy": "sandbox" } } as const;

/** An ordinary site. Its pages are the same for every reader, and it never calls the engine. */
export function siteRoutes(site: Site): Router {
  const { collection } = site;
  const pages = fixedPages(site);
  const images = new Map(collection.pictures.flatMap(({ image }) => (image ? [[image.path, image.file]] : [])));
  const render = (page: Page) => layout(site, page).markup;
  return Router()
    .get("/robots.txt", (_, res) => res.type("text").send(robotsTxt(site)))
    .get("/sitemap.xml", (_, res) => res.type("xml").send(sitemapXml(site, [GALLERY.path, ...pages.keys()])))
    .get("/feed.xml", (_, res) => res.type("rss").send(feedXml(site)))
    .get("/search", (req, res) => res.send(render(searchPage(site, textIn(req.query.q)?.trim() ?? ""))))
    .get(GALLERY.path, (req, res) => res.send(render(galleryPage(collection, textIn(req.query.corridor)))))
    .get(/^/, (req, res, next) => {
      const page = pages.get(req.path.replace(/(?<=.)\/$/, ""));
      const image = images.get(req.path);
      if (page) res.send(render(page));
      else if (image) res.sendFile(image, IMAGE_OPTIONS);
      else next();
    })
    .use(express.static(contentPath("public"), { redirect: false }));
}

export function notFound(site: Site): RequestHandler {
  return (_, res) => res.status(404).send(layout(site, notFoundPage).markup);
}

function fixedPages(site: Site): Map<string, Page> {
  const pages = [
    homePage(site),
    aboutPage,
    ...site.sections.flatMap((section) => [
      sectionPage(site, section),
      ...section.topics.map((topic) => topicPage(site, section, topic)),
    ]),
    ...site.articles.map(articlePage),
    ...site.collection.pictures.map((_, index) => closeUpPage(site.collection, index)),
  ];
  return new Map(pages.flatMap((page) => (page.path ? [[page.path, page]] : [])));
}

function textIn(parameter: unknown): string | undefined {
  return typeof parameter === "string" ? parameter : undefined;
}
