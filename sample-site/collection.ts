import { createHash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { DesirepathError, readRows } from "desirepath";
import { contentPath } from "./content-path.js";

export interface Collection {
  pictures: Picture[];
  /** These are the pictures that ship with the demo. */
  generated: boolean;
}

export interface Picture {
  path: string;
  title: string;
  text: string;
  categories: string[];
  facets: Record<string, string>;
  image?: { path: string; file: string };
}

const IMAGE_FILE = /^file:.*\.(avif|gif|jpe?g|png|svg|webp)$/i;

/** Each row of the folder's pages.jsonl gets a page on this site. Its own address serves only to tell it apart. */
export async function readCollection(folder?: string): Promise<Collection> {
  const file = join(folder ?? contentPath("gallery"), "pages.jsonl");
  if (!existsSync(file)) {
    throw new DesirepathError("no-collection", `There is no ${file}. Give --collection a folder with a pages.jsonl.`);
  }
  const pictures = new Map<string, Picture>();
  for await (const rows of readRows("pages", file, {})) {
    for (const { url, title, text, categories, facets, image } of rows) {
      pictures.set(url, { path: `/gallery/${digest(url)}`, title, text, categories, facets, image: localImage(image) });
    }
  }
  if (pictures.size === 0) {
    throw new DesirepathError("empty-collection", `${file} lists no pages. Add a line for each, with url and title.`);
  }
  return { pictures: [...pictures.values()], generated: folder === undefined };
}

function localImage(address = ""): Picture["image"] {
  if (!IMAGE_FILE.test(address)) return undefined;
  const file = fileURLToPath(address);
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) return undefined;
  // A changed file gets a new address, since the engine reads an image's address only once.
  return { path: `/gallery/images/${digest(`${file} ${stats.mtimeMs}`)}${extname(file)}`, file };
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 12);
}
