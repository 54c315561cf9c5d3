import type { ComponentChildren } from "preact";
import type { Row } from "../python/verbs";
import { campaign, stepFiles } from "../state/campaign";
import { copyOfFolder, download, type Upload } from "../state/files";
import { tell } from "../state/notices";
import { downloadWorkbook, work } from "../state/work";
import { FileButton } from "./controls";
import { useWhose } from "./useWhose";

/** By their names in sheetgen/page/handouts.py, each with a label and its file's ending. */
const FORMATS: Record<string, [label: string, ending: string]> = {
  xlsx: ["Spreadsheet", ".xlsx"],
  csv: ["CSV", ".csv"],
  json: ["JSON", ".json"],
  md: ["Markdown", ".md"],
  ged: ["GEDCOM", ".ged"],
  obsidian: ["Obsidian notes", " notes.zip"],
  foundry: ["Foundry journal", " journal.json"],
};

interface Props {
  rows: Row[];
  /** The GM's own columns that players may see. */
  include: string[];
  children?: ComponentChildren;
}

export function Exports({ playersRows, ...props }: Props & { playersRows: Row[] }) {
  return (
    <div class="halves">
      <Group {...props} rows={playersRows} players />
      <Group rows={props.rows} include={[]} players={false} />
    </div>
  );
}

function Group({ rows, include, players, children }: Props & { players: boolean }) {
  const { who, control } = useWhose(
    players ? "Whom players get" : "Whom you get",
    rows,
    "everyone",
  );
  const isSaveFile = (format: string) => format === "xlsx" && !players && who?.length === 0;
  const save = async (format: string, ending: string, folder?: Upload) => {
    if (isSaveFile(format)) return downloadWorkbook();
    const args = { format, players, include, who: who ?? [], folder: folder?.name };
    const files = { ...folder?.files, ...stepFiles.value };
    const made = await work("export", args, { doing: "Exporting", files });
    if (!made) return;
    const parts = [campaign.value?.name, who?.length && "(some people)", players && "for players"];
    const name = parts.filter(Boolean).join(" ") + ending;
    download(made.file, name);
    tell(`Your browser is saving ${name}`, made.notes);
  };
  const title = players ? "Files for players" : "Files for you";
  return (
    <section class={`panel stack ${players ? "" : "secret"}`} aria-label={title}>
      <h2>{title}</h2>
      <p class="caption">
        {players
          ? "Values only, with no secrets and nobody who is hidden."
          : "These tell every secret. The workbook is your save file."}
      </p>
      {control}
      {children}
      <div class="quick">
        {Object.entries(FORMATS).map(([format, [label, ending]]) => (
          <button key={format} type="button" disabled={!who} onClick={() => save(format, ending)}>
            {isSaveFile(format) ? "Workbook" : label}
          </button>
        ))}
      </div>
      <p class="caption">
        Have you written in notes that you exported before? Then choose their folder, and the new
        ones keep all that you wrote.
      </p>
      <FileButton
        onFolder={async (files) => save("obsidian", " notes.zip", await copyOfFolder(files))}
      >
        Obsidian notes, from my folder…
      </FileButton>
    </section>
  );
}
