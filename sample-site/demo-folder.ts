import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { DesirepathError } from "desirepath";
import { contentPath } from "./content-path.js";

const STATE_FILE = "demo.json";
const CONTENT_FILE = "desirepath.jsonc";
const DATABASE_FILE = /\.(db|sqlite3?)$/;

/** What the demo keeps in its data folder, beside the engine's own files. */
export interface DemoFolder {
  contentFile: string;
  firstRun: number;
  /** The site's address when it last ran. */
  origin?: string;
  saveOrigin(origin: string): void;
}

export function openDemoFolder(folder: string, now: number): DemoFolder {
  const stateFile = join(folder, STATE_FILE);
  const contentFile = join(folder, CONTENT_FILE);
  const save = (state: object) => {
    writeFileSync(`${stateFile}.new`, JSON.stringify(state));
    renameSync(`${stateFile}.new`, stateFile);
  };
  makeWritable(folder);
  if (!existsSync(stateFile)) {
    refuseRealData(folder);
    save({ firstRun: now });
  }
  // Written, not copied: a copy would keep the read-only mode of an installed package.
  if (!existsSync(contentFile)) writeFileSync(contentFile, readFileSync(contentPath(CONTENT_FILE)));
  const { firstRun, origin } = JSON.parse(readFileSync(stateFile, "utf8"));
  return { contentFile, firstRun, origin, saveOrigin: (origin) => save({ firstRun, origin }) };
}

function makeWritable(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new DesirepathError(
      "bad-data-folder",
      `Cannot write to the folder ${folder} (${code}). Choose another with --data.`,
    );
  }
}

function refuseRealData(folder: string): void {
  if (!readdirSync(folder).some((name) => DATABASE_FILE.test(name))) return;
  throw new DesirepathError(
    "not-a-demo-folder",
    `${folder} holds another site's data, which the demo would mix with simulated visitors. Give the demo a folder of its own with --data.`,
  );
}
