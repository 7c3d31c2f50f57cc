import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { createFetcher } from "../../../server/ingest/fetch/fetcher.js";
import { type Route, redirectTo, startSite } from "../../support/site.js";

async function fetchFrom(routes: Record<string, Route>, timeout?: number) {
  const { origin } = await startSite(routes);
  const fetcher = createFetcher({ origins: [origin], timeout });
  onTestFinished(fetcher.close);
  return fetcher.get(`${origin}/`, { maxBytes: 1000 });
}

const packed = (text: string) => ({ body: gzipSync(text), headers: { "content-encoding": "gzip" } });

test("redirects are followed, raw UTF-8 in them too, and a packed body is inflated", async () => {
  const reply = await fetchFrom({
    "/": redirectTo(Buffer.from("/é").toString("latin1"), 302),
    "/%C3%A9": packed("hello"),
  });
  expect([reply.url.pathname, reply.status, reply.body.toString()]).toEqual(["/%C3%A9", 200, "hello"]);
});

test("no hop leaves the origins", async () => {
  const other = await startSite({ "*": "other" });
  const routes = { "/": redirectTo("/next"), "/next": redirectTo(other.origin) };
  await expect(fetchFrom(routes)).rejects.toMatchObject({ code: "outside-origins" });
  await expect(createFetcher({ origins: [] }).get(other.origin)).rejects.toMatchObject({ code: "outside-origins" });
  expect(other.requests).toEqual([]);
});

test.each<[string, Route, string]>([
  ["a long body", "x".repeat(1001), "too-large"],
  ["a body that inflates", packed("x".repeat(1001)), "too-large"],
  ["a loop", redirectTo("/"), "redirect-loop"],
])("%s is refused", async (_, route, code) => {
  await expect(fetchFrom({ "/": route })).rejects.toMatchObject({ code });
});

test("a body that never ends is given up on", async () => {
  await expect(fetchFrom({ "/": (_, response) => void response.write("x") }, 100)).rejects.toThrow(
    "no reply within 0.1 s",
  );
});
