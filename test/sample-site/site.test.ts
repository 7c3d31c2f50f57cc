import { readFileSync } from "node:fs";
import { load } from "cheerio";
import express from "express";
import request from "supertest";
import { describe, expect, it } from "vitest";
import { readCollection } from "../../sample-site/collection.js";
import { contentPath } from "../../sample-site/content-path.js";
import { DAY, readMagazine, textOf } from "../../sample-site/magazine.js";
import { notFound, siteRoutes } from "../../sample-site/routes.js";
import { newFolder } from "../support/scratch-files.js";
import { jsonLines } from "./demo-support.js";

const ORIGIN = "http://magazine.test";
const NOW = Date.UTC(2040, 5, 15, 12);
const magazine = readMagazine(NOW);

async function siteWith(folder?: string) {
  const site = { ...magazine, origin: ORIGIN, collection: await readCollection(folder) };
  return { http: request(express().use(siteRoutes(site), notFound(site))), pictures: site.collection.pictures };
}

describe("the magazine", () => {
  it("has enough short, distinct articles in every topic", () => {
    const topics = magazine.sections.flatMap((section) => section.topics);
    expect(new Set(magazine.articles.map(({ title }) => title)).size).toBeGreaterThanOrEqual(64);
    expect(magazine.sections.length + topics.length).toBeGreaterThanOrEqual(20);
    expect(new Set(magazine.articles.map(({ topic }) => topic))).toEqual(new Set(topics));
    for (const article of magazine.articles) {
      expect(textOf(article).split(/\s+/).length, article.path).toSatisfy((words) => words >= 130 && words <= 200);
      expect(textOf(article), article.path).not.toMatch(/[[\]]/);
      expect(article.links.size, article.path).toBeGreaterThanOrEqual(2);
    }
  });

  it("is fresh in whatever year it is first run", () => {
    expect(magazine.articles[0].published).toBe(NOW - 2 * DAY);
  });

  it("has no broken link or image on any page of its sitemap", async () => {
    const { http } = await siteWith();
    const sitemap = load((await http.get("/sitemap.xml")).text, { xml: true });
    const listed = [...sitemap("loc")].map((loc) => sitemap(loc).text().replace(ORIGIN, ""));
    expect(listed).toEqual(expect.arrayContaining(magazine.articles.map(({ path }) => path)));
    const others = new Set<string>();
    for (const path of listed) {
      const $ = load((await http.get(path).expect(200)).text);
      for (const { attribs } of $("[href^='/'], img")) others.add(attribs.href ?? attribs.src);
    }
    for (const path of others) {
      if (!listed.includes(path)) expect((await http.get(path)).status, path).toBe(200);
    }
  });

  it("has a feed, a robots.txt and a page for wrong addresses", async () => {
    const { http } = await siteWith();
    const feed = load((await http.get("/feed.xml").buffer()).text, { xml: true });
    expect(feed("item link").first().text()).toBe(ORIGIN + magazine.articles[0].path);
    expect((await http.get("/robots.txt")).text).toContain(`Sitemap: ${ORIGIN}/sitemap.xml`);
    for (const path of ["/articles/nothing", "/100%"]) {
      expect((await http.get(path).expect(404)).text).toContain("Page not found");
    }
  });

  it.each([
    ["q=Tacoma+flutter", "/articles/tacoma-narrows"],
    ["q=kilogr", "/articles/kilogram"],
    ["q=tacoma+xenon", undefined],
    ["q=", undefined],
    ["q=a&q=b", undefined],
  ])("answers the search %s with %s first", async (query, first) => {
    const { http } = await siteWith();
    const $ = load((await http.get(`/search?${query}`).expect(200)).text);
    expect($("[data-desirepath-search] a").attr("href")).toBe(first);
  });
});

describe("a collection", () => {
  const image = readFileSync(contentPath("gallery/images/lagoon.webp"));

  it("keeps its text, and a search query, as text", async () => {
    const text = `</script><b id="x">Tom & 'Jerry'</b>`;
    const row = { url: "https://museum.test/1", title: text, text, image: "a.webp", facets: { artist: text } };
    const { http, pictures } = await siteWith(newFolder({ "pages.jsonl": jsonLines([row]), "a.webp": image }));
    for (const path of [pictures[0].path, "/gallery", `/search?q=${encodeURIComponent(text)}`]) {
      const $ = load((await http.get(path)).text);
      expect($("b")).toHaveLength(0);
      expect($("main").text()).toContain(text);
    }
  });

  it("serves the image files that it names, and nothing else", async () => {
    const images = ["a picture.webp", "missing.jpg", "notes.txt", "https://museum.test/remote.jpg", undefined];
    const rows = images.map((image, number) => ({ url: `https://museum.test/${number}`, title: "Landscape", image }));
    const folder = newFolder({ "pages.jsonl": jsonLines(rows), "a picture.webp": image, "notes.txt": "private" });
    const { http, pictures } = await siteWith(folder);
    expect(pictures.map((picture) => Boolean(picture.image))).toEqual([true, false, false, false, false]);
    expect((await http.get(pictures[0].image!.path)).body).toEqual(image);
    for (const { path } of pictures) expect((await http.get(path).expect(200)).text).not.toContain("museum.test");
  });

  it.each([
    [{}, /There is no .*pages\.jsonl/],
    [{ "pages.jsonl": "" }, /pages\.jsonl/],
    [{ "pages.jsonl": `{"url":"https://museum.test/1","title":"A"}\n{"title":"B"}\n` }, /pages\.jsonl.*2.*url/],
  ])("is refused with the cause: %j", async (files, message) => {
    await expect(readCollection(newFolder(files))).rejects.toMatchObject({
      name: "DesirepathError",
      message: expect.stringMatching(message),
    });
  });
});
