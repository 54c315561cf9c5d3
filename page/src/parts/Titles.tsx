import { useState } from "preact/hooks";
import { accept, work } from "../state/work";
import { NameDialog } from "./NameDialog";

const NOBODY = 0;

/** The titles that the person with this id holds, to rename or end. With no id, vacant ones. */
export function Titles({ titles, id = NOBODY }: { titles: string[]; id?: number }) {
  const isHeld = id !== NOBODY;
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
      <h2>{isHeld ? "Titles" : "Vacant titles"}</h2>
      <ul class="shelf">
        {titles.map((title) => (
          <li key={title}>
            <b>{title}</b>
            <small>
              {isHeld ? "If you end it, nobody inherits it." : "Give it on a person's page."}
            </small>
            <button
              type="button"
              class="quiet"
              aria-label={`Rename ${title}`}
              onClick={() => setRenaming(title)}
            >
              Rename
            </button>
            {isHeld && (
              <button
                type="button"
                class="quiet"
                aria-label={`End ${title}`}
                onClick={() => end(title)}
              >
                End
              </button>
            )}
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
