import { sql } from "kysely";
import { createTable, type Migration } from "./migration.js";

export const siteAndLog: Migration = {
  tables: {
    marks: "kept",
    settings: "kept",
    leases: "derived",
    pages: "kept",
    crawl_states: "kept",
    images: "kept",
    contents: "kept",
    visitors: "kept",
    views: "kept",
    lists: "kept",
    clicks: "derived",
    ratings: "kept",
    orders: "kept",
    erasures: "derived",
    drops: "kept",
    models: "derived",
    model_chunks: "derived",
  },

  async up(db, kind) {
    const table = (name: string, key: string[], columns: Parameters<typeof createTable>[2]["columns"]) =>
      createTable(db, kind, { name, key, columns });
    const index = (name: string, column: string) => db.schema.createIndex(`${name}_${column}`).on(name).column(column);
    const sparseIndex = (name: string, column: string) => index(name, column).where(sql.ref(column), "is not", null);

    await table("marks", ["name"], { name: "text", value: "bigint" });
    await table("settings", ["name"], { name: "text", value: "text" });
    await table("leases", ["name"], { name: "text", holder: "text", expires: "bigint" });
    // The long columns come last, where SQLite need not read through them.
    await table("pages", ["id"], {
      id: "integer",
      key: "text",
      url: "text",
      status: "text",
      alias_of: "integer?",
      imported: "integer",
      first_seen: "bigint",
      revised: "bigint",
      title: "text",
      image: "text?",
      language: "text?",
      published: "bigint?",
      categories: "text",
      facets: "text",
      links: "text",
      text: "text",
    });
    await table("crawl_states", ["page"], { page: "integer", state: "text", outlinks: "text?" });
    await table("images", ["address"], { address: "text", hash: "text", features: "bytes", time: "bigint" });
    await table("contents", ["seq"], { seq: "bigint", time: "bigint", author: "text", note: "text", text: "text" });
    await table("visitors", ["name"], { name: "text", last_seen: "bigint" });
    await table("views", ["seq"], {
      seq: "bigint",
      id: "text",
      page: "integer",
      time: "bigint",
      visitor: "text?",
      session: "text?",
      from_page: "integer?",
      seconds: "real?",
      source: "text?",
      position: "integer?",
      list: "text?",
      chain: "integer?",
      onward: "integer",
      arm: "text?",
      struck: "integer",
      revised: "bigint?",
    });
    await table("lists", ["seq"], {
      seq: "bigint",
      id: "text",
      page: "integer?",
      time: "bigint",
      visitor: "text?",
      source: "text",
      items: "text",
      clicked: "integer?",
      struck: "integer",
      revised: "bigint?",
    });
    await table("clicks", ["id", "position"], {
      id: "text",
      position: "integer",
      target: "integer",
      page: "integer?",
      time: "bigint",
      visitor: "text?",
      source: "text",
      items: "text",
      claimed: "integer",
    });
    await table("ratings", ["visitor", "page"], {
      visitor: "text",
      page: "integer",
      rating: "real",
      time: "bigint?",
      revised: "bigint",
    });
    await table("orders", ["visitor", "key"], {
      visitor: "text",
      key: "text",
      list: "text",
      item: "text",
      rank: "real",
    });
    await table("erasures", ["seq"], { seq: "bigint", visitor: "text" });
    await table("drops", ["day", "reason"], { day: "integer", reason: "text", count: "bigint" });
    await table("models", ["part"], {
      part: "text",
      build: "text",
      format: "text",
      covers: "bigint",
      manifest: "text",
    });
    await table("model_chunks", ["build", "part", "place"], {
      build: "text",
      part: "text",
      place: "integer",
      bytes: "bytes",
    });

    const indexes = [
      index("pages", "key").unique(),
      index("pages", "revised"),
      index("images", "hash"),
      index("visitors", "last_seen"),
      index("views", "id").unique(),
      index("views", "time"),
      sparseIndex("views", "visitor"),
      sparseIndex("views", "revised"),
      index("lists", "id").unique(),
      index("lists", "time"),
      sparseIndex("lists", "visitor"),
      sparseIndex("lists", "revised"),
      index("clicks", "target"),
      index("ratings", "revised"),
    ];
    for (const builder of indexes) await builder.execute();
  },
};
