import supertest from "supertest";
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { hashToken } from "../../../server/engine/keys.js";
import { withStore } from "../../../server/store/store.js";
import { OWNER, startTestEngine, TOKEN } from "../../support/engine.js";
import { EDITOR_TOKEN, ORIGIN, PAGES, VISITS } from "./site.js";

const API = "/desirepath/dashboard/api";
const HOME = { origin: "http://engine.magazine.test" };
const EDIT = { basedOn: 0, edit: { type: "addRule", rule: { hideBox: true } } };

let rig;
let http;

async function setEditorToken(token: string) {
  await withStore({ data: rig.data }, (store) => store.settings.update({ editorTokenHash: hashToken(token) }));
  await vi.waitFor(() => logIn(token), { timeout: 30_000 });
}

async function logIn(token: string) {
  const reply = await http.post(`${API}/session`).set(HOME).send({ token }).expect(200);
  return { cookie: reply.headers["set-cookie"][0].split(";")[0] };
}

beforeAll(async () => {
  // A careless host, which lets every origin in and parses no queries.
  const before = (app) =>
    app.set("query parser", false).use((request, response, next) => {
      response.set({
        "Access-Control-Allow-Origin": request.headers.origin,
        "Access-Control-Allow-Credentials": "true",
      });
      next();
    });
  const after = (app, engine) => app.use("/blog", engine);
  rig = await startTestEngine({}, { before, after, pages: PAGES, visits: VISITS.slice(0, 4) });
  http = supertest(rig.url);
  await setEditorToken(EDITOR_TOKEN);
});
afterEach(() => vi.restoreAllMocks());
afterAll(() => rig.close());

describe("the dashboard's page", () => {
  it.each(["", "/blog"])("is found under the mount %j, with or without the last slash", async (mount) => {
    for (const path of ["/desirepath/dashboard", "/desirepath/dashboard/", "/desirepath", "/desirepath/"]) {
      const page = await fetch(rig.url + mount + path);
      expect(page.url).toBe(`${rig.url}${mount}/desirepath/dashboard/`);
      const script = /<script type="module" src="(.+?)"/.exec(await page.text())![1];
      expect((await fetch(new URL(script, page.url))).headers.get("content-type")).toContain("javascript");
    }
  });

  it("cannot be framed, and may load nothing from elsewhere", async () => {
    const policy = (await http.get("/desirepath/dashboard/")).headers["content-security-policy"];
    expect(policy).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
    expect(policy).not.toMatch(/unsafe|http|\*/);
  });
});

describe("logging in", () => {
  it("needs a token", async () => {
    await http.get(`${API}/status`).expect(401);
    await http.post(`${API}/content`).set(HOME).send(EDIT).expect(401);
    await http.get(`${API}/status`).set("authorization", "Bearer wrong").expect(401);
    for (const token of ["wrong", ""]) {
      const reply = await http.post(`${API}/session`).set(HOME).send({ token }).expect(401);
      expect(reply.headers["set-cookie"]).toBeUndefined();
    }
  });

  it("sets a cookie that scripts and other sites cannot use, and that does not hold the token", async () => {
    const reply = await http
      .post(`${API}/session`)
      .set("origin", ORIGIN)
      .send({ token: ` ${TOKEN}\n` });
    expect(reply.headers["set-cookie"][0]).toMatch(/; Max-Age=604800; HttpOnly; SameSite=Strict; Secure$/);
    expect(reply.headers["set-cookie"][0]).not.toContain(TOKEN);
  });

  it("works behind a staging site's own password", async () => {
    const reply = await http
      .get(`${API}/status`)
      .set(await logIn(TOKEN))
      .auth("staging", "secret");
    expect(reply.body).toMatchObject({ role: "owner", pages: PAGES.length });
  });

  it("lasts a week", async () => {
    const login = await logIn(TOKEN);
    const now = Date.now();
    const clock = vi.spyOn(Date, "now").mockReturnValue(now + 6.9 * 86_400_000);
    await http.get(`${API}/status`).set(login).expect(200);
    clock.mockReturnValue(now + 7.1 * 86_400_000);
    await http.get(`${API}/status`).set(login).expect(401);
  });

  it("ends when its token is replaced, and leaves the other role's alone", async () => {
    const [owner, editor] = [await logIn(TOKEN), await logIn(EDITOR_TOKEN)];
    await setEditorToken("the-next-editor-token");
    await http.get(`${API}/status`).set(editor).expect(401);
    await http.get(`${API}/status`).set(owner).expect(200);
    await setEditorToken(EDITOR_TOKEN);
  });

  it("is accepted by another instance", async () => {
    const other = await startTestEngine({ data: rig.data });
    const reply = await supertest(other.url)
      .get(`${API}/status`)
      .set(await logIn(EDITOR_TOKEN));
    await other.close();
    expect(reply.body.role).toBe("editor");
  });

  it("cannot be rewritten into the owner's", async () => {
    const [name, value, signature] = (await logIn(EDITOR_TOKEN)).cookie.split(/[=.]/);
    const forged = Buffer.from(Buffer.from(value, "base64url").toString().replace("editor", "owner"));
    await http
      .get(`${API}/status`)
      .set("cookie", `${name}=${forged.toString("base64url")}.${signature}`)
      .expect(401);
  });

  it("opens none of the owner's routes outside the dashboard", async () => {
    const login = await logIn(TOKEN);
    await http.post("/desirepath/api/history").set(login).send({ visitor: "visitor-0" }).expect(401);
  });
});

