/** Reads a table in batches, each starting after the last row of the one before. */
export async function* inBatches<Row>(read: (last: Row | undefined) => Promise<Row[]>): AsyncGenerator<Row[]> {
  for (let rows = await read(undefined); rows.length > 0; rows = await read(rows.at(-1))) yield rows;
}

const VALUES_PER_LIST = 1000;

/** Runs a query with an `in` list on a part of the values at a time, as both databases limit its length. */
export async function byParts<Value, Row>(
  values: Iterable<Value>,
  read: (part: Value[]) => Promise<Row[]>,
): Promise<Row[]> {
  const distinct = [...new Set(values)];
  const parts: Row[][] = [];
  for (let start = 0; start < distinct.length; start += VALUES_PER_LIST) {
    parts.push(await read(distinct.slice(start, start + VALUES_PER_LIST)));
  }
  return parts.flat();
}
