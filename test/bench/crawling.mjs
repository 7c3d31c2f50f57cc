import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { simulate } from "../../dist/server/evaluate/simulator/simulate.js";
import { cli, secondsOf, startHost } from "./processes.mjs";

const PAGES = 3000;

/** A simulated site on loopback, whose pages are as heavy as a blog's: about 30 kB with menus and footer. */
async function serveSimulatedSite() {
  const pathOf = (url) => new URL(url).pathname;
  const pages = [...simulate({ kind: "reference", pages: PAGES, visitors: 1, views: 0, words: 1000 }).pages()];
  const item = ({ url, title }) =>
    `<li class="menu-item menu-item-type-post"><a class="menu-link" href="${pathOf(url)}"><span>${title}</span></a></li>`;
  const menu = `<ul>${pages.slice(0, 80).map(item).join("")}</ul>`;
  const documents = new Map(
    pages.map(({ url, title, text, links }) => [
      pathOf(url),
      `<!doctype html><html lang="en"><title>${title} | Simulated</title><header><nav>${menu}</nav></header><main><article><h1>${title}</h1>
       ${text.replace(/(\S+ ){1,60}/g, "<p>$&</p>")}<p>${links.map((link) => `See also <a href="${pathOf(link)}">this</a>.`).join(" ")}</p>
       </article></main><footer>${menu}</footer>`,
    ]),
  );
  const server = createServer(({ url, headers }, response) => {
    const entries = () => [...documents.keys()].map((path) => `<url><loc>http://${headers.host}${path}</loc></url>`);
    if (url === "/sitemap.xml")
      return response
        .writeHead(200, { "content-type": "application/xml" })
        .end(`<urlset>${entries().join("")}</urlset>`);
    const page = url === "/" ? `<title>Simulated</title>${menu}` : documents.get(url);
    response.writeHead(page ? 200 : 404, { "content-type": "text/html; charset=utf-8" }).end(page);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close() };
}

export async function measureCrawl(folder, show) {
  const site = await serveSimulatedSite();
  for (const name of ["crawl", "recrawl, nothing changed, no ETags"]) {
    const seconds = await secondsOf(() => cli({ data: join(folder, "command") }, "crawl", site.url, "--no-polite"));
    show(name, `${Math.round(PAGES / seconds)} pages/s`);
  }
  const host = await startHost({ data: join(folder, "mounted"), site: site.url, crawl: false });
  await host.untilReady();
  await host.call("watchLoop");
  await host.call("crawl");
  show("longest stall, crawl and first model", `${(await host.call("longestStall")).toFixed(1)} ms`);
  await host.stop();
  site.close();
}
