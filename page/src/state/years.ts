// Picking among the stretches of each life. Python has decided all that they hold.
import type { Row, Stretch } from "../python/verbs";

function rowAt({ first, last, row, growing, lastHumanAge }: Stretch, stop: number): Row {
  const years = stop - first;
  if (!years) return row;
  const [cells, numbers] = [[...row.cells], [...row.numbers]];
  for (const at of growing) {
    const age = (numbers[at] ?? 0) + years;
    [cells[at], numbers[at]] = [String(Math.floor(age)), age];
  }
  const [from, to] = [row.humanAge, lastHumanAge];
  const humanAge =
    from === null || to === null ? from : from + ((to - from) * years) / (last - first);
  return { ...row, cells, numbers, humanAge };
}

/** Everyone who is born, and has come, by a stop of the slider. */
export const rowsAt = (lives: Stretch[][], stop: number) =>
  lives.flatMap((life) => {
    const stretch = life.find(({ first, last }) => first <= stop && stop <= last);
    return stretch ? [rowAt(stretch, stop)] : [];
  });
