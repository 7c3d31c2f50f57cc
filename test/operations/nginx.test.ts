import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { Agent, fetch } from "undici";
import { expect, it, onTestFinished } from "vitest";
import { READER, startTestEngine } from "../support/engine.js";
import { newFolder } from "../support/scratch-files.js";
import { at, PAGES } from "../support/small-site.js";

const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as any;
  await once(server.close(), "close");
  return port;
}

/** nginx with the example that we ship, caching all that it is allowed to. */
async function startNginx(upstream: string) {
  const [folder, port] = [newFolder(), await freePort()];
  chmodSync(folder, 0o755);
  const example = readFileSync(new URL("../../deploy/nginx.conf", import.meta.url), "utf8");
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path ${folder}/${name};`,
  );
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; pid ${folder}/pid; events {}
     http {
       ${scratch.join(" ")} access_log off;
       proxy_cache_path ${folder}/cache keys_zone=all:1m;
       server {
         listen 127.0.0.1:${port};
         proxy_cache all; proxy_cache_valid any 1h; proxy_cache_methods GET HEAD POST;
         add_header X-Cache $upstream_cache_status;
         location / { proxy_pass ${upstream}; }
         ${example.replace("http://127.0.0.1:4000", upstream)}
       }
     }`,
  );
  const nginx = spawn("nginx", ["-e", join(folder, "error.log"), "-c", join(folder, "nginx.conf")], { env });
  onTestFinished(async () => void (nginx.kill() && (await once(nginx, "close"))));
  const url = `http://127.0.0.1:${port}`;
  await expect.poll(async () => (await fetch(`${url}/desirepath/widget.js`)).status).toBe(200);
  return url;
}

it("keeps two readers apart behind a caching nginx", async ({ skip }) => {
  if (spawnSync("nginx", ["-v"], { env }).error && !process.env.CI) skip("install nginx to run this test");
  const after = (app, engine) => {
    app.get("/plain", (_request, response) => response.send("same for all"));
    app.get("/rendered", async (request, response) => response.json(await engine.recommend(request, { limit: 1 })));
  };
  const site = await startTestEngine({ rateLimit: 30 }, { pages: PAGES, after });
  onTestFinished(site.close);
  const proxy = await startNginx(site.url);

  async function newReader(localAddress: string, topic: string) {
    const dispatcher = new Agent({ localAddress });
    const headers = { ...READER, cookie: "" };
    const get = (path) => fetch(proxy + path, { dispatcher, headers });
    const post = (route, body) =>
      fetch(`${proxy}/desirepath/${route}`, { dispatcher, headers, method: "POST", body: JSON.stringify(body) });
    headers.cookie = (await post("consent", { consent: true, sameHost: true })).headers.getSetCookie()[0].split(";")[0];
    await post("events", {
      events: [1, 2, 3].map((n) => ({
        type: "view",
        id: `${topic}-view-${n}`,
        url: at(`${topic}/${n}`),
        seconds: 120,
      })),
    });
    return { get, post, topic, cookie: headers.cookie };
  }
  const readers = [await newReader("127.0.0.2", "bridges"), await newReader("127.0.1.2", "engines")];
  await site.engine.ready();

  expect(readers[0].cookie).not.toBe(readers[1].cookie);
  for (const { get, post, topic } of readers) {
    expect(((await (await post("recommendations", { url: at("") })).json()) as any).items[0].url).toContain(topic);
    expect(await (await get("/rendered")).json()).toMatchObject([{ url: expect.stringContaining(topic) }]);
    expect(((await (await post("history", {})).json()) as any).views[0].url).toContain(topic);
  }
  await readers[0].get("/plain");
  for (const path of ["/plain", "/desirepath/widget.js"]) {
    await readers[0].get(path);
    const { headers } = await readers[1].get(path);
    expect([headers.get("x-cache"), headers.get("set-cookie")]).toEqual(["HIT", null]);
  }

  for (let request = 0; request < 30; request++) await readers[0].post("history", {});
  expect([(await readers[0].post("history", {})).status, (await readers[1].post("history", {})).status]).toEqual([
    429, 200,
  ]);
});
