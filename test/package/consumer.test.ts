import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import express from "express";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { serving } from "../support/cli.js";
import { postTo } from "../support/engine.js";
import { listen } from "../support/listen.js";
import { newFolder } from "../support/scratch-files.js";
import { PAGES } from "../support/small-site.js";

const run = promisify(execFile);
const project = newFolder();
const installed = join(project, "node_modules/desirepath");
const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const readme = readFileSync("README.md", "utf8");
const blocks = (language: string) =>
  [...readme.matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, "gs"))].map(([, code]) => code);

let files: string[];
let host;
let site: string;

// The tarball is unpacked outside the checkout beside links to its declared dependencies, and no others: so without
// sharp. That spares compiling SQLite again; test/package/install.sh does the real installs.
beforeAll(async () => {
  await run("npx", ["tsc", "-p", "tsconfig.types.json"]);
  const { stdout } = await run("npm", ["pack", "--ignore-scripts", "--json", "--pack-destination", project]);
  const [packed] = JSON.parse(stdout.slice(stdout.indexOf("[\n")));
  expect(readme).toContain(`npm install ./${packed.filename}`);
  files = packed.files.map(({ path }) => path);
  mkdirSync(installed, { recursive: true });
  await run("tar", ["xzf", join(project, packed.filename), "--strip-components=1", "-C", installed]);
  for (const name of Object.keys(manifest.dependencies)) {
    mkdirSync(dirname(join(project, "node_modules", name)), { recursive: true });
    symlinkSync(resolve("node_modules", name), join(project, "node_modules", name));
  }
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');

  const app = express();
  for (const { url, title, text } of PAGES) {
    app.get(new URL(url).pathname, (_request, response) =>
      response.send(
        `<title>${title}</title><article><p>${`${title} ${text}. `.repeat(20)}</article>${blocks("html")[0]}`,
      ),
    );
  }
  app.get("/", (_request, response) =>
    response.send(PAGES.map(({ url }) => `<a href="${new URL(url).pathname}">Read</a>`).join("")),
  );
  host = await listen(app);
  site = host.origin;
});
afterAll(() => host?.close());

async function expectBox(engine: string, url = `${site}/bridges/1`) {
  await expect.poll(async () => (await postTo(engine, "recommendations", { url })).body.items).toHaveLength(5);
  const [, src] = /src="(.+?)"/.exec(blocks("html")[0])!;
  expect((await fetch(engine + src)).status).toBe(200);
}

it("holds only what users need", () => {
  expect(files.filter((path) => !/^(dist|content|deploy|docs)\//.test(path)).sort()).toEqual([
    "CHANGELOG.md",
    "LICENSE",
    "README.md",
    "package.json",
  ]);
  expect(files.filter((path) => /(?<!\.d)\.tsx?$|\.map$|\.test\./.test(path))).toEqual([]);
});

const commands = blocks("sh").flatMap((code) => code.match(/(?<=^npx desirepath ).+/gm) ?? []);
it.each(commands)("runs the README's `desirepath %s`", async (line) => {
  const args = line.replace("https://example.org", site).split(" ");
  const server = await serving([...args, "--data", join(project, args[0])], {
    command: [join(installed, manifest.bin.desirepath)],
    cwd: project,
  });
  onTestFinished(() => server.stop("SIGKILL"));
  await expectBox(server.url, args[0] === "demo" ? server.url : undefined);
  expect(await server.stop()).toBe(0);
});

it("runs the README's Express app", async () => {
  const listening = 'const server = app.listen(0, "127.0.0.1", () => console.log(String(server.address().port)))';
  writeFileSync(
    join(project, "app.js"),
    blocks("js")[0].replace("https://example.org", site).replace("app.listen(3000)", listening),
  );
  const app = spawn(process.execPath, ["app.js"], {
    cwd: project,
    env: { ...process.env, DESIREPATH_DATABASE_URL: "" },
  });
  onTestFinished(() => void app.kill("SIGKILL"));
  const [port] = await once(app.stdout, "data");
  await expectBox(`http://127.0.0.1:${Number(port)}`);
});

it.each(["nodenext", "bundler"])(
  "has types that compile, and catch mistakes, under %s resolution",
  async (resolution) => {
    writeFileSync(
      join(project, "typed.ts"),
      `import { type CustomScorer, desirepath } from "desirepath";
     import express from "express";
     const engine = await desirepath({ site: "https://example.org", identify: (request) => request.get("x-user") });
     express().use(engine).get("/", async (request, response) => {
       const titles: string[] = (await engine.recommend(request, { limit: 5 })).map(({ title }) => title);
       response.json(titles);
     });
     export const scorer: CustomScorer = { name: "short", score: ({ title }) => 1 / title.length };
     // @ts-expect-error
     await engine.import("people", []);`,
    );
    const module = resolution === "bundler" ? "esnext" : resolution;
    const flags = ["--noEmit", "--strict", "--target", "es2022", "--module", module, "--moduleResolution", resolution];
    const result = await run(resolve("node_modules/.bin/tsc"), [...flags, "typed.ts"], { cwd: project }).catch(
      (error) => error,
    );
    expect([result.stdout, result.code]).toEqual(["", undefined]);
  },
);

it("has no broken link in its manual", () => {
  const anchorsOf = (file) =>
    readFileSync(file, "utf8")
      .match(/^#+ .+/gm)
      ?.map((heading) =>
        heading
          .toLowerCase()
          .replace(/^#+ |[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
  const pages = [
    "README.md",
    ...readdirSync("docs")
      .filter((name) => name.endsWith(".md"))
      .map((name) => `docs/${name}`),
  ];
  const broken = pages.flatMap((page) =>
    [...readFileSync(page, "utf8").matchAll(/(?:\]\(|<img src=")(?!https?:)([^)"#]*)#?([^)"]*)/g)]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(target) || (anchor && !anchorsOf(target)?.includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});
