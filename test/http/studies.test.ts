import { afterAll, beforeAll, expect, it } from "vitest";
import { OWNER, startTestEngine } from "../support/engine.js";
import { at, ORIGIN, PAGES } from "../support/small-site.js";

const ITEMS = [at("bridges/1"), at("engines/1"), "category:circuits"];
let host;
beforeAll(async () => {
  host = await startTestEngine({ crawl: false }, { pages: PAGES });
});
afterAll(() => host.close());

const create = (draft = {}) => host.post("dashboard/api/studies", { title: "Three", items: ITEMS, ...draft }, OWNER);
const names = ({ body }) => body.items.map(({ name }) => name);
const newToken = async () => (await host.post("consent", { consent: true })).body.token;

it("makes a study from paths and ids, with a link to the site", async () => {
  const { body } = await create({
    items: ["/bridges/1/", at("engines/1?utm_source=x"), "category:Circuits"],
    page: "/about",
  });
  expect(body.link).toBe(`${ORIGIN}/about#desirepath-study=${body.id}`);
  expect(names(await host.post("study", { study: body.id })).sort()).toEqual(ITEMS.toSorted());
  expect((await host.post("dashboard/api/studies", { title: "Three", items: ITEMS })).status).toBe(401);
});

it.each([
  [{ title: " " }, "title"],
  [{ items: [ITEMS[0]] }, "2 to 20 items"],
  [{ items: [ITEMS[0], "/bridges/1/"] }, "twice"],
  [{ items: [...ITEMS, "/lost"] }, '"/lost" is no public page'],
  [{ page: "https://other.example/" }, "a page of the site"],
])("refuses the draft %j", async (draft, cause) => {
  expect(await create(draft)).toMatchObject({ status: 400, body: { error: expect.stringContaining(cause) } });
});

it("starts each participant on a shuffled list", async () => {
  const study = (await create()).body.id;
  const starts = await Promise.all(Array.from({ length: 20 }, () => host.post("study", { study })));
  expect(new Set(starts.map((reply) => names(reply)[0])).size).toBeGreaterThan(1);
});

it("stores only a whole order, agreed to, under an id", async () => {
  const study = (await create()).body.id;
  const token = await newToken();
  const answer = { study, token, order: ITEMS.toReversed(), agreed: true };
  const statusOf = async (change, headers?) => (await host.post("study", { ...answer, ...change }, headers)).status;
  expect(await statusOf({ agreed: false })).toBe(403);
  expect(await statusOf({ token: undefined })).toBe(403);
  expect(await statusOf({}, { "sec-gpc": "1" })).toBe(403);
  expect(await statusOf({}, { origin: "https://other.example" })).toBe(403);
  expect(await statusOf({ order: [ITEMS[0], ITEMS[0], ITEMS[1]] })).toBe(400);
  expect((await host.post("history", { token })).body.orders).toEqual([]);

  expect(await statusOf({})).toBe(200);
  const again = await host.post("study", { study, token });
  expect([again.body.answered, names(again)]).toEqual([true, answer.order]);
  expect((await host.post("study", { study, token: await newToken() })).body.answered).toBe(false);
});

it("takes no answer once closed", async () => {
  const study = (await create()).body.id;
  const token = await newToken();
  await host.post("dashboard/api/studies/close", { id: study, closed: true }, OWNER);
  expect((await host.post("study", { study, token, order: ITEMS, agreed: true })).body).toMatchObject({
    items: [],
    answered: false,
  });
  expect((await host.post("history", { token })).body.orders).toEqual([]);
});

it("keeps imported orders of unknown pages, and counts them", async () => {
  const rows = [at("lost"), ...ITEMS].map((item, place) => ({ visitor: "ann", list: "paper", item, rank: place + 1 }));
  expect(await host.engine.import("orders", rows)).toMatchObject({
    stored: 4,
    unknownPages: { count: 1, examples: [at("lost")] },
  });
});
