import type { JobContext } from "./jobs.js";

export function refreshReports({ store }: JobContext, _input: undefined): Promise<void> {
  return store.reports.refresh();
}
