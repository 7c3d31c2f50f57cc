import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { buildDirectory, findPage } from "../../server/core/directory.js";
import { cleanUrl, isLoopback, pageKey, parseWebUrl } from "../../server/core/url.js";

const SITE = "https://site.example";
const keyOf = (address: string) => pageKey(new URL(address, SITE));
const SEEDED = { seed: 11, numRuns: 5000 };

const awkward = fc.constantFrom(
  ..."/ // . .. % %2 %25 %2e %2E %2f %3F %23 %26 %3d %2B %20 %c3%a9 %E9 %00 %69ndex.html index.html index.php é 日 + & = ? # #/ #!/ ; : @ ' \" | ^ [ ] { } ` \\ utm_source %75tm_x a B 1".split(
    " ",
  ),
  " ",
  "\ud800",
);
const anyUrl = fc
  .tuple(
    fc.constantFrom(
      "http://site.example",
      "https://www.www.site.example:80",
      "http://u:p@[::1]:443",
      "https://www.com",
    ),
    fc.array(
      fc.oneof(
        { arbitrary: awkward, weight: 9 },
        { arbitrary: fc.string({ unit: "binary", maxLength: 2 }), weight: 1 },
      ),
      { maxLength: 10 },
    ),
  )
  .map(([origin, parts]) => new URL(`${origin}/${parts.join("")}`));

describe("a page's key", () => {
  it.each([
    ["/a", "/a/", "/a/index.html", "/a?utm_source=x&fbclid=1", "/a#top", "/a?", "http://www.site.example/a", "/%61"],
    ["/", "/index.php", "https://SITE.example:443", "/#"],
    ["/café", "/caf%c3%a9", "/caf%C3%A9"],
    ["/100%", "/100%25"],
    ["/Kelvin,_Lord", "/Kelvin%2C_Lord"],
    ["/?a=1&b=x+y", "/?b=x%20y&a=1"],
    ["/app#/café", "/app#/caf%c3%a9"],
  ])("is the same for every address of %s", (...addresses) => {
    expect(new Set(addresses.map(keyOf)).size).toBe(1);
  });

  it.each([
    ["/?p=123", "/?p=124"],
    ["/a", "/A"],
    ["/a/b", "/a%2Fb"],
    ["/a", "/a.html"],
    ["/?q=a%26b", "/?q=a&b"],
    ["/?q=c%2B", "/?q=c+"],
    ["/caf%E9", "/caf%E8"],
    ["/#/one", "/#/two"],
    ["/a", "https://blog.site.example/a"],
    ["/a", "https://site.example:8443/a"],
  ])("tells %s from %s", (one, other) => {
    expect(keyOf(one)).not.toBe(keyOf(other));
  });

  it("is its own key, for any address", () => {
    fc.assert(
      fc.property(anyUrl, (url) => keyOf(pageKey(url)) === pageKey(url)),
      SEEDED,
    );
  });
});

describe("a clean address", () => {
  it("has no credentials, tracking parameters or anchor, and is otherwise as the site spells it", () => {
    expect(cleanUrl(new URL("http://u:p@www.site.example/a/?z=1&utm_medium=x&a=%c3%a9#top"))).toBe(
      "http://www.site.example/a/?z=1&a=%c3%a9",
    );
  });

  it("is the same page, and stays as it is when cleaned again", () => {
    const property = fc.property(anyUrl, (url) => {
      const clean = new URL(cleanUrl(url));
      return cleanUrl(clean) === cleanUrl(url) && pageKey(clean) === pageKey(url);
    });
    fc.assert(property, SEEDED);
  });
});

it.each(["javascript:alert(1)", "file:///etc/hosts", "data:text/html,x", "/relative", "http://", ""])(
  "refuses %j",
  (address) => {
    expect(parseWebUrl(address)).toBeUndefined();
  },
);

it("knows loopback hosts", () => {
  const hosts = ["localhost", "app.localhost", "127.0.0.2", "[::1]", "localhost.example", "127.0.0.1.example"];
  expect(hosts.map(isLoopback)).toEqual([true, true, true, true, false, false]);
});

describe("the directory", () => {
  const directory = buildDirectory([
    { id: 0, url: `${SITE}/`, status: "listing" },
    { id: 1, url: `${SITE}/?p=1`, status: "eligible" },
    { id: 2, url: `${SITE}/a`, status: "eligible" },
    { id: 3, url: `${SITE}/moved`, status: "alias", aliasOf: 2 },
    { id: 4, url: "https://former.example/older", status: "alias", aliasOf: 3 },
    { id: 5, url: `${SITE}/loop`, status: "alias", aliasOf: 5 },
  ]);

  it.each([
    ["/?p=1&replytocom=7", 1],
    ["/?p=2", undefined],
    ["/a?filter=1", 2],
    ["/a?p=9", undefined],
    ["https://former.example/older", 2],
    ["https://other.example/a", undefined],
    ["/loop", 5],
  ])("finds %s as page %s", (address, page) => {
    expect(findPage(directory, new URL(address, SITE).href)).toBe(page);
  });

  it("counts only the origins of real pages", () => {
    expect(directory.origins).toEqual([SITE]);
  });

  it("finds any page by its own address, and never throws", () => {
    const property = fc.property(anyUrl, fc.string({ unit: "binary" }), (url, junk) => {
      const one = buildDirectory([{ id: 0, url: url.href, status: "eligible" }]);
      findPage(one, junk);
      return findPage(one, url.href) === 0;
    });
    fc.assert(property, { ...SEEDED, numRuns: 1000 });
  });
});

it("strips any run of slashes and index pages from the end, and only there", () => {
  const key = (path: string) => pageKey(new URL(`https://site.example${path}`));
  const slashes = "/".repeat(4000);
  expect(key(`/a${slashes}index.html/index.php/`)).toBe("https://site.example/a");
  expect(key(`${slashes}a`)).toBe(`https://site.example${slashes}a`);
});
