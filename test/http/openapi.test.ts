import { readdirSync, readFileSync } from "node:fs";
import { expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import * as requests from "../../server/http/schemas.js";
import { OWNER, startTestEngine } from "../support/engine.js";
import { at, PAGES } from "../support/small-site.js";

const text = z.string();
const number = z.number();
const shape = z.strictObject;
const corridors = z.array(shape({ id: text, title: text }));
const visitRow = z.looseObject({ url: text, time: z.union([text, number]) }).describe("The fields are in files.md");
const history = shape({
  views: z.array(
    shape({
      url: text,
      title: text,
      time: text,
      seconds: number.optional(),
      source: text.optional(),
      from: text.optional(),
      position: number.optional(),
    }),
  ),
  ratings: z.array(shape({ url: text, title: text, rating: number })),
  lists: z.array(
    shape({ url: text.optional(), time: text, source: text, items: z.array(text), clicked: text.optional() }),
  ),
  orders: z.array(shape({ list: text, item: text, rank: number })),
});
const url = at("bridges/1");

/** Each is called with its `example`, and its reply is held against `reply`; without one, it answers 204. */
const ROUTES: Record<string, any> = {
  "POST /recommendations": {
    summary: "The box for a page",
    request: requests.boxRequest,
    example: { url, trail: [at("bridges/2")], limit: 3, language: "en" },
    reply: shape({
      items: z.array(shape({ url: text, title: text, score: number, reason: text, image: text.optional() })),
      personal: z.boolean().optional(),
      labels: z.record(text, text).optional(),
    }),
  },
  "POST /api/visits": {
    summary: "Store visits",
    owner: true,
    request: z.array(visitRow),
    example: [{ visitor: "member-7", url, time: "2027-01-01T12:00:00Z", seconds: 45 }],
    reply: shape({ accepted: number, unknownPages: number }),
  },
  "POST /api/rank": {
    summary: "Order pages by a visitor's predicted rating",
    owner: true,
    request: requests.rankRequest,
    example: { visitor: "member-7", urls: [url, at("engines/1")] },
    reply: shape({ items: z.array(shape({ url: text, rating: number })) }),
  },
  "POST /api/history": {
    summary: "All that is stored about a visitor",
    owner: true,
    request: requests.visitorRequest,
    example: { visitor: "member-7" },
    reply: history,
  },
  "POST /api/erase": {
    summary: "Erase a visitor",
    owner: true,
    request: requests.visitorRequest,
    example: { visitor: "member-7" },
  },
  "POST /consent": {
    summary: "Give a reader an id, or on withdrawal erase their data",
    request: requests.consentRequest,
    example: { consent: true },
    reply: shape({ personal: z.boolean(), token: text.optional() }),
  },
  "POST /events": {
    summary: "Record views and lists. A 202 counts those that were dropped, by reason",
    request: requests.eventsRequest,
    example: { events: [{ type: "view", id: "k3x9q2mz7w", url, seconds: 0 }] },
  },
  "POST /history": { summary: "The reader's own data", request: requests.credentials, example: {}, reply: history },
  "POST /erase": { summary: "Erase the reader's own data", request: requests.credentials, example: {} },
  "POST /rating": {
    summary: "Read or set the reader's rating of a page",
    request: requests.ratingRequest,
    example: { url },
    reply: shape({ rating: number.optional(), corridors }),
  },
  "POST /corridor": {
    summary: "The next pages of a corridor",
    request: requests.corridorRequest,
    example: { url, corridor: "category:engines", limit: 2 },
    reply: shape({
      title: text,
      total: number,
      items: z.array(
        shape({
          url: text,
          title: text,
          image: text.optional(),
          predicted: number,
          rating: number.optional(),
          corridors,
        }),
      ),
      cursor: text.optional(),
    }),
  },
  "POST /interest": {
    summary: "Predicted ratings of a page's links",
    request: requests.interestRequest,
    example: { url, links: [at("engines/1")] },
    reply: shape({ ratings: z.array(number.nullable()) }),
  },
  "GET /ready": {
    summary: "Whether the model covers the data stored before the start; 503 until then",
    reply: shape({ ready: z.boolean() }),
  },
  "GET /health": {
    summary: "Whether background work is failing",
    reply: z.looseObject({ status: z.enum(["ok", "degraded"]) }),
  },
  "GET /metrics": { summary: "Prometheus metrics", owner: true, type: "text/plain" },
  "GET /widget.js": { summary: "The tracker and the box", type: "text/javascript" },
};

/** Called by our own commands and pages only. */
const INTERNAL = /^\/(image|diagnosis|stud)/;

function json(schema, example?) {
  const { $schema, ...rest } = z.toJSONSchema(schema, { io: "input" });
  return { "application/json": { schema: rest, example } };
}

it("keeps docs/openapi.json current", async () => {
  const paths = Object.entries(ROUTES).map(([route, { summary, owner, request, example, reply, type }]) => {
    const [method, path] = route.split(" ");
    const content = reply ? json(reply) : type && { [type]: {} };
    const operation = {
      summary,
      security: owner ? [{ owner: [] }] : [{}, { owner: [] }],
      requestBody: request && { required: true, content: json(request, example) },
      responses: {
        [content ? 200 : 204]: { description: "Done", content },
        default: { $ref: "#/components/responses/error" },
      },
    };
    return [path, { [method.toLowerCase()]: operation }];
  });
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  const document = {
    openapi: "3.1.0",
    info: { title: "Desirepath", version, license: { name: "MIT", identifier: "MIT" } },
    servers: [{ url: "/desirepath" }],
    paths: Object.fromEntries(paths),
    components: {
      securitySchemes: { owner: { type: "http", scheme: "bearer" } },
      responses: {
        error: { description: "The cause and the remedy", content: json(shape({ error: text, code: text })) },
      },
    },
  };
  await expect(`${JSON.stringify(document, null, 2)}\n`).toMatchFileSnapshot("../../docs/openapi.json");
});

it("describes every public route", () => {
  const source = readdirSync("server/http/routes")
    .map((name) => readFileSync(`server/http/routes/${name}`, "utf8"))
    .join();
  const routes = [...source.matchAll(/router\.(get|post)\(\s*"(.+?)"/g)].filter(([, , path]) => !INTERNAL.test(path));
  expect([...routes.map(([, method, path]) => `${method.toUpperCase()} ${path}`), "GET /widget.js"].sort()).toEqual(
    Object.keys(ROUTES).sort(),
  );
});

it("gets the described reply to each example", async () => {
  const site = await startTestEngine({}, { pages: PAGES });
  onTestFinished(site.close);
  for (const [route, { owner, example, reply, type }] of Object.entries(ROUTES)) {
    const [method, path] = route.split(" ");
    const headers = {
      "user-agent": "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0",
      ...(owner && OWNER),
    };
    const response = await fetch(`${site.url}/desirepath${path}`, { method, headers, body: JSON.stringify(example) });
    expect(response.status, route).toBe(reply || type ? 200 : 204);
    if (reply) expect(reply.safeParse(await response.json()).error, route).toBeUndefined();
    if (type) expect(response.headers.get("content-type")).toContain(type);
  }
});
