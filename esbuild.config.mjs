import { chmod, mkdir, readdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { build } from "esbuild";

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

// Each file in widget/entries is served as /desirepath/NAME.js.
const widget = {
  ...browser,
  entryPoints: await sourcesIn("widget/entries"),
  outdir: "dist/widget",
  format: "iife",
  loader: { ".css": "text" },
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

await Promise.all(
  [server, widget, dashboard].map(async (options) => {
    const { outputFiles } = await build(options);
    await Promise.all(outputFiles.map(publish));
  }),
);
