import type { RequestHandler } from "express";
import { Counter, Gauge, Histogram, Registry } from "prom-client";
import { SECOND } from "../core/time.js";
import type { Core } from "../engine.js";

interface Metrics {
  registry: Registry;
  timeRequests: RequestHandler;
}

/** In a registry of our own, so that the host's metrics are left alone. */
export function createMetrics({ live, builder, queue, drops, background, shared }: Core): Metrics {
  const registry = new Registry();
  const registers = [registry];
  const gauge = (name: string, help: string, read: () => number) =>
    new Gauge({
      name: `desirepath_${name}`,
      help,
      registers,
      collect() {
        this.set(read());
      },
    });

  gauge("ready", "1 once the model covers the data stored before the start", () => Number(builder.isReady()));
  gauge("failing_chores", "Background chores whose last try failed", () => background.failing.size);
  gauge("pages", "Pages in the model", () => live.model.catalogue.size);
  gauge("trained_views", "Views that the ranker was trained on", () => live.parts.traffic?.manifest.views ?? 0);
  gauge(
    "trained_timestamp_seconds",
    "When the ranker was trained",
    () => (live.parts.traffic?.manifest.finished ?? 0) / SECOND,
  );
  gauge(
    "crawled_timestamp_seconds",
    "When the last full crawl ended",
    () => (shared.settings.crawl?.finished ?? 0) / SECOND,
  );
  gauge("queued_rows", "Rows waiting for the next commit", queue.size);
  new Counter({
    name: "desirepath_dropped_events_total",
    help: "Events that were not recorded",
    labelNames: ["reason"],
    registers,
    collect() {
      this.reset();
      for (const [reason, count] of Object.entries(drops.sinceStart)) this.inc({ reason }, count);
    },
  });
  const durations = new Histogram({
    name: "desirepath_request_duration_seconds",
    help: "Time from a request's headers to the end of its reply",
    labelNames: ["route", "status"],
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2.5],
    registers,
  });

  const timeRequests: RequestHandler = (request, response, next) => {
    const started = performance.now();
    response.on("finish", () => {
      const labels = { route: request.route?.path ?? "other", status: response.statusCode };
      durations.observe(labels, (performance.now() - started) / SECOND);
    });
    next();
  };
  return { registry, timeRequests };
}
