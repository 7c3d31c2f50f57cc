import { z } from "zod";
import { LIMITS } from "../core/limits.js";
import { PREDICTORS } from "../model/taste/taste.js";

// The bodies of the public routes. The API reference is generated from these.

const url = z.string().min(1).max(LIMITS.urlLength);
const eventId = z.string().regex(/^[\w-]{8,64}$/, "must be 8 to 64 letters, digits, - or _");
export const visitorName = z
  .union([z.string(), z.number().transform(String)])
  .pipe(z.string().min(1).max(LIMITS.nameLength))
  .refine((name) => !name.includes("\0"), "must not hold a NUL character")
  .overwrite((name) => name.toWellFormed());

/** Many JSON writers spell an absent field as null. */
const optional = <Schema extends z.ZodType>(schema: Schema) =>
  schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();

export const credentials = z.object({
  consent: z.boolean().optional().describe("False makes the engine ignore any cookie or login"),
  token: z.string().max(LIMITS.nameLength).optional().describe("The signed id from /consent, on another host"),
});

export const consentRequest = credentials.extend({
  consent: z.boolean(),
  sameHost: z.boolean().optional().describe("Asks for an HttpOnly cookie in place of a token"),
});

export const boxRequest = credentials.extend({
  url,
  trail: optional(z.array(url).max(LIMITS.trailPages)).describe("The pages seen before, oldest first"),
  limit: optional(z.int().min(0).max(LIMITS.boxItems)).describe("5 unless given"),
  language: z.string().max(100).optional().describe("Words the reasons, and asks for the box's labels"),
  view: eventId.optional().describe("The page view, which picks an experiment's arm without consent"),
  topics: z.boolean().optional().describe("Lets in categories that have a URL"),
  visitor: optional(visitorName).describe("Owner only"),
  algorithm: optional(z.string().max(LIMITS.nameLength)).describe("Owner only"),
});

const viewEvent = z.object({
  type: z.literal("view"),
  id: eventId,
  url,
  from: url.optional(),
  search: z.boolean().optional(),
  seconds: z.number().min(0),
  onward: z.boolean().optional(),
});

const listEvent = z
  .object({
    type: z.literal("list"),
    id: eventId,
    url,
    source: z.enum(["recommendation", "search"]),
    items: z.array(url).max(LIMITS.listItems),
    clicked: z.int().min(1).optional(),
  })
  .refine(({ items, clicked = 0 }) => clicked <= items.length, "clicked must be the place of one of the items");

export const eventsRequest = credentials.extend({
  events: z.array(z.discriminatedUnion("type", [viewEvent, listEvent])).max(LIMITS.eventsPerRequest),
});

export const ratingRequest = credentials.extend({ url, rating: z.number().min(0).max(10).optional() });

export const corridorRequest = credentials.extend({
  url,
  corridor: z.string().min(1).max(LIMITS.urlLength).describe("category:ID, FACET:VALUE or all"),
  limit: z.int().min(1).max(LIMITS.boxItems).optional(),
  cursor: z.string().optional(),
});

export const interestRequest = credentials.extend({ url, links: z.array(url).max(LIMITS.trailPages) });

export const rankRequest = z.object({
  visitor: optional(visitorName),
  urls: z.array(url).max(LIMITS.rankUrls),
  algorithm: optional(z.enum(PREDICTORS)),
});

export const visitsRequest = z.array(z.unknown(), "must be an array of visit rows");

export const visitorRequest = z.object({ visitor: visitorName });

export const pageQuery = z.object({ page: url });
