import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE, SECOND } from "../../core/time.js";
import type { PartName } from "../../store/models.js";
import type { Background } from "../background.js";
import { coalesce } from "../coalesce.js";
import type { BuildOrder } from "../jobs/build.js";
import type { Logger } from "../logger.js";
import type { LiveModel } from "./live-model.js";
import { isStale, shortfall, worthRebuilding } from "./staleness.js";

export interface Builder {
  /** Whether the model covers all that was stored before the start. */
  isReady(): boolean;
  /** Resolves once the model covers all that was stored before the call. */
  settle(): Promise<void>;
  /** Starts no training of its own accord while `work` stores its rows, of which it would see only a part. */
  holdFor<Result>(work: Promise<Result>): Promise<Result>;
}

const CHECK_EVERY = SECOND / 2;
/** Pages and views together, as the sequence numbers them: about ten seconds of building. */
const LONG_BUILD = 50_000;

/** Decides when the model is rebuilt. One instance builds; all of them load what it saves. */
export function startBuilder(live: LiveModel, background: Background, format: string, log: Logger): Builder {
  const atStart = live.marks.sequence;
  let wanted = atStart;
  let ready = false;
  let owesTraining = false;
  let holds = 0;

  function covers(sequence: number): boolean {
    const { site, traffic } = shortfall(live.parts, live.marks, sequence);
    return !site && !traffic;
  }

  const hasNewPages = () => isStale("catalogue", live.parts, live.marks);

  async function catchUp(): Promise<void> {
    await live.sync();
    await live.refresh();
  }

  function due(): (BuildOrder & { putsOffTraining: boolean }) | undefined {
    const awaited = shortfall(live.parts, live.marks, wanted);
    const paced = worthRebuilding(live.parts, live.marks, Date.now());
    const traffic = awaited.traffic || (paced.traffic && holds === 0);
    if (!traffic && !awaited.site && !paced.site) return undefined;
    // A build for new pages gets them out quickly, and leaves most of their images to the next.
    const imageTime = awaited.site ? MINUTE : live.parts.taste?.manifest.imagesPending ? 10 * SECOND : SECOND;
    // Nor do they wait for a long training, which follows in a thread of its own, with this one's memory given back.
    const putsOffTraining = traffic && !owesTraining && hasNewPages() && live.marks.views > LONG_BUILD;
    return { format, traffic: traffic && !putsOffTraining, resumes: owesTraining, imageTime, putsOffTraining };
  }

  /** A long rebuild of a model that is serving well should cost its requests nothing. */
  function isLong({ traffic }: BuildOrder): boolean {
    const tookLong = (name: PartName) => (live.parts[name]?.manifest.duration ?? 0) > SECOND;
    return (traffic && tookLong("traffic")) || (hasNewPages() && tookLong("catalogue"));
  }

  async function build(order: BuildOrder): Promise<void> {
    const started = Date.now();
    await background.job("build", order, isLong(order));
    await catchUp();
    const facts = { pages: live.model.catalogue.size, views: live.parts.traffic?.manifest.views ?? 0 };
    const seconds = (Date.now() - started) / SECOND;
    const sources = `${facts.pages} pages${order.traffic ? ` and ${facts.views} views` : ""}`;
    log.info({ ...facts, seconds }, `Learned from ${sources} in ${seconds.toFixed(1)} s.`);
  }

  const buildIfDue = coalesce(async () => {
    await live.refresh();
    if (!due()) return;
    await background.alone("build", async () => {
      // Another instance may have finished between the look and the lease.
      await catchUp();
      for (let order = due(); order; order = owesTraining ? due() : undefined) {
        owesTraining = order.putsOffTraining;
        await build(order);
      }
    });
  });
  background.every("Building the model", CHECK_EVERY, buildIfDue, 30 * SECOND);

  return {
    isReady() {
      ready ||= covers(atStart);
      return ready;
    },
    holdFor(work) {
      holds++;
      return work.finally(() => holds--);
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
