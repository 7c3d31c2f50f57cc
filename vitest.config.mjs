import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const CUTS_CONNECTIONS = "test/operations/database-restart.test.ts";

export default defineConfig({
  resolve: { alias: { desirepath: fileURLToPath(new URL("server/index.ts", import.meta.url)) } },
  test: {
    maxWorkers: "100%",
    projects: [
      { extends: true, test: { name: "all", include: ["test/**/*.test.ts"], exclude: [CUTS_CONNECTIONS] } },
      { extends: true, test: { name: "last", include: [CUTS_CONNECTIONS], sequence: { groupOrder: 1 } } },
    ],
    // Worker threads, the command line and the browser run the built files.
    globalSetup: ["test/support/build.ts", "test/support/scratch-root.ts"],
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
