import { mixBits } from "./hash.js";

/** A map from positive integers below 2^53 to 32-bit integers. Unlike a `Map`, it moves between threads without a copy. */
export interface KeyTable {
  keys: Float64Array;
  values: Int32Array;
  size: number;
}

export const ABSENT = -1;
const MAX_LOAD = 0.75;

export function createKeyTable(expected = 0): KeyTable {
  const capacity = 2 ** Math.ceil(Math.log2(expected / MAX_LOAD + 8));
  return { keys: new Float64Array(capacity), values: new Int32Array(capacity), size: 0 };
}

export function getKey(table: KeyTable, key: number): number {
  const slot = slotOf(table.keys, key);
  return table.keys[slot] === 0 ? ABSENT : table.values[slot];
}

export function setKey(table: KeyTable, key: number, value: number): void {
  reserveKeys(table, table.size + 1);
  const slot = slotOf(table.keys, key);
  if (table.keys[slot] === 0) table.size++;
  table.keys[slot] = key;
  table.values[slot] = value;
}

export function reserveKeys(table: KeyTable, expected: number): void {
  const { keys, values } = table;
  if (expected <= keys.length * MAX_LOAD) return;
  Object.assign(table, createKeyTable(expected));
  for (let slot = 0; slot < keys.length; slot++) {
    if (keys[slot] !== 0) setKey(table, keys[slot], values[slot]);
  }
}

function slotOf(keys: Float64Array, key: number): number {
  const mask = keys.length - 1;
  let slot = mixBits((key | 0) ^ Math.imul(key / 2 ** 32, 0x9e3779b1)) & mask;
  while (keys[slot] !== 0 && keys[slot] !== key) slot = (slot + 1) & mask;
  return slot;
}
