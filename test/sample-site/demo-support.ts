import { type Demo, type DemoOptions, startDemo } from "../../sample-site/demo.js";
import { TOKEN } from "../support/engine.js";

export function jsonLines(rows: object[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

export function start(options: Partial<DemoOptions> & { data: string }): Promise<Demo> {
  return startDemo({ port: 0, token: TOKEN, log() {}, ...options });
}
