import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { scratchFiles } from "../../support/scratch-files.js";
import { readAll } from "./read-all.js";

const write = scratchFiles();
const A = "https://example.org/café";
const B = "https://example.org/b";
const CSV = `visitor,url,time,seconds\n"Doe, J",${A},2024-01-02T10:30:00Z,12.5\nv2,${B},2024-03-25T17:00:00Z,\n`;
const OBJECTS = [
  { visitor: "Doe, J", url: A, time: "2024-01-02T10:30:00Z", seconds: 12.5 },
  { visitor: "v2", url: B, time: 1711386000, seconds: null },
];
const LINES = OBJECTS.map((row) => JSON.stringify(row)).join("\n");
const clean = await readAll("visits", write("clean.csv", CSV));

it("reads a clean file", () => {
  expect(clean).toEqual([
    { id: expect.any(String), visitor: "Doe, J", url: A, time: Date.UTC(2024, 0, 2, 10, 30), seconds: 12.5 },
    { id: expect.any(String), visitor: "v2", url: B, time: Date.UTC(2024, 2, 25, 17) },
  ]);
});

describe("a file as people save it gives the same rows and ids", () => {
  const semicolons = CSV.replace(/,(?! )/g, ";");
  it.each([
    ["a BOM", `\uFEFF${CSV}`],
    ["CRLF", CSV.replaceAll("\n", "\r\n")],
    ["CR", CSV.replaceAll("\n", "\r")],
    ["no last line end", CSV.trimEnd()],
    ["semicolons and a decimal comma", semicolons.replace("12.5", "12,5")],
    ["a sep line", `sep=;\n${semicolons}`],
    ["tabs", CSV.replace(/,(?! )/g, "\t")],
    ["blanks around cells", CSV.replace(/,(?! )/g, " , ").replace('"Doe', ' "Doe')],
    ["a separator at each end of line", CSV.replaceAll("\n", ",\n")],
    ["another header", CSV.replace(/^.*/, "User ID, URL ,Timestamp,SECONDS")],
    ["title rows", `[Draft] "Visits, by time\nExported;today\n\n${CSV}`],
    ["blank rows", `${CSV.replace("\nv2", "\n\n  \n,,,\nv2")}\n\n`],
    ["the header again", CSV.replace("\nv2", "\nvisitor,url,time,seconds\nv2")],
    ["a short last row", CSV.replace(/,\n$/, "\n")],
    ["NULL for no value", CSV.replace(/,\n$/, ",NULL\n")],
    ["decomposed accents", CSV.normalize("NFD")],
    ["dates settled by a later row", CSV.replace("2024-01-02T", "02/01/2024 ").replace("2024-03-25T", "25/03/2024 ")],
    ["a code fence", `\`\`\`csv\n${CSV}\`\`\`\n`],
    ["JSON Lines", LINES],
    ["JSON Lines in a code fence", `\`\`\`json\n${LINES}\n\`\`\``],
    ["a bare NaN", LINES.replace("null", "NaN")],
    ["JSON Lines with a comment and commas", `// visits\r\n${LINES.replace("\n", ",\r\n\r\n")}`],
    ["JSON keys in capitals", LINES.replace(/"\w+":/g, (key) => key.toUpperCase())],
    ["an array", JSON.stringify(OBJECTS)],
    ["an indented array with extra commas", `/* [ */ ${JSON.stringify(OBJECTS, null, 2).replace(/\n *[}\]]/g, ",$&")}`],
    ["a run of indented objects", OBJECTS.map((row) => JSON.stringify(row, null, 2)).join("\n")],
  ])("with %s", async (_, text) => {
    expect(await readAll("visits", write("saved.csv", text))).toEqual(clean);
  });

  it("gzipped, in another encoding, or as rows in memory", async () => {
    expect(await readAll("visits", write("a.CSV.GZ", gzipSync(CSV)))).toEqual(clean);
    const wide = write("wide.txt", Buffer.from(`\uFEFF${CSV}`, "utf16le"));
    expect(await readAll("visits", wide, { encoding: "utf-16le" })).toEqual(clean);
    expect(await readAll("visits", OBJECTS)).toEqual(clean);
    const windows = write("windows.csv", Buffer.from(`url,title\n${A},\x93\x80\x94`, "latin1"));
    expect(await readAll("pages", windows, { encoding: "windows-1252" })).toMatchObject([{ url: A, title: "“€”" }]);
  });
});

