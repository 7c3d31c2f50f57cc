import { subscribe } from "node:diagnostics_channel";
import { IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { Express } from "express";

// Express swaps the prototypes of each request and response. From then on the V8 of Node 20 and 22 makes a new hidden
// class for every property that is added. No inline cache knows it, which is a quarter of what a small request costs,
// and it lives in the old heap, whose collections are the slowest requests. A middleware comes too late to prevent that.

const MAKES_HIDDEN_CLASSES = Number.parseInt(process.versions.v8, 10) < 13;

interface Arrival {
  request: IncomingMessage;
  response: ServerResponse;
  server: Server;
}

/** Gives requests under `path` the prototypes of the app that is about to get them, and leaves all others alone. */
export function stopHiddenClassesUnder(path: string): void {
  if (!MAKES_HIDDEN_CLASSES) return;
  subscribe("http.server.request.start", (arrival) => {
    const { request, response, server } = arrival as Arrival;
    const app = request.url?.includes(path) && server.listeners("request").find(isExpressApp);
    if (!app) return;
    reinsert(Object.setPrototypeOf(request, app.request), "url");
    reinsert(Object.setPrototypeOf(response, app.response), "sendDate");
  });
}

function isExpressApp(listener: object): listener is Express {
  return "request" in listener && listener.request instanceof IncomingMessage;
}

/** Once an object has lost a property, V8 keeps the others in a table, and makes no more classes for it. */
function reinsert(message: Record<string, unknown>, name: string): void {
  const value = message[name];
  delete message[name];
  message[name] = value;
}
