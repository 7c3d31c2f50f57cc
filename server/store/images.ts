import type { ImageCache } from "../ingest/images/image-cache.js";
import { bulkInsert, lastByKey } from "./bulk.js";
import { digest } from "./digest.js";
import type { Database } from "./schema.js";

const upsertImages = bulkInsert(
  "images",
  ["address", "hash", "features", "time"],
  "on conflict (address) do update set hash = excluded.hash, features = excluded.features, time = excluded.time",
);

export function imageStore(db: Database): ImageCache {
  return {
    async recall(addresses) {
      if (addresses.length === 0) return [];
      const byDigest = new Map(addresses.map((address) => [digest(address), address]));
      const query = db.selectFrom("images").selectAll();
      const records = await query.where("address", "in", [...byDigest.keys()]).execute();
      return records.map((record) => ({ ...record, address: byDigest.get(record.address) as string }));
    },

    async featuresOf(hash) {
      const query = db.selectFrom("images").select("features").where("hash", "=", hash);
      return (await query.limit(1).executeTakeFirst())?.features;
    },

    async save(images) {
      const rows = lastByKey(images, ({ address }) => address);
      await upsertImages(
        db,
        rows.map(({ address, hash, features, time }) => [digest(address), hash, Buffer.from(features), time]),
      );
    },
  };
}
