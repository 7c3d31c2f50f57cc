import type { Post } from "../shared/runtime.js";

export function createTransport(engine: URL, sameHost: boolean): Post {
  return (route, body) =>
    // A string body goes as text/plain, which needs no preflight.
    fetch(new URL(route, engine), {
      method: "POST",
      body: JSON.stringify(body),
      credentials: sameHost ? "include" : "omit",
      // These must arrive even if the reader leaves at once.
      keepalive: /events|rating/.test(route),
    })
      .then((reply) => (reply.ok ? reply.json().catch(() => ({})) : undefined))
      .catch(() => undefined);
}