describe("a request with the login's cookie", () => {
  it.each([
    ["another site", { origin: "https://other.test", "sec-fetch-site": "cross-site" }],
    ["a sibling subdomain", { origin: "https://forum.magazine.test", "sec-fetch-site": "same-site" }],
    ["a sibling subdomain over plain http", { origin: "http://forum.magazine.test" }],
    ["the site's own pages, where the engine has its own host", { origin: ORIGIN }],
    ["a sandboxed frame", { origin: "null" }],
  ])("is refused from %s", async (_, headers) => {
    const sent = { ...(await logIn(TOKEN)), ...headers };
    await http.post(`${API}/content`).set(sent).send(EDIT).expect(403);
    await http.delete(`${API}/session`).set(sent).expect(403);
    const read = await http.get(`${API}/status`).set(sent).expect(403);
    expect(read.headers["access-control-allow-origin"]).toBeUndefined();
    expect(await rig.box({ url: PAGES[0].url })).toHaveLength(5);
  });

  it("changes nothing without an origin, and is served from the dashboard's", async () => {
    const login = await logIn(TOKEN);
    await http.post(`${API}/content/preview`).set(login).send(EDIT).expect(403);
    await http.post(`${API}/content/preview`).set(login).set(HOME).send(EDIT).expect(200);
  });
});

describe("visitors' data", () => {
  const visitor = "visitor-0";
  const routes = [
    ["visitors/history", { visitor }],
    ["visitors/erase", { visitor }],
    ["why", { url: "/wind/1", visitor }],
  ] as const;

  it.each(routes)("is closed to an editor at %s", async (route, body) => {
    await http
      .post(`${API}/${route}`)
      .set(HOME)
      .set(await logIn(EDITOR_TOKEN))
      .send(body)
      .expect(403);
    await http.post(`${API}/${route}`).auth(EDITOR_TOKEN, { type: "bearer" }).send(body).expect(403);
  });

  it("is the owner's to export and erase", async () => {
    const ask = (route: string, name = visitor) => http.post(`${API}/${route}`).set(OWNER).send({ visitor: name });
    expect((await ask("visitors/history")).body.views.map(({ title }) => title)).toEqual(["Wind 2", "Wind 1"]);
    await ask("visitors/erase").expect(200);
    expect((await ask("visitors/history")).body.views).toEqual([]);
    expect((await ask("visitors/history", "visitor-1")).body.views).toHaveLength(2);
  });
});

describe("without a content file", () => {
  it("keeps the versions in the database, to download and to go back from", async () => {
    const save = async (body) => (await http.post(`${API}/content`).set(OWNER).send(body).expect(200)).body;
    const { version } = await save(EDIT);
    expect(await rig.box({ url: PAGES[0].url })).toEqual([]);
    await save({ basedOn: version, edit: { type: "restore", version: 0 } });
    expect(await rig.box({ url: PAGES[0].url })).toHaveLength(5);
    const file = await http.get(`${API}/content/file?version=${version}`).set(OWNER);
    expect(file.headers["content-disposition"]).toContain("desirepath.jsonc");
    expect(JSON.parse(file.text)).toEqual({ rules: [{ hideBox: true }] });
  });
});
