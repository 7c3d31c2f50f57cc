import { readFileSync } from "node:fs";
import { contentPath } from "./content-path.js";

export const DAY = 86_400_000;

export interface Magazine {
  /** The files give ages in place of dates, counted back from this, so the magazine is fresh whenever it is installed. */
  firstRun: number;
  sections: Section[];
  /** Newest first. */
  articles: Article[];
}

export interface Topic {
  path: string;
  title: string;
  summary: string;
}

export interface Section extends Topic {
  topics: Topic[];
}

export interface Article {
  path: string;
  title: string;
  summary: string;
  image: string;
  published: number;
  section: Section;
  topic: Topic;
  paragraphs: Phrase[][];
  /** The paths that its text links to. */
  links: Set<string>;
}

/** A run of text, which may link to another article. */
export interface Phrase {
  text: string;
  path?: string;
}

interface Entry {
  slug: string;
  title: string;
  summary: string;
}

type SectionEntry = Entry & { topics: Entry[] };
type ArticleEntry = Entry & { topic: string; daysOld: number; paragraphs: string[] };

export function readMagazine(firstRun: number): Magazine {
  const sections: Section[] = [];
  const articles: Article[] = [];
  for (const entry of readJson<SectionEntry[]>("sections.json")) {
    const section: Section = { ...topicOf(entry, "/sections"), topics: [] };
    section.topics = entry.topics.map((topic) => topicOf(topic, section.path));
    sections.push(section);
    for (const article of readJson<ArticleEntry[]>(`articles/${entry.slug}.json`)) {
      articles.push(articleOf(article, section, firstRun));
    }
  }
  return { firstRun, sections, articles: articles.sort((a, b) => b.published - a.published) };
}

export function textOf(article: Article): string {
  return article.paragraphs.map((phrases) => phrases.map(({ text }) => text).join("")).join("\n");
}

function readJson<Value>(file: string): Value {
  return JSON.parse(readFileSync(contentPath(file), "utf8"));
}

function topicOf({ slug, title, summary }: Entry, parentPath: string): Topic {
  return { path: `${parentPath}/${slug}`, title, summary };
}

function articleOf(entry: ArticleEntry, section: Section, firstRun: number): Article {
  const topic = section.topics.find(({ path }) => path === `/sections/${entry.topic}`);
  if (!topic) throw new Error(`The article ${entry.slug} names the topic ${entry.topic}. Add that to sections.json.`);
  const paragraphs = entry.paragraphs.map(phrasesOf);
  return {
    path: `/articles/${entry.slug}`,
    title: entry.title,
    summary: entry.summary,
    image: `/illustrations/${entry.slug}.svg`,
    published: firstRun - entry.daysOld * DAY,
    section,
    topic,
    paragraphs,
    links: new Set(paragraphs.flat().flatMap(({ path }) => path ?? [])),
  };
}

/** The only markup in an article is `[text](slug)`. */
function phrasesOf(paragraph: string): Phrase[] {
  return paragraph.split(/(\[[^\]]+\]\([\w-]+\))/).map((part) => {
    const link = /^\[(.+)\]\(([\w-]+)\)$/.exec(part);
    return link ? { text: link[1], path: `/articles/${link[2]}` } : { text: part };
  });
}
