import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { StudyItem } from "../../server/protocol.js";
import { drag } from "./drag.js";
import type { Words } from "./words/en.js";

interface OrderListProps {
  items: StudyItem[];
  engine: URL;
  words: Words;
  onChange(items: StudyItem[]): void;
}

const STEP_BY_KEY: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

/** A list to put in order by dragging, by its buttons, or by the arrow keys on either button. */
export function OrderList({ items, engine, words, onChange }: OrderListProps) {
  const [announcement, setAnnouncement] = useState("");
  const pressed = useRef<HTMLElement | undefined>(undefined);

  // An element that is moved in the document loses the focus.
  useLayoutEffect(() => pressed.current?.focus(), [items]);

  function move(from: number, to: number, button?: HTMLElement) {
    if (to === from || !items[to]) return;
    pressed.current = button;
    const next = [...items];
    next.splice(to, 0, ...next.splice(from, 1));
    onChange(next);
    setAnnouncement(`${items[from].title}: ${to + 1} / ${items.length}`);
  }

  function arrow(place: number, step: number) {
    function onKeyDown(event: KeyboardEvent) {
      if (!STEP_BY_KEY[event.key]) return;
      event.preventDefault();
      move(place, place + STEP_BY_KEY[event.key], event.currentTarget as HTMLElement);
    }
    return (
      <button
        type="button"
        aria-label={`${step < 0 ? words.up : words.down}: ${items[place].title}`}
        // A disabled button would drop the focus when its item reaches the end.
        aria-disabled={!items[place + step]}
        onClick={(event) => move(place, place + step, event.currentTarget)}
        onKeyDown={onKeyDown}
      >
        {step < 0 ? "↑" : "↓"}
      </button>
    );
  }

  return (
    <>
      <ol>
        {items.map(({ name, title, image }, place) => (
          <li key={name} onPointerDown={(event) => drag(event, (to) => move(place, to))}>
            <span class="handle">{place + 1}</span>
            {image && <img alt="" draggable={false} src={new URL(image, engine).href} />}
            <bdi>{title}</bdi>
            {arrow(place, -1)}
            {arrow(place, 1)}
          </li>
        ))}
      </ol>
      <p class="unseen" aria-live="polite">
        {announcement}
      </p>
    </>
  );
}
