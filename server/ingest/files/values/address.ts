import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { LIMITS } from "../../../core/limits.js";
import { parseWebUrl } from "../../../core/url.js";
import { BadRow, show } from "../problems.js";
import type { Reading } from "../reading.js";
import { readProse } from "./text.js";

const WEB_ADDRESS = /^https?:\/\/[^\s/\\?#]+([/?#]|$)/i;
const PLAIN_ADDRESS = /^https?:\/\/[\w.:-]+\/[!-~]{0,2000}$/;
const PATH = /^\/(?![/\\])/;
const SCHEME = /^([a-z][a-z\d+.-]+:|\/\/)/i;

/** An address as written, or a path put on the site's origin. Parsing is left to whoever looks the page up. */
export function readAddress(field: string, value: unknown, { origin }: Reading): string {
  if (typeof value === "string" && PLAIN_ADDRESS.test(value)) return value;
  const text = readProse(field, value).normalize();
  if (text.length > LIMITS.urlLength) {
    throw new BadRow(`${field} ${show(value)} is too long. Keep it within ${LIMITS.urlLength} characters.`);
  }
  if (WEB_ADDRESS.test(text)) return text;
  if (!PATH.test(text)) throw notAnAddress(field, value);
  if (origin) return origin + text;
  throw new BadRow(
    `${field} ${show(value)} is a path on no known site. Name the site with --site https://example.org.`,
  );
}

/** An address that readers will be sent to, and so must be whole and public. */
export function readPageAddress(field: string, value: unknown, reading: Reading): string {
  const address = readAddress(field, value, reading);
  const url = parseWebUrl(address);
  if (!url || /[\t\n]/.test(address)) throw notAnAddress(field, value);
  if (url.username || url.password)
    throw new BadRow(`${field} holds a user name or password. Remove the part before @.`);
  return address;
}

/** Nothing for a link that is not to a web page, such as `mailto:`. */
export function readLink(field: string, value: unknown, page: string): string | undefined {
  const text = readProse(field, value).normalize();
  return WEB_ADDRESS.test(text) ? text : parseWebUrl(text, page)?.href;
}

export function readImage(field: string, value: unknown, page: string, { folder }: Reading): string {
  const text = readProse(field, value);
  if (/^file:\/\//.test(text)) return text;
  if (!SCHEME.test(text)) {
    const path = resolve(folder, text.replaceAll("\\", "/"));
    // `/uploads/a.jpg` is on the site, unless this machine has such a file.
    if (!text.startsWith("/") || existsSync(path)) return pathToFileURL(path).href;
  }
  const url = parseWebUrl(text, page);
  if (url) return WEB_ADDRESS.test(text) ? text : url.href;
  throw new BadRow(`${field} ${show(value)} cannot be used. Write an http(s) address, or a path relative to the file.`);
}

function notAnAddress(field: string, value: unknown): BadRow {
  return new BadRow(`${field} ${show(value)} is not a web address. Write it like https://example.org/page.`);
}
