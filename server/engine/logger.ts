/** The part of pino's interface that the engine uses. It never logs an address, a visitor or a token. */
export type Logger = Record<"info" | "warn" | "error", (fields: object, message: string) => void>;

/** Writes to standard error: plain lines for a person at a terminal, else JSON. */
export async function defaultLogger(): Promise<Logger> {
  if (process.stderr.isTTY) {
    const line = (_: object, message: string) => console.error(`desirepath: ${message}`);
    return { info: line, warn: line, error: line };
  }
  const { pino, destination } = await import("pino");
  // On a full disk the log cannot be written either, which must not end the host.
  const stream = destination({ dest: 2, sync: true, maxLength: 1024 * 1024 }).on("error", () => {});
  return pino<never>({ name: "desirepath", formatters: { level: (level) => ({ level }) } }, stream);
}
