import { useState } from "preact/hooks";
import type { Calendar, Option, Overview } from "../python/verbs";
import { Labelled, type Props, Select, Text } from "./controls";

type Picked = Record<"day" | "month" | "year", string>;

/** A date is typed, or picked from the calendar. Either way it is words, which Python reads. */
export function DatePicker(props: Props<string> & { overview: Overview; placeholder?: string }) {
  const { calendar, date, year } = props.overview;
  const [isPicking, setPicking] = useState(false);
  return (
    <Labelled {...props} isWide={!!calendar}>
      {(attributes) => (
        <>
          <div class="inline">
            <input
              {...attributes}
              type="text"
              autocomplete="off"
              placeholder={props.placeholder || `Today, ${date || year}`}
              value={props.value}
              onInput={(event) => props.onChange(event.currentTarget.value)}
            />
            {calendar && (
              <button
                type="button"
                aria-label={`Pick a date for ${props.label}`}
                aria-expanded={isPicking}
                onClick={() => setPicking(!isPicking)}
              >
                Pick
              </button>
            )}
          </div>
          {calendar && isPicking && (
            <Parts calendar={calendar} year={year} onChange={props.onChange} />
          )}
        </>
      )}
    </Labelled>
  );
}

function Parts(props: { calendar: Calendar; year: string; onChange: (date: string) => void }) {
  const { months, order, ...today } = props.calendar;
  const month = months[today.month - 1]?.name ?? "";
  const [picked, setPicked] = useState<Picked>({ day: `${today.day}`, month, year: props.year });
  const daysIn = (name: string) => months.find((one) => one.name === name)?.days ?? 1;
  const part = (name: keyof Picked) => ({
    value: picked[name],
    onChange(to: string) {
      const next = { ...picked, [name]: to };
      next.day = String(Math.min(Number(next.day), daysIn(next.month)));
      setPicked(next);
      // A festival of one day needs no number.
      const parts = order.filter((one) => one !== "day" || daysIn(next.month) > 1);
      props.onChange(parts.map((one) => next[one]).join(" "));
    },
  });
  const days = Array.from(
    { length: daysIn(picked.month) },
    (_, at): Option => [`${at + 1}`, `${at + 1}`],
  );
  return (
    <div class="date-parts">
      <Select label="Day" {...part("day")} options={days} />
      <Select label="Month" {...part("month")} options={months.map(({ name }) => [name, name])} />
      <Text label="Year" {...part("year")} />
    </div>
  );
}
