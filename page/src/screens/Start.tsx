import { FileButton } from "../parts/controls";
import { Emblem } from "../parts/Emblem";
import { Shelf } from "../parts/Shelf";
import { receive } from "../state/arrivals";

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
      <Shelf />
      <div class="doors">
        <a class="door ink-acorn" href="#/new/party">
          <Emblem name="acorn" />
          <b>Start with your party</b>
          <span>An empty campaign, to which you add people one by one.</span>
        </a>
        <a class="door ink-seedling" href="#/new/village">
          <Emblem name="seedling" />
          <b>Make up a village</b>
          <span>Whole families of every age, who marry and have children.</span>
        </a>
        <a class="door ink-apple" href="#/new/realm">
          <Emblem name="apple" />
          <b>Make up a realm</b>
          <span>Several villages and towns, with noble houses.</span>
        </a>
        <a class="door ink-tree" href="#/import">
          <Emblem name="tree" />
          <b>Bring your own people</b>
          <span>From a list, a spreadsheet or a folder of notes.</span>
        </a>
        <FileButton class="door" accept=".xlsx" onFile={receive}>
          <Emblem name="book" />
          <b>Open a workbook</b>
          <span>Go on with a campaign that sheetgen saved.</span>
        </FileButton>
        <a class="door ink-leaf" href="#/game">
          <Emblem name="hourglass" />
          <b>Only the rules</b>
          <span>Try one character, and print a game’s cards and screen.</span>
        </a>
      </div>
      <p class="caption centred">
        Or drop a file anywhere. This page works offline, and nothing leaves your computer.
      </p>
    </div>
  );
}
