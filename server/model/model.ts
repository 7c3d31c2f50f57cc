import type { Network } from "../network/network.js";
import type { Catalogue } from "./catalogue/catalogue.js";
import type { Ranker } from "./ranker/ranker.js";
import type { Taste } from "./taste/taste.js";
import type { Traffic } from "./traffic/traffic.js";

/**
 * All that requests read. Each part opens in constant time over plain data (typed arrays and a little JSON) that a
 * worker built, and is replaced on its own: so each must bear page numbers that are newer than itself.
 */
export interface Model {
  catalogue: Catalogue;
  network: Network;
  traffic: Traffic;
  ranker: Ranker;
  taste: Taste;
}
