import type { Request, RequestHandler } from "express";
import { readConfig } from "./config/options.js";
import type { ImportOptions, ImportSummary } from "./engine/jobs/import.js";
import { defaultLogger, type Logger } from "./engine/logger.js";
import { startEngine } from "./engine.js";
import { addressReader } from "./http/addresses.js";
import type { Identify } from "./http/identity.js";
import type { RecommendOptions } from "./http/server-rendered.js";
import type { ImportKind } from "./ingest/files/rows.js";
import type { BoxItem } from "./protocol.js";
import type { ArgoOptions } from "./scorers/argo/options.js";

export { DesirepathError } from "./core/errors.js";
export { readRows } from "./ingest/files/read-rows.js";
export type { OrderRow, PageRow, RatingRow, VisitRow } from "./ingest/files/rows.js";
export type { CustomScorer, PageInfo, ScoringContext } from "./scorers/custom.js";
export type { BoxItem, Identify, ImportKind, ImportOptions, ImportSummary, Logger, RecommendOptions };

export interface Options {
  /** The addresses under which the site's pages lie. They are crawled, and nothing else is fetched. */
  site?: string | string[];
  /** The folder for the SQLite database; `./desirepath-data` unless given. */
  data?: string;
  /** Selects PostgreSQL; `DESIREPATH_DATABASE_URL` unless given. The empty string selects SQLite. */
  databaseUrl?: string;
  /** The path of the editors' content file. */
  content?: string;
  /** The owner's token; `DESIREPATH_TOKEN` unless given. Without either, one is generated and shown once. */
  token?: string;
  /** The editors' token; `DESIREPATH_EDITOR_TOKEN` unless given. */
  editorToken?: string;
  /** Keys a consenting visitor by the host's login, across devices. */
  identify?: Identify;
  /** Modules whose default export is a `CustomScorer`. */
  scorers?: (string | URL)[];
  /** False leaves the pages to `import`, or to `engine.crawl()`. */
  crawl?: false | { everyMinutes?: number; concurrency?: number; maxPages?: number; polite?: boolean };
  /** Other origins, such as a CDN's, from which the pages' images may be fetched. */
  imageOrigins?: string[];
  /** An origin that the site used to have. Its pages move to `site`, with their history. */
  movedFrom?: string;
  /** Leaves out pages that the current one already links to. */
  excludeLinked?: boolean;
  /** Leaves out pages that the visitor read in earlier visits. */
  excludeRead?: boolean;
  /** The constants of `by`, `cf` and `fz`. */
  argo?: { [Name in keyof ArgoOptions]?: Partial<ArgoOptions[Name]> };
  /** What `pearson` assumes of two visitors with too little in common; without it, they do not inform each other. */
  defaultCorrelation?: number;
  /** How long after a visitor was last seen their data is unlinked from them; 400 unless given. */
  retentionDays?: number;
  /** Proxies, besides those on loopback, whose `X-Forwarded-For` is believed: addresses or ranges. */
  trustProxy?: string | string[];
  /** Requests a minute from one address; 6,000 unless given. */
  rateLimit?: number | false;
  /** Records bots' views too, as a test in a headless browser needs. */
  countBots?: boolean;
  /** A pino logger, or anything with the same `info`, `warn` and `error`. */
  logger?: Logger;
}

/** Express middleware that serves `/desirepath/*` and touches no other response. */
export interface Engine extends RequestHandler {
  /** A box for the page that `request` asks for, to render on the server. It marks the reply `private`. */
  recommend(request: Request, options?: RecommendOptions): Promise<BoxItem[]>;
  /** Resolves once the model covers all that is stored now. */
  ready(): Promise<void>;
  /** Crawls the site now, and resolves once the model covers it. */
  crawl(): Promise<void>;
  /** Loads a file or an array of rows, and resolves once the model covers it. Bad input stores nothing. */
  import(kind: ImportKind, input: string | unknown[], options?: ImportOptions): Promise<ImportSummary>;
  /** Stores what is queued, and stops the engine's threads. */
  close(): Promise<void>;
}

export async function desirepath({ identify, logger, ...options }: Options = {}): Promise<Engine> {
  const config = readConfig(options);
  const addressOf = addressReader(config.trustProxy);
  // The routes' modules load while the store's thread starts.
  const [core, { createIdentity }, { createMiddleware }, { recommendFor }] = await Promise.all([
    startEngine(config, logger ?? (await defaultLogger())),
    import("./http/identity.js"),
    import("./http/middleware.js"),
    import("./http/server-rendered.js"),
  ]);
  // Not through the logger, whose lines are kept and shipped elsewhere.
  if (core.newToken) console.error(`Desirepath made this owner's token, and will not show it again: ${core.newToken}`);
  const identity = createIdentity(core, addressOf, identify);

  const methods: Pick<Engine, keyof Engine> = {
    recommend: (request, choices = {}) => recommendFor(core, identity, request, choices),
    ready: core.builder.settle,
    async crawl() {
      await core.crawler.crawlNow();
      await core.builder.settle();
    },
    async import(kind, input, choices = {}) {
      const summary = await core.builder.holdFor(core.background.job("import", { kind, input, options: choices }));
      await core.builder.settle();
      return summary;
    },
    close: core.close,
  };
  return Object.assign(createMiddleware(core, identity, addressOf), methods);
}
