import { pathToFileURL } from "node:url";
import sharp from "sharp";
import { afterEach, expect, test, vi } from "vitest";
import { WHOLE_SHARE } from "../../../server/features/image/image-features.js";
import { describeImages } from "../../../server/ingest/images/describe-images.js";
import { scratchFiles } from "../../support/scratch-files.js";

const save = scratchFiles();
const [RED, BLUE, WHITE, BLACK] = [8, 116, 165, 162];
const plain = (background, channels: 3 | 4 = 3) => sharp({ create: { width: 30, height: 20, channels, background } });
const svg = (side: number) =>
  Buffer.from(
    `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}"><rect width="100%" height="100%" fill="blue"/></svg>`,
  );
const red = await plain("red").png().toBuffer();

function setUp(files: Record<string, Uint8Array | undefined>, describe = describeImages) {
  const rows = new Map();
  const cache = {
    recall: async (addresses) => addresses.flatMap((address) => rows.get(address) ?? []),
    featuresOf: async (hash) => [...rows.values()].find((row) => row.hash === hash)?.features,
    save: async (images) => void images.map((image) => rows.set(image.address, image)),
  };
  const fetchBytes = vi.fn(async (url: string) =>
    url in files ? files[url] : Promise.reject(new Error("status 404")),
  );
  const onWarning = vi.fn();
  /** For each page, the colour bin that fills its image. */
  async function binsOf(images: (string | undefined)[], signal?: AbortSignal) {
    const pages = images.map((image, id) => ({ id, image }));
    const features = await describe({ pages, cache, fetchBytes, onWarning, signal });
    return pages.map(({ id }) => features.get(id)?.indexOf(WHOLE_SHARE));
  }
  return { binsOf, fetchBytes, onWarning, rows };
}

afterEach(() => {
  vi.useRealTimers();
  vi.doUnmock("sharp");
});

test("reads images as people save them", async () => {
  const files = {
    jpeg: await plain("red").jpeg().toBuffer(),
    webp: await plain("red").webp({ lossless: true }).toBuffer(),
    grey: await plain("black").toColourspace("b-w").png().toBuffer(),
    deep: await plain("red").toColourspace("rgb16").png().toBuffer(),
    cmyk: await plain("white").toColourspace("cmyk").jpeg().toBuffer(),
    clear: await plain({ r: 0, g: 0, b: 0, alpha: 0 }, 4).png().toBuffer(),
    svg: svg(40),
  };
  expect(await setUp(files).binsOf(Object.keys(files))).toEqual([RED, RED, BLACK, RED, WHITE, WHITE, BLUE]);
});

test("a bad image costs only its own features, and one warning", async () => {
  const files = { red, html: Buffer.from("<html>"), cut: red.subarray(0, 60), huge: svg(11_000), elsewhere: undefined };
  const { binsOf, onWarning } = setUp(files);
  expect(await binsOf([...Object.keys(files), "missing", undefined])).toEqual([RED, ...new Array(6).fill(undefined)]);
  expect(onWarning.mock.calls).toEqual([[expect.stringContaining("4 of 6 images")]]);
});

test("fetches an address once, and decodes its content once", async () => {
  const { binsOf, fetchBytes, rows } = setUp({ a: red, b: red });
  expect(await binsOf(["a", "a"])).toEqual([RED, RED]);
  const marked = new Uint16Array(rows.get("a").features.buffer);
  marked.fill(0)[BLUE] = WHOLE_SHARE;
  expect(await binsOf(["a", "b"])).toEqual([BLUE, BLUE]);
  expect(fetchBytes.mock.calls).toEqual([["a"], ["b"]]);
});

test("tries a failed address again, but not at once", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const files = {};
  const { binsOf } = setUp(files);
  await binsOf(["late"]);
  Object.assign(files, { late: red });
  expect(await binsOf(["late"])).toEqual([undefined]);
  vi.setSystemTime(Date.now() + 24 * 3600 * 1000);
  expect(await binsOf(["late"])).toEqual([RED]);
});

test("reads a file from disk, and again once it changes", async () => {
  const { binsOf, fetchBytes } = setUp({});
  const path = save("café #1.png", red);
  expect(await binsOf([pathToFileURL(path).href])).toEqual([RED]);
  save("café #1.png", svg(40));
  expect(await binsOf([pathToFileURL(path).href])).toEqual([BLUE]);
  expect(fetchBytes).not.toHaveBeenCalled();
});

test("stops when told to, and blames no image for it", async () => {
  const { binsOf, rows } = setUp({ red });
  await expect(binsOf(["red"], AbortSignal.abort())).rejects.toThrow(/aborted/);
  expect(rows.size).toBe(0);
});

test("without sharp it warns once, and only where there are images", async () => {
  vi.resetModules();
  vi.doMock("sharp", () => Promise.reject(new Error("not installed")));
  const fresh = await import("../../../server/ingest/images/describe-images.js");
  const { binsOf, onWarning, fetchBytes } = setUp({ a: red, b: red }, fresh.describeImages);
  await binsOf([undefined]);
  expect(onWarning).not.toHaveBeenCalled();
  expect(await binsOf(["a", "b"])).toEqual([undefined, undefined]);
  expect(onWarning.mock.calls).toEqual([[expect.stringContaining("npm install sharp")]]);
  expect(fetchBytes).not.toHaveBeenCalled();
});
