import { topIndices } from "../../core/arrays.js";
import type { PageId } from "../../core/page.js";
import type { Reason } from "../../core/reason.js";
import { rowOf } from "../../core/sparse-rows.js";
import { LEAST_SIMILARITY } from "../../features/text/text-index.js";
import type { Model } from "../../model/model.js";
import { networkReason } from "../network-reason.js";
import type { Scorer } from "../scorer.js";
import { distanceFactor, relationFactor } from "./factors.js";
import { ARGO_DEFAULTS, type ArgoOptions } from "./options.js";
import { Profile } from "./profile.js";
import { CALCULI, type Variant } from "./variants.js";

// The paper scores every page. Others than these are further off and unknown to the profile, so they score less.
const NEAREST_PAGES = 150;
const FAVOURITE_CATEGORIES = 8;
const PAGES_PER_FAVOURITE = 25;
/** From here up, the profile is given as the reason. */
const CLEAR_INTEREST = 0.6;

/** Relation ⊗ distance ⊗ P. Unlike equation 6 it does not write the score back, so asking never changes a profile. */
export function argo(variant: Variant, overrides: Partial<ArgoOptions> = {}): Scorer {
  const options = { ...ARGO_DEFAULTS, ...overrides };
  const calculus = CALCULI[variant](options);

  return (model, { page = -1, visitor }, allows) => {
    const { network, traffic } = model;
    const { viewpoint } = network;
    const triggered = visitor !== undefined && traffic.viewCountOf(visitor) > options.trigger;
    const profile = triggered
      ? new Profile(network, traffic.history(visitor, options.memory), variant, options)
      : undefined;
    const relationTo = (other: PageId) => relationFactor(viewpoint.relationsToPage(page, other), options);
    const nearnessTo = (other: PageId) => distanceFactor(network.distance(page, other), options);

    return {
      candidates: () => candidatesOf(model, page, profile, allows),
      score: (pages) =>
        pages.map((other) => calculus.score(relationTo(other), nearnessTo(other), profile?.pageState(other))),
      scoreCategory: (category) =>
        calculus.score(
          relationFactor(viewpoint.relationsToCategory(page, category), options),
          distanceFactor(viewpoint.distanceToCategory(page, category), options),
          profile?.categoryState(category),
        ),
      reason: (other) =>
        personalReason(model, profile, page, other) ?? networkReason(network, page, other) ?? { kind: "more" },
      factors: (other) => [
        { name: "relation", value: relationTo(other) },
        { name: "distance", value: nearnessTo(other) },
        ...(profile ? [{ name: "profile", value: profile.page(other) }] : []),
      ],
    };
  };
}

/** Pages of one category tie, and ties keep this order: so the most similar in text come first. */
function candidatesOf(
  { catalogue, network }: Model,
  page: PageId,
  profile: Profile | undefined,
  allows: (page: PageId) => boolean,
): PageId[] {
  const pages =
    page < 0 ? [] : [...rowOf(catalogue.text.neighbours, page), ...network.nearest(page, NEAREST_PAGES, allows)];
  if (profile) {
    const categories = [...profile.categories.keys()];
    const values = categories.map((category) => profile.category(category));
    for (const place of topIndices(values, FAVOURITE_CATEGORIES)) {
      pages.push(...network.pagesOf(categories[place]).subarray(-PAGES_PER_FAVOURITE).toReversed());
    }
    pages.push(...profile.pages.keys());
  }
  return [...new Set(pages)].filter(allows);
}

function personalReason(
  { catalogue }: Model,
  profile: Profile | undefined,
  page: PageId,
  other: PageId,
): Reason | undefined {
  const category = profile && profile.page(other) >= CLEAR_INTEREST ? profile.favouriteOf(other) : undefined;
  if (category === undefined) return undefined;
  const read = profile?.categories.get(category)?.read;
  if (read === undefined || read === page || read === other) return { kind: "interest", category };
  // In a broad category, naming one page would puzzle unless the two have a subject in common.
  const alike = catalogue.text.similarity(read, other) >= LEAST_SIMILARITY;
  return alike ? { kind: "because-read", page: read } : { kind: "interest", category };
}
