import { expect, it } from "vitest";
import { randomBelow, seededRandom } from "../../../server/core/random.js";
import { rowOf } from "../../../server/core/sparse-rows.js";
import { wordsOf } from "../../../server/features/text/words.js";
import { buildSite, section } from "../../support/model.js";

it.each([
  ["Wind-turbines, ＧＷ 2030!", ["wind", "turbines", "gw", "2030"]],
  ["Cafe\u0301 CAFÉ", ["café", "café"]],
  ["Sili\u00adcon", ["silicon"]],
  ["Debianの風力と太陽", ["debian", "の", "風力", "と", "太陽"]],
  ["ภาษาไทย", ["ภาษา", "ไทย"]],
  ["पवन ऊर्जा", ["पवन", "ऊर्जा"]],
  ["طَاقَة الرياح", ["طاقة", "الرياح"]],
  ["— 🙂 —", []],
])("splits %s into words", (text, words) => {
  expect(wordsOf(text)).toEqual(words);
});

it("gives the TF-IDF cosine", async () => {
  const { catalogue } = await buildSite(
    ["apple apple pear", "apple plum", "pear plum", "plum", ""].map((text, index) => ({
      url: `/${index}`,
      title: "",
      text,
    })),
  );
  const [rare, common] = [Math.log(6 / 2), Math.log(6 / 3)];
  const apples = 2 ** 0.7 * rare;
  const expected = (apples * rare) / (Math.hypot(apples, rare) * Math.hypot(rare, common));
  expect(catalogue.text.similarity(0, 1)).toBeCloseTo(expected, 6);
  expect(catalogue.text.similarity(1, 0)).toBeCloseTo(expected, 6);
  expect([3, 4, 99, -1].map((other) => catalogue.text.similarity(0, other))).toEqual([0, 0, 0, 0]);
});

it("weighs the title above the text, and folds plurals", async () => {
  const site = await buildSite([
    { url: "/a", title: "Bridges", text: "steel" },
    { url: "/steel", title: "", text: "steel" },
    { url: "/bridge", title: "", text: "bridge" },
  ]);
  expect(site.box("/a")).toEqual(["/bridge", "/steel"]);
});

it("does not take a small language's common words for rare ones", async () => {
  const site = await buildSite([
    { url: "/a", title: "", text: "der die das und ist turbine", language: "de" },
    ...section("de", 60, { title: "", text: "der die das und ist", language: "de" }),
    { url: "/turbine", title: "", text: "turbine", language: "de" },
    ...section("en", 1500, { title: "", text: "the", language: "en" }),
  ]);
  expect(site.box("/a")[0]).toBe("/turbine");
});

it("keeps places among the neighbours for pages that can be shown", async () => {
  const site = await buildSite([
    { url: "/a", text: "apt dpkg", language: "en" },
    ...section("fr", 40, { text: "apt dpkg", language: "fr" }),
    ...section("tag", 40, { text: "apt dpkg", status: "listing" }),
    { url: "/b", text: "apt mirror" },
  ]);
  expect([...rowOf(site.catalogue.text.neighbours, 0)]).toEqual([site.page("/b")]);
});

it("finds nearly the same neighbours as comparing all pairs", async () => {
  const random = seededRandom(3);
  const word = (subject: number) =>
    random() < 0.3 ? `s${subject}x${randomBelow(60, random)}` : `w${Math.floor(3000 ** random())}`;
  const pages = Array.from({ length: 1000 }, (_, page) => ({
    url: `/${page}`,
    title: "",
    text: Array.from({ length: 150 }, () => word(page % 25)).join(" "),
  }));
  const { text } = (await buildSite(pages)).catalogue;
  let found = 0;
  for (let page = 0; page < 100; page++) {
    const others = [...pages.keys()].filter((other) => other !== page);
    const exact = others.sort((a, b) => text.similarity(page, b) - text.similarity(page, a)).slice(0, 5);
    found += exact.filter((other) => rowOf(text.neighbours, page).subarray(0, 5).includes(other)).length;
  }
  expect(found / 500).toBeGreaterThan(0.97);
});
