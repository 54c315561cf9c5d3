// A file that the GM chose or dropped: a saved workbook, a ruleset, or a table of people.
import { signal } from "@preact/signals";
import type { Files } from "../python/protocol";
import type { Game } from "../python/verbs";
import { stem } from "../words";
import { amend, BOOK, begin } from "./campaign";
import { bytesOf, copyOf, textOf, type Upload } from "./files";
import { tell, trouble } from "./notices";
import { go, place } from "./view";
import { work } from "./work";

/** A game to start from: a built-in one, or the GM's own with its file. */
export interface Choice extends Game {
  path?: string;
  rules?: string;
}

export const table = signal<Upload | null>(null);
export const ownGame = signal<Choice | null>(null);

export const gameFiles = (game: Choice): Files =>
  game.path ? { [game.path]: bytesOf(game.rules ?? "") } : {};

/** `next` is the screen for a table. */
export async function receive(chosen: File, next = "import") {
  const file = await copyOf(chosen, chosen.name === BOOK ? `my ${BOOK}` : chosen.name).catch(() => {
    const messages = [`${chosen.name} cannot be read. Choose a single file, not a folder.`];
    trouble.value = { refusal: { messages } };
  });
  if (!file) return;
  if (/\.ya?ml$/i.test(file.name)) {
    if (place.value.screen === "rules") takeAsDraft(file);
    else if (await takeAsGame(file)) go("new");
    return;
  }
  const [label, path, files] = [`Opening ${chosen.name}`, file.name, { [file.name]: file.bytes }];
  const kind = await work(label, "identify", { path }, files);
  if (kind?.isCampaign) {
    const opened = await work(label, "open_book", { path }, files);
    if (!opened) return;
    begin(
      opened.name || stem(chosen.name),
      { label: `Opened ${chosen.name}`, book: opened.file },
      true,
    );
    tell(`Opened ${chosen.name}`, opened.notes);
    go("people");
  } else if (kind) {
    table.value = file;
    go(next);
  }
}

async function takeAsGame({ name: path, bytes }: Upload) {
  const checked = await work(`Reading ${path}`, "check_rules", { path }, { [path]: bytes });
  if (!checked) return false;
  const messages = checked.faults.map(({ line, message }) =>
    line ? `${path}, line ${line}: ${message}` : message,
  );
  if (checked.game) {
    ownGame.value = { ...checked.game, path, rules: textOf(bytes) };
    if (messages.length) tell(`Read ${path}`, messages, { isPublic: true });
  } else trouble.value = { refusal: { messages } };
  return !!checked.game;
}

const takeAsDraft = ({ bytes }: Upload) => amend({ draft: textOf(bytes).replace(/\r\n?/g, "\n") });

export const receiveRules = async (chosen: File) => takeAsGame(await copyOf(chosen));

export const receiveDraft = async (chosen: File) => takeAsDraft(await copyOf(chosen));
