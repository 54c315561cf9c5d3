// Moves the campaigns that release 2.0 kept in this browser onto the shelf.
// That release had a database of its own, with one record to a campaign and a Blob in each step.
import { createStore, del, values } from "idb-keyval";
import { BOOK } from "../python/protocol";
import { tell } from "./notices";
import { type Step, shelve } from "./shelf";

interface OldCampaign {
  id: string;
  name: string;
  steps: { id: string; label: string; book: Blob; isPersonal?: boolean; rules?: string }[];
  /** The place of the step that is shown. */
  at: number;
  downloaded?: string;
  draft?: string;
  changed: number;
}

const oldStore = createStore("sheetgen", "campaigns");

async function move(old: OldCampaign) {
  const [steps, bytes] = [[] as Step[], new Map<string, ArrayBuffer>()];
  for (const { book, ...step } of old.steps) {
    bytes.set(step.id, await book.arrayBuffer());
    const [parent, files] = [steps.at(-1)?.id, { [BOOK]: step.id }];
    steps.push({ ...step, parent, name: old.name, files, portraits: {}, isAsOpened: true });
  }
  // With the time in its id, a move that is repeated adds nothing,
  // and a later change in a tab of 2.0 arrives as a campaign of its own.
  const id = `${old.id}-${old.changed}`;
  const [at, downloaded] = [steps[old.at]?.id ?? "", old.downloaded ? [old.downloaded] : []];
  await shelve({ ...old, id, steps, at, downloaded, bytes, revision: id }, undefined);
  await del(old.id, oldStore);
}

/** Moves each old campaign. One that cannot be moved stays as it is, for the next try. */
export async function moveOldCampaigns() {
  // A browser that is set to keep nothing has nothing to move.
  const campaigns = await values<OldCampaign>(oldStore).catch(() => []);
  const notes: string[] = [];
  for (const old of campaigns) {
    try {
      await move(old);
    } catch {
      notes.push(`${old.name} is still kept as sheetgen 2.0 left it.`);
    }
  }
  if (notes.length) {
    notes.push("The browser may be out of space. Free some and reload, or download from 2.0.");
    tell("Not every older campaign could be brought over", notes);
  }
}
