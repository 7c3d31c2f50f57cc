import { createTable, type Migration } from "./migration.js";

export const studies: Migration = {
  tables: { studies: "kept" },

  async up(db, kind) {
    await createTable(db, kind, {
      name: "studies",
      key: ["id"],
      columns: { id: "text", title: "text", items: "text", page: "text", created: "bigint", closed: "integer" },
    });
    await db.schema.createIndex("orders_list").on("orders").column("list").execute();
  },
};
