// A game by itself, with no campaign: one character with the working, and the game's own files.
import { useState } from "preact/hooks";
import { Facts, Life, Scores } from "../parts/Character";
import { Cards, FileButton, Select } from "../parts/controls";
import { Fields, filledIn } from "../parts/Fields";
import { Faults } from "../parts/Form";
import { OF_THE_RULES, PaperOptions, Printout, paper } from "../parts/Paper";
import { useGame } from "../parts/useGame";
import { Waiting } from "../parts/Waiting";
import type { Files } from "../python/protocol";
import { useAnswer } from "../python/useAnswer";
import type { Entries } from "../python/verbs";
import { receiveRules } from "../state/arrivals";
import { download } from "../state/files";
import { work } from "../state/work";

const TYPING_MS = 150;

interface Chosen {
  game: string;
  title: string;
  files: Files;
  settings: Entries;
}

export function GameRules() {
  const { game, games, choice, settings, source, files } = useGame();
  const [part, setPart] = useState("character");
  const chosen = {
    game: source,
    title: game?.title ?? "",
    files,
    settings: filledIn(settings.value),
  };
  const fileButton = (
    <FileButton accept=".yaml,.yml" onFile={receiveRules}>
      Use a ruleset file…
    </FileButton>
  );
  if (!game) {
    return (
      <div class="stack">
        <h1>Only the rules</h1>
        <section class="panel stack">
          <fieldset class="games">
            <legend>Game</legend>
            {games.map(([key, { title, about }]) => (
              <button key={key} type="button" onClick={() => choice.onChange(key)}>
                <b>{title}</b> <small>{about}</small>
              </button>
            ))}
          </fieldset>
          <p>{fileButton}</p>
        </section>
      </div>
    );
  }
  const saveWorkbook = async () => {
    const args = { game: source, settings: chosen.settings };
    const made = await work("game_workbook", args, { doing: "Writing the workbook", files });
    if (made) download(made.file, `${game.name}.xlsx`);
  };
  const top = (
    <>
      <Select {...choice} options={games.map(([key, { title }]) => [key, title])} />
      <Cards
        label="What for"
        value={part}
        onChange={setPart}
        options={[
          ["character", "Try a character", "With the working"],
          ...Object.entries(OF_THE_RULES).map(
            ([name, { label, about }]) => [name, label, about] as [string, string, string],
          ),
        ]}
      />
      {settings.fields.length > 0 && (
        <details>
          <summary>The game’s settings</summary>
          <Fields {...settings} />
        </details>
      )}
    </>
  );
  return (
    <div class="stack">
      <div class="heading">
        <div>
          <h1>{game.title}</h1>
          <p class="caption">{game.about}</p>
        </div>
        <div class="actions">
          {fileButton}
          <button type="button" onClick={saveWorkbook}>
            Download its workbook
          </button>
        </div>
      </div>
      <div class="beside">
        <section class="panel stack">
          {top}
          {part !== "character" && <PaperOptions isCards={part === "deck"} />}
        </section>
        {part === "character" ? (
          <Trial key={source} {...chosen} />
        ) : (
          <Printed {...chosen} what={part} />
        )}
      </div>
    </div>
  );
}

function Printed({ game, title, files, settings, what }: Chosen & { what: string }) {
  const preview = useAnswer(
    "game_printout",
    { ...paper.value, game, what, settings },
    files,
    TYPING_MS,
  );
  return <Printout preview={preview} fileName={`${title} ${what}.html`} />;
}

function Trial({ game, files, settings }: Chosen) {
  const [entries, setEntries] = useState<Entries>({});
  const form = useAnswer("character_form", { game }, files).result;
  const args = { game, entries: { ...settings, ...filledIn(entries) } };
  const { last, isPending } = useAnswer("try_character", args, files, TYPING_MS);
  if (!form) return <Waiting>Reading the rules</Waiting>;
  const fields = (isMain: boolean) => (
    <Fields
      fields={form.fields.filter(({ main }) => main === isMain)}
      value={entries}
      onChange={setEntries}
    />
  );
  const character = last.result;
  return (
    <div class="stack">
      <section class="panel">
        <h2>The character</h2>
        <Faults refusal={last.refusal}>
          {fields(true)}
          <details>
            <summary>Scores, rolls and more</summary>
            {fields(false)}
          </details>
        </Faults>
      </section>
      {character && (
        <div class="stack" aria-busy={isPending}>
          {character.problem && <p class="warning">{character.problem}</p>}
          <Life character={character} category={character.category} categories={form.categories} />
          <Scores scores={character.scores} />
          <section class="panel">
            <h2>All results</h2>
            <Facts facts={[{ label: "Category", text: character.category }, ...character.facts]} />
          </section>
        </div>
      )}
    </div>
  );
}
