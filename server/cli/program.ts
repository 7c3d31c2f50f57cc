import { createRequire } from "node:module";
import { Command } from "commander";
import { addBackup, addRestore } from "./commands/backup.js";
import { addCheck } from "./commands/check.js";
import { addCrawl } from "./commands/crawl.js";
import { addDemo } from "./commands/demo.js";
import { addDoctor } from "./commands/doctor.js";
import { addDraft } from "./commands/draft.js";
import { addEvaluate } from "./commands/evaluate.js";
import { addExport } from "./commands/export.js";
import { addImport } from "./commands/import.js";
import { addPreview } from "./commands/preview.js";
import { addServe } from "./commands/serve.js";
import { addStrike } from "./commands/strike.js";
import { addStudy } from "./commands/study.js";
import { addToken } from "./commands/token.js";

// A command's file loads its heavy modules inside its action, so that no command pays for the others.
const COMMANDS = [
  addServe,
  addDemo,
  addCrawl,
  addImport,
  addExport,
  addEvaluate,
  addStudy,
  addCheck,
  addDraft,
  addPreview,
  addDoctor,
  addToken,
  addBackup,
  addRestore,
  addStrike,
];

const { version, description } = createRequire(import.meta.url)("desirepath/package.json");
export const program = new Command("desirepath")
  .description(description)
  .version(version)
  .showHelpAfterError("Add --help to see what it takes.");
for (const add of COMMANDS) add(program);
