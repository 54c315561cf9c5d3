// Each answer reads the table anew, so what is shown is what will be added.
import { useMemo, useRef, useState } from "preact/hooks";
import { CoveredNotes } from "../parts/Covered";
import {
  Cards,
  Check,
  Fields,
  FileButton,
  filledIn,
  type Option,
  Select,
  Text,
} from "../parts/controls";
import { randomSeed } from "../parts/Newcomers";
import { Messages } from "../parts/Notices";
import { Scroller } from "../parts/Scroller";
import { useCalendar } from "../parts/useCalendar";
import { useGame } from "../parts/useGame";
import { Waiting } from "../parts/Waiting";
import { useAnswer } from "../python/useAnswer";
import type { Entries, Question } from "../python/verbs";
import { gameFiles, receive, receiveRules, table } from "../state/arrivals";
import { begin, bookFiles, campaign } from "../state/campaign";
import type { Upload } from "../state/files";
import { go, place } from "../state/view";
import { accept, withName } from "../state/work";
import { people, stem } from "../words";

const TYPING_MS = 300;

type Answers = Map<string, { question: Question; answer: string }>;

const keyOf = ({ argument, header, value }: Question) => JSON.stringify([argument, header, value]);

function argsFor(answers: Answers) {
  const columns: Entries = {};
  const values: Record<string, Entries> = Object.create(null);
  for (const { question, answer } of answers.values()) {
    const { argument, header, value } = question;
    if (answer && argument === "columns") columns[header] = answer;
    if (answer && argument === "values") values[header] = { ...values[header], [value]: answer };
  }
  return { columns, values };
}

export function Import() {
  const file = table.value;
  return (
    <div class="stack">
      <div class="heading">
        <h1>{file ? `People from ${file.name}` : "Bring your own people"}</h1>
        <FileButton onFile={receive}>{file ? "Choose another file…" : "Choose a file…"}</FileButton>
      </div>
      {file && <Reading key={file} file={file} />}
    </div>
  );
}

function Reading({ file }: { file: Upload }) {
  const { game, games, choice, settings } = useGame();
  const [joins, setJoins] = useState(!!campaign.value && place.value.subject === "into");
  const [name, setName] = useState(stem(file.name));
  const [year, setYear] = useState("");
  const [answers, setAnswers] = useState<Answers>(new Map());
  const [mayLose, setMayLose] = useState(false);
  const seed = useRef(randomSeed()).current;
  const rules = useMemo(() => gameFiles(game), [game]);
  const calendar = useCalendar("Years only, or the game’s");
  const own = {
    calendar: calendar.source,
    game: game.path ?? game.name,
    year: year.trim() || undefined,
  };
  const { result, refusal, last, isPending } = useAnswer(
    "import_table",
    {
      table: file.name,
      seed,
      allow_loss: mayLose,
      ...argsFor(answers),
      ...(joins ? { entries: {} } : { ...own, entries: filledIn(settings.value) }),
    },
    { ...(joins ? bookFiles.value : { ...rules, ...calendar.files }), [file.name]: file.bytes },
    TYPING_MS,
  );
  const { questions = [], preview } = last.result ?? last.refusal ?? {};
  // A question keeps its place once it is answered, though the importer no longer asks it.
  const order = useRef(new Map<string, Question>()).current;
  for (const question of questions) order.set(keyOf(question), question);
  const open = new Set(questions.map(keyOf));
  const asked = [...order].filter(([key]) => open.has(key) || answers.has(key));

  const opening = (text: string) => text.split(". ")[0];
  const inQuestions = new Set(questions.map(({ text }) => opening(text)));
  const notes = last.result?.notes.filter((note) => !inQuestions.has(opening(note))) ?? [];
  const listed = (
    <ul class="notes">
      {notes.map((note) => (
        <li key={note}>{note}</li>
      ))}
    </ul>
  );

  const control = ([key, question]: [string, Question]) => {
    if (question.argument === "year")
      return (
        <p key={key} class="warning">
          {question.text}
        </p>
      );
    const blank: Option = ["", question.required ? "Choose…" : "Leave as it is"];
    const options = question.answers.map(
      (answer): Option => [answer, answer === question.likely ? `${answer} (likely)` : answer],
    );
    return (
      <Select
        key={key}
        label={question.text}
        value={answers.get(key)?.answer ?? ""}
        options={[blank, ...options]}
        onChange={(answer) => setAnswers(new Map(answers).set(key, { question, answer }))}
      />
    );
  };
  const anew =
    <To,>(change: (to: To) => void) =>
    (to: To) => {
      change(to);
      setAnswers(new Map());
    };
  const finish = async () => {
    if (!result) return;
    const label = `Added people from ${file.name}`;
    if (joins) accept(label, { ...result, notes: [] });
    else {
      const book = await withName(result.file, name);
      if (!book) return;
      begin(name.trim() || stem(file.name), { label, book, rules: game.rules });
    }
    go("people");
  };

  return (
    <div class="beside">
      <section class="panel stack">
        {campaign.value && (
          <Cards
            label="Where to"
            value={String(joins)}
            onChange={anew((to: string) => setJoins(to === "true"))}
            options={[
              ["true", `Into ${campaign.value.name}`],
              ["false", "A new campaign"],
            ]}
          />
        )}
        {!joins && (
          <>
            <Select
              {...choice}
              onChange={anew(choice.onChange)}
              options={games.map(([key, { title }]) => [key, title])}
            />
            <Text label="Name of the campaign" value={name} onChange={setName} />
            <Text
              label="Campaign year"
              help="The year in which the table’s ages are true."
              value={year}
              onChange={setYear}
            />
            <details>
              <summary>Calendar, settings and house rules</summary>
              <div class="stack">
                {calendar.control}
                <Fields {...settings} />
                <FileButton accept=".yaml,.yml" onFile={receiveRules}>
                  Use a ruleset file…
                </FileButton>
              </div>
            </details>
          </>
        )}
        {asked.length > 0 && <h2>Questions</h2>}
        <div class="stack questions">{asked.map(control)}</div>
        {(mayLose || refusal?.mayAllowLoss) && (
          <Check label="Go on anyway" value={mayLose} onChange={setMayLose} />
        )}
        <button type="button" class="primary" disabled={!result} onClick={finish}>
          {result
            ? `Add ${people(result.added)}`
            : isPending
              ? "Reading…"
              : refusal?.questions
                ? "Answer the questions first"
                : "Nobody to add"}
        </button>
      </section>
      <section class="panel stack" aria-busy={isPending}>
        <h2>{last.result ? "As they were read" : "Your table"}</h2>
        {preview ? <Preview rows={preview} /> : isPending && <Waiting>Reading {file.name}</Waiting>}
        {refusal && !refusal.questions && <Messages refusal={refusal} />}
        {joins ? <CoveredNotes count={notes.length}>{listed}</CoveredNotes> : listed}
      </section>
    </div>
  );
}

function Preview({ rows: [header = [], ...rows] }: { rows: string[][] }) {
  return (
    <Scroller label="The first rows">
      <table>
        <thead>
          <tr>
            {header.map((cell, column) =>
              cell ? <th key={column}>{cell}</th> : <td key={column} />,
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, number) => (
            <tr key={number}>
              {row.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
