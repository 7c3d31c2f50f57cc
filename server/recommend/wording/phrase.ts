import { ASIAN_PHRASES } from "./asian.js";
import { EUROPEAN_PHRASES } from "./european.js";
import { ENGLISH, type Phrases } from "./phrases.js";

const LANGUAGES = new Map<string | undefined, Phrases>(Object.entries({ ...EUROPEAN_PHRASES, ...ASIAN_PHRASES }));

/** In English where the language has no table. */
export function phrase(language: string | undefined, kind: keyof Phrases, name = ""): string {
  return (LANGUAGES.get(language) ?? ENGLISH)[kind].replace("{}", () => name);
}
