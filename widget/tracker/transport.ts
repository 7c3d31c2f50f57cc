import type { Post } from "../shared/runtime.js";

export function createTransport(engine: URL, sameHost: boolean): Post {
  // A picture may be a path on the engine, whose host need not be the page's.
  const locate = (key: string, value: string) => (key === "image" ? new URL(value, engine).href : value);
  return (route, body) =>
    // A string body goes as text/plain, which needs no preflight.
    fetch(new URL(route, engine), {
      method: "POST",
      body: JSON.stringify(body),
      credentials: sameHost ? "include" : "omit",
      // These must arrive even if the reader leaves at once.
      keepalive: /events|rating/.test(route),
    })
      .then(async (reply) => (reply.ok ? JSON.parse((await reply.text()) || "{}", locate) : undefined))
      .catch(() => undefined);
}
