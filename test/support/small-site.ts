export const ORIGIN = "https://site.example";
export const at = (path: string) => `${ORIGIN}/${path}`;

const TOPICS = {
  bridges: "span deck cable tower river steel",
  engines: "piston fuel torque valve exhaust cylinder",
  circuits: "voltage current resistor chip solder signal",
};

/** Eighteen pages, `bridges/1` to `circuits/6`, as rows to import. */
export const PAGES = Object.entries(TOPICS).flatMap(([topic, words]) =>
  words.split(" ").map((word, index) => ({
    url: at(`${topic}/${index + 1}`),
    title: `On ${topic}: the ${word}`,
    text: `${word} ${word} ${words}`,
    categories: [topic],
  })),
);

/** The same pages, as the store takes them. */
export const PAGE_CONTENTS = PAGES.map((page) => ({ ...page, links: [], facets: {} }));
