import type { CsvTable, Range } from "../../http/dashboard/results/replies.js";
import { apiUrl } from "../frame/api.js";

export function CsvLink({ table, range }: { table: CsvTable; range: Range }) {
  return (
    <a class="button quiet" href={apiUrl("results.csv", { table, range })} download>
      CSV<span class="unseen"> of {table.replace("-", " ")}</span>
    </a>
  );
}
