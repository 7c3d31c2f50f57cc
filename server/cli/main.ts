#!/usr/bin/env node
import { messageOf } from "../core/errors.js";
import { program } from "./program.js";

// A reader such as `head` has seen enough, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => (error.code === "EPIPE" ? process.exit() : fail(error)));
await program.parseAsync().catch(fail);

function fail(error: unknown): never {
  console.error(`desirepath: ${messageOf(error)}`);
  process.exit(1);
}
