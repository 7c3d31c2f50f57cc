import { z } from "zod";
import { contentSchema } from "../../../config/content/schema.js";

const rule = contentSchema.shape.rules.unwrap().element;
const category = contentSchema.shape.categories.unwrap().element;
const whole = z.int().min(0);
const ends = { from: category.shape.id, to: category.shape.id };

export const editRequest = z.object({
  basedOn: whole,
  edit: z.discriminatedUnion("type", [
    z.object({ type: z.literal("setCategory"), category, isNew: z.boolean().optional() }),
    z.object({ type: z.literal("removeCategory"), id: z.string() }),
    z.object({ type: z.literal("setJump"), ...ends, length: z.number().positive().optional() }),
    z.object({ type: z.literal("removeJump"), ...ends }),
    z.object({ type: z.literal("addRule"), rule }),
    z.object({ type: z.literal("setRule"), index: whole, rule }),
    z.object({ type: z.literal("removeRule"), index: whole }),
    z.object({ type: z.literal("restore"), version: whole }),
  ]),
  /** The page that the editor is looking at, whose box leads the before-and-after. */
  url: z.string().optional(),
});

export type EditRequest = z.output<typeof editRequest>;
