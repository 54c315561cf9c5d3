import type { Category, Row } from "../python/verbs";
import { people } from "../words";
import { Emblem } from "./Emblem";

const BAND = 10;
const LAST_BAND = 8;

const bandOf = (row: Row) => Math.min(Math.floor((row.humanAge ?? 0) / BAND), LAST_BAND);

/** Long and short lives share one chart, as each is told in a human's years. */
export function Pyramid({ living, categories }: { living: Row[]; categories: Category[] }) {
  const aged = living.filter((row) => row.humanAge !== null);
  const sexes = [...new Set(aged.map((row) => row.sex))].filter(Boolean).sort();
  const sides = sexes.length === 2 ? sexes : [""];
  const bands = Array.from({ length: LAST_BAND + 1 }, (_, down) => {
    const band = LAST_BAND - down;
    const rows = aged.filter((row) => bandOf(row) === band);
    const label =
      band === LAST_BAND ? `${band * BAND}+` : `${band * BAND}–${(band + 1) * BAND - 1}`;
    return {
      label,
      rows,
      // Those of no stated sex are dealt to each side in turn.
      halves: sides.map((sex, side) =>
        rows.filter((row, at) => !sex || (row.sex ? row.sex === sex : at % 2 === side)),
      ),
    };
  });
  const most = Math.max(1, ...bands.flatMap(({ halves }) => halves.map((half) => half.length)));
  const byCategory = (rows: Row[]) =>
    categories.map(({ name, stage }) => ({
      name,
      stage,
      count: rows.filter((row) => row.category === name).length,
    }));
  const told = bands.map(({ label, rows }) => `${label}: ${people(rows.length)}`).join(", ");
  return (
    <>
      <div class={`pyramid sides-${sides.length}`} role="img" aria-label={`Age pyramid. ${told}`}>
        {bands.map(({ label, rows, halves }) => (
          <div key={label} class="band">
            <span>{label}</span>
            {halves.map((half, side) => (
              <div key={side} class="bar">
                {byCategory(half).map(({ name, stage, count }) => (
                  <i
                    key={name}
                    class={`ink-${stage}`}
                    style={{ width: `${(100 * count) / most}%` }}
                  />
                ))}
              </div>
            ))}
            <span>{rows.length || ""}</span>
          </div>
        ))}
      </div>
      <p class="caption">
        Ages in human years{sides[0] && `. ${sides[0]} on the left, ${sides[1]} on the right`}.
      </p>
      <ul class="legend">
        {byCategory(living).map(({ name, stage, count }) => (
          <li key={name} class={`ink-${stage}`}>
            <Emblem name={stage} /> {name} <b>{count.toLocaleString("en")}</b>
          </li>
        ))}
      </ul>
    </>
  );
}
