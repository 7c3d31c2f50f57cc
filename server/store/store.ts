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
import { settingStore } from "./settings.js";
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
    images: imageStore(db),
    imports: importStore(db),
    leases: leaseStore(db),
    log: logStore(db),
    models: modelStore(connection),
    pages: pageStore(db),
    settings: settingStore(db),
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
