import { expect, it, onTestFinished, vi } from "vitest";
import { MINUTE } from "../../server/core/time.js";
import { remoteStore } from "../../server/engine/threads/remote-store.js";
import * as spawning from "../../server/engine/threads/spawn.js";
import { newFolder } from "../support/scratch-files.js";

it("starts its thread again after a crash, and after it has retired for lack of calls", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const spawn = vi.spyOn(spawning, "spawnThread");
  const { store, close } = remoteStore({ data: newFolder() });
  onTestFinished(() => close().finally(vi.useRealTimers));
  await store.settings.update({ algorithm: "markov" });

  await spawn.mock.results[0].value.terminate();
  expect(await store.settings.read()).toEqual({ algorithm: "markov" });
  vi.advanceTimersByTime(11 * MINUTE);
  expect(await store.settings.read()).toEqual({ algorithm: "markov" });
  expect(spawn).toHaveBeenCalledTimes(3);
});
