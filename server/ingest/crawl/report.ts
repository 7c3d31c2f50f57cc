export interface CrawlProgress {
  /** Addresses dealt with, out of those `found` so far. */
  done: number;
  found: number;
  /** Pages saved with new content or a new status: if there are none, the model is still right. */
  changed: number;
}

export interface CrawlSummary extends CrawlProgress {
  /** Pages whose HTML was parsed; the rest were unchanged, or not pages. */
  parsed: number;
  failed: number;
  /** Whether a full crawl saw the whole site, and so could hide the pages that it no longer leads to. */
  complete: boolean;
  /** The roots' origins, and the `www` or https twins that they redirect to. */
  origins: string[];
  warnings: string[];
}

/** How the crawl of one root is going. */
export interface Report {
  /** Shared by all the roots. */
  summary: CrawlSummary;
  /** Aborted once the crawl should end. */
  signal: AbortSignal;
  failures: Set<string>;
  warn(message: string): void;
  fail(address: string, reason: string): void;
  stop(warning?: string): void;
}

const MAX_WARNINGS = 30;
const MAX_NAMED_FAILURES = 10;

export function createReport(summary: CrawlSummary): Report {
  const controller = new AbortController();
  const failures = new Set<string>();
  function warn(message: string): void {
    if (summary.warnings.length < MAX_WARNINGS && !summary.warnings.includes(message)) summary.warnings.push(message);
  }
  return {
    summary,
    signal: controller.signal,
    failures,
    warn,
    fail(address, reason) {
      if (controller.signal.aborted) return;
      summary.failed++;
      failures.add(address);
      if (failures.size <= MAX_NAMED_FAILURES)
        warn(reason.includes(address) ? reason : `Could not read ${address}: ${reason}.`);
    },
    stop(warning) {
      if (warning && !controller.signal.aborted) summary.warnings.push(warning);
      controller.abort();
    },
  };
}
