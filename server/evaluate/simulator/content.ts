import type { PageContent, PageId } from "../../core/page.js";
import { randomBelow } from "../../core/random.js";
import { randomFor, zipf } from "./draws.js";
import { type Layout, TOPICS_PER_SECTION } from "./layout.js";

const SIMULATED_ORIGIN = "https://simulated.example";

const SYLLABLES = [..."bdfgklmnprstvz"].flatMap((consonant) => [..."aeiou"].map((vowel) => consonant + vowel));
const COMMON_WORDS = 20_000;
const TOPIC_WORDS = 300;
const TOPIC_WORD_SHARE = 0.35;
const TEXT_STREAM = 3;

export function simulatedUrl(page: PageId): string {
  return `${SIMULATED_ORIGIN}/pages/${page}`;
}

/** Made-up words, some common to the site and some to the page's topic, with the topic as a category and the links. */
export function contentOf(
  layout: Layout,
  page: PageId,
  words: number,
): Pick<PageContent, "title" | "text" | "categories" | "links"> {
  const random = randomFor(layout.seed, TEXT_STREAM, page);
  const topic = page % layout.topics;
  const topicWord = () => wordOf(COMMON_WORDS + topic * TOPIC_WORDS + zipf(TOPIC_WORDS, random));
  const anyWord = () => (random() < TOPIC_WORD_SHARE ? topicWord() : wordOf(zipf(COMMON_WORDS, random)));
  return {
    title: Array.from({ length: 3 + randomBelow(4, random) }, topicWord).join(" "),
    text: Array.from({ length: Math.round(words * (0.5 + random())) }, anyWord).join(" "),
    categories: [`Section ${Math.floor(topic / TOPICS_PER_SECTION)}/Topic ${topic}`],
    links: layout.linksOf(page).map(simulatedUrl),
  };
}

function wordOf(number: number): string {
  let word = "";
  for (let rest = number + SYLLABLES.length; rest > 0; rest = Math.floor(rest / SYLLABLES.length)) {
    word += SYLLABLES[rest % SYLLABLES.length];
  }
  return word;
}
