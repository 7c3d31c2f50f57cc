import type { ComponentChildren } from "preact";

export function Notice({ tone, children }: { tone: "good" | "warning" | "error"; children: ComponentChildren }) {
  return (
    <div class={`notice ${tone}`} role={tone === "error" ? "alert" : "status"}>
      {children}
    </div>
  );
}
