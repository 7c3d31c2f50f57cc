export interface RankerData {
  report: { learner: string };
}

export type Ranker = RankerData;

export function untrainedRanker(): RankerData {
  return { report: { learner: "fixed" } };
}

export function openRanker(data: RankerData): Ranker {
  return data;
}
