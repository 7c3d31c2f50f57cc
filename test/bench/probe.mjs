// Loaded into a server under test, to answer the benchmark's questions about its process.
import { monitorEventLoopDelay } from "node:perf_hooks";

const delay = monitorEventLoopDelay({ resolution: 1 });

let jobs = [];
process.on("worker", (thread) => {
  const job = { start: Date.now() };
  jobs.push(job);
  thread.on("exit", () => Object.assign(job, { end: Date.now() }));
});

export const calls = {
  /** The threads that have started and ended since the last call. */
  takeJobs() {
    const ended = jobs.filter(({ end }) => end);
    jobs = [];
    return ended;
  },
  watchLoop() {
    delay.reset();
    delay.enable();
  },
  longestStall() {
    delay.disable();
    return delay.max / 1e6;
  },
  memory: () => ({ now: process.memoryUsage.rss() / 1e6, peak: (process.resourceUsage().maxRSS * 1024) / 1e6 }),
};

process.on("message", async (name) => process.send({ name, result: await calls[name]() }));
process.on("disconnect", () => process.kill(process.pid));
process.channel.unref();
