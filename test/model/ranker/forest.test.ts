import { expect, it } from "vitest";
import { randomBelow, seededRandom } from "../../../server/core/random.js";
import {
  addForest,
  BLOCK,
  createBlocks,
  createForest,
  DEPTH,
  NODES,
  traceForest,
} from "../../../server/model/ranker/forest.js";

it("scores four candidates at a time as it would one by one, and traces each score in full", () => {
  const random = seededRandom(3);
  const [trees, width] = [40, 5];
  const blocks = createBlocks(2, width);
  blocks.levels.set(blocks.levels.map(() => [0, 255, randomBelow(256, random)][randomBelow(3, random)]));
  const empty = createForest(trees);
  const forest = {
    size: trees,
    features: empty.features.map(() => randomBelow(width, random)),
    thresholds: empty.thresholds.map(() => [0, 127, randomBelow(128, random)][randomBelow(3, random)]),
    values: empty.values.map((_, cell) => (cell % NODES === 1 ? 0 : random())),
  };
  const scores = new Float64Array(BLOCK);
  const leaves = addForest(forest, blocks, 1, scores);
  for (let place = 0; place < BLOCK; place++) {
    let expected = 0;
    for (let tree = 0; tree < trees; tree++) {
      let node = 1;
      for (let split = tree * DEPTH; split < (tree + 1) * DEPTH; split++) {
        const level = blocks.levels[(width + forest.features[split]) * BLOCK + place];
        node = 2 * node + (Math.floor(level / 2) > forest.thresholds[split] ? 1 : 0);
      }
      expected += forest.values[tree * NODES + node];
    }
    const credits = new Float64Array(width);
    traceForest(forest, leaves, place, credits);
    expect(scores[place]).toBeCloseTo(expected);
    expect(credits.reduce((sum, credit) => sum + credit)).toBeCloseTo(expected);
  }
});
