import { describe, expect, it, vi } from "vitest";
import { countLargeBacklogs, countOnDemand } from "../../server/engine/reports.js";

function setUp(state: { backlog: number; isLeased?: boolean; fault?: string }) {
  const refresh = vi.fn(async () => {
    if (state.fault) throw new Error(state.fault);
    state.backlog = 0;
  });
  const store: any = {
    reports: { refresh, backlog: async () => state.backlog, isBehind: async () => state.backlog > 0 },
  };
  const background: any = {
    signal: new AbortController().signal,
    warnOnce: vi.fn(),
    job: refresh,
    alone: async (_lease, work) => !state.isLeased && work().then(() => true),
  };
  return {
    state,
    refresh,
    background,
    counter: countOnDemand(store, background),
    chore: countLargeBacklogs(store, background),
  };
}

describe("keeping the results counted", () => {
  it("counts a small backlog only for a look, and a large one by itself, though not at the start", async () => {
    const { state, refresh, counter, chore } = setUp({ backlog: 1_000_000 });
    await chore();
    expect(refresh).not.toHaveBeenCalled();
    await chore();
    expect(await counter.briefly()).toBe("current");
    state.backlog = 10;
    await chore();
    expect(refresh).toHaveBeenCalledTimes(1);
    await counter.fully();
    expect(state.backlog).toBe(0);
  });

  it("answers a screen while another instance counts, and makes a file wait for it", async () => {
    const { state, refresh, counter } = setUp({ backlog: 10, isLeased: true });
    expect(await counter.briefly()).toBe("counting");
    const done = vi.fn();
    const file = counter.fully().then(done);
    await counter.briefly();
    expect(done).not.toHaveBeenCalled();
    state.backlog = 0;
    await file;
    expect(refresh).not.toHaveBeenCalled();
  });

  it("says so when it cannot count, and recovers", async () => {
    const { state, background, counter } = setUp({ backlog: 10, fault: "the disk is full" });
    await expect(counter.fully()).rejects.toThrow("could not be counted");
    expect(await counter.briefly()).toBe("failed");
    expect(background.warnOnce).toHaveBeenCalledWith(expect.stringContaining("the disk is full"));
    state.fault = undefined;
    await expect.poll(counter.briefly).toBe("current");
  });
});
