import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { PageName } from "../../http/dashboard/replies.js";
import { useApi } from "../frame/api.js";
import { readable } from "../frame/format.js";
import { Field } from "./form.js";

export interface Option {
  value: string;
  title: string;
  detail: string;
}

interface Labelled {
  label: string;
  hint?: string;
  placeholder?: string;
  /** Shown while nothing is being typed. */
  chosen?: string;
}

interface PickerProps<Reply> extends Labelled {
  /** The API route that is asked, with the typed text as `q`. */
  source: string;
  optionsOf(reply: Reply, typed: string): Option[];
  onPick(option: Option): void;
  /** The field was left with this text in it, and nothing picked. */
  onLeave?(typed: string): void;
  /** What is picked so far, shown above the field. */
  children?: ComponentChildren;
}

/** A search field with a list of matches, after the ARIA combobox pattern. */
export function Picker<Reply>({
  label,
  hint,
  placeholder,
  chosen = "",
  source,
  optionsOf,
  onPick,
  onLeave,
  children,
}: PickerProps<Reply>) {
  /** Undefined while the list is closed. */
  const [typed, setTyped] = useState<string>();
  const [active, setActive] = useState(0);
  const [isEntered, setEntered] = useState(false);
  const { data, error, loading } = useApi<Reply>(typed === undefined ? undefined : source, { q: typed });
  const options = typed !== undefined && data ? optionsOf(data, typed.trim()) : [];

  function search(text: string | undefined) {
    setTyped(text);
    setActive(0);
    setEntered(false);
  }

  function pick(option: Option) {
    search(undefined);
    onPick(option);
  }

  function leave() {
    search(undefined);
    if (typed) onLeave?.(typed.trim());
  }

  // Enter waits for the matches, since the list may still be that of fewer letters.
  // It picks in the same task as they arrive: a frame later, it would wipe what was typed next.
  useLayoutEffect(() => {
    if (isEntered && !loading && options[active]) pick(options[active]);
  }, [isEntered, loading]);

  // A title that arrives while the field has the focus must give way to what is typed next.
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (typed === undefined && input.current === document.activeElement) input.current?.select();
  }, [chosen]);

  function onKeyDown(event: KeyboardEvent) {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (move && typed === undefined) search("");
    else if (move) setActive((active + move + options.length) % options.length || 0);
    else if (typed === undefined) return;
    else if (event.key === "Escape") search(undefined);
    else if (event.key !== "Enter") return;
    else setEntered(true);
    event.preventDefault();
  }

  return (
    <Field label={label} hint={hint}>
      {(field) => (
        <>
          {children}
          <div class="picker">
            <input
              {...field}
              ref={input}
              type="text"
              role="combobox"
              dir="auto"
              autocomplete="off"
              aria-autocomplete="list"
              aria-expanded={options.length > 0}
              aria-controls={`${field.id}-list`}
              aria-activedescendant={options[active] && `${field.id}-${active}`}
              placeholder={chosen || placeholder}
              value={typed ?? chosen}
              onFocus={(event) => event.currentTarget.select()}
              onClick={() => typed === undefined && search("")}
              onInput={(event) => search(event.currentTarget.value)}
              onBlur={leave}
              onKeyDown={onKeyDown}
            />
            <div
              id={`${field.id}-list`}
              role="listbox"
              aria-label={label}
              aria-busy={loading}
              hidden={options.length === 0}
            >
              {options.map((option, place) => (
                <div
                  key={option.value}
                  id={`${field.id}-${place}`}
                  role="option"
                  tabIndex={-1}
                  aria-selected={place === active}
                  onMouseDown={(event) => {
                    event.preventDefault();
                    pick(option);
                  }}
                >
                  <bdi>{option.title}</bdi>
                  <small class="muted">{option.detail}</small>
                </div>
              ))}
            </div>
            {typed !== undefined && !loading && options.length === 0 && (
              <p role="status" class="muted">
                {error?.message ?? "Nothing matches."}
              </p>
            )}
          </div>
        </>
      )}
    </Field>
  );
}

/** Gives the page's address. One that was typed in full can be picked even if the catalogue lacks it. */
export function PagePicker({ onPick, ...labels }: Labelled & { onPick(url: string): void }) {
  function optionsOf(pages: PageName[], typed: string): Option[] {
    if (pages.length === 0 && /^(\/|https?:\/\/)/.test(typed)) {
      return [{ value: typed, title: typed, detail: "Not in the catalogue" }];
    }
    return pages.map(({ url, title, path }) => ({ value: url, title, detail: readable(path) }));
  }
  return (
    <Picker
      placeholder="Search by title or address"
      {...labels}
      source="pages"
      optionsOf={optionsOf}
      onPick={({ value }) => onPick(value)}
    />
  );
}
