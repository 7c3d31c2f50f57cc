export const ORIGIN = "https://magazine.test";
export const EDITOR_TOKEN = "editor-token-for-tests";
export const MARKUP = `<img src=x onerror="document.title='run'">`;

const TOPICS = {
  wind: ["Energy/Wind", "turbine blade rotor gust offshore"],
  solar: ["Energy/Solar", "panel silicon sunlight inverter roof"],
  rail: ["Transport/Rail", "track signal locomotive timetable sleeper"],
  air: ["Transport/Air", "wing runway cockpit altitude jet"],
  bread: ["Food/Bread", "flour yeast oven crust dough"],
  tea: [`Food/${MARKUP}`, "leaf kettle steep cup harvest"],
};
const NUMBERS = [1, 2, 3, 4, 5, 6];

export const PAGES = [
  ...Object.entries(TOPICS).flatMap(([topic, [category, words]]) =>
    NUMBERS.map((number) => ({
      url: `${ORIGIN}/${topic}/${number}`,
      title: `${topic[0].toUpperCase()}${topic.slice(1)} ${number}`,
      text: `${words} ${words} only${topic}${number}`,
      categories: [category],
    })),
  ),
  { url: `${ORIGIN}/tea/markup`, title: MARKUP, text: TOPICS.tea[1], categories: [TOPICS.tea[0]] },
  { url: `${ORIGIN}/bread/café`, title: "Café crème", text: TOPICS.bread[1], categories: ["Food/Bread"] },
  { url: `${ORIGIN}/bread/*`, title: "Star bread", text: TOPICS.bread[1], categories: ["Food/Bread"] },
];

/** Readers cross evenly between all topics, and on top of that 24 times from wind to air. */
const STEPS = [
  ...Object.keys(TOPICS).flatMap((from) => Object.keys(TOPICS).map((to) => [`${from}/1`, `${to}/2`])),
  ...Array.from({ length: 24 }, (_, count) => [`wind/${3 + (count % 4)}`, `air/${3 + (count % 3)}`]),
  ...Array.from({ length: 60 }, (_, count) => (count % 2 ? ["bread/1", "rail/2"] : ["rail/2", "bread/1"])),
];

export const VISITS = STEPS.flatMap((paths, reader) =>
  paths.map((path, place) => ({
    url: `${ORIGIN}/${path}`,
    visitor: `visitor-${reader}`,
    time: Date.now() - 3_600_000 + reader * 1000 + place * 30_000,
  })),
);

export const CONTENT = `// Kept by the editors.
{
  "categories": [],
  "rules": [
    // Legal asked for this.
    { "exclude": ["/rail/6"] }
  ]
}
`;
