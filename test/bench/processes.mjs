import { execFile, fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { on, once } from "node:events";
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

/** Without options, the same app without the engine. */
export async function startHost(options) {
  const args = options ? [JSON.stringify({ token: TOKEN, databaseUrl: "", ...options })] : [];
  const child = fork(new URL("host-app.mjs", import.meta.url), args);
  const [{ port }] = await once(child, "message");
  const url = `http://127.0.0.1:${port}`;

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
    port,
    url,
    call,
    ask,
    async untilReady() {
      while (!(await fetch(`${url}/desirepath/ready`)).ok) await sleep(50);
    },
    async stop() {
      await call("close");
      child.disconnect();
      await once(child, "exit");
    },
  };
}
