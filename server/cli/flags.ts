import { type Command, InvalidArgumentError } from "commander";
import { isLoopback, parseWebUrl } from "../core/url.js";

export interface DataFlag {
  data?: string;
}

/** Starts a command with the option that all of them take. */
export function command(program: Command, usage: string, description: string, folder = "./desirepath-data"): Command {
  return program.command(usage).description(description).option("--data <dir>", "the data folder", folder);
}

export function withListening(target: Command, port: number): Command {
  return target
    .option("--port <n>", "the port to listen on; 0 for any free one", wholeNumber(0, 65_535), port)
    .option("--host <h>", "the address to listen on", "127.0.0.1");
}

export interface RankingFlags {
  scorer?: string[];
  excludeLinked?: boolean;
  excludeRead?: boolean;
}

/** What `evaluate` must be told too, if it is to rank as `serve` does. */
export function withRanking(target: Command): Command {
  return target
    .option("--scorer <file>", "a module with a scorer of your own; may be repeated", repeatable)
    .option("--exclude-linked", "leave out pages that the current one links to")
    .option("--exclude-read", "leave out pages that the visitor has read");
}

export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** As people type one: without a scheme, a host is https, unless it is this machine. */
export function webAddress(text: string): string {
  if (parseWebUrl(text)) return text;
  const host = /^(localhost|\[::1\]|[^\s/:.@]+(\.[^\s/:.@]+)+)(?=(:\d+)?(\/|$))/.exec(text)?.[0];
  const url = host && parseWebUrl(`${isLoopback(host) ? "http" : "https"}://${text}`);
  if (url) return url.href;
  throw new InvalidArgumentError("Give a web address, such as https://example.org or localhost:8080.");
}

export function webAddresses(text: string, earlier?: string[]): string[] {
  return repeatable(webAddress(text), earlier);
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

export function isoTime(text: string): number {
  const day = /^(\d{4}-\d\d-\d\d)(T.+(Z|[+-]\d\d:\d\d))?$/.exec(text)?.[1];
  const time = Date.parse(text);
  // By itself, Date.parse takes 30 February for a day in March.
  if (day && !Number.isNaN(time) && new Date(day).toISOString().startsWith(day)) return time;
  throw new InvalidArgumentError("Give a date such as 2027-03-01, or a time such as 2027-03-01T14:00Z.");
}
