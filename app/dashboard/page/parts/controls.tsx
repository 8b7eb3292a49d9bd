/** Buttons, forms and fields. */
import type { ComponentChildren, ComponentProps, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { capitalized } from "./phrases.ts";

const ICONS = {
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  check: "M5 13l4.5 4.5L19 7",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
};

export function Icon({ name }: { name: keyof typeof ICONS }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden>
      <path d={ICONS[name]} />
    </svg>
  );
}

/** Wraps a handler so that it is ignored while its last run is under way. */
function useOneAtATime(handler: () => unknown): () => Promise<void> {
  const isBusy = useRef(false);
  return async () => {
    if (isBusy.current) return;
    isBusy.current = true;
    try {
      await handler();
    } finally {
      isBusy.current = false;
    }
  };
}

type ButtonProps = Omit<ComponentProps<"button">, "onClick"> & { onClick(): unknown };

export function Button({ onClick, ...props }: ButtonProps): VNode {
  return <button type="button" onClick={useOneAtATime(onClick)} {...props} />;
}

type FormProps = Omit<ComponentProps<"form">, "onSubmit"> & { onSubmit(): unknown };

export function Form({ onSubmit, ...props }: FormProps): VNode {
  const submit = useOneAtATime(onSubmit);
  function handle(event: Event): void {
    event.preventDefault();
    submit();
  }
  return <form class="stack" onSubmit={handle} {...props} />;
}

export interface InputProps {
  value: string;
  onText(text: string): void;
  /** Values to offer while the player types. */
  options?: readonly string[];
  /** For assistive software, where no label is on screen. */
  label?: string;
  rows?: number;
  id?: string;
  class?: string;
  placeholder?: string;
  required?: boolean;
  maxLength?: number;
  isSecret?: boolean;
  /** It has the focus when it appears. */
  takesFocus?: boolean;
  /** While there is one, its form cannot be sent. */
  mistake?: string;
  "aria-invalid"?: boolean;
  "aria-describedby"?: string;
}

/** One line of text, or with `rows`, several. */
export function Input(given: InputProps): VNode {
  const { onText, options, label, rows, isSecret, takesFocus, mistake = "", ...rest } = given;
  const list = useId();
  const ref = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  useLayoutEffect(() => void (takesFocus && ref.current!.focus()), []);
  useLayoutEffect(() => ref.current!.setCustomValidity(mistake));
  const props = {
    ...rest,
    ref,
    "aria-label": label,
    autocomplete: "off",
    spellcheck: false,
    onInput: ({ target }: Event) => onText((target as HTMLInputElement).value),
  };
  if (rows) return <textarea rows={rows} {...props} />;
  if (isSecret) return <input type="password" {...props} />;
  if (!options?.length) return <input {...props} />;
  return (
    <>
      <input list={list} {...props} />
      <datalist id={list}>{options.map((it) => <option key={it} value={it} />)}</datalist>
    </>
  );
}

interface SelectProps {
  label: string;
  value: string;
  /** Each is a value and the words for it. */
  options: [value: string, words: string][];
  onChoose(value: string): void;
}

export function Select({ label, value, options, onChoose }: SelectProps): VNode {
  return (
    <select
      aria-label={label}
      value={value}
      onChange={(it) => onChoose(it.currentTarget.value)}
    >
      {options.map(([value, words]) => <option key={value} value={value}>{words}</option>)}
    </select>
  );
}

export interface FieldProps extends InputProps {
  label: string;
  /** Shown in place of the hint. */
  error?: string;
  hint?: ComponentChildren;
}

/** An input with its label above, and its hint or error below. */
export function Field({ label, error, hint, ...input }: FieldProps): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <Input {...input} id={id} aria-invalid={!!error} aria-describedby={`${id}-hint`} />
      <div id={`${id}-hint`} class="note">{error ? <ErrorText text={error} /> : hint}</div>
    </div>
  );
}

export function ErrorText({ text }: { text?: string }): VNode | null {
  return text ? <p class="error" role="alert">{capitalized(text)}</p> : null;
}
