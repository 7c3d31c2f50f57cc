import { backupStore } from "./backup.js";
import { changeStore } from "./changes.js";
import { connect, type StoreLocation } from "./connect.js";
import { contentStore } from "./contents.js";
import { crawlStore } from "./crawl-store.js";
import { eventStore } from "./events.js";
import { imageStore } from "./images.js";
import { importStore } from "./imports.js";
import { leaseStore } from "./leases.js";
import { logStore } from "./log.js";
import { modelStore } from "./models.js";
import { pageStore } from "./pages.js";
import { experimentStore } from "./reports/experiments.js";
import { reportStore } from "./reports/reports.js";
import { settingStore } from "./settings.js";
import { studyStore } from "./studies.js";
import { visitorStore } from "./visitors.js";

export type Store = Awaited<ReturnType<typeof openStore>>;

export async function openStore(location: StoreLocation) {
  const connection = await connect(location);
  const { db } = connection;
  return {
    backups: backupStore(connection),
    changes: changeStore(db),
    contents: contentStore(db),
    crawl: crawlStore(db),
    events: eventStore(db),
    experiments: experimentStore(db),
    images: imageStore(db),
    imports: importStore(connection),
    leases: leaseStore(db),
    log: logStore(db),
    models: modelStore(connection),
    pages: pageStore(db),
    reports: reportStore(db),
    settings: settingStore(db),
    studies: studyStore(db),
    visitors: visitorStore(db),
    connection: { close: () => db.destroy() },
  };
}

export async function withStore<Result>(location: StoreLocation, use: (store: Store) => Promise<Result>) {
  const store = await openStore(location);
  try {
    return await use(store);
  } finally {
    await store.connection.close();
  }
}
