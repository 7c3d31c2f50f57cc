import type { Random } from "../../core/random.js";
import type { Model } from "../../model/model.js";
import { type RankerData, untrainedRanker } from "../../model/ranker/ranker.js";
import type { Log } from "../../model/traffic/log.js";
import { createReplay } from "../../model/traffic/replay.js";
import { settleTraffic, type TrafficData } from "../../model/traffic/traffic-data.js";
import type { Scorer } from "../scorer.js";

export interface TrainingInput extends Pick<Model, "catalogue" | "network" | "taste"> {
  log: Log;
  previous?: RankerData;
  extra?: Record<string, Scorer>;
  random: Random;
}

export function train({ log, catalogue }: TrainingInput): { traffic: TrafficData; ranker: RankerData } {
  const replay = createReplay(log, catalogue.size);
  replay.advanceTo(log.size);
  return { traffic: settleTraffic(replay.traffic.data), ranker: untrainedRanker() };
}
