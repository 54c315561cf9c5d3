import { useState } from "preact/hooks";
import type { Overview } from "../python/verbs";
import { campaign, goToStep, step, stepOf } from "../state/campaign";
import { isDownloaded, isKept } from "../state/keeping";
import { tell } from "../state/notices";
import type { Campaign, Step } from "../state/shelf";
import { forPlayers, labelOf, place, uncovered } from "../state/view";
import { change, downloadWorkbook } from "../state/work";
import { Check, Text } from "./controls";
import { Dialog } from "./Dialog";
import { Emblem } from "./Emblem";
import type { OnRefusal } from "./Form";

const TABS = {
  people: "People",
  time: "Time",
  history: "History",
  world: "World",
  rules: "House rules",
  handouts: "Hand out",
};

export function Header({ overview, isInCampaign }: { overview?: Overview; isInCampaign: boolean }) {
  const open = campaign.value;
  const isGm = !forPlayers.value;
  const switchView = (isOn: boolean) => {
    forPlayers.value = isOn;
    uncovered.value = false;
  };
  return (
    <header>
      <div class="banner">
        {isGm && (
          <a class="home" href="#/start" aria-label="sheetgen: all campaigns">
            <Emblem name="hourglass" />
            {!isInCampaign && "sheetgen"}
          </a>
        )}
        {open && isInCampaign && (
          <>
            <div class="campaign">
              <b>{open.name}</b>
              {isGm && <Renaming name={open.name} />}
              {overview && (
                <span>{`${overview.game.title} · ${overview.date || overview.year}`}</span>
              )}
            </div>
            {isGm && <Saving open={open} />}
            <Check isSwitch label="Players’ view" value={!isGm} onChange={switchView} />
          </>
        )}
        {open && !isInCampaign && (
          <a class="back" href="#/people">
            Back to {open.name}
          </a>
        )}
      </div>
      {open && isInCampaign && isGm && <Tabs open={open} />}
    </header>
  );
}

function Renaming({ name }: { name: string }) {
  const [typed, setTyped] = useState<string | null>(null);
  const close = () => setTyped(null);
  const rename = async (onRefusal: OnRefusal) => {
    const wanted = typed?.trim();
    if (!wanted) return onRefusal({ field: "name", messages: ["Give a name."] });
    const how = { doing: "Renaming", label: `Named the campaign ${wanted}`, onRefusal };
    if (await change("rename_campaign", { name: wanted }, how)) close();
  };
  return (
    <>
      <button
        type="button"
        class="link"
        aria-label="Rename the campaign"
        onClick={() => setTyped(name)}
      >
        Rename
      </button>
      {typed !== null && (
        <Dialog title="Rename the campaign" action="Rename" onSubmit={rename} onClose={close}>
          <Text
            label="New name"
            name="name"
            help="It heads the handouts."
            value={typed}
            onChange={setTyped}
          />
        </Dialog>
      )}
    </>
  );
}

/** A page is not told whether a download was saved or cancelled, so this claims neither. */
function Saving({ open }: { open: Campaign }) {
  const state = !isKept(open.id)
    ? "This browser cannot keep your changes. Download them!"
    : isDownloaded(open)
      ? "No changes since the last workbook"
      : "Changes not yet downloaded";
  return (
    <div class={`saving ${isDownloaded(open) && isKept(open.id) ? "" : "due"}`}>
      <span>{state}</span>
      <button type="button" onClick={downloadWorkbook}>
        Download workbook
      </button>
    </div>
  );
}

function Tabs({ open }: { open: Campaign }) {
  const shown = place.value.screen in TABS ? place.value.screen : "people";
  const next = open.steps.findLast(({ parent }) => parent === open.at);
  const move = (word: string, to?: Step, over?: Step) => (
    <button
      type="button"
      class="quiet"
      disabled={!to}
      onClick={() => {
        if (to) goToStep(to);
        if (over) tell(`${word}ne: ${labelOf(over)}`);
      }}
    >
      {word}
    </button>
  );
  return (
    <div class="tabs">
      <nav aria-label="Campaign">
        {Object.entries(TABS).map(([screen, label]) => (
          <a key={screen} href={`#/${screen}`} aria-current={screen === shown ? "page" : undefined}>
            {label}
          </a>
        ))}
      </nav>
      <div class="tools">
        {move("Undo", stepOf(open, step.value?.parent), step.value)}
        {move("Redo", next, next)}
        <Check
          isSwitch
          label="Show secrets"
          value={uncovered.value}
          onChange={(isOn) => (uncovered.value = isOn)}
        />
      </div>
    </div>
  );
}
