import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

export function Form(props: { onSubmit(): void; class?: string; children: ComponentChildren }) {
  function submit(event: Event) {
    event.preventDefault();
    props.onSubmit();
  }
  // A picker's list closes when it loses focus, which moves the buttons. So focus waits until the click is made.
  const buttonOf = ({ target }: Event) => (target as Element).closest("button");
  return (
    <form
      class={`stack ${props.class ?? ""}`}
      onSubmit={submit}
      onMouseDown={(event) => buttonOf(event) && event.preventDefault()}
      onMouseUp={(event) => buttonOf(event)?.focus()}
    >
      {props.children}
    </form>
  );
}

interface FieldProps {
  label: string;
  hint?: string;
  /** Spread the argument on the control, which ties it to the label and the hint. */
  children(field: { id: string; "aria-describedby"?: string }): ComponentChildren;
}

export function Field({ label, hint, children }: FieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, "aria-describedby": hint && `${id}-hint` })}
      {hint && (
        <small id={`${id}-hint`} class="muted">
          {hint}
        </small>
      )}
    </div>
  );
}

interface Control {
  label: string;
  hint?: string;
  value: string;
  onChange(value: string): void;
}

type InputProps = Control & {
  type?: "text" | "number" | "date";
  required?: boolean;
  min?: number;
  step?: "any";
  placeholder?: string;
};

export function Input({ label, hint, onChange, type = "text", ...attributes }: InputProps) {
  return (
    <Field label={label} hint={hint}>
      {(field) => (
        <input
          {...field}
          {...attributes}
          type={type as "text"}
          autocomplete="off"
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

export function Select({
  label,
  hint,
  value,
  onChange,
  options,
}: Control & { options: [value: string, text: string][] }) {
  return (
    <Field label={label} hint={hint}>
      {(field) => (
        <select {...field} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
          {options.map(([each, text]) => (
            <option key={each} value={each}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
