import { CATEGORY_PREFIX } from "../../core/content.js";
import { LIMITS } from "../../core/limits.js";
import { didYouMean } from "../../core/suggest.js";
import { SOURCES, type Source } from "../../core/view.js";
import { FACET_PREFIX, FIELDS } from "./fields.js";
import type { Fields } from "./formats/format.js";
import { BadRow, show } from "./problems.js";
import type { Reading } from "./reading.js";
import type { ExportKind, OrderRow, PageRow, RatingRow, Rows, VisitRow } from "./rows.js";
import { readAddress, readImage, readLink, readPageAddress } from "./values/address.js";
import { type NumberRule, readNumber } from "./values/number.js";
import { isMissing, readFlag, readLabel, readLanguage, readList, readName, readProse } from "./values/text.js";
import { readDate, readEventTime } from "./values/time.js";

/** In a CSV list, holds the place of a link outside the catalogue. */
export const OTHER_LINK = "-";

const SECONDS: NumberRule = { fits: (value) => value >= 0, wanted: "a number from 0, or nothing if it is unknown" };
const PLACE: NumberRule = {
  fits: (value) => Number.isInteger(value) && value >= 1 && value < 2 ** 31,
  wanted: "a whole number from 1",
};

const CHECKS: { [Kind in ExportKind]: (row: Fields, reading: Reading) => Rows[Kind] } = {
  pages: checkPage,
  visits: checkVisit,
  ratings: checkRating,
  orders: checkOrder,
};

/** Throws `BadRow`. A visit that names no id comes back with an empty one. */
export function checkRow<Kind extends ExportKind>(kind: Kind, row: Fields, reading: Reading): Rows[Kind] {
  for (const field of FIELDS[kind].required) {
    // JSON can say outright that a page has no title, which a blank cell cannot.
    if (!isMissing(row[field]) || (field === "title" && row.title === "")) continue;
    throw new BadRow(`${field} is missing. Fill it in, or remove the row if it is a total or a note.`);
  }
  return CHECKS[kind](row, reading);
}

function checkPage(row: Fields, reading: Reading): PageRow {
  const url = readPageAddress("url", row.url, reading);
  const itemsOf = (field: string) => readList(field, row[field]).filter((item) => !isMissing(item));
  const page: PageRow = {
    url,
    title: readProse("title", row.title) || url,
    text: readProse("text", row.text ?? ""),
    categories: itemsOf("categories").map((path) => readLabel("categories", path)),
    links: itemsOf("links").flatMap((link) => readLink("links", link, url) ?? []),
    facets: readFacets(row),
  };
  if (!isMissing(row.image)) page.image = readImage("image", row.image, url, reading);
  if (!isMissing(row.language)) page.language = readLanguage("language", row.language);
  if (!isMissing(row.published)) page.published = readDate("published", row.published, reading);
  return page;
}

function readFacets(row: Fields): Record<string, string> {
  const whole = isMissing(row.facets) ? {} : row.facets;
  if (typeof whole !== "object" || Array.isArray(whole)) {
    const remedy = 'Write {"artist": "…"} in JSON, or a column such as facets.artist in CSV.';
    throw new BadRow(`facets ${show(whole)} has no names. ${remedy}`);
  }
  const columns = Object.entries(row)
    .filter(([field]) => field.startsWith(FACET_PREFIX))
    .map(([field, value]) => [field.slice(FACET_PREFIX.length), value] as const);
  return Object.fromEntries(
    [...Object.entries(whole ?? {}), ...columns]
      .filter(([, value]) => !isMissing(value))
      .map(([name, value]) => [name.trim(), readLabel(FACET_PREFIX + name, value)]),
  );
}

function checkVisit(row: Fields, reading: Reading): VisitRow {
  const visit: VisitRow = {
    id: isMissing(row.id) ? "" : readName("id", row.id),
    url: readAddress("url", row.url, reading),
    time: readEventTime("time", row.time, reading),
  };
  if (!isMissing(row.visitor)) visit.visitor = readName("visitor", row.visitor);
  if (!isMissing(row.session)) visit.session = readName("session", row.session);
  if (!isMissing(row.from)) visit.from = readAddress("from", row.from, reading);
  else if (!isMissing(row.landing) && readFlag("landing", row.landing)) visit.from = null;
  if (!isMissing(row.seconds)) visit.seconds = readNumber("seconds", row.seconds, SECONDS, reading);
  if (!isMissing(row.source)) visit.source = readSource(row.source);
  if (!isMissing(row.position)) visit.position = readNumber("position", row.position, PLACE, reading);
  if (!isMissing(row.chain)) visit.chain = readNumber("chain", row.chain, PLACE, reading);
  const list = readList("list", row.list).slice(0, LIMITS.listItems);
  if (list.length > 0) {
    visit.list = list.map((item) => (item === null || item === OTHER_LINK ? null : readAddress("list", item, reading)));
  }
  return visit;
}

function readSource(value: unknown): Source {
  const name = readProse("source", value).toLowerCase();
  const source = SOURCES.find((each) => each === name);
  if (source) return source;
  const remedy = didYouMean(name, SOURCES, `Write one of ${SOURCES.join(", ")}, or leave it empty.`);
  throw new BadRow(`source ${show(value)} is unknown. ${remedy}`);
}

function checkRating(row: Fields, reading: Reading): RatingRow {
  const { lowest, highest } = reading.scale;
  const rule: NumberRule = {
    fits: (value) => value >= lowest && value <= highest,
    wanted: `a number from ${lowest} to ${highest}, or give the file's range, as in --scale 0-100`,
  };
  const given = readNumber("rating", row.rating, rule, reading);
  const rating: RatingRow = {
    visitor: readName("visitor", row.visitor),
    url: readAddress("url", row.url, reading),
    // Multiplying and dividing by ten would not give every number back.
    rating: highest - lowest === 10 ? given - lowest : ((given - lowest) / (highest - lowest)) * 10,
  };
  if (!isMissing(row.time)) rating.time = readEventTime("time", row.time, reading);
  return rating;
}

function checkOrder(row: Fields, reading: Reading): OrderRow {
  const item = readProse("item", row.item);
  const isCategory = item.toLowerCase().startsWith(CATEGORY_PREFIX) && item.length > CATEGORY_PREFIX.length;
  if (!isCategory && !item.includes("/")) {
    throw new BadRow(`item ${show(item)} is neither a page nor a category. Write a URL, or category:ID.`);
  }
  return {
    visitor: readName("visitor", row.visitor),
    list: readName("list", row.list),
    item: isCategory ? CATEGORY_PREFIX + item.slice(CATEGORY_PREFIX.length).trim() : readAddress("item", item, reading),
    rank: readNumber("rank", row.rank, PLACE, reading),
  };
}
