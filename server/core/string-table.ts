/** Strings packed as UTF-8, so that a hundred thousand of them cross threads as two buffers. */
export interface StringTable {
  bytes: Uint8Array;
  offsets: Uint32Array;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function packStrings(strings: readonly (string | undefined)[]): StringTable {
  const offsets = new Uint32Array(strings.length + 1);
  let length = 0;
  for (const text of strings) length += Buffer.byteLength(text ?? "");
  const bytes = new Uint8Array(length);
  for (let index = 0; index < strings.length; index++) {
    const { written } = encoder.encodeInto(strings[index] ?? "", bytes.subarray(offsets[index]));
    offsets[index + 1] = offsets[index] + written;
  }
  return { bytes, offsets };
}

/** The empty string past the end of the table. */
export function stringAt({ bytes, offsets }: StringTable, index: number): string {
  return index + 1 < offsets.length ? decoder.decode(bytes.subarray(offsets[index], offsets[index + 1])) : "";
}
