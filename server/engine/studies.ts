import { randomBytes } from "node:crypto";
import { CATEGORY_PREFIX } from "../core/content.js";
import { DesirepathError } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { isPublic } from "../core/page.js";
import { STUDY_ITEMS, type Study } from "../core/study.js";
import { parseWebUrl } from "../core/url.js";
import { findItem } from "../evaluate/orders/items.js";
import type { Model } from "../model/model.js";
import type { StudyItem } from "../protocol.js";

type SiteMap = Pick<Model, "catalogue" | "network">;

interface StudyDraft {
  title: string;
  /** URLs, paths, or `category:ID`. */
  items: string[];
  /** The site's home page, unless given. */
  page?: string;
}

/** Checks a draft against the site, and gives each item its proper name. */
export function makeStudy(site: SiteMap, draft: StudyDraft): Study {
  const { origins } = site.catalogue.directory;
  const title = draft.title.replace(/[\s\p{Cc}]+/gu, " ").trim();
  if (!title || title.length > LIMITS.nameLength)
    refuse(`Give the study a title of 1 to ${LIMITS.nameLength} characters.`);
  if (origins.length === 0) refuse("The site has no pages yet. Crawl or import it first.");
  const items = draft.items.map((name) => {
    const spellings = name.startsWith("/") ? origins.map((origin) => origin + name) : [name];
    const [item] = describeItems(site, spellings);
    return (
      item?.name ?? refuse(`"${name}" is no public page or category of the site. Give a URL, a path, or category:ID.`)
    );
  });
  const repeated = items.find((item, place) => items.indexOf(item) < place);
  if (repeated) refuse(`${repeated} is there twice. Give each item once.`);
  if (items.length < STUDY_ITEMS.least || items.length > STUDY_ITEMS.most) {
    refuse(`A study takes ${STUDY_ITEMS.least} to ${STUDY_ITEMS.most} items. Three earn order points too.`);
  }
  const home = items.find((item) => !item.startsWith(CATEGORY_PREFIX)) ?? origins[0];
  const page = parseWebUrl(draft.page || "/", home);
  if (!page || !origins.includes(page.origin)) refuse(`The link must open a page of the site, such as ${origins[0]}/.`);
  return { id: randomBytes(8).toString("hex"), title, items, page: page.href, created: Date.now(), closed: false };
}

/** Leaves out what is gone or hidden, whose title no participant may see. */
export function describeItems(site: SiteMap, names: readonly string[]): StudyItem[] {
  const { catalogue, network } = site;
  return names.flatMap((name): StudyItem[] => {
    const { kind, id = -1 } = findItem(site, name) ?? {};
    if (kind === "category") return [{ name: CATEGORY_PREFIX + network.id(id), title: network.title(id) }];
    if (!isPublic(catalogue.status(id))) return [];
    return [{ name: catalogue.url(id), title: catalogue.title(id) || catalogue.url(id), image: catalogue.image(id) }];
  });
}

function refuse(message: string): never {
  throw new DesirepathError("bad-study", message);
}
