import { pageKey } from "./url.js";

/** Whether two origins differ only in scheme or `www`. */
export function areTwins(origin: string, other: string): boolean {
  return pageKey(new URL(origin)) === pageKey(new URL(other));
}
