export interface Finding {
  check: "tag" | "CSP" | "engine" | "origin" | "proxy" | "catalogue" | "events";
  verdict: "ok" | "note" | "fail";
  /** For a failure, the cause and then the remedy. */
  message: string;
}

export function passed(check: Finding["check"], message: string): Finding {
  return { check, verdict: "ok", message };
}

export function failed(check: Finding["check"], message: string): Finding {
  return { check, verdict: "fail", message };
}

/** `problem` is falsy where there is none. */
export function judge(check: Finding["check"], problem: string | false | undefined, otherwise: string): Finding {
  return problem ? failed(check, problem) : passed(check, otherwise);
}
