import { describe, expect, test } from "vitest";
import { html, linksTo, prose } from "../../support/site.js";
import { siteToCrawl, withHome } from "./crawled-site.js";

async function learn(pages: Record<string, string>) {
  const site = await siteToCrawl(withHome(pages));
  await site.crawl();
  return { ...site, all: (field: string) => Object.keys(pages).map((path) => site.page(path)[field]) };
}

const bare = (title: string, body = `<p>${prose(title)}</p>`) => `<meta charset="utf-8"><title>${title}</title>${body}`;
const share = (image: string) => `<meta property="og:image" content="${image}">`;

describe("titles", () => {
  const names = ["Dams", "Tides – a primer", "Wind"];
  test.each<[string, (name: string) => string]>([
    ["ends", (name) => bare(`${name} | The Mill`)],
    ["ends, in two parts,", (name) => bare(`${name} – The Mill – News of water`)],
    ["opens", (name) => bare(`The Mill » ${name}`)],
    ["ends, and is the heading of,", (name) => bare(`${name} - The Mill`, `<h1>The Mill</h1><p>${prose(name)}</p>`)],
    ["is all of", (name) => bare("The Mill", `<h1>${name}</h1><p>${prose(name)}</p>`)],
  ])("a site name that %s every title is trimmed", async (_, page) => {
    const site = await learn(Object.fromEntries(names.map((name, index) => [`/story-${index}`, page(name)])));
    expect(site.all("title")).toEqual(names);
  });

  test("a page found by a poll is trimmed alike", async () => {
    const site = await learn({ "/a": bare("A | The Mill"), "/b": bare("B | The Mill") });
    Object.assign(site.routes, { "/": html("Home", linksTo("/c")), "/c": bare("C | The Mill") });
    await site.poll();
    expect(site.page("/c").title).toBe("C");
  });

  test("markup in a title stays text", async () => {
    const site = await learn({ "/a": bare("The &lt;b&gt; tag &amp; <i>more</i>\u0000") });
    expect(site.all("title")).toEqual(["The <b> tag & <i>more</i>"]);
  });
});

test("a default share image is no page's image", async () => {
  const page = (title: string, image: string, figure = "") =>
    html(title, `${figure}<p>${prose(title)}</p>`, share(image));
  const site = await learn({
    "/a": page("A", "/card.png"),
    "/b": page(
      "B",
      "/card.png",
      '<img src="/logo.svg"><img src="/dot.png" width="16"><img data-src="/b.jpg" src="data:,">',
    ),
    "/c": page("C", "/card.png"),
    "/d": page("D", "https://cdn.example/d.jpg"),
  });
  expect(site.all("image")).toEqual([undefined, `${site.origin}/b.jpg`, undefined, "https://cdn.example/d.jpg"]);
});

describe("copies", () => {
  const text = `<p>${prose("story", 300)}</p>`;

  test("near-identical pages leave one original", async () => {
    const site = await learn({
      "/print/story": html("Story", `${text}<p>Printed from our site.</p>`),
      "/story": html("Story", text),
      "/story-again": html("Story, from the archive", text),
      "/other": html("Story", `<p>${prose("another story", 300)}</p>`),
    });
    expect(site.all("status")).toEqual(["copy", "eligible", "copy", "eligible"]);
    expect(site.page("/print/story").aliasOf).toBe(`${site.origin}/story`);
    site.routes["/story"] = { status: 404 };
    await site.crawl();
    expect(site.paths("eligible")).toHaveLength(2);
  });

  test("close-ups with one title and different pictures are not copies", async () => {
    const closeUp = (image: string) =>
      html("Untitled", `<figure><img src="${image}"><figcaption>Oil, 1710</figcaption></figure>`);
    expect((await learn({ "/a": closeUp("/a.svg"), "/b": closeUp("/b.svg") })).all("status")).toEqual([
      "eligible",
      "eligible",
    ]);
  });

  test("pages that fill in one long form of words are not copies", async () => {
    const pages = Array.from({ length: 12 }, (_, n) => [`/bolt-m${n}`, html(`Bolt M${n}`, text)]);
    expect((await learn(Object.fromEntries(pages))).paths("eligible")).toHaveLength(12);
  });
});

test("a menu that no markup gives away is not among a page's links", async () => {
  const menu = '<div><a href="/story-0">First</a> | <a href="/about">About</a> | <a href="/contact">Contact</a></div>';
  const page = (n: number) =>
    bare(`Story ${n}`, `<h1>Story ${n}</h1><p>It is short, and cites <a href="/x${n}">one page</a>.</p>${menu}`);
  const site = await learn(Object.fromEntries(Array.from({ length: 8 }, (_, n) => [`/story-${n}`, page(n)])));
  expect(site.page("/story-3")).toMatchObject({
    status: "eligible",
    links: [`${site.origin}/x3`],
    text: "It is short, and cites one page.",
  });
});

