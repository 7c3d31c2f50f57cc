import { expect, it, onTestFinished, vi } from "vitest";
import { createProgress } from "../../server/cli/progress.js";

it("writes each stage to a log once, and again only after a while and with news", () => {
  vi.useFakeTimers();
  const written = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => void vi.useRealTimers().restoreAllMocks());
  const { report, stop } = createProgress();
  for (const [seconds, stage, done, total] of [
    [0, "Loading", 1, 3],
    [1, "Reading", 100, 400],
    [1, "Reading", 200, 400],
    [4, "Reading", 300, 400],
    [0, "Training", 2, 2],
    [9, "Training", 2, 2],
  ] as const) {
    vi.advanceTimersByTime(seconds * 1000);
    report({ stage, done, total });
  }
  stop();
  expect(written.mock.calls.flat()).toEqual(["Reading 25%", "Reading 75%", "Training 2 of 2"]);
});
