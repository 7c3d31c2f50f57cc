import { hashText } from "../../core/hash.js";
import { SECOND } from "../../core/time.js";
import { pageKey } from "../../core/url.js";
import type { Reading } from "../html/read-page.js";
import type { CrawlStore, PageUpdate } from "./crawl-store.js";
import { describePage } from "./describe.js";
import { type Entry, type PageState, packLinks } from "./entry.js";
import type { Scope } from "./scope.js";
import { surveySite, type Verdict } from "./survey/verdict.js";
import { createTemplateLearner, FULL_SAMPLE } from "./template-links.js";

/** The pages under one root, kept in step with the store. */
export interface Ledger {
  /** By page key. */
  entries: Map<string, Entry>;
  /** Notes what a visit found. It is saved with the next batch. */
  record(url: string, state: PageState, reading?: Reading): Promise<void>;
  save(): Promise<void>;
  /** Saves what is left, and whatever the finished crawl changes about earlier pages. */
  finish(): Promise<void>;
  templateLinks(): string[];
}

interface Draft {
  url: string;
  state: PageState;
  reading?: Reading;
}

const BATCH_PAGES = 100;
const BATCH_TIME = 3 * SECOND;
/** Surveys come at this rate of growth, so that together they cost a few times the last one. */
const SURVEY_GROWTH = 2;

export async function openLedger(
  store: CrawlStore,
  scope: Scope,
  templateLinks: string[],
  onChange: () => void,
): Promise<Ledger> {
  const entries = await loadEntries(store, scope);
  const template = createTemplateLearner(templateLinks);
  const drafts = new Map<string, Draft>();
  const changed = new Set<Entry>();
  let judge: ((entry: Entry) => Verdict) | undefined;
  let surveyed = 0;
  let savedAt = performance.now();
  let saving = Promise.resolve();

  function enter(key: string, { url, state, reading }: Draft): [Entry, Partial<PageUpdate>] {
    const entry = entries.get(key) ?? { key, url, state };
    const { facts, body } = reading
      ? describePage(url, reading, template.links())
      : { facts: state.facts, body: undefined };
    const { body: storedBody, verdict } = entry.state;
    const bodyHash = body ? hashText(JSON.stringify(body)) : storedBody;
    // The copy frees the page's HTML, of which each piece of text is a slice.
    entry.state = JSON.parse(JSON.stringify({ ...state, facts, body: bodyHash, verdict }));
    entry.url = url;
    entries.set(key, entry);
    return [
      entry,
      { body: bodyHash === storedBody ? undefined : body, outlinks: reading && packLinks(reading.outlinks) },
    ];
  }

  async function save(isLast: boolean): Promise<void> {
    template.learn([...drafts.values()].flatMap(({ reading }) => reading ?? []));
    const entered = new Map([...drafts].map(([key, draft]) => enter(key, draft)));
    drafts.clear();
    const isSurveyDue = !judge || isLast || entries.size >= surveyed * SURVEY_GROWTH;
    if (!judge || isSurveyDue) {
      judge = surveySite(entries, scope);
      surveyed = entries.size;
    }
    let batch: PageUpdate[] = [];
    const pointers: PageUpdate[] = [];
    for (const entry of isSurveyDue ? entries.values() : entered.keys()) {
      const update = entry.isImported ? undefined : updateFor(entry, judge(entry), entered.get(entry));
      if (update) (update.aliasOf ? pointers : batch).push(update);
      if (batch.length < BATCH_PAGES) continue;
      await store.save(batch);
      batch = [];
    }
    // What a page points at is stored first: a redirect may lead to an alias, and that to a copy.
    const rank = ({ status, label }: PageUpdate) => (status === "copy" ? 0 : label ? 1 : 2);
    batch = [...batch, ...pointers.sort((a, b) => rank(a) - rank(b))];
    for (let start = 0; start < batch.length; start += BATCH_PAGES)
      await store.save(batch.slice(start, start + BATCH_PAGES));
  }

  function updateFor(entry: Entry, verdict: Verdict, extras?: Partial<PageUpdate>): PageUpdate | undefined {
    // A redirect is worth a row only once it leads to a page.
    if (!entry.status && entry.state.facts.kind === "moved" && verdict.status !== "alias") return undefined;
    const hash = hashText(entry.url + JSON.stringify(verdict));
    const isChanged = hash !== entry.state.verdict || verdict.status !== entry.status || extras?.body !== undefined;
    if (!isChanged && !extras) return undefined;
    if (isChanged && changed.size < changed.add(entry).size) onChange();
    entry.state.verdict = hash;
    entry.status = verdict.status;
    return { url: entry.url, ...verdict, ...extras, state: JSON.stringify(entry.state) };
  }

  function flush(isLast: boolean): Promise<void> {
    savedAt = performance.now();
    saving = saving.then(() => save(isLast));
    return saving;
  }

  return {
    entries,
    async record(url, state, reading) {
      const key = pageKey(new URL(url));
      const before = entries.get(key);
      if (before?.isImported) return;
      if (!reading && before?.url === url && JSON.stringify(before.state) === JSON.stringify(state)) return;
      drafts.set(key, { url, state, reading });
      // The first batch is also the sample from which the template is learned.
      const isFull = drafts.size === (judge ? BATCH_PAGES : FULL_SAMPLE);
      const isLate = performance.now() - savedAt > (judge ? BATCH_TIME : 3 * BATCH_TIME);
      await (isFull || isLate || drafts.size > BATCH_PAGES ? flush(false) : saving);
    },
    save: () => flush(false),
    finish: () => flush(true),
    templateLinks: () => [...template.links()],
  };
}

async function loadEntries(store: CrawlStore, scope: Scope): Promise<Map<string, Entry>> {
  const entries = new Map<string, Entry>();
  for await (const batch of store.pages()) {
    for (const { url, status, imported, state } of batch) {
      const key = pageKey(new URL(url));
      if (!scope.holds(key)) continue;
      const known: PageState =
        state && !imported ? JSON.parse(state) : { facts: { kind: imported ? "article" : "gone" } };
      entries.set(key, { key, url, status, state: known, isImported: imported });
    }
  }
  return entries;
}
