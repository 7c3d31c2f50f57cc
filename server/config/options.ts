import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { z } from "zod";
import { DesirepathError } from "../core/errors.js";
import { parseWebUrl } from "../core/url.js";
import { ARGO_DEFAULTS } from "../scorers/argo/options.js";

const DEFAULT_DATA = "./desirepath-data";

const webUrl = z.string().refine((text) => parseWebUrl(text), "must be a full address, such as https://example.org");
const oneOrMore = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => (value === undefined ? [] : [value].flat()), z.array(item));

/** Any of the numbers in `defaults`, however deep, may be given; the rest keep their value. */
function constants<Values extends object>(defaults: Values): z.ZodType<Values> {
  const fields = Object.entries(defaults).map(([name, value]) => [
    name,
    typeof value === "number" ? z.number().min(0).default(value) : constants(value),
  ]);
  return z.strictObject(Object.fromEntries(fields)).prefault({}) as z.ZodType as z.ZodType<Values>;
}

const schema = z.strictObject({
  site: oneOrMore(webUrl),
  movedFrom: webUrl.optional(),
  imageOrigins: oneOrMore(webUrl),
  data: z
    .string()
    .min(1)
    .default(DEFAULT_DATA)
    .transform((folder) => resolve(folder)),
  databaseUrl: z
    .string()
    .regex(/^(postgres(ql)?:\/\/|$)/, "must start with postgres://; leave it empty for SQLite")
    .optional(),
  content: z
    .string()
    .min(1)
    .transform((file) => resolve(file))
    .optional(),
  token: z
    .string()
    .regex(/^[!-~]+$/, "must be printable ASCII without spaces")
    .optional(),
  editorToken: z
    .string()
    .regex(/^[!-~]+$/, "must be printable ASCII without spaces")
    .optional(),
  scorers: oneOrMore(
    z.union([z.string(), z.instanceof(URL)], "must be the path or URL of a module").transform(moduleUrl),
  ),
  crawl: z
    .union([
      z.literal(false),
      z.strictObject({
        everyMinutes: z.number().positive().optional(),
        concurrency: z.int().positive().optional(),
        maxPages: z.int().positive().optional(),
        polite: z.boolean().optional(),
      }),
    ])
    .default({}),
  excludeLinked: z.boolean().default(false),
  excludeRead: z.boolean().default(false),
  argo: constants(ARGO_DEFAULTS),
  defaultCorrelation: z.number().min(-1).max(1).optional(),
  retentionDays: z.number().positive().default(400),
  trustProxy: oneOrMore(z.string()),
  rateLimit: z.union([z.literal(false), z.int().positive()]).default(6000),
  countBots: z.boolean().default(false),
});

/** The options once checked, with defaults and the environment filled in. It is plain data, which workers can share. */
export type Config = z.output<typeof schema>;

/** The one place that reads the environment. */
export function readConfig(options: object, environment = process.env): Config {
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  const result = schema.safeParse({
    token: environment.DESIREPATH_TOKEN || undefined,
    editorToken: environment.DESIREPATH_EDITOR_TOKEN || undefined,
    databaseUrl: environment.DESIREPATH_DATABASE_URL || undefined,
    ...given,
  });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new DesirepathError(
    "bad-option",
    issue.code === "unrecognized_keys"
      ? `There is no option "${[...issue.path, issue.keys[0]].join(".")}". The options are listed in docs/install.md.`
      : `The option "${issue.path.filter((step) => typeof step === "string").join(".")}" is not valid: ${issue.message}.`,
  );
}

function moduleUrl(module: string | URL): string {
  return typeof module === "string" && !module.startsWith("file:") ? pathToFileURL(module).href : module.toString();
}
