import { useMemo, useState } from "preact/hooks";
import { FileButton, Search } from "../parts/controls";
import { Emblem } from "../parts/Emblem";
import { NameDialog } from "../parts/NameDialog";
import { NewcomersDialog } from "../parts/NewcomersDialog";
import { usePages } from "../parts/Pages";
import { PersonDialog } from "../parts/PersonDialog";
import { Pyramid } from "../parts/Pyramid";
import { Scroller } from "../parts/Scroller";
import type { Overview, Row } from "../python/verbs";
import { receive } from "../state/arrivals";
import { addStep, campaign } from "../state/campaign";
import { tell } from "../state/notices";
import { ALIVE, DEAD, order, search, selected, sorted, status } from "../state/selection";
import { forPlayers, secrets, uncovered } from "../state/view";
import { work } from "../state/work";
import { people } from "../words";

export function People({ overview }: { overview: Overview }) {
  const [dialog, setDialog] = useState<"person" | "newcomers" | "name" | null>(null);
  const close = () => setDialog(null);
  const query = JSON.stringify([search.value, status.value, order.value]);
  const rows = useMemo(() => {
    const column = overview.columns.findIndex(({ label }) => label === order.value?.label);
    const found = selected(overview.rows);
    return order.value && column >= 0 ? sorted(found, column, order.value.sign) : found;
  }, [overview, query]);
  const { shown, pager } = usePages(rows, query);
  const census =
    [...Map.groupBy(overview.rows, (row) => row.status || "Unknown")]
      .sort(([one], [other]) => one.localeCompare(other))
      .map(
        ([name, { length }]) =>
          `${length.toLocaleString("en")} ${name === ALIVE ? "living" : name.toLowerCase()}`,
      )
      .join(", ") || "Nobody yet";
  const isGm = !forPlayers.value;
  const showProblems = () => {
    uncovered.value = true;
    status.value = "problem";
  };
  return (
    <div class="stack">
      <div class="heading">
        <div>
          <h1>
            The people in <span class="numerals">{overview.year}</span>
          </h1>
          <p class="caption">
            {census}
            {isGm &&
              !secrets.value &&
              ". Hidden people, disguises and your own columns are covered"}
            .
          </p>
        </div>
        {isGm && (
          <div class="actions">
            <button type="button" onClick={() => setDialog("person")}>
              Add a person
            </button>
            <button type="button" onClick={() => setDialog("newcomers")}>
              Make up more
            </button>
            <FileButton onFile={(file) => receive(file, "import/into")}>
              Add from a table…
            </FileButton>
            <button type="button" onClick={() => setDialog("name")}>
              Rename campaign
            </button>
          </div>
        )}
      </div>
      {isGm && overview.hasProblems && status.value !== "problem" && (
        <p class="warning">
          There are problems to mend.{" "}
          <button type="button" class="link" onClick={showProblems}>
            Show them, with secrets
          </button>
        </p>
      )}
      <div class="beside roster">
        <section class="panel stack">
          <div class="filters">
            <Search
              label="Search people"
              value={search.value}
              onChange={(to) => (search.value = to)}
            />
            <select
              aria-label="Show"
              value={status.value}
              onChange={(event) => (status.value = event.currentTarget.value)}
            >
              <option value="">Everyone</option>
              <option value={ALIVE}>The living</option>
              <option value={DEAD}>The dead</option>
              {secrets.value && <option value="problem">With a problem</option>}
            </select>
            <small role="status">{people(rows.length)}</small>
          </div>
          {rows.length ? (
            <Roster overview={overview} rows={shown} />
          ) : (
            <p class="empty">{overview.rows.length ? "Nobody fits." : "Nobody is here yet."}</p>
          )}
          {pager}
        </section>
        <section class="panel">
          <h2>The living, by age</h2>
          <Pyramid living={rows.filter((row) => row.status === ALIVE)} stages={overview.stages} />
        </section>
      </div>
      {dialog === "person" && <PersonDialog overview={overview} onClose={close} />}
      {dialog === "newcomers" && <NewcomersDialog game={overview.game} onClose={close} />}
      {dialog === "name" && <RenameCampaign onClose={close} />}
    </div>
  );
}

function RenameCampaign({ onClose }: { onClose: () => void }) {
  const rename = async (name: string) => {
    const changed = await work("Naming the campaign", "rename_campaign", { name });
    if (!changed) return;
    const label = `Named the campaign ${name}`;
    addStep({ label, book: changed.file, name });
    tell(label, changed.notes);
    onClose();
  };
  return (
    <NameDialog
      title="Rename the campaign"
      help="It heads the roster, the chronicle and the other handouts."
      name={campaign.value?.name ?? ""}
      onRename={rename}
      onClose={onClose}
    />
  );
}

function Roster({ overview: { columns }, rows }: { overview: Overview; rows: Row[] }) {
  const signOf = (label: string) => (order.value?.label === label ? order.value.sign : 0);
  const kind = (column: number) => (columns[column]?.numeric ? "number" : undefined);
  return (
    <Scroller label="Roster">
      <table>
        <thead>
          <tr>
            {columns.map(({ label }, column) => (
              <th
                key={label}
                scope="col"
                class={kind(column)}
                aria-sort={
                  signOf(label) ? (signOf(label) > 0 ? "ascending" : "descending") : undefined
                }
              >
                <button
                  type="button"
                  onClick={() => (order.value = { label, sign: signOf(label) > 0 ? -1 : 1 })}
                >
                  {label}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id} class={row.status === ALIVE ? undefined : "gone"}>
              <th scope="row">
                <a href={`#/person/${row.id}`} class={`ink-${row.stage}`}>
                  <Emblem name={row.stage} />
                  {row.name || "No name"}
                </a>
              </th>
              {row.cells.slice(1).map((cell, before) => (
                <td key={before} class={kind(before + 1)}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
