import { useMemo, useState } from "preact/hooks";
import { catalogue } from "../catalogue";
import type { Entries } from "../python/verbs";
import { type Choice, gameFiles, ownGame } from "../state/arrivals";

const OWN = "own";

/**
 * A game and its settings. None is chosen at first, since the wrong one would misread people.
 * A ruleset that arrives is chosen.
 */
export function useGame() {
  const own = ownGame.value;
  const games = new Map<string, Choice>(catalogue.games.map((game) => [game.name, game]));
  if (own) games.set(OWN, own);
  const fresh = { own, key: own ? OWN : "", settings: {} as Entries };
  const [kept, keep] = useState(fresh);
  const state = kept.own === own ? kept : fresh;
  const game = games.get(state.key);
  const files = useMemo(() => gameFiles(game), [game]);
  return {
    game,
    /** How Python is to name it, and the files that it then needs. */
    source: game?.path ?? game?.name ?? "",
    files,
    choice: {
      label: "Game",
      name: "game",
      value: state.key,
      onChange: (key: string) => keep({ ...fresh, key }),
    },
    games: [...games],
    settings: {
      fields: game?.settings ?? [],
      value: state.settings,
      onChange: (settings: Entries) => keep({ ...state, settings }),
    },
  };
}
