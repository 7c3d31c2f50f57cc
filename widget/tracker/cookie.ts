const LONGEST_COOKIE_SECONDS = 400 * 24 * 3600;

/** The script's one first-party cookie. Where cookies are blocked, the value lasts as long as the page. */
export function createCookie() {
  let unsaved = "";

  // Read afresh each time, so that a choice made in another tab holds here too.
  function read(): string {
    try {
      return /\bdesirepath=([^;]+)/.exec(document.cookie)?.[1] ?? unsaved;
    } catch {
      return unsaved;
    }
  }

  function write(value: string): void {
    if (!value && !read()) return;
    unsaved = "";
    try {
      // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on http sites.
      document.cookie = `desirepath=${value};path=/;max-age=${value ? LONGEST_COOKIE_SECONDS : 0}${location.protocol === "https:" ? ";secure" : ""}`;
    } catch {}
    if (read() !== value) unsaved = value;
  }

  return [read, write] as const;
}
