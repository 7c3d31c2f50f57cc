import { IncomingMessage } from "node:http";
import express from "express";
import { afterAll, beforeAll, expect, it } from "vitest";
import { startTestEngine } from "../support/engine.js";
import { listenDuringTest } from "../support/listen.js";

let rig;
beforeAll(async () => {
  rig = await startTestEngine();
});
afterAll(() => rig.close());

it("keeps what a host and its sub-app have added to their requests", async () => {
  const [host, shop] = [express(), express()];
  Object.assign(host.request, { tenant: "acme" });
  Object.assign(shop.request, { currency: "EUR" });
  let seen;
  shop.use((request: any, _response, next) => {
    seen = [request.tenant, request.currency, request.url];
    next();
  }, rig.engine);
  const { origin } = await listenDuringTest(host.use("/shop", shop));
  const response = await fetch(`${origin}/shop/desirepath/health?probe=1`);
  expect(await response.json()).toEqual({ status: "ok" });
  expect(response.headers.get("date")).toMatch(/ GMT$/);
  expect(seen).toEqual(["acme", "EUR", "/desirepath/health?probe=1"]);
});

it("leaves the requests of the process's other servers as Node made them", async () => {
  function answer(request, response) {
    response.end(String(Object.getPrototypeOf(request) === IncomingMessage.prototype));
  }
  const { origin } = await listenDuringTest(Object.assign(answer, { request: {}, response: {} }));
  expect(await (await fetch(`${origin}/desirepath/health`)).text()).toBe("true");
});
