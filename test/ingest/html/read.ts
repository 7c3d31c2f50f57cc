import { judgeKind } from "../../../server/ingest/html/kind.js";
import { readPage, textOfBlocks } from "../../../server/ingest/html/read-page.js";

const ORIGIN = "https://site.example";

/** What one page says of itself, with links as paths. */
export function read(html: string, path = "/stories/tides/") {
  const reading = readPage(html, {
    url: new URL(ORIGIN + path),
    headers: {},
    isPage: ({ origin }) => origin === ORIGIN,
    isHome: ({ pathname, search }) => pathname + search === "/",
  });
  return {
    ...reading,
    kind: judgeKind(reading.signs, reading),
    text: textOfBlocks(reading.blocks),
    links: reading.blocks.flatMap(({ links }) => links).map((link) => link.replace(ORIGIN, "")),
  };
}

export const jsonLd = (value: unknown) => `<script type="application/ld+json">${JSON.stringify(value)}</script>`;
