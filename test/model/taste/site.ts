import { randomNormal, seededRandom, shuffle } from "../../../server/core/random.js";
import { FEATURE_COUNT, HISTOGRAMS, WHOLE_SHARE } from "../../../server/features/image/image-features.js";
import { openTaste } from "../../../server/model/taste/taste.js";
import { trainTaste } from "../../../server/model/taste/train-taste.js";
import { buildSite } from "../../support/model.js";

/** A page may bring `color` and `texture`: the shares of the first bins of each histogram. */
export async function siteOf(pages: any[]) {
  const { catalogue, network } = await buildSite(pages.map((page, id) => ({ url: `/${id}`, title: "", ...page })));
  const images = new Map();
  for (const [id, { color, texture }] of pages.entries()) {
    if (!color && !texture) continue;
    const features = new Uint16Array(FEATURE_COUNT);
    const scaled = (shares = [1]) => shares.map((share) => Math.round(share * WHOLE_SHARE));
    features.set(scaled(color), HISTOGRAMS.color.start);
    features.set(scaled(texture), HISTOGRAMS.texture.start);
    images.set(id, features);
  }
  return { catalogue, network, images };
}

export function learn(site, ratings, { historyOf, ...options }: any = {}) {
  const data = trainTaste({ ...site, ratings, random: seededRandom(1), ...options });
  return { data, taste: openTaste(structuredClone(data), site.catalogue, historyOf) };
}

/** From `{ visitor: { page: rating } }`. */
export function ratingsOf(byVisitor: Record<string, Record<number, number>>) {
  return Object.entries(byVisitor).flatMap(([visitor, own]) =>
    Object.entries(own).map(([page, rating]) => ({ visitor, page: Number(page), rating })),
  );
}

/** Simulated visitors with a level, a liking for each of four genres, and a taste that no content shows. */
export function simulate({ visitors = 80, pages = 120, each = 50, step = 2.5 } = {}) {
  const random = seededRandom(7);
  const normal = () => randomNormal(random);
  const traits = Array.from({ length: pages }, (_, page) => ({ genre: page % 4, worth: normal(), secret: normal() }));
  const ratings = Array.from({ length: visitors }, (_, visitor) => {
    const [level, leaning, ...likings] = Array.from({ length: 6 }, normal);
    return shuffle([...traits.keys()], random)
      .slice(0, each)
      .map((page) => {
        const { genre, worth, secret } = traits[page];
        const felt = 5.5 + level + 0.7 * worth + 1.3 * likings[genre] + 1.2 * leaning * secret + 0.8 * normal();
        return { visitor: `v${visitor}`, page, rating: Math.min(10, Math.max(0, Math.round(felt / step) * step)) };
      });
  });
  return { pages: traits.map(({ genre }) => ({ categories: [`Genre ${genre}`] })), byVisitor: ratings };
}
