import { throughput } from "./load.mjs";

const WARM_UP = 2;

/**
 * Each contestant's requests a second, as a share of the first's. They take short turns, in alternating order, so that a
 * machine whose speed drifts is fair to all.
 */
export async function compare(contestants, { seconds = 0.5, rounds = 10, connections } = {}) {
  const rates = new Map(contestants.map((contestant) => [contestant, 0]));
  for (const { port, request } of contestants) await throughput(port, request, { seconds: WARM_UP, connections });
  for (let round = 0; round < rounds; round++) {
    for (const contestant of round % 2 ? contestants : contestants.toReversed()) {
      const rate = await throughput(contestant.port, contestant.request, { seconds, connections });
      rates.set(contestant, rates.get(contestant) + rate / rounds);
    }
  }
  return contestants.map((each) => ({ rate: rates.get(each), ratio: rates.get(each) / rates.get(contestants[0]) }));
}
