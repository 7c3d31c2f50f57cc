import type { ComponentChildren } from "preact";

export function Stats({ children }: { children: ComponentChildren }) {
  return <dl class="stats">{children}</dl>;
}

export function Stat({ label, value, note }: { label: string; value: string; note?: ComponentChildren }) {
  return (
    <div>
      <dt>{label}</dt>
      <dd class="figure">{value}</dd>
      {note && <dd class="muted">{note}</dd>}
    </div>
  );
}
