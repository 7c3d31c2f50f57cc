import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE, SECOND } from "../../core/time.js";
import type { Background } from "../background.js";
import { coalesce } from "../coalesce.js";
import type { Logger } from "../logger.js";
import type { LiveModel } from "./live-model.js";
import { shortfall, worthRebuilding } from "./staleness.js";

export interface Builder {
  /** Whether the model covers all that was stored before the start. */
  isReady(): boolean;
  /** Resolves once the model covers all that was stored before the call. */
  settle(): Promise<void>;
}

const CHECK_EVERY = SECOND / 2;

/** Decides when the model is rebuilt. One instance builds; all of them load what it saves. */
export function startBuilder(live: LiveModel, background: Background, format: string, log: Logger): Builder {
  const atStart = live.marks.sequence;
  let wanted = atStart;
  let ready = false;

  function covers(sequence: number): boolean {
    const { site, traffic } = shortfall(live.parts, live.marks, sequence);
    return !site && !traffic;
  }

  async function due() {
    await live.sync();
    await live.refresh();
    const awaited = shortfall(live.parts, live.marks, wanted);
    const paced = worthRebuilding(live.parts, live.marks, Date.now());
    const traffic = awaited.traffic || paced.traffic;
    if (!traffic && !awaited.site && !paced.site) return undefined;
    // A build for new pages gets them out quickly, and leaves most of their images to the next.
    const imageTime = awaited.site ? MINUTE : live.parts.taste?.manifest.imagesPending ? 10 * SECOND : SECOND;
    return { format, traffic, imageTime };
  }

  const buildIfDue = coalesce(async () => {
    if (!(await due())) return;
    await background.alone("build", async () => {
      // Another instance may have finished between the look and the lease.
      const order = await due();
      if (!order) return;
      const started = Date.now();
      // A long rebuild of a model that is serving well should cost its requests nothing.
      const isLong = order.traffic && (live.parts.traffic?.manifest.duration ?? 0) > SECOND;
      await background.job("build", order, isLong);
      await due();
      const facts = { pages: live.model.catalogue.size, views: live.parts.traffic?.manifest.views ?? 0 };
      const seconds = (Date.now() - started) / SECOND;
      log.info(
        { ...facts, seconds },
        `Learned from ${facts.pages} pages and ${facts.views} views in ${seconds.toFixed(1)} s.`,
      );
    });
  });
  background.every("Building the model", CHECK_EVERY, buildIfDue, 30 * SECOND);

  return {
    isReady() {
      ready ||= covers(atStart);
      return ready;
    },
    async settle() {
      await live.sync();
      const goal = live.marks.sequence;
      wanted = Math.max(wanted, goal);
      while (!covers(goal)) {
        await buildIfDue();
        if (!covers(goal)) await sleep(CHECK_EVERY, undefined, { signal: background.signal });
      }
    },
  };
}
