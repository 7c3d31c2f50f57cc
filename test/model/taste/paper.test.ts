import { describe, expect, test } from "vitest";
import { fitMixture } from "../../../server/model/taste/paper/mixture.js";
import { openTaste } from "../../../server/model/taste/taste.js";
import { learn, ratingsOf, simulate, siteOf } from "./site.js";

describe("pearson", async () => {
  const site = await siteOf([{}, {}, {}, {}, {}]);
  const ratings = {
    ann: { 0: 8, 1: 4 }, // mean 6: +2, -2
    bob: { 0: 7, 1: 3, 2: 8 }, // mean 6: +1, -3, +2; so ρ = (2 + 6) / √(8 · 10)
    cat: { 0: 2, 1: 8, 2: 2 }, // mean 4: -2, +4, -2; so ρ = (-4 - 8) / √(8 · 20)
    dan: { 2: 1, 3: 9 }, // mean 5: -4, +4; nothing in common with ann
  };

  test("weights deviations by ρ and divides by Σ|ρ|", () => {
    const { taste } = learn(site, ratingsOf({ ...ratings, cat: { 0: 2, 1: 8, 2: 1, 4: 5 } }));
    const [bob, cat] = [8 / Math.sqrt(80), -12 / Math.sqrt(160)];
    expect(taste.predict("ann", [2], "pearson")[0]).toBeCloseTo(6 + (bob * 2 + cat * -3) / (bob - cat), 9);
  });

  test("leaves out a peer whose ρ is undefined, unless there is a default", () => {
    expect(learn(site, ratingsOf(ratings)).taste.predict("ann", [3], "pearson")[0]).toBe(6);
    const { taste } = learn(site, ratingsOf(ratings), { defaultCorrelation: 0.2 });
    const known = 8 / Math.sqrt(80) + 12 / Math.sqrt(160);
    expect(taste.predict("ann", [2], "pearson")[0]).toBeCloseTo(6 + (known * 2 - 0.2 * 4) / (known + 0.2), 9);
  });

  test("clamps to the scale", () => {
    const { taste } = learn(site, ratingsOf({ ann: { 0: 10, 1: 8 }, bob: { 0: 3, 1: 0, 2: 9 } }));
    expect(taste.predict("ann", [2], "pearson")[0]).toBe(10);
  });

  test("gives a stranger the page's mean, or else the site's", () => {
    const { taste } = learn(site, ratingsOf(ratings));
    expect([...taste.predict("eve", [1, 4], "pearson")]).toEqual([5, 5.2]);
  });

  test("counts a new rating at once, and a forgotten peer no more", () => {
    const { taste } = learn(site, ratingsOf({ ann: ratings.ann, dan: ratings.dan }));
    taste.rate("ann", 2, 0); // mean 4: -4 where dan has -4, so ρ = 1
    expect(taste.predict("ann", [3], "pearson")[0]).toBeCloseTo(8, 9);
    taste.forget("dan");
    expect(taste.predict("ann", [3], "pearson")[0]).toBe(4);
  });
});

