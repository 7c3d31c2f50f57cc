import { existsSync } from "node:fs";
import { join } from "node:path";
import { DesirepathError } from "../core/errors.js";
import type { JobContext } from "../engine/jobs/jobs.js";
import { createProgress } from "./progress.js";

/**
 * Runs a command's work on the store, in this process, with its progress on standard error.
 *
 * @param needsData Refuses a folder without a database, which for a command that loads no site is a mistyped path.
 */
export async function runHere<Result>(
  options: object,
  work: (context: JobContext) => Promise<Result>,
  { needsData = false } = {},
): Promise<Result> {
  const [{ readConfig }, { withStore }, { SQLITE_FILE }] = await Promise.all([
    import("../config/options.js"),
    import("../store/store.js"),
    import("../store/connect.js"),
  ]);
  const config = readConfig(options);
  if (needsData && !config.databaseUrl && !existsSync(join(config.data, SQLITE_FILE))) {
    throw new DesirepathError(
      "no-data",
      `There is no database in ${config.data}. Name its folder with --data, or first serve, crawl or import the site.`,
    );
  }
  const progress = createProgress();
  return withStore(config, (store) => work({ store, config, report: progress.report })).finally(progress.stop);
}
