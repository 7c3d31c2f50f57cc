import { IncomingMessage, type ServerOptions, ServerResponse } from "node:http";
import type { Express, Request, Response } from "express";

// Express swaps the prototypes of each request and response. From then on the V8 of Node 20 and 22 makes a new hidden
// class for every property that is added. No inline cache knows it, which is a quarter of what a small request costs,
// and it lives in the old heap, whose collections are the slowest requests.

const MAKES_HIDDEN_CLASSES = Number.parseInt(process.versions.v8, 10) < 13;

/** For a server of our own: its messages are born with the app's prototypes, so nothing is swapped. */
export function messagesOf(app: Express): ServerOptions {
  class AppRequest extends IncomingMessage {}
  class AppResponse<Incoming extends IncomingMessage> extends ServerResponse<Incoming> {}
  app.request = Object.setPrototypeOf(AppRequest.prototype, app.request);
  app.response = Object.setPrototypeOf(AppResponse.prototype, app.response);
  return { IncomingMessage: AppRequest, ServerResponse: AppResponse };
}

/** For a host's server: once an object has lost a property, V8 keeps the others in a table, and makes no more classes. */
export function stopHiddenClasses(request: Request, response: Response): void {
  if (!MAKES_HIDDEN_CLASSES) return;
  reinsert(request, "url");
  reinsert(response, "sendDate");
}

function reinsert<Message>(message: Message, name: keyof Message): void {
  const value = message[name];
  delete message[name];
  message[name] = value;
}
