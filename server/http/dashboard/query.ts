import type { Request } from "express";
import type { z } from "zod";
import { checked } from "../exchange.js";

/** Not `request.query`, whose parser the host app chooses and may have turned off. */
export function queryOf<Schema extends z.ZodType>(request: Request, schema: Schema): z.output<Schema> {
  return checked(schema, Object.fromEntries(new URL(request.url, "http://localhost").searchParams));
}
