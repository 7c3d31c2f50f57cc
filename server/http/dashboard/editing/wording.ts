import type { ContentEdit } from "../../../config/content/edit-content.js";
import { CATEGORY_PREFIX, type Content, categoryId, type Rule, type Selector } from "../../../core/content.js";
import { counted } from "../../../core/words.js";
import type { Site } from "../../../engine/site.js";
import type { Model } from "../../../model/model.js";

const MOST_NAMED = 4;
const list = new Intl.ListFormat("en-GB");

/** Puts rules and edits into an editor's words. */
export function createWording({ catalogue, network }: Model, site: Site, content: Content) {
  const entries = new Map(content.categories.map((entry) => [categoryId(entry.id), entry]));

  /** The content comes first, since the network may be an edit behind. */
  function categoryTitle(id: string): string {
    const category = network.find(id);
    return entries.get(categoryId(id))?.title ?? (category === undefined ? id : network.title(category));
  }

  function titleOf(selector: Selector): string | undefined {
    if (selector.startsWith(CATEGORY_PREFIX)) return categoryTitle(selector.slice(CATEGORY_PREFIX.length));
    const page = selector.includes("*") ? undefined : site.find(selector);
    return page === undefined ? undefined : catalogue.title(page) || undefined;
  }

  function named(selectors: Selector[]): string {
    const names = selectors.slice(0, MOST_NAMED).map((selector) => {
      const title = titleOf(selector);
      if (title === undefined) return selector;
      return selector.startsWith(CATEGORY_PREFIX) ? `pages in “${title}”` : `“${title}”`;
    });
    if (selectors.length > MOST_NAMED) names.push(`${selectors.length - MOST_NAMED} more`);
    return list.format(names) || "nothing";
  }

  function rule({ on, until, exclude, pin, boost, by = 1, maxAgeDays, hideBox, maxPerCategory }: Rule): string {
    const actions = [
      pin && `pin ${named(pin)}`,
      exclude && `exclude ${named(exclude)}`,
      boost && `${by < 1 ? "hold back" : "boost"} ${named(boost)} ×${by}`,
      maxAgeDays && `leave out pages older than ${counted(maxAgeDays, "day")}`,
      maxPerCategory && `show at most ${maxPerCategory} per category`,
      hideBox && "hide the box",
    ].filter((action) => typeof action === "string");
    const place = on ? `On ${named(on)}` : "Everywhere";
    return `${place}, ${actions.join("; ") || "do nothing"}${until ? `, until ${until}` : ""}`;
  }

  function edit(change: ContentEdit): string {
    switch (change.type) {
      case "setCategory": {
        const { id, title = categoryTitle(id) } = change.category;
        return `${entries.has(categoryId(id)) || network.find(id) !== undefined ? "Change" : "Add"} the category “${title}”`;
      }
      case "removeCategory":
        return `Remove the category “${categoryTitle(change.id)}”`;
      case "setJump":
      case "removeJump": {
        const verb = change.type === "setJump" ? "Set a" : "Remove the";
        return `${verb} jump between “${categoryTitle(change.from)}” and “${categoryTitle(change.to)}”`;
      }
      case "addRule":
        return `Add a rule: ${rule(change.rule)}`;
      case "setRule":
        return `Change a rule to: ${rule(change.rule)}`;
      case "removeRule":
        return `Remove a rule: ${rule(content.rules[change.index])}`;
    }
  }

  return {
    rule,
    edit,
    category: (id: string) => ({ id: categoryId(id), title: categoryTitle(id) }),
    titles: (selectors: Selector[]): Record<string, string> =>
      Object.fromEntries(selectors.map((selector) => [selector, titleOf(selector)]).filter(([, title]) => title)),
  };
}
