import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import type { Config } from "./config/options.js";
import { hashText } from "./core/hash.js";
import { packageFile } from "./core/package-files.js";
import { DAY, MINUTE, SECOND } from "./core/time.js";
import { type Background, createBackground } from "./engine/background.js";
import { openBoxes } from "./engine/boxes.js";
import type { ContentFile, ContentFileNeeds } from "./engine/content-file.js";
import { startCrawler } from "./engine/crawler.js";
import { createKeys, hashToken, newSecret } from "./engine/keys.js";
import type { Logger } from "./engine/logger.js";
import { startBuilder } from "./engine/model/builder.js";
import { openLiveModel } from "./engine/model/live-model.js";
import { createDrops } from "./engine/readers/drops.js";
import { createRecorder } from "./engine/readers/recorder.js";
import { createWriteQueue } from "./engine/readers/write-queue.js";
import { countLargeBacklogs } from "./engine/reports.js";
import { reportScorerFaults } from "./engine/scorer-faults.js";
import { openSharedState, type SharedState } from "./engine/shared-state.js";
import { describeSite } from "./engine/site.js";
import { followSiteOption } from "./engine/site-option.js";
import { type RemoteStore, remoteStore } from "./engine/threads/remote-store.js";

/** A running engine, without its HTTP. */
export type Core = Awaited<ReturnType<typeof wire>> & {
  /** A connection of its own for slow reads, so that they never hold up readers' events. */
  reports: RemoteStore;
  close(): Promise<void>;
};

/** A reader's event is refused rather than kept waiting for a lock any longer than this. */
const LOCK_WAIT = 2 * SECOND;
const SYNC_EVERY = SECOND / 4;

export async function startEngine(config: Config, log: Logger): Promise<Core> {
  const { data, databaseUrl } = config;
  const main = remoteStore({ data, databaseUrl, lockWait: LOCK_WAIT });
  const reports = remoteStore({ data, databaseUrl });
  const background = createBackground(config, main.store, log);
  let core: Awaited<ReturnType<typeof wire>> | undefined;

  async function close(): Promise<void> {
    await core?.queue.drain();
    await core?.drops.flush().catch(() => {});
    await Promise.all([background.stop(), reports.close()]);
    await main.close();
  }

  try {
    core = await wire(config, main.store, background, log);
    return { ...core, reports: reports.store, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function wire(config: Config, store: RemoteStore, background: Background, log: Logger) {
  await followSiteOption(config, store, log);
  const format = await modelFormat(config);
  const live = await openLiveModel(store, format);
  const shared = await openSharedState(store, live);
  const site = describeSite(config.site, live, shared);
  const boxes = await openBoxes(config, live, shared, site, reportScorerFaults(background, log));
  const contentFile = await openContentFile(config.content, { store, live, shared, background, log });
  const newToken = await makeSecrets(config, store, shared);

  const builder = startBuilder(live, background, format, log);
  const crawler = startCrawler(config, shared, background, log);
  const drops = createDrops(store.events.countDrops);
  const queue = createWriteQueue(async (batch) => {
    await store.events.commit(batch);
    shared.sync().catch(() => {});
  });
  const recorder = createRecorder({ live, shared, site, queue, drops, crawler, arms: boxes.arms });

  background.every("Following the database", SYNC_EVERY, shared.sync, SECOND);
  background.every("Counting dropped events", 2 * SECOND, drops.flush);
  background.every("Tidying", 10 * MINUTE, async () => {
    await store.events.pruneClicks();
    const expiry = Date.now() - config.retentionDays * DAY;
    while (!background.signal.aborted && (await store.visitors.unlinkBefore(expiry)));
  });
  background.every("Counting results", 10 * MINUTE, countLargeBacklogs(store, background));

  return {
    config,
    log,
    store,
    live,
    shared,
    site,
    boxes,
    builder,
    crawler,
    background,
    contentFile,
    drops,
    queue,
    recorder,
    newToken,
    keys: createKeys(config, shared),

    /** Resolves once the visitor is gone from the database and from this instance's model. */
    async erase(visitor: string): Promise<void> {
      await queue.drain();
      await store.visitors.erase(visitor);
      await shared.sync();
    },
  };
}

/** Its parser is loaded only where there is a file. */
async function openContentFile(file: string | undefined, needs: ContentFileNeeds): Promise<ContentFile | undefined> {
  return file ? (await import("./engine/content-file.js")).followContentFile(file, needs) : undefined;
}

/** A saved model is of use only under the code, and the options, that it was built with. */
async function modelFormat({ scorers, argo, defaultCorrelation }: Config): Promise<string> {
  const code = await readFile(packageFile("dist/model-format.txt"), "utf8");
  const scorerNames = scorers.map((module) => basename(module));
  return `${code}-${hashText(JSON.stringify([scorerNames, argo, defaultCorrelation]))}`;
}

/** Gives the owner's token if it was made just now: only its hash is stored, so this is the one time to show it. */
async function makeSecrets(config: Config, store: RemoteStore, shared: SharedState): Promise<string | undefined> {
  const { signingKey, ownerTokenHash } = shared.settings;
  if (signingKey && (ownerTokenHash || config.token)) return undefined;
  const token = config.token ? undefined : newSecret();
  const settings = await store.settings.fillIn({ signingKey: newSecret(), ownerTokenHash: token && hashToken(token) });
  await shared.sync();
  return token && settings.ownerTokenHash === hashToken(token) ? token : undefined;
}
