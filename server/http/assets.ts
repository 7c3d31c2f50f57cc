import { hash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { RequestHandler } from "express";

/** Serves the built files of one folder from memory, compressed, to any site. They are the same for everyone. */
export function assets(folder: string, cacheControl: string): RequestHandler {
  const paths = new Set(readdirSync(folder).map((name) => `/${name}`));
  const loaded = new Map<string, Promise<{ plain: Buffer; packed: Buffer; tag: string }>>();

  async function load(path: string) {
    const plain = readFileSync(join(folder, path));
    return {
      plain,
      packed: await promisify(gzip)(plain, { level: 9 }),
      tag: `W/"${hash("sha1", plain, "base64url")}"`,
    };
  }

  return (request, response, next) => {
    if ((request.method !== "GET" && request.method !== "HEAD") || !paths.has(request.path)) return next();
    const { path } = request;
    const asset = loaded.get(path) ?? load(path);
    loaded.set(path, asset);
    asset.then(({ plain, packed, tag }) => {
      const packs = request.acceptsEncodings("gzip");
      if (packs) response.setHeader("Content-Encoding", "gzip");
      response.set({
        "Access-Control-Allow-Origin": "*",
        "Cross-Origin-Resource-Policy": "cross-origin",
        "Cache-Control": cacheControl,
        "X-Content-Type-Options": "nosniff",
        ETag: tag,
      });
      response
        .vary("Accept-Encoding")
        .type(extname(path))
        .send(packs ? packed : plain);
    }, next);
  };
}
