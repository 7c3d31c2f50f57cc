/** A failure that the user can mend. The message names the cause, then the remedy. */
export class DesirepathError extends Error {
  override readonly name = "DesirepathError";

  /** @param code Stable, in kebab case, for programs to match on. */
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
