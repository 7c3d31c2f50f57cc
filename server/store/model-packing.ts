import { deserialize, serialize } from "node:v8";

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

/** Each section must own its buffer. */
export function fromSections(sections: Uint8Array<ArrayBuffer>[]): unknown {
  return replaceLeaves(deserialize(sections[sections.length - 1]), (value) => {
    if (!("typedArray" in value)) return undefined;
    const { typedArray, section } = value as Placeholder;
    return new ARRAY_TYPES[typedArray](sections[section].buffer);
  });
}

function replaceLeaves(tree: unknown, replace: (value: object) => unknown): unknown {
  if (typeof tree !== "object" || tree === null) return tree;
  const visit = (value: unknown) => replaceLeaves(value, replace);
  if (Array.isArray(tree)) return tree.map(visit);
  return replace(tree) ?? Object.fromEntries(Object.entries(tree).map(([name, value]) => [name, visit(value)]));
}
