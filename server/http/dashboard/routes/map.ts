import type { Router } from "express";
import { z } from "zod";
import { CATEGORY_PREFIX, categoryId } from "../../../core/content.js";
import { DesirepathError } from "../../../core/errors.js";
import { rowOf } from "../../../core/sparse-rows.js";
import type { Core } from "../../../engine.js";
import { linkedId } from "../../../network/expand-selectors.js";
import type { Network } from "../../../network/network.js";
import { sendJson } from "../../exchange.js";
import { knownSiteOf } from "../editing/unmatched.js";
import { versionOf } from "../editing/versions.js";
import { createWording } from "../editing/wording.js";
import { ancestryOf, jumpKey, jumpsIn } from "../map/jumps.js";
import { levelUnder } from "../map/level.js";
import { desiredJumps } from "../map/suggestions.js";
import { nameOf } from "../pages.js";
import { queryOf } from "../query.js";
import type { MapReply, SuggestedJump } from "../replies.js";

const SUGGESTIONS = 6;
const mapQuery = z.object({ category: z.string().optional(), offset: z.coerce.number().int().min(0).default(0) });

export function mapRoutes(router: Router, core: Core): void {
  const { live, shared, site } = core;

  router.get("/map", async (request, response) => {
    const { category, offset } = queryOf(request, mapQuery);
    const { model } = live;
    const { network } = model;
    const { content } = shared;
    const version = versionOf(core);
    const focus = focusOf(network, category);
    const wording = createWording(model, site, content);
    const id = focus === undefined ? undefined : network.id(focus);
    const entry = content.categories.find((each) => categoryId(each.id) === id);
    const parents = (entry?.parents ?? []).map((link) => CATEGORY_PREFIX + linkedId(link));
    const reply: MapReply = {
      version,
      ...(await levelUnder(model, content, focus, offset)),
      jumps: [...jumpsIn(content).values()]
        .filter(({ from, to }) => touches(network, focus, [network.find(from), network.find(to)]))
        .map(({ from, to, length }) => ({ from: wording.category(from), to: wording.category(to), length })),
      titles: wording.titles([...parents, ...(entry?.match ?? [])]),
    };
    if (focus !== undefined && id !== undefined) {
      const ancestors = firstParents(network, focus).map((each) => wording.category(network.id(each)));
      reply.focus = {
        ...wording.category(id),
        ancestors,
        entry,
        isOnPages: knownSiteOf(model.catalogue).categoryIds.has(id),
      };
    }
    sendJson(response, reply);
  });

  router.get("/map/suggestions", async (request, response) => {
    const { model } = live;
    const { network, catalogue } = model;
    const focus = focusOf(network, queryOf(request, mapQuery).category);
    const existing = jumpsIn(shared.content);
    const wording = createWording(model, site, shared.content);
    const suggestions: SuggestedJump[] = [];
    for (const { ends, steps, lift, example } of await desiredJumps(model)) {
      if (!touches(network, focus, ends)) continue;
      const [from, to] = ends.map((end) => wording.category(network.id(end)));
      if (existing.has(jumpKey(from.id, to.id))) continue;
      const [start, end] = example.map((page) => nameOf(catalogue, page));
      if (suggestions.push({ from, to, steps, lift, example: [start, end] }) === SUGGESTIONS) break;
    }
    sendJson(response, suggestions);
  });
}

function focusOf(network: Network, id: string | undefined): number | undefined {
  const category = id ? network.find(id) : undefined;
  if (id && category === undefined) throw new DesirepathError("not-found", `The map has no category "${id}".`);
  return category;
}

function touches(network: Network, focus: number | undefined, ends: (number | undefined)[]): boolean {
  return focus === undefined || ends.some((end) => ancestryOf(network, end).includes(focus));
}

/** One way down from the top, for the breadcrumbs. */
function firstParents(network: Network, category: number): number[] {
  const line = new Set([category]);
  for (const each of line) for (const parent of rowOf(network.parents, each).subarray(0, 1)) line.add(parent);
  return [...line].slice(1).reverse();
}
