import { useEffect, useState } from "preact/hooks";
import { type QueryValues, withQuery } from "./api.js";

/** A screen and its choices are in the address after `#`, so that Back works and a view can be shared. */
export interface Route {
  screen: string;
  parameters: Record<string, string | undefined>;
}

export function linkTo(screen: string, parameters?: QueryValues): string {
  return withQuery(`#/${screen}`, parameters);
}

export function go(screen: string, parameters?: QueryValues): void {
  location.hash = linkTo(screen, parameters);
}

export function useRoute(): Route {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => setHash(location.hash);
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const [, screen = "", query] = /^#\/([^?]*)(.*)/.exec(hash) ?? [];
  return { screen, parameters: Object.fromEntries(new URLSearchParams(query)) };
}
