import { useMemo, useRef, useState } from "preact/hooks";
import { FileButton, Search } from "../parts/controls";
import { Messages } from "../parts/Messages";
import { NewcomersDialog } from "../parts/NewcomersDialog";
import { usePages } from "../parts/Pages";
import { PersonDialog } from "../parts/PersonDialog";
import { Pyramid } from "../parts/Pyramid";
import { columnsFor, Roster } from "../parts/Roster";
import { Slider } from "../parts/Slider";
import { Ticked } from "../parts/Ticked";
import { useAnswer } from "../python/useAnswer";
import type { Holder, Overview, Row } from "../python/verbs";
import { receive, receiveFolder } from "../state/arrivals";
import { step, stepFiles } from "../state/campaign";
import {
  inPlace,
  livingFirst,
  order,
  search,
  selected,
  sorted,
  status,
  turned,
  yearsAhead,
} from "../state/selection";
import { forPlayers, secrets, uncovered } from "../state/view";
import { rowsAt } from "../state/years";
import { counted, people } from "../words";

/** With no more people than this, the years are fetched before the slider has even moved. */
const FEW = 600;
/** A change that comes sooner than this need not wait for the search for problems. */
const SETTLED_MS = 700;

/** The people and the titles in the year that the slider stands at. */
function useYear(overview: Overview) {
  const [reachedAt, setReachedAt] = useState<string>();
  // Once it has moved, passing over today must not call the fetching off.
  const movedIn = useRef<Overview>(undefined);
  if (yearsAhead.value) movedIn.current = overview;
  const isNear = reachedAt === step.value?.id && overview.rows.length < FEW;
  const isWanted = movedIn.current === overview || isNear;
  const years = useAnswer(
    "through_the_years",
    isWanted ? { secrets: secrets.value } : null,
    stepFiles.value,
  );
  const ahead = years.result ? yearsAhead.value : 0;
  const stop = overview.stops.today + ahead;
  const lives = ahead ? years.result?.lives : undefined;
  const rows = useMemo(
    () => (lives ? rowsAt(lives, stop) : overview.rows),
    [overview, lives, stop],
  );
  // The columns stay the same while the slider moves.
  const columns = useMemo(
    () => columnsFor(overview.columns, lives?.flat().map(({ row }) => row) ?? overview.rows),
    [overview, lives],
  );
  const titles =
    lives && years.result?.titles.map(({ title, holders }) => ({ title, holder: holders[stop] }));
  return {
    ...{ rows, columns, ahead, titles: titles ?? overview.titles, refusal: years.refusal },
    year: overview.stops.years[stop],
    slider: {
      stops: overview.stops,
      isWaiting: !!yearsAhead.value && years.isPending,
      onReach: () => setReachedAt(step.value?.id),
    },
  };
}

function census(rows: Row[]) {
  const byStatus = Map.groupBy(rows, (row) =>
    row.isLiving ? "living" : row.status.toLowerCase() || "unknown",
  );
  return [...byStatus]
    .sort(
      ([one], [other]) =>
        Number(other === "living") - Number(one === "living") || one.localeCompare(other),
    )
    .map(([name, { length }]) => `${length.toLocaleString("en")} ${name}`)
    .join(", ");
}

function about(rows: Row[], ahead: number) {
  const parts = [census(rows) || "Nobody yet"];
  if (ahead < 0) parts.push(`This is ${counted(-ahead, "year")} ago`);
  else if (ahead > 0) parts.push(`This is the forecast, ${counted(ahead, "year")} on`);
  else if (rows.length && !secrets.value && !forPlayers.value) parts.push("Secrets are covered");
  return `${parts.join(". ")}.`;
}

