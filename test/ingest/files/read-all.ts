import { readRows } from "../../../server/ingest/files/read-rows.js";

export async function readAll(kind, input, options?): Promise<any[]> {
  const rows: any[] = [];
  for await (const batch of readRows(kind, input, options)) rows.push(...batch);
  return rows;
}
