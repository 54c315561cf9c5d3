// The campaigns that this browser keeps, so that a reload or a closed tab loses nothing.
import { createStore, promisifyRequest } from "idb-keyval";

/** The campaign after one change. */
export interface Step {
  id: string;
  label: string;
  /** The workbook. It is no Blob, because a private window of WebKit cannot store one. */
  book: ArrayBuffer;
  /** Whether its label names someone. */
  isPersonal?: boolean;
  /** The text of the house rules that it follows, if they were written here. */
  rules?: string;
  /** What the campaign is called at this step. */
  name?: string;
}

export interface Campaign {
  id: string;
  name: string;
  steps: Step[];
  /** The step that is shown. Those after it can be redone. */
  at: number;
  /** The id of the step that the GM has as a file. */
  downloaded?: string;
  /** House rules that are being written. */
  draft?: string;
  changed: number;
}

/** A campaign without its workbooks. */
export interface Summary extends Omit<Campaign, "steps"> {
  steps: Omit<Step, "book">[];
}

// Each workbook is stored by itself, and only once.
// Otherwise every key pressed in the house rules would write them all again.
const inStore = createStore("sheetgen-shelf", "records");
const summaryKey = (campaignId: string) => ["summary", campaignId];
const bookKey = (campaignId: string, stepId: string) => ["book", campaignId, stepId];

/** The keys that begin with these parts. IndexedDB sorts an array after every string. */
const keysUnder = (...parts: string[]) => IDBKeyRange.bound(parts, [...parts, []]);

const readSummary = (store: IDBObjectStore, id: string) =>
  promisifyRequest<Summary | undefined>(store.get(summaryKey(id)));

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Lists the kept campaigns, the latest first. */
export async function shelved() {
  const summaries = await inStore("readonly", (store) =>
    promisifyRequest<Summary[]>(store.getAll(keysUnder("summary"))),
  );
  return summaries.sort((one, other) => other.changed - one.changed);
}

/** Reads a campaign with all its workbooks, unless another tab has removed it. */
export function readCampaign(id: string): Promise<Campaign | undefined> {
  return inStore("readonly", async (store) => {
    const summary = await readSummary(store, id);
    if (!summary) return undefined;
    const steps = summary.steps.map(async (step) => {
      const book = await promisifyRequest<ArrayBuffer>(store.get(bookKey(id, step.id)));
      return { ...step, book };
    });
    return { ...summary, steps: await Promise.all(steps) };
  });
}

/** Stores a campaign. False, and nothing is written, if it has changed since the time `known`. */
export function shelve(campaign: Campaign, known: number | undefined) {
  return inStore("readwrite", async (store) => {
    const kept = await readSummary(store, campaign.id);
    if (kept && kept.changed !== known) return false;

    const before = new Set(kept?.steps.map((step) => step.id));
    const now = new Set(campaign.steps.map((step) => step.id));
    for (const step of campaign.steps) {
      if (!before.has(step.id)) store.put(step.book, bookKey(campaign.id, step.id));
    }
    const steps = campaign.steps.map(({ book, ...rest }) => rest);
    store.put({ ...campaign, steps }, summaryKey(campaign.id));
    for (const stepId of before) {
      if (!now.has(stepId)) store.delete(bookKey(campaign.id, stepId));
    }
    await promisifyRequest(store.transaction);
    return true;
  });
}

/** Removes a campaign and its workbooks. */
export function discard(id: string) {
  return inStore("readwrite", (store) => {
    store.delete(summaryKey(id));
    store.delete(keysUnder("book", id));
    return promisifyRequest(store.transaction);
  });
}
