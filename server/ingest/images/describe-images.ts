import { createHash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { messageOf } from "../../core/errors.js";
import { append } from "../../core/groups.js";
import type { PageId } from "../../core/page.js";
import { HOUR } from "../../core/time.js";
import { FEATURE_COUNT, type ImageFeatures } from "../../features/image/image-features.js";
import { type DecodeImage, loadDecoder } from "./decode-image.js";
import type { CachedImage, ImageCache } from "./image-cache.js";

export interface DescribeOptions {
  pages: Iterable<{ id: PageId; image?: string }>;
  cache: ImageCache;
  /** Rejects if the fetch fails. Gives nothing for an address that may not be fetched, which is no fault. */
  fetchBytes(url: string): Promise<Uint8Array | undefined>;
  signal?: AbortSignal;
  /** Counts distinct images. */
  onProgress?(done: number, total: number): void;
  /** Called at most once. */
  onWarning?(message: string): void;
}

interface Source {
  url: string;
  /** The cache's key. A file's names its size and date too, so that a changed file is read again. */
  address: string;
}

const BATCH = 200;
const AT_ONCE = 4;
const RETRY_AFTER = 6 * HOUR;
const NO_FEATURES = new Uint8Array(0);

/** The features of each page's image. A page whose image cannot be read is left out. */
export async function describeImages(options: DescribeOptions): Promise<Map<PageId, ImageFeatures>> {
  const { cache, signal, onProgress, onWarning } = options;
  const pagesByUrl = groupByImage(options.pages);
  const urls = [...pagesByUrl.keys()];
  const described = new Map<PageId, ImageFeatures>();
  const faults: string[] = [];
  let decoder: Promise<DecodeImage | undefined> | undefined;

  for (let start = 0; start < urls.length; start += BATCH) {
    const sources = await Promise.all(urls.slice(start, start + BATCH).map(sourceOf));
    const cached = await cache.recall(sources.map(({ address }) => address));
    const known = new Map(cached.filter(isCurrent).map((image) => [image.address, image]));
    const waiting = sources.filter(({ address }) => !known.has(address));
    if (waiting.length > 0) decoder ??= loadDecoder();
    const decode = await decoder;
    const fresh = decode ? await readAll(waiting, decode, options, faults) : [];
    if (fresh.length > 0) await cache.save(fresh);
    signal?.throwIfAborted();
    for (const image of fresh) known.set(image.address, image);
    for (const { url, address } of sources) {
      const bytes = known.get(address)?.features;
      if (bytes?.length !== FEATURE_COUNT * Uint16Array.BYTES_PER_ELEMENT) continue;
      const features = new Uint16Array(new Uint8Array(bytes).buffer);
      for (const page of pagesByUrl.get(url) ?? []) described.set(page, features);
    }
    onProgress?.(start + sources.length, urls.length);
  }

  if (decoder && !(await decoder)) {
    onWarning?.(
      "The optional package sharp did not load, so colour and texture play no part. To use them, run: npm install sharp",
    );
  } else if (faults.length > 0) {
    onWarning?.(
      `Could not read ${faults.length} of ${urls.length} images, such as ${faults[0]}. Their pages go without colour and texture until the images are mended.`,
    );
  }
  return described;
}

function groupByImage(pages: DescribeOptions["pages"]): Map<string, PageId[]> {
  const groups = new Map<string, PageId[]>();
  for (const { id, image } of pages) if (image) append(groups, image, id);
  return groups;
}

async function sourceOf(url: string): Promise<Source> {
  const file = isFile(url) ? await stat(new URL(url)).catch(() => undefined) : undefined;
  return { url, address: file ? `${url}#${file.size}-${file.mtimeMs}` : url };
}

function isFile(url: string): boolean {
  return url.startsWith("file:");
}

function isCurrent({ features, time }: CachedImage): boolean {
  return features.length > 0 || Date.now() - time < RETRY_AFTER;
}

async function readAll(
  sources: Source[],
  decode: DecodeImage,
  { cache, fetchBytes, signal }: DescribeOptions,
  faults: string[],
): Promise<CachedImage[]> {
  const images: CachedImage[] = [];
  const queue = sources.values();

  async function work(): Promise<void> {
    for (const { url, address } of queue) {
      if (signal?.aborted) return;
      let hash = "";
      try {
        const bytes = isFile(url) ? await readFile(new URL(url)) : await fetchBytes(url);
        if (!bytes) continue;
        hash = createHash("sha256").update(bytes).digest("base64url");
        const known = await cache.featuresOf(hash);
        const features = known?.length ? known : new Uint8Array((await decode(bytes)).buffer);
        images.push({ address, hash, features, time: Date.now() });
      } catch (error) {
        if (signal?.aborted) return;
        faults.push(`${url} (${messageOf(error).split("\n", 1)[0]})`);
        images.push({ address, hash, features: NO_FEATURES, time: Date.now() });
      }
    }
  }

  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return images;
}
