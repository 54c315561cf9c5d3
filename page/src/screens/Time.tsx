import { useMemo, useState } from "preact/hooks";
import { Chronicle } from "../parts/Chronicle";
import { Clock } from "../parts/Clock";
import { Search } from "../parts/controls";
import { usePages } from "../parts/Pages";
import { Titles } from "../parts/Titles";
import type { Overview } from "../python/verbs";
import { amend, campaign } from "../state/campaign";
import { forPlayers, labelOf, secrets } from "../state/view";
import { matcher } from "../words";

export function Time({ overview }: { overview: Overview }) {
  return (
    <div class="beside">
      <div class="stack">
        <Clock overview={overview} />
        {overview.birthdays.length > 0 && <Birthdays birthdays={overview.birthdays} />}
        {overview.vacantTitles.length > 0 && !forPlayers.value && (
          <Titles titles={overview.vacantTitles} />
        )}
        <Steps />
      </div>
      <Happenings overview={overview} />
    </div>
  );
}

function Birthdays({ birthdays }: { birthdays: Overview["birthdays"] }) {
  return (
    <section class="panel">
      <h2>Next birthdays</h2>
      <ul class="birthdays">
        {birthdays.map(({ name, date, age, change }, at) => (
          <li key={at}>
            <b>{name}</b> turns {age}
            <small>{[date, change].filter(Boolean).join(". ")}</small>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Steps() {
  const { steps = [], at = 0 } = campaign.value ?? {};
  return (
    <section class="panel">
      <h2>Your steps</h2>
      <p class="caption">Choose one to go back to it.</p>
      <ol class="steps">
        {steps.map((step, index) => (
          <li key={step.id} class={index > at ? "undone" : undefined}>
            <button
              type="button"
              class="link"
              aria-current={index === at ? "step" : undefined}
              onClick={() => amend({ at: index })}
            >
              {labelOf(step)}
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

function Happenings({ overview }: { overview: Overview }) {
  const [search, setSearch] = useState("");
  const lines = useMemo(() => {
    const matches = matcher(search);
    const found = overview.chronicle.filter(({ year, name, what }) => matches([year, name, what]));
    return [...Map.groupBy(found, (line) => line.year).values()].reverse().flat();
  }, [overview, search]);
  const known = useMemo(() => new Set(overview.rows.map((row) => row.id)), [overview]);
  const { shown, pager } = usePages(lines, `${search} ${lines.length}`);
  return (
    <section class="panel stack">
      <h2>Chronicle</h2>
      {overview.chronicle.length ? (
        <div class="filters">
          <Search label="Search the chronicle" value={search} onChange={setSearch} />
          <small>Latest year first{secrets.value ? "" : ", with secrets covered"}</small>
        </div>
      ) : (
        <p class="empty">Nothing has happened yet. Pass some years, and it will be told here.</p>
      )}
      {shown.length > 0 && <Chronicle lines={shown} known={known} />}
      {pager}
    </section>
  );
}
