import { BadRow } from "../problems.js";

const QUOTED = String.raw`"([^"\\]*(?:\\.[^"\\]*)*)"`;
const LINE = new RegExp(
  String.raw`^(?:([^\s:]+):\d+ )?(\S+(?:, \S+)*) \S+ [^[]*\[([^\]]+)\] ${QUOTED} (\d{3}) \S+(?: ${QUOTED} ${QUOTED})?(.*)$`,
);

/** One line of an access log. The common format has no referrer and no agent. */
export interface LogLine {
  /** Where Apache's `vhost_combined` gives it. */
  host?: string;
  address: string;
  time: string;
  method: string;
  target: string;
  status: number;
  referrer?: string;
  agent?: string;
  /** Whatever a site logs after the standard fields, such as `X-Forwarded-For` or `Sec-Purpose`. */
  extras: string;
}

export function parseLogLine(text: string): LogLine | undefined {
  const parts = LINE.exec(text);
  if (!parts) return undefined;
  const [, host, address, time, request, status, referrer, agent, extras] = parts;
  const [method, target = ""] = request.split(" ", 2);
  return {
    host,
    address,
    time,
    method,
    target: percentEscaped(target),
    status: Number(status),
    referrer: referrer && percentEscaped(referrer),
    agent,
    extras,
  };
}

/** It does not quote the line, which holds a reader's address. */
export function notALogLine(): BadRow {
  return new BadRow("this is not in the common or combined log format. Use an Apache or nginx access log.");
}

/** Servers write a raw byte as `\xC3`, where an address has `%C3`. */
function percentEscaped(text: string): string {
  return text.includes("\\") ? text.replace(/\\x(?=[\da-f]{2})/gi, "%").replaceAll('\\"', "%22") : text;
}
