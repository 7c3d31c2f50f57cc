import { execFile, fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { on, once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const TOKEN = randomUUID();
export const OWNER = { authorization: `Bearer ${TOKEN}` };
const BIN = fileURLToPath(new URL("../../dist/server/cli/main.js", import.meta.url));

export async function secondsOf(work) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

export function cli({ data, databaseUrl = "" }, ...args) {
  const env = { ...process.env, DESIREPATH_DATABASE_URL: databaseUrl };
  return promisify(execFile)(process.execPath, [BIN, ...args, "--data", data], { env, maxBuffer: 2 ** 28 });
}

export async function secondsToIndex(location) {
  const script = fileURLToPath(new URL("text-index.mjs", import.meta.url));
  return Number((await promisify(execFile)(process.execPath, [script, JSON.stringify(location)])).stdout);
}

/** An Express app with the engine mounted, or with one of the controls that host-app.mjs names. */
export function startHost(options = "nothing") {
  const given = typeof options === "string" ? options : { token: TOKEN, databaseUrl: "", ...options };
  return startServer(new URL("host-app.mjs", import.meta.url), [JSON.stringify(given)]);
}

export function startStandalone({ data, databaseUrl = "" }) {
  const env = { ...process.env, DESIREPATH_TOKEN: TOKEN, DESIREPATH_DATABASE_URL: databaseUrl };
  return startServer(BIN, ["serve", "--data", data, "--port", "0"], env);
}

async function startServer(file, args, env = process.env) {
  const execArgv = [...process.execArgv, "--import", new URL("probe.mjs", import.meta.url).href];
  const child = fork(file, args, { env, execArgv, silent: true });
  createInterface(child.stderr).on("line", (line) => line.includes('"level":"info"') || console.error(line));
  const [greeting] = await once(createInterface(child.stdout), "line");
  const [url, port] = /http:\S+:(\d+)/.exec(greeting);

  async function call(name) {
    child.send(name);
    for await (const [message] of on(child, "message")) if (message.name === name) return message.result;
  }

  async function ask(route, body) {
    const response = await fetch(`${url}/desirepath/${route}`, {
      method: body ? "POST" : "GET",
      body: JSON.stringify(body),
      headers: OWNER,
    });
    if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
    return response.status === 204 ? undefined : response.json();
  }

  return {
    port: Number(port),
    url,
    call,
    ask,
    async untilReady() {
      while (!(await fetch(`${url}/desirepath/ready`)).ok) await sleep(50);
    },
    async trainedAt() {
      const metrics = await (await fetch(`${url}/desirepath/metrics`, { headers: OWNER })).text();
      return Number(/^desirepath_trained_timestamp_seconds (.+)/m.exec(metrics)[1]);
    },
    async stop() {
      child.kill();
      await once(child, "exit");
    },
  };
}
