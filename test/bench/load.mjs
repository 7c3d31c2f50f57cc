// A load generator on bare sockets. The usual tools spend more on each differing body than the server does, and time
// replies in whole milliseconds.
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

export function post(path, body, headers = {}) {
  const text = JSON.stringify(body);
  const all = {
    host: "127.0.0.1",
    "content-type": "application/json",
    "content-length": Buffer.byteLength(text),
    ...headers,
  };
  const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
  return `POST ${path} HTTP/1.1\r\n${lines.join("")}\r\n${text}`;
}

async function open(port) {
  const socket = connect({ port, host: "127.0.0.1", noDelay: true }).setEncoding("latin1");
  await once(socket, "connect");
  let received = "";
  let waiting;
  socket.on("data", (text) => {
    received += text;
    const head = received.indexOf("\r\n\r\n");
    const length = Number(/content-length: (\d+)/i.exec(received)?.[1] ?? 0);
    if (head < 0 || received.length < head + 4 + length) return;
    const reply = received;
    received = "";
    if (/^HTTP\/1.1 20[04]/.test(reply)) waiting.resolve();
    else waiting.reject(new Error(`The server refused a request:\n${reply}`));
  });
  return {
    send: (request) =>
      new Promise((resolve, reject) => {
        waiting = { resolve, reject };
        socket.write(request);
      }),
    close: () => socket.destroy(),
  };
}

/** Requests a second, with each connection sending as soon as it is answered. */
export async function throughput(port, next, { seconds, connections = 32 }) {
  const pool = await Promise.all(Array.from({ length: connections }, () => open(port)));
  const started = performance.now();
  let count = 0;
  await Promise.all(
    pool.map(async ({ send, close }) => {
      for (; performance.now() - started < seconds * 1000; count++) await send(next());
      close();
    }),
  );
  return count / ((performance.now() - started) / 1000);
}

/**
 * Sends at a steady rate whether or not replies keep up, so that a stall counts for every request that it delays.
 * Gives each request's milliseconds, and when it was sent.
 */
export async function latency(port, next, { rate, until }) {
  const idle = await Promise.all(Array.from({ length: 100 }, () => open(port)));
  const queued = [];
  const [times, sentAt] = [[], []];
  const pending = new Set();
  let running = true;
  until.finally(() => {
    running = false;
  });

  async function timeOne() {
    const request = next();
    const start = performance.now();
    const connection = idle.shift() ?? (await new Promise((resolve) => queued.push(resolve)));
    await connection.send(request);
    times.push(performance.now() - start);
    sentAt.push(performance.timeOrigin + start);
    if (queued.length > 0) queued.shift()(connection);
    else idle.push(connection);
  }

  for (let sent = 0, started = performance.now(); running; await sleep(1)) {
    for (; sent < ((performance.now() - started) * rate) / 1000; sent++) {
      const one = timeOne().then(() => pending.delete(one));
      pending.add(one);
    }
  }
  await Promise.all(pending);
  for (const { close } of idle) close();
  return { times, sentAt };
}