test("a few words over a list of links is a listing, unless the site has little else", async () => {
  const stub = (n: number) => [
    `/stub-${n}`,
    html(`Stub ${n}`, `<p>A word on it.</p>${linksTo(`/a${n}`, `/b${n}`, `/c${n}`)}`),
  ];
  const stubs = (length: number) => Object.fromEntries(Array.from({ length }, (_, n) => stub(n)));
  expect((await learn({ ...stubs(2), "/story": html("Story") })).paths("eligible")).toEqual(["/story"]);
  expect((await learn({ ...stubs(9), "/story": html("Story") })).paths("eligible")).toHaveLength(10);
});

test("folders are categories, but dates and language codes are not", async () => {
  const site = await learn({
    "/en/science/biology/cells/": html("Cells"),
    "/2026/03/tides.html": html("Tides"),
    "/it/networks": html("Networks"),
    "/docs/os/": html("The os module"),
    "/caf%C3%A9s/100%/a": html("Cafés"),
  });
  expect(site.all("categories")).toEqual([["science/biology"], [], ["it"], ["docs"], ["cafés/100%"]]);
  expect(new Set([...site.all("language"), ...site.all("status")])).toEqual(new Set(["en", "eligible"]));
});

describe("languages", () => {
  const german = `Die Brücke wurde nach dem Krieg wieder aufgebaut, weil die Bewohner der Stadt sonst keinen Weg über den
    Fluss gehabt hätten. Heute fahren jeden Tag mehrere tausend Menschen mit dem Fahrrad darüber, und niemand denkt
    noch an die schwierigen Jahre, in denen sie gebaut worden ist.`;

  test("an untranslated page goes with its section, and is no copy of its source", async () => {
    const site = await learn({
      "/en/a": html("A"),
      "/ja/": html("ようこそ", undefined, "", "ja"),
      "/ja/a": html("A"),
      "/ja/b": html("橋", "<p>川に架かる古い橋です。</p>", "", "ja"),
      "/ar-MA/a": bare("A"),
    });
    expect(site.all("language")).toEqual(["en", "ja", "ja", "ja", "ar-MA"]);
    expect(site.all("status")).toEqual(["eligible", "listing", "eligible", "eligible", "eligible"]);
  });

  test("without a declaration, only a confident guess counts", async () => {
    const site = await learn({
      "/a": bare("Brücke", `<p>${german}</p>`),
      "/b": bare("Hotel", "<p>Taxi, radio, piano.</p>"),
    });
    expect(site.all("language")).toEqual(["de", undefined]);
  });

  test("old encodings are read from the header or the page", async () => {
    const around = (head: string, bytes: number[]) =>
      Buffer.concat([Buffer.from(`${head}<title>`), Buffer.from(bytes), Buffer.from("</title><p>x")]);
    const site = await siteToCrawl(
      withHome({
        "/a": {
          body: around("", [0x93, 0xfa, 0x96, 0x7b]),
          headers: { "content-type": "text/html; charset=Shift_JIS", "content-language": "ja" },
        },
        "/b": { body: around('<meta charset="windows-1252">', [0x93, 0x63, 0x61, 0x66, 0xe9, 0x94]) },
        "/c": "<title>पुल جسر</title><p>x",
      }),
    );
    await site.crawl();
    expect(["/a", "/b", "/c"].map((path) => site.page(path).title)).toEqual(["日本", "“café”", "पुल جسر"]);
    expect(site.page("/a").language).toBe("ja");
  });
});

test("nothing of a noindex page is stored, and its links are followed unless it forbids that", async () => {
  const robots = (rules: string) => `<meta name="robots" content="${rules}">`;
  const site = await siteToCrawl({
    ...withHome({
      "/x": html("Secret", linksTo("/a"), robots("noindex")),
      "/y": html("Secret", linksTo("/b"), robots("none")),
    }),
    "/a": html("A", undefined, robots("max-image-preview:none")),
    "/b": html("B"),
  });
  await site.crawl();
  expect(site.paths("eligible")).toEqual(["/a"]);
  expect(JSON.stringify([...site.rows.values()])).not.toContain("Secret");
});

test("a site that says noindex everywhere is told so", async () => {
  const page = { body: html("Staging", linksTo("/a")), headers: { "x-robots-tag": "noindex" } };
  const site = await siteToCrawl({ "/": page, "/a": page });
  expect((await site.crawl()).warnings).toEqual([expect.stringContaining("say noindex")]);
});
