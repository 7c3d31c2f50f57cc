import { execFileSync } from "node:child_process";

export function setup() {
  execFileSync(process.execPath, ["esbuild.config.mjs"], { stdio: "inherit" });
}
