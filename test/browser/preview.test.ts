import { readdirSync } from "node:fs";
import express from "express";
import { expect, it, onTestFinished } from "vitest";
import { describeInBrowser } from "../support/browser.js";
import { exported, serving } from "../support/cli.js";
import { listenDuringTest } from "../support/listen.js";
import { newFolder } from "../support/scratch-files.js";
import { PAGES } from "../support/small-site.js";

describeInBrowser("desirepath preview", (newVisitor) => {
  it("shows an untouched site with the box, keeps its links inside, and records nothing", async () => {
    const pages = new Map(PAGES.map((page) => [new URL(page.url).pathname, page]));
    const host = express()
      .get("/", (_request, response) =>
        response.send([...pages.keys()].map((path) => `<a href="${path}">${path}</a>`).join("")),
      )
      .use((request, response) => {
        const page = pages.get(request.path);
        if (!page) return response.sendStatus(404);
        const html = `<!doctype html><html lang="en"><meta http-equiv="Content-Security-Policy" content="default-src 'none'"><title>${page.title}</title><article><h1>Café</h1><p>${`${page.title} ${page.text}. `.repeat(20)}</article></html>`;
        response.writeHead(200, {
          "content-type": "text/html; charset=windows-1252",
          "content-security-policy": "default-src 'none'",
        });
        response.end(Buffer.from(html, "latin1"));
      });
    const address = `127.0.0.1:${(await listenDuringTest(host)).port}`;
    const data = newFolder();
    const preview = await serving(["preview", address, "--data", data]);
    onTestFinished(() => preview.stop("SIGKILL"));

    const page = await newVisitor();
    await page.goto(`${preview.url}/bridges/1`);
    expect(await page.locator("h1").textContent()).toBe("Café");
    await page.locator("desirepath-box a").first().click();
    await page.waitForURL(/\/bridges\/[2-6]$/);
    expect(new URL(page.url()).origin).toBe(preview.url);
    await page.locator("desirepath-box a").first().waitFor();
    await page.close();
    expect(await preview.stop()).toBe(0);
    expect(await exported("visits", data)).toEqual([]);

    const cwd = newFolder();
    const glance = await serving(["preview", address], { cwd, env: { TMPDIR: cwd } });
    onTestFinished(() => glance.stop("SIGKILL"));
    expect([...pages.keys()]).toContain(new URL(/http:\S+/.exec(glance.output.stdout)![0]).pathname);
    process.kill(glance.pid, "SIGINT");
    await new Promise((resolve) => setTimeout(resolve, 2));
    expect(await glance.stop("SIGINT")).toBe(0);
    expect(readdirSync(cwd)).toEqual([]);
  });
});
