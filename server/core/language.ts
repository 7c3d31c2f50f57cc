/** Norwegian's written standards, and codes that were replaced, as pages still declare them. */
const SAME_LANGUAGE = new Map([
  ["nb", "no"],
  ["nn", "no"],
  ["iw", "he"],
  ["in", "id"],
]);
const NO_LANGUAGE = new Set(["und", "mul", "zxx"]);

/** `pt` for `pt-BR` or `pt_BR`; the empty string where the language is unknown. */
export function primaryLanguage(tag: string | undefined): string {
  const primary = /^\s*([a-z]{2,3})(?![a-z])/i.exec(tag ?? "")?.[1].toLowerCase() ?? "";
  return NO_LANGUAGE.has(primary) ? "" : (SAME_LANGUAGE.get(primary) ?? primary);
}
