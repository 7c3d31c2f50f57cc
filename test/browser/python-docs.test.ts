import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { desirepath } from "desirepath";
import express from "express";
import { expect, it, onTestFinished } from "vitest";
import { describeInBrowser } from "../support/browser.js";
import { QUIET } from "../support/engine.js";
import { listenDuringTest } from "../support/listen.js";
import { newFolder } from "../support/scratch-files.js";
import { readStored } from "./support/stored.js";

const DOCS = "/usr/share/doc/python3.11/html";

describeInBrowser("a static site with only the tag added", (newVisitor) => {
  it("is crawled, and shows a sensible box on its first view", async ({ skip }) => {
    skip(!existsSync(DOCS) && process.env.CI !== "true", "Install Debian's python3.11-doc to run this test.");
    let tag = "";
    const { origin: site } = await listenDuringTest(
      express()
        .get(/\.html$/, (request, response, next) =>
          readFile(join(DOCS, request.path), "utf8").then(
            (html) => response.send(html.replace("</head>", `${tag}</head>`)),
            () => next(),
          ),
        )
        .use(express.static(DOCS)),
    );
    const data = newFolder();
    // Two of the manual's parts, to keep the test short.
    const roots = [`${site}/tutorial/`, `${site}/howto/`];
    const engine = await desirepath({
      site: roots,
      data,
      ...QUIET,
      crawl: { polite: false },
    });
    const served = await listenDuringTest(express().use(engine));
    onTestFinished(() => engine.close());
    tag = `<script src="http://engine.test:${served.port}/desirepath/widget.js" defer></script>`;
    await engine.crawl();

    const page = await newVisitor();
    const links = page.locator("[role=main] > desirepath-box [part=link]");
    for (const [path, neighbour] of [
      ["/howto/logging.html", "/howto/logging-cookbook.html"],
      ["/tutorial/controlflow.html", "/tutorial/datastructures.html"],
    ]) {
      await page.goto(site + path);
      await expect.poll(() => links.count()).toBe(5);
      const shown = await links.evaluateAll((all: any[]) => all.map((link) => link.pathname));
      expect(shown).toContain(neighbour);
      expect(shown).not.toContain(path);
      expect((await links.allTextContents()).join()).not.toContain("Python 3.11.2 documentation");
    }
    await links.first().click();
    await expect
      .poll(async () => (await readStored(data)).views.at(-1))
      .toMatchObject({ from: "/tutorial/controlflow.html", source: "recommendation", position: 1 });
  });
});
