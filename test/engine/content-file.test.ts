import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { withStore } from "../../server/store/store.js";
import { exported } from "../support/cli.js";
import { startTestEngine } from "../support/engine.js";
import { newFolder } from "../support/scratch-files.js";
import { at, PAGES } from "../support/small-site.js";

const pinning = (path) => `// An editor's note\n{ "rules": [{ "pin": ["/${path}"] }] }`;
const firstIn = async (site) => (await site.box({ url: at("bridges/1") }))[0];

function newSite(text: string) {
  const data = newFolder();
  const content = join(data, "content.jsonc");
  writeFileSync(content, text);
  return { data, content };
}

it("takes in a saved file, and keeps the last good version while a save is broken, across a restart too", async () => {
  const options = newSite(pinning("engines/1"));
  let site = await startTestEngine(options, { pages: PAGES });
  onTestFinished(() => site.close());
  expect(await firstIn(site)).toBe(at("engines/1"));

  writeFileSync(options.content, '{ "rules": [{ "pin": ["/engines/2"] }, { "exclude": ["category:circuits"] }] }');
  await expect.poll(() => firstIn(site)).toBe(at("engines/2"));
  expect(await exported("pages", options.data)).toHaveLength(12);

  const broken = '{\n  "rules": [{ "pinn": ["/engines/3"] }] }';
  writeFileSync(options.content, broken);
  await expect.poll(() => site.logged.join()).toMatch(/content\.jsonc:2:\d+: error: .*"pin".*last good version/s);
  await site.close();
  site = await startTestEngine(options);
  expect(await firstIn(site)).toBe(at("engines/2"));
  expect(readFileSync(options.content, "utf8")).toBe(broken);
});

it("refuses to start on a file that was never good, or is not there", async () => {
  await expect(startTestEngine(newSite("{ oops }"))).rejects.toThrow(/content\.jsonc:1:3/);
  await expect(startTestEngine({ content: join(newFolder(), "absent.json") })).rejects.toThrow(
    /absent\.json.*Check its path/,
  );
});

it("writes an edit made elsewhere back to the file, also one made while it was stopped", async () => {
  const options = newSite(pinning("engines/1"));
  const edit = (path) =>
    withStore(options, (store) => store.contents.save({ text: pinning(path), author: "editor", note: "" }));
  const fileText = () => readFileSync(options.content, "utf8");
  let site = await startTestEngine(options, { pages: PAGES });
  onTestFinished(() => site.close());
  await edit("engines/2");
  await expect.poll(fileText).toBe(pinning("engines/2"));

  await site.close();
  await edit("engines/3");
  site = await startTestEngine(options);
  expect([await firstIn(site), fileText()]).toEqual([at("engines/3"), pinning("engines/3")]);

  // Going back to an earlier text by hand is an edit like any other.
  await site.close();
  writeFileSync(options.content, pinning("engines/1"));
  utimesSync(options.content, new Date(), new Date());
  site = await startTestEngine(options);
  expect(await firstIn(site)).toBe(at("engines/1"));
});
