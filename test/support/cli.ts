import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { TOKEN } from "./engine.js";

export const BIN = fileURLToPath(new URL("../../dist/server/cli/main.js", import.meta.url));

const environment = (env) => ({ ...process.env, DESIREPATH_TOKEN: TOKEN, DESIREPATH_DATABASE_URL: "", ...env });

/** Runs the built command line to its end. */
export function cli(args: string[], env = {}): Promise<{ code: number; stdout: string; stderr: string }> {
  return new Promise((resolve) => {
    execFile(process.execPath, [BIN, ...args], { env: environment(env), maxBuffer: 2 ** 28 }, (error, stdout, stderr) =>
      resolve({ code: error ? Number(error.code) : 0, stdout, stderr }),
    );
  });
}

/** The rows that `desirepath export` writes. */
export async function exported(kind: string, data: string, env = {}): Promise<any[]> {
  const { code, stdout, stderr } = await cli(["export", kind, "--data", data], env);
  if (code !== 0) throw new Error(stderr);
  return stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** Starts a command that listens, such as `serve` or `demo`, on a free port. */
export async function serving(args: string[], { env = {}, command = [process.execPath, BIN], cwd = undefined } = {}) {
  const child = spawn(command[0], [...command.slice(1), ...args, "--port", "0"], { env: environment(env), cwd });
  const output = { stdout: "", stderr: "" };
  const exited = once(child, "close");
  child.stderr.on("data", (text) => {
    output.stderr += text;
  });
  const url: string = await new Promise((resolve, reject) => {
    child.stdout.on("data", (text) => {
      output.stdout += text;
      const found = /http:\/\/127\.0\.0\.1:\d+(?=\s|\/)/.exec(output.stdout);
      if (found) resolve(found[0]);
    });
    exited.then(() => reject(new Error(`It ended before it listened: ${output.stderr}`)));
  });
  return {
    url,
    output,
    pid: child.pid,
    ready: () => expect.poll(async () => (await fetch(`${url}/desirepath/ready`)).status).toBe(200),
    /** Resolves to the exit code. */
    async stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}
