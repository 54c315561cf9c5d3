import { useMemo, useState } from "preact/hooks";
import type { Row } from "../python/verbs";
import { searchable } from "../state/selection";
import { matcher } from "../words";
import { Labelled, type Props } from "./controls";

const MOST_OFFERED = 6;
const AGE = 1; // the roster's second column

/** Enough to tell two of one name apart, and to know whether someone is married. */
function about(row: Row, byId: Map<number | null, Row>) {
  const spouse = byId.get(row.spouse);
  return [
    row.isLiving ? row.cells[AGE] && `aged ${row.cells[AGE]}` : row.status.toLowerCase(),
    row.house,
    row.place,
    row.isLiving && spouse?.isLiving && `married to ${spouse.name}`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** Those whose name fits come first, and then the living. */
function offered(rows: Row[], typed: string) {
  const matches = matcher(typed);
  const rank = (row: Row) => 2 * Number(!matches([row.name])) + Number(!row.isLiving);
  const found = rows.filter((row) => matches(searchable(row)));
  return found.sort((one, other) => rank(one) - rank(other)).slice(0, MOST_OFFERED);
}

/** Its value is "#" and an ID once someone is picked. Until then, it is what was typed. */
export function PersonPicker(props: Props<string> & { rows: Row[]; placeholder?: string }) {
  const { rows, value, onChange } = props;
  const [[isOpen, setOpen], [active, setActive]] = [useState(false), useState(0)];
  const byId = useMemo(() => new Map<number | null, Row>(rows.map((row) => [row.id, row])), [rows]);
  const picked = value.startsWith("#") ? byId.get(Number(value.slice(1))) : undefined;
  const found = isOpen && !picked ? offered(rows, value) : [];
  const pick = (row: Row) => {
    onChange(`#${row.id}`);
    setOpen(false);
  };
  const type = (text: string) => {
    onChange(text);
    setOpen(true);
    setActive(0);
  };
  const press = (event: KeyboardEvent) => {
    const [moves, row] = [{ ArrowDown: 1, ArrowUp: -1 }[event.key], found[active]];
    if (moves) {
      setOpen(true);
      if (found.length) setActive((active + moves + found.length) % found.length);
    } else if (row && event.key === "Enter") pick(row);
    else if (row && event.key === "Escape") setOpen(false);
    else return;
    event.preventDefault();
  };
  const help = picked ? about(picked, byId) : props.help;
  return (
    <Labelled {...props} help={help} isWide>
      {({ id, ...attributes }) => (
        <>
          <input
            {...attributes}
            id={id}
            type="text"
            role="combobox"
            autocomplete="off"
            aria-autocomplete="list"
            aria-expanded={found.length > 0}
            aria-controls={`${id}-list`}
            aria-activedescendant={found[active] && `${id}-${active}`}
            placeholder={props.placeholder || "Type a name, a trade or a house"}
            value={picked?.name ?? value}
            onInput={(event) => type(event.currentTarget.value)}
            onClick={() => setOpen(true)}
            onKeyDown={press}
          />
          <div
            id={`${id}-list`}
            role="listbox"
            aria-label="People"
            class="offered"
            hidden={!found.length}
          >
            {found.map((row, at) => (
              // biome-ignore lint/a11y/useKeyWithClickEvents: the keys go to the text box above
              <div
                key={row.id}
                id={`${id}-${at}`}
                role="option"
                tabIndex={-1}
                aria-selected={at === active}
                onMouseDown={(event) => event.preventDefault()}
                onClick={() => pick(row)}
              >
                <b>{row.name}</b> <small>{about(row, byId)}</small>
              </div>
            ))}
          </div>
        </>
      )}
    </Labelled>
  );
}
