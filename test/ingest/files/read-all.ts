import { readRows } from "../../../server/ingest/files/read-rows.js";
import { allRows } from "../../support/batches.js";

export function readAll(kind, input, options?): Promise<any[]> {
  return allRows(readRows(kind, input, options));
}
