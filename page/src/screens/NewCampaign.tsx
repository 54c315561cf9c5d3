import { useState } from "preact/hooks";
import { catalogue } from "../catalogue";
import { Cards, Fields, FileButton, filledIn, Text } from "../parts/controls";
import { argsFor, Newcomers, wanting } from "../parts/Newcomers";
import { useCalendar } from "../parts/useCalendar";
import { useGame } from "../parts/useGame";
import { gameFiles, receiveRules } from "../state/arrivals";
import { begin } from "../state/campaign";
import { tell } from "../state/notices";
import { go, place } from "../state/view";
import { withName, work } from "../state/work";
import { people } from "../words";

const WORDS = {
  village: { heading: "A new village", nameless: "The village", action: "Make the village" },
  nobody: { heading: "A new campaign", nameless: "The campaign", action: "Start the campaign" },
};

export function NewCampaign() {
  const isEmpty = place.value.subject === "nobody";
  const { heading, nameless, action } = isEmpty ? WORDS.nobody : WORDS.village;
  const { game, games, choice, settings } = useGame();
  const [name, setName] = useState("");
  const [year, setYear] = useState("");
  const calendar = useCalendar("Years only, or the game’s");
  const [wanted, setWanted] = useState(() => wanting(60, "households"));
  const submit = async (event: Event) => {
    event.preventDefault();
    const who = argsFor(wanted, game);
    const args = {
      seed: who.seed,
      entries: filledIn(settings.value),
      year: year.trim() || undefined,
      calendar: calendar.source,
      game: game.path ?? game.name,
    };
    const withPeople = { ...args, ...who, entries: { ...args.entries, ...who.entries } };
    const files = { ...gameFiles(game), ...calendar.files };
    const made = isEmpty
      ? await work("Starting the campaign", "start", args, files)
      : await work(`Making up ${people(who.count)}`, "npcs", withPeople, files);
    const book = made && (await withName(made.file, name));
    if (!made || !book) return;
    const label = isEmpty ? "Started with nobody" : `Made up ${people(who.count)}`;
    begin(name.trim() || nameless, { label, book, rules: game.rules });
    tell(label, made.notes, { isPublic: true });
    go("people");
  };
  return (
    <form class="stack" onSubmit={submit}>
      <h1>{heading}</h1>
      <div class="beside setup">
        <section class="panel stack">
          <Cards
            {...choice}
            options={games.map(([key, { title, about }]) => [key, title, about])}
          />
          <p>
            <FileButton accept=".yaml,.yml" onFile={receiveRules}>
              Use a ruleset file…
            </FileButton>
          </p>
          {settings.fields.length > 0 && (
            <details>
              <summary>Settings of {game.title}</summary>
              <Fields {...settings} />
            </details>
          )}
        </section>
        <section class="panel stack">
          <div class="fields">
            <Text
              label="Name of the campaign"
              placeholder={nameless}
              value={name}
              onChange={setName}
            />
            <Text
              label={calendar.source ? "Campaign year or date" : "Campaign year"}
              placeholder={calendar.source ? "" : String(catalogue.year)}
              value={year}
              onChange={setYear}
            />
          </div>
          {calendar.control}
          {!isEmpty && <Newcomers game={game} value={wanted} onChange={setWanted} />}

          <button type="submit" class="primary">
            {action}
          </button>
        </section>
      </div>
    </form>
  );
}
