import { type IncomingMessage, request, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { desirepath } from "desirepath";
import express from "express";
import helmet from "helmet";
import type { Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { QUIET } from "../../support/engine.js";
import { listen } from "../../support/listen.js";
import { newFolder } from "../../support/scratch-files.js";
import { USER_AGENT } from "../../support/user-agent.js";
import { catalogue, type PageOptions, PICTURE, renderPage } from "./pages.js";
import { readStored } from "./stored.js";

interface Sent {
  method?: string;
  /** The part of the path after `/desirepath/`. */
  route: string;
  headers: IncomingMessage["headers"];
  body: any;
  /** The engine's, once it has answered. */
  status?: number;
}

interface VisitOptions extends PageOptions {
  /** Runs before a request goes on to the engine. It may wait, or answer in the engine's place and return true. */
  intercept?(sent: Sent, response: ServerResponse): unknown;
}

/**
 * A site at news.test and a real engine at engine.test, in a host app with helmet's defaults and a body parser of its
 * own. A proxy in front, as nginx would be, passes on any `/desirepath/` path and notes what each visitor sent.
 */
export function useRig() {
  const visitors: { options: VisitOptions; sent: Sent[] }[] = [];
  let errors: string[] = [];
  let enginePort: number;
  const data = newFolder();
  let stop: () => Promise<void>;

  /** From 1. It rides in the user agent, except in a page's last report, which is known by its view's id. */
  function visitorNumber({ headers }: IncomingMessage, body: any): number {
    const id = body.events?.[0].id;
    return (
      Number(/Chrome\/\d+\.0\.(\d+)/.exec(headers["user-agent"] ?? "")?.[1]) ||
      visitors.findIndex(({ sent }) => id && sent.some((each) => each.body.events?.[0].id === id)) + 1
    );
  }

  async function front(incoming: IncomingMessage, response: ServerResponse) {
    const raw = await text(incoming).catch(() => "");
    const body = raw && JSON.parse(raw);
    const number = visitorNumber(incoming, body);
    const { options, sent } = visitors[number - 1] ?? { options: {}, sent: [] };
    const [, route] = incoming.url!.split("/desirepath/");
    if (incoming.url === "/picture.svg") return response.setHeader("content-type", "image/svg+xml").end(PICTURE);
    if (!route)
      return response
        .writeHead(200, { "content-type": "text/html", ...options.headers })
        .end(renderPage(options, rig.engine));

    const { method, headers } = incoming;
    const noted: Sent = { method, route, headers, body };
    sent.push(noted);
    if ((await options.intercept?.(noted, response)) === true) return;
    const target = { host: "127.0.0.1", port: enginePort, path: `/desirepath/${route}`, method };
    request({ ...target, headers: { ...headers, "x-forwarded-for": `198.51.100.${number}` } }, (reply) => {
      noted.status = reply.statusCode;
      reply.pipe(response.writeHead(reply.statusCode!, reply.headers));
    })
      .on("error", () => response.destroy())
      .end(raw);
  }

  beforeAll(async () => {
    const proxy = await listen(front);
    rig.site = `http://news.test:${proxy.port}`;
    rig.engine = `http://engine.test:${proxy.port}`;
    const engine = await desirepath({ site: rig.site, data, crawl: false, ...QUIET });
    await engine.import("pages", catalogue(rig.site));
    const app = await listen(express().use(helmet(), express.json(), engine));
    enginePort = app.port;
    stop = async () => {
      proxy.close();
      app.close();
      await engine.close();
    };
  });
  afterAll(() => stop?.());
  // Whatever a test does to the widget, it may throw nothing into the page.
  afterEach(() => {
    const thrown = errors;
    errors = [];
    expect(thrown).toEqual([]);
  });

  /** Makes the tab a visitor of the site. `options` may be changed between pages. */
  async function visit(newTab: (options: { userAgent: string }) => Promise<Page>, options: VisitOptions = {}) {
    const sent: Sent[] = [];
    const number = visitors.push({ options, sent });
    const page = await newTab({ userAgent: USER_AGENT.replace(/(Chrome\/\d+\.0\.)0/, `$1${number}`) });
    page.context().on("weberror", (error) => errors.push(String(error.error())));
    const bodies = (route: string) => sent.filter((each) => each.route === route).map(({ body }) => body);
    const events = (type: string) =>
      bodies("events").flatMap((body) => body.events.filter((e: any) => e.type === type));
    const links = page.locator("desirepath-box [part=link]");
    /** This visitor's views in the engine's database, in the order in which they began. */
    async function storedViews() {
      const ids = [...new Set(events("view").map(({ id }) => id))];
      const { views } = await readStored(data);
      return ids.flatMap((id) => views.filter((view) => view.id.includes(id)));
    }
    return {
      page,
      options,
      sent,
      bodies,
      events,
      links,
      /** Opens a page of the site, and waits for its box. */
      async open(path = "/a", referer?: string) {
        await page.goto(rig.site + path, { referer });
        await links.first().waitFor({ state: "attached" });
      },
      storedViews,
      /** Each stored view as `from>page`. */
      async steps() {
        return (await storedViews()).map(({ from, page }) => `${from ?? ""}>${page}`);
      },
    };
  }

  const rig = { site: "", engine: "", visit, stored: () => readStored(data) };
  return rig;
}

export type Visitor = Awaited<ReturnType<ReturnType<typeof useRig>["visit"]>>;

/** A request held back until `release` is called. */
export function holdBack(matches: (sent: Sent) => boolean) {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  return { release, intercept: (sent: Sent) => matches(sent) && released };
}
