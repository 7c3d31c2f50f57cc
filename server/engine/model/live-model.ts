import { NO_CONTENT } from "../../core/content.js";
import type { DirectoryEntry } from "../../core/directory.js";
import { isPublic, type Page } from "../../core/page.js";
import { buildCatalogue } from "../../model/catalogue/build-catalogue.js";
import { type CatalogueData, openCatalogue } from "../../model/catalogue/catalogue.js";
import type { Model } from "../../model/model.js";
import { openRanker, type RankerData, untrainedRanker } from "../../model/ranker/ranker.js";
import { emptyTaste, openTaste, type TasteData, VIEWS_FOR_TASTE } from "../../model/taste/taste.js";
import { emptyTraffic, openTraffic, type TrafficData } from "../../model/traffic/traffic.js";
import { buildNetwork } from "../../network/build-network.js";
import { type NetworkData, openNetwork } from "../../network/network.js";
import type { Changes } from "../../store/changes.js";
import type { Marks } from "../../store/marks.js";
import type { PartName } from "../../store/models.js";
import { coalesce } from "../coalesce.js";
import type { RemoteStore } from "../threads/remote-store.js";
import { applyToSite, applyToTraffic, type SiteHalf, type TrafficHalf } from "./apply-changes.js";
import { promptCollection } from "./prompt-collection.js";
import { listParts, loadPart, type Parts } from "./saved-parts.js";
import { backlogLimit } from "./staleness.js";

/** The model that requests read: the last saved one, plus all that any instance has stored since. */
export interface LiveModel {
  readonly model: Model;
  /** The saved parts that it rests on. */
  readonly parts: Parts;
  readonly marks: Marks;
  /** Resolves once all that was stored before the call counts. */
  sync(): Promise<void>;
  /** Moves on to newly saved parts, if there are any. */
  refresh(): Promise<void>;
}

/** Few enough changes that applying them does not stall the event loop. */
const STEP = 500;

export async function openLiveModel(store: RemoteStore, format: string): Promise<LiveModel> {
  let marks = await store.changes.marks();
  let cursor = marks.sequence;
  let parts: Parts = {};
  let modelsSeen = -1;
  let model = await bareModel([]);

  const sync = coalesce(async () => {
    let goal: number | undefined;
    do {
      const pulled = await store.changes.next(cursor, STEP, backlogLimit(parts));
      if (pulled.changes) {
        applyToSite(model, pulled.changes);
        applyToTraffic(model, pulled.changes);
      }
      ({ marks, upTo: cursor } = pulled);
      goal ??= marks.sequence;
    } while (cursor < goal);
  });

  /** Brings a new half from where it was built to exactly where the model in use stands, and swaps it in. */
  async function adopt(half: SiteHalf | TrafficHalf, loaded: Parts, after: number, apply: (changes: Changes) => void) {
    for (let reached = after; reached !== cursor; ) {
      if (reached > cursor) {
        await sync();
        continue;
      }
      const step = Math.min(STEP, cursor - reached);
      const { changes, upTo } = await store.changes.next(reached, step, backlogLimit({ ...parts, ...loaded }));
      if (changes) apply(changes);
      reached = upTo;
    }
    promptCollection(Object.values(parts).filter(({ part, build }) => build !== (loaded[part]?.build ?? build)));
    model = { ...model, ...half };
    parts = { ...parts, ...loaded };
  }

  const refresh = coalesce(async () => {
    const mark = marks.models;
    if (mark === modelsSeen) return;
    const saved = await listParts(store.models, format);
    const isNew = (name: PartName) => saved[name]?.build !== parts[name]?.build;

    // A part that fails to load was replaced meanwhile, which moves the mark and brings us back here.
    if (saved.taste && isNew("taste")) {
      const catalogue = isNew("catalogue")
        ? opened(await loadPart<CatalogueData>(store.models, saved.catalogue), openCatalogue)
        : model.catalogue;
      const network = isNew("network")
        ? opened(await loadPart<NetworkData>(store.models, saved.network), openNetwork)
        : model.network;
      const taste = await loadPart<TasteData>(store.models, saved.taste);
      if (!catalogue || !network || !taste) return;
      const historyOf = (visitor: string) => model.traffic.history(visitor, VIEWS_FOR_TASTE);
      const half = { catalogue, network, taste: openTaste(taste, catalogue, historyOf) };
      const loaded = { catalogue: saved.catalogue, network: saved.network, taste: saved.taste };
      await adopt(half, loaded, saved.taste.covers, (changes) => applyToSite(half, changes));
    }
    if (saved.traffic && isNew("traffic")) {
      const traffic = opened(await loadPart<TrafficData>(store.models, saved.traffic), openTraffic);
      const ranker = opened(await loadPart<RankerData>(store.models, saved.ranker), openRanker);
      if (!traffic || !ranker) return;
      const loaded = { traffic: saved.traffic, ranker: saved.ranker };
      await adopt({ traffic, ranker }, loaded, saved.traffic.covers, (changes) =>
        applyToTraffic({ traffic, catalogue: model.catalogue }, changes),
      );
    }
    modelsSeen = mark;
  });

  await refresh();
  if (!parts.catalogue) model = await bareModel(await store.pages.directory());
  return {
    get model() {
      return model;
    },
    get parts() {
      return parts;
    },
    get marks() {
      return marks;
    },
    sync,
    refresh,
  };
}

function opened<Data, Part>(data: Data | undefined, open: (data: Data) => Part): Part | undefined {
  return data && open(data);
}

/** Until a model is built it knows only the pages' addresses: enough to record views, and to recommend nothing. */
async function bareModel(entries: readonly DirectoryEntry[]): Promise<Model> {
  const blank = { title: "", text: "", categories: [], links: [], facets: {}, imported: false, firstSeen: 0 };
  function* pages(): Generator<Page> {
    for (const entry of entries)
      yield { ...blank, ...entry, status: isPublic(entry.status) ? "listing" : entry.status };
  }
  const catalogue = openCatalogue(await buildCatalogue(pages()));
  const network = openNetwork(buildNetwork(catalogue, NO_CONTENT));
  const taste = openTaste(emptyTaste(), catalogue);
  return { catalogue, network, taste, traffic: openTraffic(emptyTraffic()), ranker: openRanker(untrainedRanker()) };
}
