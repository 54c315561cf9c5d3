import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { catalogue } from "../catalogue";
import { Covered, CoveredNotes } from "../parts/Covered";
import { Cards, Check, type Option, Select, Text } from "../parts/controls";
import { Exports } from "../parts/Exports";
import { Messages } from "../parts/Notices";
import { PrintPreview, print } from "../parts/PrintPreview";
import { Waiting } from "../parts/Waiting";
import { useAnswer } from "../python/useAnswer";
import type { Overview, Row } from "../python/verbs";
import { bookFiles, campaign } from "../state/campaign";
import { download } from "../state/files";
import { ALIVE, search, selected, status } from "../state/selection";
import { place, secrets } from "../state/view";
import { work } from "../state/work";
import { capitalised, people } from "../words";

interface Kind {
  label: string;
  about: string;
  isCards?: boolean;
  hasSecrets?: boolean;
  hasColumns?: boolean;
  needs?: keyof Overview;
}

/** By their names in sheetgen/page/handouts.py. */
const KINDS: Record<string, Kind> = {
  characters: {
    label: "Character cards",
    about: "One for each person",
    isCards: true,
    hasSecrets: true,
    hasColumns: true,
  },
  roster: { label: "Roster", about: "Everyone in a table", hasSecrets: true, hasColumns: true },
  chronicle: { label: "Chronicle", about: "While you were away", hasSecrets: true },
  trees: { label: "Family trees", about: "Who comes from whom", hasSecrets: true, needs: "hasKin" },
  birthdays: { label: "Birthdays", about: "For the year ahead", hasSecrets: true, needs: "date" },
  deck: { label: "Reference cards", about: "The rules as a deck", isCards: true },
  handout: { label: "Handout", about: "The rules for players" },
  screen: { label: "GM screen", about: "Tables for your side" },
};
const SIDES: Record<string, string> = {
  single: "Fronts only",
  duplex: "Two-sided",
  fold: "To fold",
};
const LOOKS: Record<string, string> = {
  tome: "Old tome",
  modern: "Modern",
  scifi: "Science fiction",
};
const TYPING_MS = 400;
const CARDS_PREVIEWED = 18;

const named = (names: string[], labels: Record<string, string> = {}) =>
  names.map((name): Option => [name, labels[name] ?? capitalised(name)]);

const options = signal({
  paper: /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4",
  size: "poker",
  sides: "single",
  theme: "colour",
  save_ink: false,
});

function option<Name extends keyof typeof options.value>(name: Name) {
  const onChange = (to: (typeof options.value)[Name]) =>
    (options.value = { ...options.value, [name]: to });
  return { value: options.value[name], onChange };
}

/** Those who could get cards, with the likeliest first. */
function groupsIn(rows: Row[]) {
  const one = rows.filter((row) => String(row.id) === place.value.subject);
  const found = search.value || status.value ? selected(rows) : [];
  const living = rows.filter((row) => row.status === ALIVE);
  return [
    { label: one[0]?.name ?? "", rows: one },
    { label: `Those found under People (${found.length})`, rows: found },
    { label: `The living (${living.length})`, rows: living },
    { label: `Everyone (${rows.length})`, rows },
  ].filter((group) => group.rows.length);
}

