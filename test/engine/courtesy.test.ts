import { availableParallelism } from "node:os";
import { afterEach, expect, it, vi } from "vitest";
import { giveWay, giveWayBy } from "../../server/core/give-way.js";
import { letHostGoFirst } from "../../server/engine/threads/courtesy.js";

vi.mock("node:os", () => ({ availableParallelism: vi.fn(), getPriority: () => 0, setPriority() {} }));

afterEach(() => {
  giveWayBy(() => {});
  vi.useRealTimers();
  vi.restoreAllMocks();
});

/** The rests that a job takes in 10 ms of work. */
function restsOf(cores: number, load: number): number[] {
  vi.mocked(availableParallelism).mockReturnValue(cores);
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => now);
  const wait = vi.spyOn(Atomics, "wait").mockReturnValue("timed-out");
  letHostGoFirst(Float64Array.of(load));
  for (; now <= 10; now += 0.25) giveWay();
  return wait.mock.calls.map((call) => call[3]!);
}

it.each([
  ["a busy host on two cores", 2, 0.8, Array(10).fill(4)],
  ["a less busy one", 2, 0.2, Array(10).fill(1)],
  ["a quiet one", 2, 0.05, []],
  ["a busy one with cores to spare", 4, 0.8, []],
])("rests between its bursts as befits %s", (_name, cores, load, rests) => {
  expect(restsOf(cores, load)).toEqual(rests);
});
