// Moves the campaigns that release 2.0 kept in this browser onto the shelf.
// That release had a database of its own, with one record to a campaign and a Blob in each step.
import { createStore, del, values } from "idb-keyval";
import { tell } from "./notices";
import { type Campaign, type Step, shelve } from "./shelf";

interface OldCampaign extends Omit<Campaign, "steps"> {
  steps: (Omit<Step, "book"> & { book: Blob })[];
}

const oldStore = createStore("sheetgen", "campaigns");

async function move(old: OldCampaign) {
  const steps: Step[] = [];
  for (const step of old.steps) steps.push({ ...step, book: await step.book.arrayBuffer() });
  // With the time in its id, a move that is repeated adds nothing,
  // and a later change in a tab of 2.0 arrives as a campaign of its own.
  await shelve({ ...old, id: `${old.id}-${old.changed}`, steps }, undefined);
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
    tell("Not every older campaign could be brought over", notes, { isPublic: true });
  }
}
