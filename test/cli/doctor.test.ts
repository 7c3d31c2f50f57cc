import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { checkEngine } from "../../server/cli/doctor/engine-checks.js";
import { checkPage } from "../../server/cli/doctor/page-checks.js";
import { cli } from "../support/cli.js";
import { startTestEngine, TOKEN } from "../support/engine.js";
import { PAGES } from "../support/small-site.js";

describe("the page's checks", () => {
  const failures = (html: string, policy?: string) =>
    checkPage({
      url: new URL("https://site.example/a"),
      status: 200,
      headers: { "content-security-policy": policy },
      body: Buffer.from(html),
    })
      .findings.filter(({ verdict }) => verdict === "fail")
      .map(({ message }) => message)
      .join();
  const tag = (origin: string, more = "") => `<script src="${origin}/desirepath/widget.js" ${more}></script>`;
  const ENGINE = "https://links.site.example";

  it.each([
    [`<!-- ${tag("")} -->`, undefined, /no Desirepath tag/],
    [tag("http://127.0.0.1:4000"), undefined, /readers cannot reach/],
    [tag("http://links.site.example"), undefined, /over https/],
    [tag(""), "default-src 'self'", /^$/],
    [tag(ENGINE), "default-src 'self' *.site.example", /^$/],
    [tag(ENGINE), "script-src https:; img-src 'none'", /^$/],
    [
      tag(ENGINE),
      `default-src 'self'; script-src ${ENGINE}/desirepath/widget.js`,
      /: add https:\/\/links\.site\.example to default-src\.$/,
    ],
    [tag(ENGINE), `connect-src ${ENGINE}:8443\nimg-src *`, /to connect-src/],
    [tag(""), "script-src 'nonce-a' 'strict-dynamic' 'self'", /the page's nonce/],
    [tag("", 'nonce="a"'), "script-src 'nonce-a' 'strict-dynamic'", /^$/],
    [
      `<meta http-equiv="Content-Security-Policy" content="connect-src 'none'">${tag("")}`,
      undefined,
      /add 'self' to connect-src/,
    ],
  ])("judges %s under %s", (html, policy, expected) => {
    expect(failures(html, policy)).toMatch(expected);
  });
});

describe("the engine's checks", () => {
  let site;
  beforeAll(async () => {
    site = await startTestEngine(
      {},
      {
        before(app) {
          app.use("/cached", (_request, response, next) => {
            const { setHeader } = response;
            response.setHeader = (name, value) =>
              setHeader.call(response, name, name === "Cache-Control" ? "max-age=60" : value);
            next();
          });
          app.post("/cached/desirepath/events", (_request, response) => response.sendStatus(405));
        },
        after(app, engine) {
          app.use("/cached", engine);
          app.get("/bridges/:n", (_request, response) =>
            response.send('<script src="/desirepath/widget.js" defer></script>'),
          );
        },
      },
    );
    await site.engine.import(
      "pages",
      PAGES.map((page) => ({ ...page, url: site.url + new URL(page.url).pathname })),
    );
  });
  afterAll(() => site.close());

  async function failures(page: string, base: string, token?: string) {
    const found = {};
    const tag = {
      page: new URL(page, site.url),
      src: new URL(`${site.url}${base}/desirepath/widget.js`),
      hasNonce: false,
    };
    for await (const { check, verdict, message } of checkEngine(tag, token))
      if (verdict === "fail") found[check] = message;
    return found;
  }

  it("passes a sound installation, and fails a broken one, from the command line", async () => {
    const { code, stdout } = await cli(["doctor", `${site.url}/bridges/1`, "--token", TOKEN]);
    expect(stdout.match(/^\w+ +\w+/gm)?.map((line) => line.replace(/ +/, " "))).toEqual([
      "ok tag",
      "ok CSP",
      "ok engine",
      "ok origin",
      "ok proxy",
      "ok catalogue",
      "note events",
    ]);
    expect(code).toBe(0);
    expect(await cli(["doctor", `${site.url}/bridges/99`])).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/fail +catalogue .*sitemap/),
    });
  });

  it("names each fault", async () => {
    expect(await failures("/bridges/1", "/nowhere")).toEqual({ engine: expect.stringContaining("404") });
    expect(await failures("https://other.example/bridges/1", "")).toMatchObject({
      origin: expect.stringContaining("--site https://other.example"),
    });
    expect(await failures(`${site.url.replace("127.0.0.1", "localhost")}/bridges/1`, "")).toEqual({
      origin: expect.stringContaining("the host name and port that --site gives"),
    });
    expect(await failures("/bridges/1", "/cached")).toEqual({
      proxy: expect.stringContaining("Cache-Control"),
      events: expect.stringContaining("405"),
    });
    expect(await failures("/bridges/1", "", "wrong")).toEqual({ events: expect.stringContaining("refused the token") });
  });
});
