import type { ComponentChildren } from "preact";

interface Titled {
  title: string;
  /** One sentence under the title. */
  note?: ComponentChildren;
  /** Buttons or filters beside the title. */
  actions?: ComponentChildren;
}

/** The first thing on every screen. */
export function Heading({ title, note, actions }: Titled) {
  return (
    <div class="heading">
      <div>
        <h1 dir="auto">{title}</h1>
        {note && <p class="muted">{note}</p>}
      </div>
      {actions && <div class="actions">{actions}</div>}
    </div>
  );
}

export function Card({ title, note, actions, children }: Titled & { children?: ComponentChildren }) {
  return (
    <section class="card" aria-label={title}>
      <div class="heading">
        <div>
          <h2>{title}</h2>
          {note && <p class="muted">{note}</p>}
        </div>
        {actions && <div class="actions">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

/** Says what is missing, and in `children` what to do next. */
export function Empty({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="empty">
      <strong>{title}</strong>
      <p class="muted">{children}</p>
    </div>
  );
}
