export type NumberArray =
  Uint8Array | Int8Array | Uint16Array | Int16Array | Uint32Array | Int32Array | Float32Array | Float64Array;

/** The array itself if it holds `length` entries, else a longer copy with room to spare. */
export function withRoom<List extends NumberArray>(list: List, length: number, fill = 0): List {
  if (length <= list.length) return list;
  const longer = new (list.constructor as new (length: number) => List)(Math.ceil(length * 1.5));
  longer.set(list);
  if (fill !== 0) longer.fill(fill, list.length);
  return longer;
}

/** Cut or lengthened. It may be a view of a longer buffer, of which only this much is saved. */
export function withLength<List extends NumberArray>(list: List, length: number): List {
  return withRoom(list, length).subarray(0, length) as List;
}

/** The places of the `count` highest scores, best first. Ties keep their order, and NaN is left out. */
export function topIndices(scores: ArrayLike<number>, count: number, length = scores.length): number[] {
  const best: number[] = [];
  if (count <= 0) return best;
  let floor = Number.NEGATIVE_INFINITY;
  for (let index = 0; index < length; index++) {
    const score = scores[index];
    if (!(score > floor)) continue;
    let place = Math.min(best.length, count - 1);
    for (; place > 0 && scores[best[place - 1]] < score; place--) best[place] = best[place - 1];
    best[place] = index;
    if (best.length === count) floor = scores[best[count - 1]];
  }
  return best;
}

/** The first place below `length` from which `holds` is true, or `length`. */
export function bisect(length: number, holds: (place: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
