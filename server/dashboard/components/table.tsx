import type { ComponentChildren } from "preact";

export interface Column<Row> {
  title: string;
  cell(row: Row): ComponentChildren;
  numeric?: boolean;
}

interface TableProps<Row> {
  /** For screen readers. */
  caption: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  /** Draws a bar behind the first cell, in proportion to the largest of these. */
  bar?(row: Row): number;
}

export function Table<Row>({ caption, columns, rows, bar }: TableProps<Row>) {
  const largest = bar ? Math.max(...rows.map(bar)) : 0;
  const shareOf = (row: Row) => `${bar && largest > 0 ? (100 * bar(row)) / largest : 0}%`;
  return (
    <table class={bar && "barred"}>
      <caption class="unseen">{caption}</caption>
      <thead>
        <tr>
          {columns.map(({ title, numeric }) => (
            <th key={title} scope="col" class={numeric ? "numeric" : undefined}>
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, place) => (
          <tr key={place} style={{ "--share": shareOf(row) }}>
            {columns.map(({ title, cell, numeric }) => (
              <td key={title} class={numeric ? "numeric" : undefined}>
                {cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
