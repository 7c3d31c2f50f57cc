import { type Article, DAY, type Magazine, type Topic } from "../magazine.js";
import { type Dice, diceFor } from "./dice.js";

const DAYS = 28;
const VISITS_A_DAY = 50;
const REGULARS = 150;
const SHARE_SKIMMING = 0.35;
const LONGEST_VISIT = 12;
const BOX_SIZE = 4;

/** A row of the visits file. */
interface Visit extends Step {
  id: string;
  url: string;
  time: number;
  visitor?: string;
  session: string;
  from?: string;
  seconds: number;
}

/** How a reader came to an article. */
interface Step {
  source: "structure" | "search" | "recommendation";
  position?: number;
  list?: string[];
}

interface Reader {
  /** Absent for a passer-by who gave no consent. */
  name?: string;
  interestIn(article: Article): number;
}

/**
 * The last four weeks of whole days. A day's rows, ids included, are seeded by its distance from the first run, so every
 * new demo starts alike, and importing them on each start adds just the days since the last one.
 */
export function simulateVisits(magazine: Magazine, origin: string, now: number): Visit[] {
  const topics = magazine.sections.flatMap((section) => section.topics);
  const today = Math.floor(now / DAY);
  const visits: Visit[] = [];
  for (let day = today - DAYS; day < today; day++) {
    const articles = magazine.articles.filter(({ published }) => published < day * DAY);
    const age = day - Math.floor(magazine.firstRun / DAY);
    const count = VISITS_A_DAY * diceFor(`day ${age}`).between(0.7, 1.3);
    for (let number = 0; number < count; number++) {
      const session = `simulated-${day}-${number}`;
      const dice = diceFor(`day ${age} visit ${number}`);
      const name = dice.chance(0.7) ? `simulated-reader-${Math.ceil(dice.between(0, REGULARS))}` : undefined;
      const reader = { name, interestIn: interestsOf(topics, name ? diceFor(name) : dice) };
      visits.push(...browse({ reader, articles, origin, session, start: (day + dice.between(0.2, 0.95)) * DAY }, dice));
    }
  }
  return visits;
}

/** Each reader has two favourite topics, and some interest in the rest of their sections. */
function interestsOf(topics: Topic[], dice: Dice): Reader["interestIn"] {
  const favourites = [dice.pick(topics), dice.pick(topics)];
  return ({ topic, section }) => {
    if (favourites.includes(topic)) return 1;
    return favourites.some((favourite) => section.topics.includes(favourite)) ? 0.6 : 0.03;
  };
}

interface Session {
  reader: Reader;
  articles: Article[];
  origin: string;
  session: string;
  start: number;
}

function* browse({ reader, articles, origin, session, start }: Session, dice: Dice): Generator<Visit> {
  const secondsPerArticle = dice.chance(SHARE_SKIMMING) ? dice.between(4, 20) : dice.between(40, 80);
  let unread = articles;
  let article = dice.pick(articles, reader.interestIn);
  let step: Step = { source: dice.chance(0.45) ? "search" : "structure" };
  let from: string | undefined;
  let time = Math.round(start);
  for (let number = 1; ; number++) {
    const interest = reader.interestIn(article);
    const share = dice.chance(0.65 + 0.3 * interest) ? dice.between(0.7, 1.3) : dice.between(0.1, 0.3);
    const seconds = Math.ceil(share * secondsPerArticle);
    const url = origin + article.path;
    const list = step.list?.map((path) => origin + path);
    yield { ...step, id: `${session}-${number}`, url, time, visitor: reader.name, session, from, seconds, list };
    unread = unread.filter((other) => other !== article);
    if (number === LONGEST_VISIT || !dice.chance(0.65 + 0.12 * interest)) return;
    [article, step] = moveOn(article, unread, reader, dice);
    from = url;
    time += (seconds + 2) * 1000;
  }
}

function moveOn(current: Article, unread: Article[], reader: Reader, dice: Dice): [Article, Step] {
  const { links } = current;
  const linked = unread.filter(({ path }) => links.has(path));
  if (linked.length > 0 && dice.chance(0.35)) return [dice.pick(linked, reader.interestIn), { source: "structure" }];
  if (dice.chance(0.15)) return [dice.pick(unread, reader.interestIn), { source: "search" }];

  // The box that they were shown held articles that are near this one or to their taste, and not linked from it.
  const appeal = (article: Article) => {
    const nearness = article.links.has(current.path) || article.topic === current.topic ? 5 : 1;
    return links.has(article.path) ? 0 : nearness * reader.interestIn(article);
  };
  const box: Article[] = [];
  while (box.length < BOX_SIZE) {
    box.push(dice.pick(unread, (article) => (box.includes(article) ? 0 : appeal(article))));
  }
  // As real readers do, they favour the first places.
  const chosen = dice.pick(box, (article) => reader.interestIn(article) / (1 + box.indexOf(article)));
  return [chosen, { source: "recommendation", position: box.indexOf(chosen) + 1, list: box.map(({ path }) => path) }];
}
