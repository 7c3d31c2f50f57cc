import { createHash } from "node:crypto";
import { chmod, mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, relative, resolve } from "node:path";
import { build, transform } from "esbuild";
import { minify } from "terser";

const common = { write: false, logLevel: "warning" };
const browser = { ...common, bundle: true, minify: true, target: "es2022" };

// Server files are compiled one to one, so that each thread loads only the modules that it uses.
const server = {
  ...common,
  entryPoints: [
    ...(await sourcesIn("server")).filter((file) => !file.startsWith("server/dashboard/")),
    ...(await sourcesIn("sample-site")),
  ],
  outbase: ".",
  outdir: "dist",
  format: "esm",
  platform: "node",
  target: "node20",
};

const minifiedCssText = {
  name: "minified-css-text",
  setup(plugin) {
    plugin.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path), { loader: "css", minify: true });
      return { loader: "text", contents: code };
    });
  },
};

// Each file in widget/entries is served as /desirepath/NAME.js.
const widget = {
  ...browser,
  entryPoints: await sourcesIn("widget/entries"),
  outdir: "dist/widget",
  format: "iife",
  plugins: [minifiedCssText],
};

const dashboard = {
  ...browser,
  entryPoints: await sourcesIn("server/dashboard/entries"),
  outdir: "dist/dashboard",
  format: "esm",
  splitting: true,
};

async function sourcesIn(folder) {
  await mkdir(folder, { recursive: true });
  const names = await readdir(folder, { recursive: true });
  return names.filter((name) => /(?<!\.d)\.tsx?$/.test(name)).map((name) => `${folder}/${name}`);
}

// A running server or test may be reading dist/, so a file is replaced whole, and only if it changed.
async function publish({ path, contents }) {
  if ((await readFile(path).catch(() => undefined))?.equals(contents)) return;
  const draft = `${path}.${process.pid}`;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(draft, contents);
  if (contents[0] === "#".charCodeAt(0)) await chmod(draft, 0o755);
  await rename(draft, path);
}

// A saved model opens only under the code that built it, so nobody has to remember to raise a version.
function modelFormat(files) {
  const digest = createHash("sha256");
  for (const { path, contents } of files.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
    if (/^(core|features|network|model|scorers)\b/.test(relative("dist/server", path))) digest.update(contents);
  }
  return { path: resolve("dist/model-format.txt"), contents: Buffer.from(digest.digest("hex").slice(0, 16)) };
}

const files = (await Promise.all([server, widget, dashboard].map((options) => build(options)))).flatMap(
  ({ outputFiles }) => outputFiles,
);
// Every page of a site loads this file, and terser takes a further 2% off it.
const tag = files.find(({ path }) => path === resolve("dist/widget/widget.js"));
tag.contents = Buffer.from((await minify(tag.text, { ecma: 2022 })).code);
await Promise.all([...files, modelFormat(files)].map(publish));

// What a deleted or renamed source left behind must not get into the package.
const current = new Set(files.map(({ path }) => path));
for (const name of await readdir("dist", { recursive: true })) {
  if (/\.(js|css)$/.test(name) && !current.has(resolve("dist", name))) await rm(resolve("dist", name), { force: true });
}