describe("content predictors", async () => {
  // From page 0, colour distances are 0, 0.5, 1.2 and 2, and texture distances 2, 2, 2 and 0.
  const site = await siteOf([
    { color: [1], texture: [1] },
    { color: [1], texture: [0, 1] },
    { color: [0.75, 0.25], texture: [0, 1] },
    { color: [0.4, 0.6], texture: [0, 1] },
    { color: [0, 1], texture: [1] },
    {},
  ]);
  const ann = { 1: 10, 2: 8, 3: 5, 4: 1 };
  const { taste } = learn(site, ratingsOf({ ann }));
  const color = 0.7 * 9 + 0.2 * 5 + 0.1 * 1;
  const texture = (0.7 * 1 + 0.1 * (23 / 3)) / 0.8;

  test("color sums the three groups' means by λ", () => {
    expect(taste.predict("ann", [0], "color")[0]).toBeCloseTo(color, 9);
  });

  test("texture renormalises over the groups that are not empty", () => {
    expect(taste.predict("ann", [0], "texture")[0]).toBeCloseTo(texture, 9);
  });

  test("a page without an image gets the visitor's mean", () => {
    expect(taste.predict("ann", [5], "color")[0]).toBe(6);
  });

  test("combined takes the paper's μ until there are ratings to fit it", () => {
    expect(taste.predict("ann", [0], "combined")[0]).toBeCloseTo(0.53 * 6 + 0.41 * color + 0.06 * texture, 9);
  });

  test("text groups by shared words, and takes the images' place in combined", async () => {
    const texts = ["glacier melt", "glacier melt", "violin sonata", "violin sonata", "harbour crane"];
    const { taste } = learn(await siteOf(texts.map((text) => ({ text }))), ratingsOf({ ann: { 1: 9, 2: 1 } }));
    const text = (0.7 * 9 + 0.1 * 1) / 0.8;
    expect(taste.predict("ann", [0], "text")[0]).toBeCloseTo(text, 9);
    expect(taste.predict("ann", [0], "combined")[0]).toBeCloseTo(0.53 * 5 + 0.47 * text, 9);
  });
});

describe("extended", async () => {
  const site = await siteOf(["A", "A", "B", "C", "A"].map((category) => ({ categories: [category] })));

  test("a visitor's own twin fills in a page from the rated ones within θ", () => {
    const { taste } = learn(site, ratingsOf({ ann: { 0: 9, 2: 1 } }));
    // The twin has 9 for pages 0, 1 and 4, and 1 for page 2: mean 7. As the only peer, it adds its +2 to ann's 5.
    expect(taste.predict("ann", [1], "extended")[0]).toBeCloseTo(7, 6);
    expect(taste.predict("ann", [1], "pearson")[0]).toBe(5);
  });

  test("another's twin is a peer where its original is none", () => {
    const { taste } = learn(site, ratingsOf({ ann: { 0: 9, 2: 1 }, bob: { 1: 8, 3: 0 } }));
    // Bob's twin has 8, 8, 8 and 0: mean 6. It shares page 0 with ann, both above their means, so ρ = 1.
    expect(taste.predict("ann", [3], "extended")[0]).toBe(0);
    expect(taste.predict("ann", [3], "pearson")[0]).toBe(5);
  });

  test("a page beyond θ is not filled in", () => {
    const { data } = learn(site, ratingsOf({ ann: { 0: 9, 2: 1 } }));
    data.paper.measures[0].neighbours.weights.fill(0.9);
    expect(openTaste(data, site.catalogue).predict("ann", [1], "extended")[0]).toBe(5);
  });
});

describe("fitting", () => {
  test("regression recovers a mixture's weights, with some guesses missing", () => {
    const cases = Array.from({ length: 300 }, (_, index) => {
      const [a, b, c] = [index % 7, index % 11, index % 5];
      return index % 3
        ? { guesses: [a, b, c], rating: 0.2 * a + 0.5 * b + 0.3 * c }
        : { guesses: [a, Number.NaN, c], rating: 0.4 * a + 0.6 * c };
    });
    expect(fitMixture(cases, [0.7, 0.2, 0.1])).toEqual([0.2, 0.5, 0.3].map((weight) => expect.closeTo(weight, 1.7)));
  });

  test("λ, μ and θ follow the site's ratings", async () => {
    const { pages, byVisitor } = simulate({ each: 20 });
    const noise = pages.map((page, id) => ({ ...page, text: `word${id % 7} term${id % 11}` }));
    const { paper } = learn(await siteOf(noise), byVisitor.flat()).data;
    const [text, categories] = paper.measures;
    expect(paper.mu + text.mu + categories.mu).toBeCloseTo(1, 9);
    expect(categories.mu).toBeGreaterThan(3 * text.mu);
    // A quarter of the rated pages are near, and deserve about twice their share.
    expect(categories.lambda[0]).toBeCloseTo(0.5, 0.7);
    expect(text.theta).toBe(text.sweep.toSorted((a, b) => a.error - b.error)[0].theta);
  });
});
