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
  return offsets[index] < offsets[index + 1] ? decoder.decode(bytes.subarray(offsets[index], offsets[index + 1])) : "";
}

/** Visits the strings from `from` up to `to` that may hold `text`, by searching their bytes, and so decodes none. */
export function eachHolding(
  table: StringTable,
  text: string,
  from: number,
  to: number,
  visit: (index: number) => void,
): void {
  const { bytes, offsets } = table;
  const all = Buffer.from(bytes.buffer, bytes.byteOffset, offsets[to]);
  const wanted = Buffer.from(text);
  for (let index = from; index < to; index++) {
    const found = all.indexOf(wanted, offsets[index]);
    if (found < 0) return;
    while (offsets[index + 1] <= found) index++;
    visit(index);
  }
}
