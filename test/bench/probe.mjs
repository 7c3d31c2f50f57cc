// Loaded into a server under test, to answer the benchmark's questions about its process.
import { monitorEventLoopDelay } from "node:perf_hooks";

const delay = monitorEventLoopDelay({ resolution: 1 });

export const calls = {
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