export function Handouts({ overview }: { overview: Overview }) {
  const [what, setWhat] = useState("characters");
  const [group, setGroup] = useState("0");
  const [withSecrets, setWithSecrets] = useState(false);
  const [include, setInclude] = useState<string[]>([]);
  const kind = KINDS[what] as Kind;
  const gm = withSecrets && secrets.value;
  // Who gets a card would tell the truth, so players' cards are chosen from what they see.
  const forPlayers = useAnswer("overview", gm ? null : { secrets: false }, bookFiles.value);
  const groups = groupsIn((gm ? overview : forPlayers.result)?.rows ?? []);
  const [since, setSince] = useState("");
  const [isOneTree, setOneTree] = useState(true);
  const subject = overview.rows.find((row) => String(row.id) === place.value.subject);
  const chosen = {
    characters: groups[Number(group)]?.rows,
    trees: subject && isOneTree ? [subject] : [],
  }[what];
  const who = chosen?.map((row) => row.id) ?? [];
  const args = {
    ...options.value,
    what,
    who,
    include: kind.hasColumns ? include : [],
    since: since.trim() || undefined,
    gm,
  };
  const preview = useAnswer(
    "printout",
    forPlayers.isPending ? null : { ...args, who: who.slice(0, CARDS_PREVIEWED) },
    bookFiles.value,
    what === "chronicle" ? TYPING_MS : 0,
  );
  const isPartial = who.length > CARDS_PREVIEWED;
  const whole = async (use: (file: ArrayBuffer) => void) => {
    const made = isPartial ? await work("Laying out the cards", "printout", args) : preview.result;
    if (made) use(made.file);
  };
  const fileName = `${campaign.value?.name} ${kind.label.toLowerCase()}${args.gm ? " (GM)" : ""}.html`;
  const toggle = (header: string) => (isOn: boolean) =>
    setInclude(isOn ? [...include, header] : include.filter((other) => other !== header));
  const ownColumns = (
    <Covered to="share your own columns">
      {overview.ownColumns.map((header) => (
        <Check
          key={header}
          label={`Let players see ${header}`}
          value={include.includes(header)}
          onChange={toggle(header)}
        />
      ))}
    </Covered>
  );

  return (
    <div class="stack">
      <h1>Hand things out</h1>
      <div class="beside">
        <section class="panel stack">
          <Cards
            label="What to print"
            value={what}
            onChange={setWhat}
            options={Object.entries(KINDS)
              .filter(([, { needs }]) => !needs || overview[needs])
              .map(([name, { label, about }]) => [name, label, about])}
          />
          {what === "characters" && (
            <Select
              label="Whose"
              value={group}
              onChange={setGroup}
              options={groups.map(({ label }, index) => [String(index), label])}
            />
          )}
          {what === "chronicle" && (
            <Text
              label="Tell the years after"
              placeholder="the start of the last skip"
              value={since}
              onChange={setSince}
            />
          )}
          {what === "trees" && subject && (
            <Check
              label={`Only the family of ${subject.name}`}
              value={isOneTree}
              onChange={setOneTree}
            />
          )}
          <div class="fields small">
            <Select label="Paper" {...option("paper")} options={named(catalogue.papers)} />
            <Select
              label="Look"
              {...option("theme")}
              options={[["colour", "The game’s"], ...named(catalogue.looks, LOOKS)]}
            />
            {kind.isCards && (
              <>
                <Select label="Card size" {...option("size")} options={named(catalogue.sizes)} />
                <Select
                  label="Sides"
                  {...option("sides")}
                  options={named(catalogue.sides, SIDES)}
                />
              </>
            )}
          </div>
          <div>
            <Check label="Save ink" {...option("save_ink")} />
            {kind.hasSecrets && secrets.value && (
              <Check
                label="With secrets, for you alone"
                value={withSecrets}
                onChange={setWithSecrets}
              />
            )}
            {kind.hasColumns && ownColumns}
          </div>
        </section>
        <section class="panel stack">
          <div class="heading">
            <p class="caption">
              {isPartial && `The first ${CARDS_PREVIEWED} of ${people(who.length)}. `}
              Print at 100% scale for true size, or choose “Save as PDF” there.
            </p>
            <div class="actions">
              <button
                type="button"
                disabled={!preview.result}
                onClick={() => whole((file) => download(file, fileName))}
              >
                Download
              </button>
              <button
                type="button"
                class="primary"
                disabled={!preview.result}
                onClick={() => whole(print)}
              >
                Print
              </button>
            </div>
          </div>
          {preview.isPending && <Waiting>Laying it out</Waiting>}
          {preview.refusal && <Messages refusal={preview.refusal} />}
          <CoveredNotes count={preview.result?.notes.length ?? 0}>
            {preview.result?.notes.map((note) => (
              <p key={note} class="warning">
                {note}
              </p>
            ))}
          </CoveredNotes>
          {preview.result && <PrintPreview file={preview.result.file} />}
        </section>
      </div>
      <Exports include={include}>{ownColumns}</Exports>
    </div>
  );
}
