import { useState } from "preact/hooks";
import { accept, work } from "../state/work";
import { NameDialog } from "./NameDialog";

/** The titles that the person with this id holds, each of which can be renamed or ended. */
export function Titles({ titles, id }: { titles: string[]; id: number }) {
  const [renaming, setRenaming] = useState<string | null>(null);
  // A title may be a secret, so its steps count as being about its holder.
  const end = async (title: string) => {
    const changed = await work("Ending the title", "end_title", { title });
    if (changed) accept(`Ended the title ${title}`, { ...changed, id });
  };
  const rename = async (title: string, name: string) => {
    const changed = await work("Renaming the title", "rename_title", { title, name });
    if (!changed) return;
    accept(`Renamed ${title} to ${name}`, { ...changed, id });
    setRenaming(null);
  };
  return (
    <section class="panel">
      <h2>Titles</h2>
      <ul class="shelf">
        {titles.map((title) => (
          <li key={title}>
            <b>{title}</b>
            <small>If you end it, nobody inherits it.</small>
            <button
              type="button"
              class="quiet"
              aria-label={`Rename ${title}`}
              onClick={() => setRenaming(title)}
            >
              Rename
            </button>
            <button
              type="button"
              class="quiet"
              aria-label={`End ${title}`}
              onClick={() => end(title)}
            >
              End
            </button>
          </li>
        ))}
      </ul>
      {renaming && (
        <NameDialog
          title={`Rename ${renaming}`}
          help="The chronicle uses it for past holders too."
          name={renaming}
          onRename={(name) => rename(renaming, name)}
          onClose={() => setRenaming(null)}
        />
      )}
    </section>
  );
}
