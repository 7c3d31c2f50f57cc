import type { Config } from "../../config/options.js";
import type { Store } from "../../store/store.js";

/** Work too heavy for the host's event loop. The engine runs it in a thread; a command, in its own process. */
export const JOBS = {
  build: async () => (await import("./build.js")).build,
  crawl: async () => (await import("./crawl.js")).crawlSite,
  import: async () => (await import("./import.js")).importRows,
  network: async () => (await import("./network.js")).draftNetwork,
  reports: async () => (await import("./reports.js")).refreshReports,
};

export interface JobContext {
  store: Store;
  config: Config;
  report(note: JobNote): void;
}

export type JobNote = { warning: string } | { stage: string; done: number; total: number };

export type JobName = keyof typeof JOBS;
type Job<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
export type JobInput<Name extends JobName> = Parameters<Job<Name>>[1];
export type JobResult<Name extends JobName> = Awaited<ReturnType<Job<Name>>>;
