import type { ComponentChildren } from "preact";
import type { Loaded } from "../frame/api.js";
import { Notice } from "./notice.js";

/** Shows a reply of `useApi` once it is there, or why it is not. */
export function Await<Reply>({ from, children }: { from: Loaded<Reply>; children(data: Reply): ComponentChildren }) {
  if (from.error) {
    return (
      <Notice tone="error">
        {from.error.message}{" "}
        <button type="button" class="quiet" onClick={from.reload}>
          Try again
        </button>
      </Notice>
    );
  }
  if (from.data === undefined) return <p class="loading muted">Loading…</p>;
  return (
    <div class="stack" aria-busy={from.loading}>
      {children(from.data)}
    </div>
  );
}
