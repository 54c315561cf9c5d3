import { useState } from "preact/hooks";
import { Chronicle } from "../parts/Chronicle";
import { Emblem } from "../parts/Emblem";
import { EventDialog } from "../parts/EventDialog";
import { Family } from "../parts/Family";
import { Messages } from "../parts/Notices";
import { PersonDialog } from "../parts/PersonDialog";
import { RemoveDialog } from "../parts/RemoveDialog";
import { TitleDialog } from "../parts/TitleDialog";
import { Titles } from "../parts/Titles";
import { Waiting } from "../parts/Waiting";
import { useAnswer } from "../python/useAnswer";
import type { Fact, Overview, Person, Row } from "../python/verbs";
import { bookFiles } from "../state/campaign";
import { ALIVE, DEAD } from "../state/selection";
import { forPlayers, place, secrets, uncovered } from "../state/view";

export function PersonPage({ overview }: { overview: Overview }) {
  const id = Number(place.value.subject);
  const row = overview.rows.find((one) => one.id === id);
  const answer = useAnswer("person", { id, secrets: secrets.value }, bookFiles.value);
  const person = answer.result;
  return (
    <div class="narrow stack">
      <a href="#/people">← All people</a>
      {row && <Banner overview={overview} row={row} person={person} />}
      {answer.isPending && <Waiting as={row ? "p" : "h1"}>Looking them up</Waiting>}
      {!row && !answer.isPending && (
        <h1>{secrets.value || forPlayers.value ? "Nobody here" : "Hidden, or not here"}</h1>
      )}
      {row && answer.refusal && <Messages refusal={answer.refusal} />}
      {row?.problem && <p class="warning">{row.problem}</p>}
      {row && person && (
        <>
          {person.life.length > 0 && <Life person={person} row={row} stages={overview.stages} />}
          {person.scores.length > 0 && <Scores scores={person.scores} />}
          {person.titles.length > 0 && !forPlayers.value && (
            <Titles titles={person.titles} id={id} />
          )}
          {person.family.length > 0 && (
            <section class="panel">
              <h2>Family tree</h2>
              <Family trees={person.family} of={id} />
            </section>
          )}
          <div class="halves">
            <section class="panel">
              <h2>Particulars</h2>
              <Facts facts={person.facts.filter((fact) => !fact.secret)} />
            </section>
            {!forPlayers.value && (
              <div class="stack">
                <section class="panel">
                  <h2>What has happened</h2>
                  {person.chronicle.length ? (
                    <Chronicle lines={person.chronicle} />
                  ) : (
                    <p class="empty">Nothing yet.</p>
                  )}
                </section>
                <section class="panel secret">
                  <h2>Secrets</h2>
                  {secrets.value ? (
                    <Facts facts={person.facts.filter((fact) => fact.secret)} />
                  ) : (
                    <button type="button" onClick={() => (uncovered.value = true)}>
                      Uncover secrets
                    </button>
                  )}
                </section>
              </div>
            )}
          </div>
        </>
      )}
    </div>
  );
}

function Banner({ overview, row, person }: { overview: Overview; row: Row; person?: Person }) {
  const [dialog, setDialog] = useState<"edit" | "event" | "title" | "remove" | null>(null);
  const close = () => setDialog(null);
  const edit = () => {
    uncovered.value = true;
    setDialog("edit");
  };
  const events = overview.events.filter(({ revives }) => row.status === (revives ? DEAD : ALIVE));
  return (
    <>
      <div class={`portrait ink-${row.stage}`}>
        <Emblem name={row.stage} />
        <div>
          <h1>{row.name || "No name"}</h1>
          <p>{person?.summary ?? row.category}</p>
        </div>
        {!forPlayers.value && (
          <div class="actions">
            <button type="button" onClick={edit}>
              {secrets.value ? "Edit" : "Edit, with secrets"}
            </button>
            {events.length > 0 && (
              <button type="button" onClick={() => setDialog("event")}>
                Apply an event
              </button>
            )}
            {row.status === ALIVE && (
              <button type="button" onClick={() => setDialog("title")}>
                Give a title
              </button>
            )}
            <a class="button" href={`#/handouts/${row.id}`}>
              Print a card
            </a>
            <button type="button" onClick={() => setDialog("remove")}>
              Remove
            </button>
          </div>
        )}
      </div>
      {dialog === "title" && <TitleDialog titles={overview.titles} row={row} onClose={close} />}
      {dialog === "remove" && <RemoveDialog row={row} onClose={close} />}
      {dialog === "edit" && <PersonDialog overview={overview} row={row} onClose={close} />}
      {dialog === "event" && events.length > 0 && (
        <EventDialog events={events} row={row} onClose={close} />
      )}
    </>
  );
}

function Life({ person, row, stages }: { person: Person; row: Row; stages: Overview["stages"] }) {
  return (
    <section class="panel">
      <h2>Life</h2>
      <div class="ribbon" aria-hidden="true">
        {person.life.map(({ name, share }) => (
          <i key={name} class={`ink-${stages[name]}`} style={{ width: `${100 * share}%` }} />
        ))}
        {person.now !== null && (
          <b style={{ left: `${100 * person.now}%` }}>{row.status === DEAD ? "†" : "now"}</b>
        )}
      </div>
      <ol class="stages">
        {person.life.map(({ name, age, year }) => (
          <li
            key={name}
            class={`ink-${stages[name]}`}
            aria-current={name === row.category ? "step" : undefined}
          >
            <Emblem name={stages[name] ?? ""} />
            <b>{name}</b>
            <small>
              {age === "0" ? "born" : `at ${age}`}
              {year && ` in ${year}`}
            </small>
          </li>
        ))}
      </ol>
      {person.bodyAge && (
        <p class="caption centred">These ages are the body’s, which is {person.bodyAge}.</p>
      )}
    </section>
  );
}

function Scores({ scores }: { scores: Fact[] }) {
  return (
    <section class="panel">
      <h2>Scores, and how age changed them</h2>
      <dl class="scores">
        {scores.map(({ label, text, working }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd class="figure">{text}</dd>
            <dd>{working}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Facts({ facts }: { facts: Fact[] }) {
  return (
    <dl class="facts">
      {facts.map(({ label, text }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}
