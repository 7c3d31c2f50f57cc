import { createTable, type Migration } from "./migration.js";

export const reports: Migration = {
  tables: { experiments: "kept", tallies: "derived", stale_tallies: "derived", tally_marks: "derived" },

  async up(db, kind) {
    const table = (name: string, key: string[], columns: Parameters<typeof createTable>[2]["columns"]) =>
      createTable(db, kind, { name, key, columns });

    await table("experiments", ["started"], {
      started: "bigint",
      id: "text",
      control: "text",
      challenger: "text",
      ended: "bigint?",
      promoted: "text?",
    });
    await table("tallies", ["span", "day"], {
      span: "integer",
      day: "integer",
      totals: "text",
      arms: "bytes",
      details: "bytes",
    });
    await table("stale_tallies", ["span", "day"], { span: "integer", day: "integer", seq: "bigint" });
    await table("tally_marks", ["name"], { name: "text", value: "bigint" });
  },
};
