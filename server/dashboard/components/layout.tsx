import type { ComponentChildren } from "preact";

interface Titled {
  title: string;
  /** One sentence under the title. */
  note?: ComponentChildren;
  /** Buttons or filters beside the title. */
  actions?: ComponentChildren;
}

function TitleRow({ Tag, title, note, actions }: Titled & { Tag: "h1" | "h2" }) {
  return (
    <div class="heading">
      <div>
        <Tag dir="auto">{title}</Tag>
        {note && <p class="muted">{note}</p>}
      </div>
      {actions && <div class="actions">{actions}</div>}
    </div>
  );
}

/** The first thing on every screen. */
export function Heading(props: Titled) {
  return <TitleRow Tag="h1" {...props} />;
}

export function Card({ children, ...titled }: Titled & { children?: ComponentChildren }) {
  return (
    <section class="card" aria-label={titled.title}>
      <TitleRow Tag="h2" {...titled} />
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
