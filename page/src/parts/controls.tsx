// Labelled controls, each with its value and what to do with a new one.
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { Option } from "../python/verbs";
import { useFault } from "./Form";
import { Messages } from "./Messages";

export interface Props<Value> {
  label: string;
  /** By which a refusal may point at it. */
  name?: string;
  help?: string;
  value: Value;
  onChange: (value: Value) => void;
}

interface Attributes {
  id: string;
  "aria-invalid"?: true;
  "aria-describedby"?: string;
}

/** A label, help and any fault, around the control that `children` makes. */
export function Labelled(props: {
  label: string;
  name?: string;
  help?: string;
  isWide?: boolean;
  children: (attributes: Attributes) => ComponentChildren;
}) {
  const id = useId();
  const fault = useFault(props.name, id);
  const about = fault || props.help ? `${id}-about` : undefined;
  return (
    <div class={props.isWide ? "field wide" : "field"}>
      <label for={id}>{props.label}</label>
      {props.children({ id, "aria-invalid": fault && true, "aria-describedby": about })}
      {fault ? (
        <Messages id={about} refusal={fault} />
      ) : (
        props.help && <small id={about}>{props.help}</small>
      )}
    </div>
  );
}

export function Text(
  props: Props<string> & { placeholder?: string; suggestions?: string[]; isWide?: boolean },
) {
  return (
    <Labelled {...props}>
      {(attributes) => (
        <>
          <input
            {...attributes}
            type="text"
            autocomplete="off"
            list={props.suggestions?.length ? `${attributes.id}-list` : undefined}
            value={props.value}
            placeholder={props.placeholder}
            onInput={(event) => props.onChange(event.currentTarget.value)}
          />
          {props.suggestions?.length ? (
            <datalist id={`${attributes.id}-list`}>
              {props.suggestions.map((word) => (
                <option key={word} value={word} />
              ))}
            </datalist>
          ) : null}
        </>
      )}
    </Labelled>
  );
}

export function Count(props: Props<string>) {
  return (
    <Labelled {...props}>
      {(attributes) => (
        <input
          {...attributes}
          type="number"
          min={0}
          value={props.value}
          onInput={(event) => props.onChange(event.currentTarget.value)}
        />
      )}
    </Labelled>
  );
}

export function Select(props: Props<string> & { options: Option[]; isWide?: boolean }) {
  return (
    <Labelled {...props}>
      {(attributes) => (
        <select
          {...attributes}
          value={props.value}
          onChange={(event) => props.onChange(event.currentTarget.value)}
        >
          {props.options.map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

export function Check(props: Props<boolean> & { isSwitch?: boolean }) {
  const id = useId();
  const box = (
    <label class="check">
      <input
        type="checkbox"
        role={props.isSwitch ? "switch" : undefined}
        checked={props.value}
        aria-describedby={props.help ? id : undefined}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
  if (props.help === undefined) return box;
  return (
    <div class="field ticked">
      {box}
      {props.help && <small id={id}>{props.help}</small>}
    </div>
  );
}

/** Radio buttons that are drawn as cards. */
export function Cards(
  props: Props<string> & { options: [value: string, label: string, about?: string][] },
) {
  const group = useId();
  const fault = useFault(props.name, `${group}-0`);
  return (
    <fieldset class="cards">
      <legend>{props.label}</legend>
      {fault && <Messages refusal={fault} />}
      {props.options.map(([value, label, about], at) => (
        <label key={value}>
          <input
            id={`${group}-${at}`}
            type="radio"
            name={group}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          <b>{label}</b> {about && <small>{about}</small>}
        </label>
      ))}
    </fieldset>
  );
}

export function Search(props: Props<string>) {
  return (
    <input
      type="search"
      aria-label={props.label}
      placeholder={props.label}
      value={props.value}
      onInput={(event) => props.onChange(event.currentTarget.value)}
    />
  );
}

/** With `onFolder` in place of `onFile`, it asks for a folder. */
export function FileButton(props: {
  accept?: string;
  class?: string;
  onFile?: (file: File) => void;
  onFolder?: (files: File[]) => void;
  children: ComponentChildren;
}) {
  const choose = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const files = [...(input.files ?? [])];
    if (files[0]) props.onFile?.(files[0]);
    if (files[0]) props.onFolder?.(files);
    input.value = "";
  };
  const folder = props.onFolder && { webkitdirectory: true };
  return (
    <label class={props.class ?? "button"}>
      <input type="file" class="unseen" accept={props.accept} onChange={choose} {...folder} />
      {props.children}
    </label>
  );
}
