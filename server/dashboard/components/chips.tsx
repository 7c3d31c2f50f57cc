import type { Option } from "./picker.js";

interface ChipsProps {
  /** `kind` is a word to show before the title. */
  items: (Option & { kind?: string })[];
  onRemove(value: string): void;
}

/** What a picker has gathered so far. */
export function Chips({ items, onRemove }: ChipsProps) {
  if (items.length === 0) return null;
  return (
    <ul class="chips">
      {items.map(({ value, title, detail, kind }) => (
        <li key={value} title={detail}>
          {kind && <small class="muted">{kind}</small>}
          <bdi>{title}</bdi>
          <button type="button" class="quiet" aria-label={`Remove ${title}`} onClick={() => onRemove(value)}>
            ×
          </button>
        </li>
      ))}
    </ul>
  );
}
