import { randomUUID } from "node:crypto";
import { readFile, realpath, rename, stat, writeFile } from "node:fs/promises";
import { knownSite } from "../config/content/known-site.js";
import { parseContent } from "../config/content/parse-content.js";
import { describeProblems } from "../config/content/problems.js";
import { watchContentFile } from "../config/content/watch-content-file.js";
import { DesirepathError, messageOf } from "../core/errors.js";
import { SECOND } from "../core/time.js";
import type { Catalogue } from "../model/catalogue/catalogue.js";
import type { Background } from "./background.js";
import { coalesce } from "./coalesce.js";
import type { Logger } from "./logger.js";
import type { LiveModel } from "./model/live-model.js";
import type { SharedState } from "./shared-state.js";
import type { RemoteStore } from "./threads/remote-store.js";

export interface ContentFile {
  /** What is wrong with the file as it was last saved, while the last good version stays in force. */
  problem(): string | undefined;
  /** Resolves once the file and the database agree. */
  reconcile(): Promise<void>;
}

export interface ContentFileNeeds {
  store: RemoteStore;
  live: LiveModel;
  shared: SharedState;
  background: Background;
  log: Logger;
}

/** A saved file becomes a new version in the database, and a version made elsewhere is written back to the file. */
export async function followContentFile(
  file: string,
  { store, live, shared, background, log }: ContentFileNeeds,
): Promise<ContentFile> {
  const read = () =>
    readFile(file, "utf8").catch((error) => {
      throw new DesirepathError(
        "content-unreadable",
        `Cannot read the content file: ${messageOf(error)}. Check its path.`,
      );
    });
  let problem: string | undefined;
  let doubtedUnder: Catalogue | undefined;
  /** The file's text when it was last looked at. */
  let seen = await outdatedText();

  /** A file that only missed some dashboard edits, as another machine's copy may, must not undo them. */
  async function outdatedText(): Promise<string | undefined> {
    const text = await read();
    const isOlder = (await stat(file)).mtimeMs < (shared.contentVersion?.time ?? 0);
    return isOlder && shared.contentVersion?.author !== "file" && (await store.contents.has(text)) ? text : undefined;
  }

  async function takeIn(text: string): Promise<void> {
    const { catalogue } = live.model;
    const known = live.parts.catalogue && catalogue.size > 0 ? knownSite(catalogue) : "pending";
    const { content, problems } = parseContent(text, { known, previous: shared.content });
    const report = describeProblems(file, problems);
    problem = content ? undefined : report;
    // The site may yet gain what the file names, so a doubt holds only as long as this catalogue.
    doubtedUnder = problem || known === "pending" ? catalogue : undefined;
    if (problem && !shared.contentVersion) throw new DesirepathError("bad-content", problem);
    if (problem) return log.error({}, `${problem}\nThe last good version stays in force.`);
    if (report) background.warnOnce(report);
    if (text === shared.contentVersion?.text) return;
    await store.contents.save({ text, author: "file", note: "Saved the content file" });
    await shared.sync();
    log.info({}, `Loaded ${file}.`);
  }

  async function writeBack(text: string): Promise<void> {
    const target = await realpath(file);
    const draft = `${target}.${randomUUID()}.tmp`;
    await writeFile(draft, text, { flush: true, mode: (await stat(target)).mode });
    await rename(draft, target);
  }

  const reconcile = coalesce(async () => {
    const text = await read();
    const latest = shared.contentVersion?.text ?? text;
    const looksAgain = doubtedUnder && doubtedUnder !== live.model.catalogue && (problem || text === latest);
    if (text !== seen || looksAgain) {
      await takeIn(text);
      seen = text;
    } else if (text !== latest && !problem) {
      // A broken file is someone's unfinished work, so it is never written over.
      await writeBack(latest);
      seen = latest;
    }
  });

  await reconcile().catch((error) => {
    if (error instanceof DesirepathError && error.code === "bad-content") throw error;
  });
  // The watcher makes a save count at once; the chore reports failures, retries, and sees other instances' edits.
  const stop = watchContentFile(file, () => void reconcile().catch(() => {}));
  background.signal.addEventListener("abort", () => stop());
  background.every("Following the content file", SECOND, reconcile, 5 * SECOND);
  return { problem: () => problem, reconcile };
}
