import { primaryLanguage } from "../core/language.js";
import { isPublic, type PageId } from "../core/page.js";
import type { Reason } from "../core/reason.js";
import type { Model } from "../model/model.js";
import type { BoxItem } from "../protocol.js";
import { fillReason } from "./fill.js";
import type { Query } from "./query.js";
import type { Choice, Ranking } from "./rank.js";
import { phrase } from "./wording/phrase.js";

export interface Item extends BoxItem {
  /** `ABSENT` for a topic whose page the catalogue does not know. */
  page: PageId;
}

/** A ranking as readers see it, each item with its reason in the page's language. */
export function itemsOf(model: Model, { choices, gate, opinion }: Ranking, query: Query): Item[] {
  const { catalogue, network } = model;
  const language = primaryLanguage(query.language) || catalogue.language(query.page ?? -1);

  function reasonOf({ page, origin }: Choice): Reason {
    if (origin === "pin") return { kind: "pinned" };
    if (origin === "exploration") return { kind: "new" };
    return origin === "scorer" && opinion ? opinion.reason(page) : fillReason(model, query.page, page);
  }

  function inWords(reason: Reason): string {
    if (reason.kind === "custom") return reason.text;
    if ("category" in reason) return phrase(language, reason.kind, network.title(reason.category));
    if (reason.kind !== "because-read") return phrase(language, reason.kind);
    const mayBeNamed = isPublic(catalogue.status(reason.page)) && !gate.box.excludes(reason.page);
    return mayBeNamed ? phrase(language, reason.kind, catalogue.title(reason.page)) : phrase(language, "your-reading");
  }

  return choices.map((choice) => {
    const { page, score, topic } = choice;
    const item: Item = topic
      ? { page, url: topic.url, title: network.title(topic.category), score, reason: phrase(language, "topic") }
      : { page, url: catalogue.url(page), title: catalogue.title(page), score, reason: inWords(reasonOf(choice)) };
    const image = catalogue.image(page);
    if (image) item.image = image;
    return item;
  });
}
