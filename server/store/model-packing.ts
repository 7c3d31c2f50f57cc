import { deserialize, serialize } from "node:v8";
import { sumOf } from "../core/numbers.js";

// A model part is saved as its skeleton and then the bytes of each typed array, so that neither saving nor loading
// needs a second copy of the whole.

const ARRAY_TYPES = {
  Uint8Array,
  Int8Array,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  Float32Array,
  Float64Array,
};

const ALIGNMENT = Float64Array.BYTES_PER_ELEMENT;

interface Placeholder {
  typedArray: keyof typeof ARRAY_TYPES;
  section: number;
}

export function toSections(data: unknown): Uint8Array[] {
  const sections: Uint8Array[] = [];
  const skeleton = replaceLeaves(data, (value): Placeholder | undefined => {
    if (!ArrayBuffer.isView(value)) return undefined;
    const section = sections.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)) - 1;
    return { typedArray: (value as Uint8Array)[Symbol.toStringTag], section };
  });
  return [...sections, serialize(skeleton)];
}

/**
 * Empty sections, all in one buffer. An allocator returns a large block to the system when the model is replaced, but
 * keeps many smaller ones for itself.
 */
export function createSections(lengths: readonly number[]): Uint8Array<ArrayBuffer>[] {
  const roomFor = (length: number) => Math.ceil(length / ALIGNMENT) * ALIGNMENT;
  const buffer = new ArrayBuffer(sumOf(lengths.map(roomFor)));
  let end = 0;
  return lengths.map((length) => {
    end += roomFor(length);
    return new Uint8Array(buffer, end - roomFor(length), length);
  });
}

export function fromSections(sections: Uint8Array<ArrayBuffer>[]): unknown {
  return replaceLeaves(deserialize(sections[sections.length - 1]), (value) => {
    if (!("typedArray" in value)) return undefined;
    const { typedArray, section } = value as Placeholder;
    const { buffer, byteOffset, length } = sections[section];
    const type = ARRAY_TYPES[typedArray];
    return new type(buffer, byteOffset, length / type.BYTES_PER_ELEMENT);
  });
}

function replaceLeaves(tree: unknown, replace: (value: object) => unknown): unknown {
  if (typeof tree !== "object" || tree === null) return tree;
  const visit = (value: unknown) => replaceLeaves(value, replace);
  if (Array.isArray(tree)) return tree.map(visit);
  return replace(tree) ?? Object.fromEntries(Object.entries(tree).map(([name, value]) => [name, visit(value)]));
}
