import { didYouMean } from "../../core/suggest.js";
import { fieldsOf } from "./fields.js";
import { createCsvSplitter } from "./formats/csv.js";
import { findHeader } from "./formats/csv-header.js";
import type { Entry, Splitter } from "./formats/format.js";
import { jsonSplitterFor } from "./formats/json.js";
import { createObjectReader } from "./formats/objects.js";
import { show } from "./problems.js";
import { readText, type TextChunk } from "./read-text.js";
import type { Reading } from "./reading.js";
import type { ExportKind } from "./rows.js";

const ARRAY_BATCH = 1000;
const MAX_WARNINGS = 10;

/** The unchecked rows of a file or an array. A file's format is told from its start, whatever its name. */
export async function* readEntries(
  kind: ExportKind,
  input: string | readonly unknown[],
  reading: Reading,
): AsyncGenerator<Entry[]> {
  const unknown = new Set<string>();
  const fromObject = createObjectReader(kind, warnOfUnknown);

  function warnOfUnknown(name: string): void {
    if (name === "" || unknown.has(name) || unknown.size >= MAX_WARNINGS) return;
    unknown.add(name);
    const hint = didYouMean(name, fieldsOf(kind), "");
    reading.options.onWarning?.(`${show(name)} is not a field of ${kind}, and is ignored. ${hint}`.trim());
  }

  function splitterFor(file: string, head: string): Splitter {
    const splitJson = jsonSplitterFor(file, head);
    if (splitJson) return (chunk) => splitJson(chunk).map(fromObject);
    const header = findHeader(kind, file, head);
    for (const name of header.names.filter((_, column) => !header.fields[column])) warnOfUnknown(name);
    reading.mayGroupWithPoints = header.delimiter === ";";
    return createCsvSplitter(header);
  }

  if (typeof input !== "string") {
    for (let start = 0; start < input.length; start += ARRAY_BATCH) {
      const values = input.slice(start, start + ARRAY_BATCH);
      yield Array.from(values, (value, index) => fromObject({ line: start + index + 1, value }));
    }
    return;
  }
  let split: Splitter | undefined;
  for await (const piece of readText(input, reading.options, true)) {
    const chunk = withoutFence(piece, !split);
    if (!split && chunk.isLast && chunk.text.trim() === "") return;
    split ??= splitterFor(input, chunk.text);
    yield split(chunk);
  }
}

/** Rows copied from a chat or a README bring their code fence. */
function withoutFence({ text, isLast }: TextChunk, isFirst: boolean): TextChunk {
  const opened = isFirst ? text.replace(/^```\w*$/my, "") : text;
  return { text: isLast ? opened.replace(/\n```\s*$/, "") : opened, isLast };
}