describe("rows that span the pieces in which a file is read", () => {
  const pages = Array.from({ length: 3000 }, (_, n) => ({
    url: `${A}${n}`,
    title: `"${n}" ]},\n${"é\\".repeat(n % 90)}.`,
  }));
  const csv = `url,title\r\n${pages.map(({ url, title }) => `${url},"${title.replaceAll('"', '""')}"\r\n`).join("")}`;
  it.each([
    ["CSV", `${csv}nowhere,t`, 6002],
    ["JSON Lines", [...pages, {}].map((page) => JSON.stringify(page)).join("\r\n"), 3001],
    ["an array", JSON.stringify([...pages, {}], null, 1), 12002],
    ["an array on one line", JSON.stringify([...pages, {}]), 1],
  ])("stay whole and keep their line numbers in %s", async (_, text, line) => {
    const messages: string[] = [];
    const rows = await readAll("pages", write("long", text), { onBadRow: (error) => messages.push(error.message) });
    expect(rows.map(({ url, title }) => ({ url, title }))).toEqual(pages);
    expect(messages).toEqual([expect.stringContaining(`long, line ${line}: `)]);
  });
});

describe("a bad file", () => {
  it.each([
    [CSV.replace("time", "tiem"), 'line 1: there is no column "time". If it is "tiem", rename that.'],
    [CSV.replace(/^.*\n/, ""), "line 1: there is no header"],
    [
      '192.0.2.1 - - [31/Jan/2024:10:00:00 +0000] "GET /a HTTP/1.1" 200 5 "-" "Mozilla/5.0 (KHTML, like Gecko)"\n',
      "bad.csv: this is a web server's log. Load it with: desirepath import log FILE",
    ],
    [CSV.replace("seconds", "URL"), 'line 1: two columns give "url"'],
    [CSV.replace("12.5", "12,5"), "line 2: the row has 5 cells, but the header names 4"],
    [`${CSV}\nTotal,,,12.5`, "line 5: url is missing"],
    [CSV.replace("v2", '"v2'), "line 3: a quoted cell does not end"],
    [`${LINES}\n{"url": `, "line 3: this is not valid JSON"],
    ['[\n{\n"url": "x"\n"time": 1}]', "line 4: this is not valid JSON (comma expected)"],
    [JSON.stringify(OBJECTS).slice(0, -1), "line 1: the file ends inside a row or its list"],
    ["[1]", "line 1: 1 is not a row"],
    [Buffer.from(CSV, "latin1"), "--encoding windows-1252"],
  ])("%#: is refused with its line and the remedy", async (text, expected) => {
    await expect(readAll("visits", write("bad.csv", text))).rejects.toThrow(expected);
  });

  it("is refused if it is missing or cut short, even when bad rows are skipped", async () => {
    const options = { onBadRow() {} };
    const cut = write("cut.gz", gzipSync(CSV).subarray(0, -10));
    await expect(readAll("visits", cut, options)).rejects.toThrow("not a whole gzip file");
    await expect(readAll("visits", `${cut}.old`, options)).rejects.toThrow("there is no such file");
    await expect(readAll("visits", dirname(cut), options)).rejects.toThrow("this is a folder");
    await expect(readAll("visits", OBJECTS[0], options)).rejects.toThrow("Send an array");
  });

  it("loses only the row of a stray quote when bad rows are skipped", async () => {
    const file = write("stray.csv", `url,title\n${A},"Hi" there\n${B},5" disks\n${B},"Open\n${B},Last\n`);
    const lines: string[] = [];
    const rows = await readAll("pages", file, { onBadRow: ({ message }) => lines.push(/line \d/.exec(message)![0]) });
    expect(rows.map(({ title }) => title)).toEqual(['5" disks', "Last"]);
    expect(lines).toEqual(["line 2", "line 4"]);
  });

  it("is read with a warning where a column is unknown", async () => {
    const warnings: string[] = [];
    await readAll("visits", write("slip.csv", CSV.replace("seconds", "secnds")), {
      onWarning: (text) => warnings.push(text),
    });
    expect(warnings).toEqual(['"secnds" is not a field of visits, and is ignored. Did you mean "seconds"?']);
  });
});

it("reads a page's lists, facets and image", async () => {
  const file = write(
    "pages.csv",
    `URL,Title,Categories,Links,Image,Language,Published,Facets.Artist\n${B},NaN,A/B | C,/x|mailto:a@b|${A},img\\1 a.jpg,EN_gb,1710,Jo\u00A0Doe`,
  );
  expect(await readAll("pages", file)).toEqual([
    {
      url: B,
      title: "NaN",
      text: "",
      categories: ["A/B", "C"],
      links: ["https://example.org/x", A],
      image: pathToFileURL(`${dirname(file)}/img/1 a.jpg`).href,
      language: "en-gb",
      published: Date.UTC(1710, 0),
      facets: { artist: "Jo Doe" },
    },
  ]);
});
