import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { desirepath: fileURLToPath(new URL("server/index.ts", import.meta.url)) } },
  test: {
    include: ["test/**/*.test.ts"],
    // Worker threads, the command line and the browser run the built files.
    globalSetup: "test/support/build.ts",
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
