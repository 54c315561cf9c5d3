import type { Column, Row } from "../python/verbs";
import { order, tick, ticked } from "../state/selection";
import { forPlayers } from "../state/view";
import { Emblem } from "./Emblem";
import { Scroller } from "./Scroller";

/** A column that is to be drawn, with its place among a row's cells. */
export interface Shown extends Column {
  at: number;
  isNumber: boolean;
}

/** The columns in which anyone has anything. */
export function columnsFor(columns: Column[], rows: Row[]): Shown[] {
  return columns.flatMap((column, at) => {
    const filled = rows.filter((row) => row.cells[at]);
    const isNumber = column.key !== "category" && filled.every((row) => row.numbers[at] !== null);
    return filled.length || !at ? [{ ...column, at, isNumber }] : [];
  });
}

interface Props {
  columns: Shown[];
  /** Those on this page of the roster. */
  rows: Row[];
  /** Those on all its pages. */
  found: Row[];
}

export function Roster({ columns, rows, found }: Props) {
  const signOf = (key: string) => (order.value?.key === key ? order.value.sign : 0);
  const box = (label: string, own: Row[]) =>
    !forPlayers.value && (
      <label class="tick">
        <input
          type="checkbox"
          aria-label={label}
          checked={own.every(({ id }) => ticked.value.has(id))}
          onChange={(event) =>
            tick(
              own.map(({ id }) => id),
              event.currentTarget.checked,
            )
          }
        />
      </label>
    );
  const sorter = ({ key, label }: Shown) => (
    <button type="button" onClick={() => (order.value = { key, sign: signOf(key) > 0 ? -1 : 1 })}>
      {label}
    </button>
  );
  return (
    <Scroller label="Roster">
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th
                key={column.key}
                scope="col"
                class={column.at && column.isNumber ? "number" : undefined}
                aria-sort={
                  signOf(column.key)
                    ? signOf(column.key) > 0
                      ? "ascending"
                      : "descending"
                    : undefined
                }
              >
                {column.at ? (
                  sorter(column)
                ) : (
                  <div class="who">
                    {box("Tick all who are found", found)}
                    {sorter(column)}
                  </div>
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id} class={row.isLiving ? undefined : "gone"}>
              <th scope="row">
                <div class="who">
                  {box(`Tick ${row.name}`, [row])}
                  <a href={`#/person/${row.id}`} class={`ink-${row.stage}`}>
                    <Emblem name={row.stage} />
                    {row.name || "No name"}
                  </a>
                  {row.marks.length > 0 && <small class="mark">{row.marks.join(", ")}</small>}
                </div>
              </th>
              {columns.slice(1).map(({ key, at, isNumber }) => (
                <td key={key} class={isNumber ? "number" : undefined}>
                  {row.cells[at]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
