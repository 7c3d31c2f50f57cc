import { useEffect, useState } from "preact/hooks";
import { DesirepathError } from "../../core/errors.js";

export type QueryValues = Record<string, string | number | undefined>;

/** Fired on `window` when the engine no longer accepts the login. */
export const LOGGED_OUT = "desirepath-logged-out";

export function withQuery(path: string, parameters: QueryValues = {}): string {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined && value !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return query ? `${path}?${query}` : path;
}

/** The address of an API route, for a download link. */
export function apiUrl(path: string, parameters?: QueryValues): string {
  return withQuery(`api/${path}`, parameters);
}

/** A GET, or with a body a POST. It rejects with a `DesirepathError`, whose message is fit to show. */
export async function call<Reply>(path: string, body?: unknown, method = body ? "POST" : "GET"): Promise<Reply> {
  const response = await fetch(apiUrl(path), { method, body: JSON.stringify(body) }).catch(() => undefined);
  const reply = await response?.json().catch(() => undefined);
  if (response?.ok) return reply;
  if (response?.status === 401) dispatchEvent(new Event(LOGGED_OUT));
  throw new DesirepathError(
    reply?.code ?? "no-answer",
    reply?.error ?? "The engine does not answer. Check that it is running.",
  );
}

export interface Loaded<Reply> {
  /** The last reply, which stays while the next one loads. */
  data?: Reply;
  error?: DesirepathError;
  loading: boolean;
  reload(): void;
}

/** Loads again when the path, the parameters or `stamp` change. Without a path it loads nothing. */
export function useApi<Reply>(path: string | undefined, parameters?: QueryValues, stamp?: unknown): Loaded<Reply> {
  return useReply(path && withQuery(path, parameters), undefined, stamp);
}

/** `useApi` for a question that goes in a POST's body. */
export function useReply<Reply>(path: string | undefined, body: object | undefined, stamp?: unknown): Loaded<Reply> {
  const question = path && path + JSON.stringify(body);
  const [round, setRound] = useState(0);
  const [result, setResult] = useState<{ question?: string; data?: Reply; error?: DesirepathError }>({});
  useEffect(() => {
    if (!path) return setResult({});
    let current = true;
    call<Reply>(path, body).then(
      (data) => current && setResult({ question, data }),
      (error) => current && setResult({ question, error }),
    );
    return () => {
      current = false;
    };
  }, [question, stamp, round]);
  const { data, error } = result;
  return { data, error, loading: result.question !== question, reload: () => setRound((count) => count + 1) };
}

/** Runs what a button does, and keeps its failure to show. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; error?: DesirepathError }>({ busy: false });
  async function run(action: () => Promise<unknown>): Promise<void> {
    setState({ busy: true });
    const error = await action().then(
      () => undefined,
      (failure: DesirepathError) => failure,
    );
    setState({ busy: false, error });
  }
  return { ...state, run };
}