export function People({ overview }: { overview: Overview }) {
  const { rows: everyone, columns, year, ahead, titles, slider, refusal } = useYear(overview);
  const query = JSON.stringify([search.value, status.value, inPlace.value, order.value]);
  const found = useMemo(() => {
    const column = overview.columns.findIndex(({ key }) => key === order.value?.key);
    const rows = selected(everyone);
    return order.value && column >= 0 ? sorted(rows, column, order.value.sign) : livingFirst(rows);
  }, [everyone, query]);
  const { shown, pager } = usePages(found, query, turned);
  const isGm = !forPlayers.value;
  return (
    <div class="stack">
      <div class="heading">
        <div>
          <h1>
            The people in <span class="numerals">{year}</span>
          </h1>
          <p class="caption">{about(everyone, ahead)}</p>
        </div>
        {isGm && <Adding overview={overview} />}
      </div>
      {isGm && <Problems />}
      {overview.rows.length > 0 && <Slider {...slider} />}
      {refusal && <Messages refusal={refusal} />}
      <div class="beside roster">
        <section class="panel stack" aria-busy={slider.isWaiting}>
          <Filters places={overview.places} count={found.length} />
          {found.length ? (
            <Roster columns={columns} rows={shown} found={found} />
          ) : (
            <p class="empty">{everyone.length ? "Nobody fits." : "Nobody is here yet."}</p>
          )}
          {pager}
        </section>
        <div class="stack">
          <section class="panel">
            <h2>The living, by age</h2>
            <Pyramid
              living={found.filter((row) => row.isLiving)}
              categories={overview.categories}
            />
          </section>
          {titles.length > 0 && <Holders titles={titles} />}
        </div>
      </div>
      {isGm && <Ticked overview={overview} />}
    </div>
  );
}

function Adding({ overview }: { overview: Overview }) {
  const [dialog, setDialog] = useState<"person" | "party" | "newcomers" | null>(null);
  const shared = { overview, onClose: () => setDialog(null) };
  return (
    <div class="actions">
      {!overview.rows.length && (
        <button type="button" class="primary" onClick={() => setDialog("party")}>
          Add your party
        </button>
      )}
      <button type="button" onClick={() => setDialog("person")}>
        Add a person
      </button>
      <button type="button" onClick={() => setDialog("newcomers")}>
        Make up more
      </button>
      <FileButton onFile={(file) => receive(file, "import/into")}>From a list…</FileButton>
      <FileButton onFolder={(files) => receiveFolder(files, "import/into")}>
        A folder of notes…
      </FileButton>
      {dialog === "person" && <PersonDialog {...shared} />}
      {dialog === "party" && <PersonDialog {...shared} start={{ player_character: "Yes" }} />}
      {dialog === "newcomers" && <NewcomersDialog {...shared} />}
    </div>
  );
}

function Problems() {
  const { result } = useAnswer("problems", {}, stepFiles.value, SETTLED_MS);
  if (!result?.hasProblems || status.value === "problem") return null;
  const show = () => {
    uncovered.value = true;
    status.value = "problem";
  };
  return (
    <p class="warning">
      There are problems to mend.{" "}
      <button type="button" class="link" onClick={show}>
        Show them, with secrets
      </button>
    </p>
  );
}

function Filters({ places, count }: { places: string[]; count: number }) {
  return (
    <div class="filters">
      <Search label="Search people" value={search.value} onChange={(to) => (search.value = to)} />
      <select
        aria-label="Show"
        value={status.value}
        onChange={(event) => (status.value = event.currentTarget.value as typeof status.value)}
      >
        <option value="">Everyone</option>
        <option value="living">The living</option>
        <option value="dead">The dead</option>
        {secrets.value && <option value="problem">With a problem</option>}
      </select>
      {(places.length > 0 || inPlace.value) && (
        <select
          aria-label="Living in"
          value={inPlace.value}
          onChange={(event) => (inPlace.value = event.currentTarget.value)}
        >
          <option value="">Anywhere</option>
          {[...new Set([...places, inPlace.value])].filter(Boolean).map((place) => (
            <option key={place}>{place}</option>
          ))}
        </select>
      )}
      <small role="status">{people(count)}</small>
    </div>
  );
}

function Holders({ titles }: { titles: { title: string; holder?: Holder | null }[] }) {
  return (
    <section class="panel" aria-label="Titles">
      <h2>Titles</h2>
      <dl class="facts">
        {titles.map(({ title, holder }) => (
          <div key={title}>
            <dt>{holder?.heldAs ?? title}</dt>
            <dd>{holder ? <a href={`#/person/${holder.id}`}>{holder.name}</a> : "Nobody"}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
