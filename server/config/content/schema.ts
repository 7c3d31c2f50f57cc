import { z } from "zod";
import { type Content, categoryId } from "../../core/content.js";

const SELECTOR = /^(category:.*\S|https?:\/\/[^/\s]|[^:]*[/*])/;
const ADDRESS = /^(https?:\/\/[^/\s]|\/(?![/\\]))/;

// Each message completes a sentence that starts with the name of the key.
const ID = 'must be a category\'s id in quotes, such as "energy"';
const SELECTOR_WANTED = 'must hold paths such as "/news/**", or categories such as "category:energy"';
const LINK_WANTED = 'must hold ids such as "energy", or objects such as { "id": "energy", "length": 2 }';
const UNTIL = 'must be a day such as "2027-03-01", or a time such as "2027-03-01T18:00:00+01:00"';

const positive = (example: number) => {
  const error = `must be a number above 0, such as ${example}, with no quotes`;
  return z.number({ error }).positive({ error });
};
const listOf = <Item extends z.ZodType>(item: Item) => z.array(item, { error: "must be a list in square brackets" });
const objectOf = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.strictObject(shape, { error: "must hold objects in curly brackets" });

const id = z.string({ error: ID }).refine(categoryId, { error: ID });
const selectors = listOf(z.string({ error: SELECTOR_WANTED }).regex(SELECTOR, { error: SELECTOR_WANTED }));
const links = listOf(z.union([id, objectOf({ id, length: positive(2) })], { error: LINK_WANTED }));

const category = objectOf({
  id: id.describe("A name of your choosing, or the id of a category found on pages, such as science/biology."),
  title: z.string({ error: "must be text in quotes" }).optional().describe("The name that readers see."),
  url: z
    .string({ error: "must be an address in quotes" })
    .regex(ADDRESS, { error: 'must be a path such as "/energy/", or an http(s) address' })
    .optional()
    .describe("The category's own page, which lets it appear in a box that asks for topics."),
  parents: links.optional().describe("The categories that this one belongs to."),
  jumps: links.optional().describe("Related categories in other branches. A jump works both ways."),
  match: selectors.optional().describe("The pages to put in this category: path globs, or category:ID."),
});

const COUNT = "must be a whole number from 1, with no quotes";
const rule = objectOf({
  on: selectors
    .min(1, { error: "is empty, so the rule holds nowhere. Name some pages, or remove it to mean all" })
    .optional()
    .describe("The pages whose boxes the rule changes. Without it, all pages."),
  until: z
    .union(
      [z.iso.date(), z.iso.datetime({ local: true, offset: true }), z.iso.datetime({ offset: true, precision: -1 })],
      { error: UNTIL },
    )
    .optional()
    .describe("The last day (UTC) on which the rule holds, or the time at which it ends."),
  exclude: selectors.optional().describe("Pages that are never shown. An exclusion beats a pin."),
  pin: selectors.optional().describe("Pages that lead the box, in this order."),
  boost: selectors.optional().describe('Pages whose scores are multiplied by "by".'),
  by: positive(1.5).optional().describe("Above 1 favours the boosted pages, and below 1 holds them back."),
  maxAgeDays: positive(90).optional().describe("Leaves out pages published longer ago than this."),
  hideBox: z.boolean({ error: "must be true or false, with no quotes" }).optional().describe("Shows no box at all."),
  maxPerCategory: z
    .int({ error: COUNT })
    .min(1, { error: COUNT })
    .optional()
    .describe("The most links that a box takes from one category."),
});

export const contentSchema = z
  .strictObject(
    {
      $schema: z
        .string({ error: "must be text in quotes" })
        .optional()
        .describe("Where your editor finds this schema."),
      categories: listOf(category).default([]).describe("Adds to the categories found on pages."),
      rules: listOf(rule).default([]).describe("Steers what the boxes show."),
    },
    { error: 'must be one object, as in { "categories": [], "rules": [] }' },
  )
  .meta({ title: "Desirepath content file" }) satisfies z.ZodType<Content>;

/** The keys allowed at the top, and in each list's objects. */
export const KEYS = {
  top: Object.keys(contentSchema.shape),
  categories: Object.keys(category.shape),
  rules: Object.keys(rule.shape),
};

/** What docs/content.schema.json holds. Draft 7 is the newest that every editor knows. */
export function contentJsonSchema(): object {
  const schema = z.toJSONSchema(contentSchema, { target: "draft-7", io: "input" });
  return { ...schema, allowComments: true, allowTrailingCommas: true };
}
