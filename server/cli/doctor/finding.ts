export interface Finding {
  check: "tag" | "CSP" | "engine" | "origin" | "proxy" | "catalogue" | "events";
  verdict: "ok" | "note" | "fail";
  /** For a failure, the cause and then the remedy. */
  message: string;
}

/** `problem` is falsy where there is none. */
export function judge(check: Finding["check"], problem: string | false | undefined, otherwise: string): Finding {
  return problem ? { check, verdict: "fail", message: problem } : { check, verdict: "ok", message: otherwise };
}
