import { DesirepathError, messageOf } from "../../core/errors.js";

/** An error on its way between threads, which would otherwise lose its class and code. */
export interface Failure {
  message: string;
  stack?: string;
  /** Present on a `DesirepathError` only. */
  code?: string;
}

export function toFailure(error: unknown): Failure {
  if (error instanceof DesirepathError) return { message: error.message, code: error.code };
  return { message: messageOf(error), stack: error instanceof Error ? error.stack : undefined };
}

export function fromFailure({ message, stack, code }: Failure): Error {
  return code ? new DesirepathError(code, message) : Object.assign(new Error(message), { stack });
}
