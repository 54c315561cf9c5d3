import { useState } from "preact/hooks";
import type { Option, Overview } from "../python/verbs";
import { change } from "../state/work";
import { Select, Text } from "./controls";
import { DatePicker } from "./DatePicker";
import { Dialog } from "./Dialog";
import { Form, type OnRefusal } from "./Form";
import { useCalendar } from "./useCalendar";

type Unit = "years" | "months" | "days" | "to";
type Span = [amount: string, unit: Unit];

const IN_YEARS: Span[] = [
  ["1", "years"],
  ["5", "years"],
  ["10", "years"],
  ["25", "years"],
];
const IN_A_CALENDAR: Span[] = [
  ["1", "days"],
  ["1", "months"],
  ["1", "years"],
  ["10", "years"],
];

const inWords = ([amount, unit]: Span) =>
  unit === "to" ? `Time until ${amount}` : `${amount} ${amount === "1" ? unit.slice(0, -1) : unit}`;

function pass(span: Span, onRefusal?: OnRefusal) {
  const [amount, unit] = span;
  change(
    "advance",
    { unit, amount },
    { doing: "Passing time", label: `${inWords(span)} passed`, onRefusal },
  );
}

function startHouseholds() {
  const label = "People now marry and have children";
  change("update", { households: true }, { doing: "Forming households", label });
}

export function Clock({ overview }: { overview: Overview }) {
  const { year, date, hasHouseholds } = overview;
  const [amount, setAmount] = useState("20");
  const [chosen, setUnit] = useState("years");
  const [isChoosing, setChoosing] = useState(false);
  const units: Option[] = [
    ["years", "Years"],
    ["months", "Months"],
    ...(date ? [["days", "Days"] as Option] : []),
    ["to", date ? "To a date" : "To a year"],
  ];
  const unit = (units.some(([name]) => name === chosen) ? chosen : "years") as Unit;
  const chooseUnit = (to: string) => {
    if ((to === "to") !== (unit === "to")) setAmount("");
    setUnit(to);
  };
  return (
    <div class="panel stack">
      <h1 class={date ? "year dated" : "year"}>
        <small>{date ? "Today is" : "The year is"}</small> {date || year}
      </h1>
      <div class="quick">
        {(date ? IN_A_CALENDAR : IN_YEARS).map((span) => (
          <button key={inWords(span)} type="button" onClick={() => pass(span)}>
            +{inWords(span)}
          </button>
        ))}
      </div>
      <Form onSubmit={(onRefusal) => pass([amount.trim(), unit], onRefusal)}>
        <div class="fields small">
          <Select label="Pass" value={unit} onChange={chooseUnit} options={units} />
          {unit === "to" ? (
            <DatePicker
              label="Until"
              name="amount"
              placeholder={date || year}
              overview={overview}
              value={amount}
              onChange={setAmount}
            />
          ) : (
            <Text label="How many" name="amount" value={amount} onChange={setAmount} />
          )}
        </div>
        <button type="submit" class="primary">
          Pass time
        </button>
      </Form>
      <button type="button" class="quiet" onClick={() => setChoosing(true)}>
        {date ? "Change the calendar" : "Add a calendar"}
      </button>
      {!hasHouseholds && (
        <button type="button" class="quiet" onClick={startHouseholds}>
          Let people marry and have children
        </button>
      )}
      {isChoosing && <CalendarDialog onClose={() => setChoosing(false)} />}
    </div>
  );
}

function CalendarDialog({ onClose }: { onClose: () => void }) {
  const { source, files, control } = useCalendar("Choose…");
  const submit = async (onRefusal: OnRefusal) => {
    const how = { doing: "Taking the calendar", label: "Took a calendar", files, onRefusal };
    if (await change("update", { calendar: source }, how)) onClose();
  };
  return (
    <Dialog
      title="The campaign’s calendar"
      action={source && "Use it"}
      onSubmit={submit}
      onClose={onClose}
    >
      <p>
        With a calendar, days and months pass, and people have birthdays. A file may be sheetgen’s
        own YAML, or another calendar tool’s export.
      </p>
      {control}
    </Dialog>
  );
}
