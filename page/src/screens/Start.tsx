import { useEffect, useState } from "preact/hooks";
import { FileButton } from "../parts/controls";
import { Dialog } from "../parts/Dialog";
import { Emblem } from "../parts/Emblem";
import { receive } from "../state/arrivals";
import { campaign, resume } from "../state/campaign";
import { tell } from "../state/notices";
import { discard, type Summary, shelved } from "../state/shelf";
import { go } from "../state/view";

const LIFE = ["acorn", "seedling", "sapling", "tree", "apple", "leaf", "bare-tree"];

export function Start() {
  return (
    <div class="narrow stack">
      <div class="masthead">
        <div class="procession">
          {LIFE.map((stage) => (
            <span key={stage} class={`ink-${stage}`}>
              <Emblem name={stage} />
            </span>
          ))}
        </div>
        <h1>Let the years pass</h1>
        <p>See who comes of age, whose scores change and who dies, by your game’s own rules.</p>
      </div>
      <div class="doors">
        <a class="door ink-seedling" href="#/new">
          <Emblem name="seedling" />
          <b>Make up a village</b>
          <span>Choose a game, and get whole families of every age.</span>
        </a>
        <FileButton class="door ink-tree" onFile={receive}>
          <Emblem name="tree" />
          <b>Bring your own people</b>
          <span>From the spreadsheet, CSV or list that you already keep.</span>
        </FileButton>
        <a class="door ink-acorn" href="#/new/nobody">
          <Emblem name="acorn" />
          <b>Start with nobody</b>
          <span>Choose a game, and add your people one by one.</span>
        </a>
        <FileButton class="door" accept=".xlsx" onFile={receive}>
          <Emblem name="book" />
          <b>Open a workbook</b>
          <span>Go on with a campaign that sheetgen saved.</span>
        </FileButton>
      </div>
      <p class="caption centred">
        Or drop a file anywhere. This page works offline, and nothing leaves your computer.
      </p>
      <Shelf />
    </div>
  );
}

function Shelf() {
  const [kept, setKept] = useState<Summary[]>([]);
  const [doomed, setDoomed] = useState<Summary | null>(null);
  const list = () => shelved().then(setKept, () => {});
  useEffect(() => void list(), []);
  const isDownloaded = ({ steps, at, downloaded }: Summary) => steps[at]?.id === downloaded;
  const open = async ({ id, name }: Summary) => {
    if (id === campaign.value?.id || (await resume(id))) return go("people");
    tell(`${name} could not be opened. Another tab may have removed it.`);
    list();
  };
  const remove = async ({ id }: Summary) => {
    if (id === campaign.value?.id) campaign.value = null;
    setDoomed(null);
    await discard(id);
    list();
  };
  if (!kept.length) return null;
  return (
    <section class="panel">
      <h2>Kept in this browser</h2>
      <ul class="shelf">
        {kept.map((one) => (
          <li key={one.id}>
            <button type="button" class="link" onClick={() => open(one)}>
              {one.name}
            </button>
            <small>
              {new Date(one.changed).toLocaleString([], {
                dateStyle: "medium",
                timeStyle: "short",
              })}
              {isDownloaded(one) ? "" : " · not yet downloaded"}
            </small>
            <button
              type="button"
              class="quiet"
              aria-label={`Remove ${one.name}`}
              onClick={() => setDoomed(one)}
            >
              Remove
            </button>
          </li>
        ))}
      </ul>
      {doomed && (
        <Dialog
          title={`Remove ${doomed.name}?`}
          action="Remove"
          onSubmit={() => remove(doomed)}
          onClose={() => setDoomed(null)}
        >
          <p>
            {isDownloaded(doomed)
              ? "The workbook that you downloaded has all of it, and stays where it is."
              : "Its latest changes have not been downloaded, and will be lost for good."}
          </p>
        </Dialog>
      )}
    </section>
  );
}
