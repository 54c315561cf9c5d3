import { useState } from "preact/hooks";
import { catalogue } from "../catalogue";
import type { Setup } from "../python/verbs";
import { Text } from "./controls";
import { filledIn } from "./Fields";
import { useCalendar } from "./useCalendar";
import { useGame } from "./useGame";

export const randomSeed = () => String(Math.floor(Math.random() * 1e9));

/** All that a new campaign starts from: its game, name, year and calendar. */
export function useSetup(nameless: string, yearHelp?: string) {
  const { game, games, choice, settings, source, files } = useGame();
  const calendar = useCalendar("Years only, or the game’s");
  const [[name, setName], [year, setYear]] = [useState(""), useState("")];
  const [seed, setSeed] = useState(randomSeed);
  const setup: Setup = {
    game: source,
    seed,
    name,
    settings: filledIn(settings.value),
    year: year.trim() || undefined,
    calendar: calendar.source,
  };
  return {
    ...{ game, games, choice, settings, setup },
    files: { ...files, ...calendar.files },
    calendar: calendar.control,
    seed: { value: seed, onChange: setSeed },
    nameAndYear: (
      <div class="fields">
        <Text
          label="Name of the campaign"
          name="name"
          placeholder={nameless}
          value={name}
          onChange={setName}
        />
        <Text
          label={calendar.source ? "Campaign year or date" : "Campaign year"}
          name="year"
          help={yearHelp}
          placeholder={calendar.source ? "" : String(catalogue.year)}
          value={year}
          onChange={setYear}
        />
      </div>
    ),
  };
}
