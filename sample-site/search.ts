import { type Article, textOf } from "./magazine.js";

/** The articles that hold the start of every word of the query, those with it in their heading first. */
export function searchArticles(articles: Article[], query: string): Article[] {
  const terms = [...new Set(wordsOf(query))];
  if (terms.length === 0) return [];
  return articles
    .map((article) => ({ article, score: scoreOf(article, terms) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ article }) => article);
}

const HEADING_WEIGHT = 5;

function scoreOf(article: Article, terms: string[]): number {
  const heading = wordsOf(`${article.title} ${article.summary} ${article.topic.title} ${article.section.title}`);
  const body = wordsOf(textOf(article));
  return terms.reduce((score, term) => score * (HEADING_WEIGHT * count(heading, term) + count(body, term)), 1);
}

function count(words: string[], term: string): number {
  return words.filter((word) => word.startsWith(term)).length;
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
