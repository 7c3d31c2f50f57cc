import { CATEGORY_PREFIX, type Content } from "../../../core/content.js";
import type { PageId } from "../../../core/page.js";
import type { Core } from "../../../engine.js";
import type { Model } from "../../../model/model.js";
import { buildNetwork } from "../../../network/build-network.js";
import { openNetwork } from "../../../network/network.js";
import { explain } from "../../../recommend/explain.js";
import { compileRules, type Rules } from "../../../recommend/rules.js";
import { ownersQuery } from "../owners-query.js";
import { nameOf } from "../pages.js";
import type { Preview } from "../replies.js";
import { inSlices } from "../slices.js";
import { changedCategories, likelyAffected } from "./affected.js";
import type { Draft } from "./draft.js";
import type { EditRequest } from "./request.js";
import { hasEnded, selectorsOf } from "./rules.js";
import { unmatchedAmong } from "./unmatched.js";

const CHECKED = 100;
const SHOWN = 5;
/** Up to this many pages and categories, a network is built sooner than a thread starts. */
const SMALL_NETWORK = 1000;

/** Compares boxes under the content in force and under a draft, through the ranking path that readers get. */
export async function previewEdit(core: Core, draft: Draft, { edit, url }: EditRequest): Promise<Preview> {
  const { recommender } = core.boxes;
  const { model } = core.live;
  const { catalogue } = model;
  const rules = core.boxes.rules();
  const movesNetwork = changedCategories(draft.before, draft.after).length > 0;
  const draftModel = movesNetwork ? { ...model, network: await networkUnder(core, model, draft.after) } : model;
  const draftRules = compileRules(draft.after, catalogue);

  const viewed = url === undefined ? undefined : core.site.find(url);
  const pages = [...new Set([viewed ?? [], await likelyAffected(model, draft, CHECKED)].flat())].slice(0, CHECKED);
  const queryAt = (page: PageId) => ownersQuery(core, { url: catalogue.url(page) });
  const boxAt = (page: PageId, under: Model, by: Rules) =>
    recommender.rank(under, by, queryAt(page)).choices.map((choice) => choice.page);

  const changed: { page: PageId; before: PageId[]; after: PageId[] }[] = [];
  await inSlices(pages.length, (place) => {
    const page = pages[place];
    const [before, after] = [boxAt(page, model, rules), boxAt(page, draftModel, draftRules)];
    if (before.join() !== after.join()) changed.push({ page, before, after });
  });

  /** A pin that loses, to an exclusion say, would otherwise only look like an edit without effect. */
  function lostPin(selector: string): string[] {
    const pinned = core.site.find(selector);
    const page = pages.find((each) => each !== pinned);
    if (pinned === undefined || page === undefined) return [];
    const { other } = explain(recommender, draftModel, draftRules, queryAt(page), catalogue.url(pinned));
    if (!other || other.stage === "shown") return [];
    return [`“${other.title}” will not show on “${catalogue.title(page)}”. ${other.message}`];
  }

  const name = (page: PageId) => nameOf(catalogue, page);
  const isOver = "rule" in edit && hasEnded(edit.rule);
  const pins = "rule" in edit ? (edit.rule.pin ?? []) : [];
  return {
    note: draft.note,
    warnings: [
      ...(await unmatchedWarnings(model, draft)),
      ...(isOver ? ["Its last day has passed."] : pins.slice(0, SHOWN).flatMap(lostPin)),
    ],
    checked: pages.length,
    changed: changed.length,
    boxes: changed
      .slice(0, SHOWN)
      .map(({ page, before, after }) => ({ page: name(page), before: before.map(name), after: after.map(name) })),
  };
}

/** Of what the edit brings in, and not of what was there already. */
async function unmatchedWarnings({ catalogue }: Model, { before, after }: Draft): Promise<string[]> {
  const selectorsIn = ({ categories, rules }: Content) => [
    ...categories.flatMap(({ id, match }) => (match?.length ? match : CATEGORY_PREFIX + id)),
    ...rules.flatMap(selectorsOf),
  ];
  const familiar = new Set(selectorsIn(before));
  const added = selectorsIn(after).filter((selector) => !familiar.has(selector));
  return (await unmatchedAmong(catalogue, after, added)).map((selector) => `"${selector}" matches no page yet.`);
}

async function networkUnder({ live, background, config }: Core, { catalogue, network }: Model, content: Content) {
  const saved = live.parts.catalogue;
  return openNetwork(
    saved && catalogue.size + network.categoryCount > SMALL_NETWORK
      ? await background.job("network", { catalogue: saved, content })
      : buildNetwork(catalogue, content, config.argo.horizon),
  );
}
