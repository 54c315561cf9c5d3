// The campaigns that this browser keeps, so that a reload or a closed tab loses nothing.
import { createStore, promisifyRequest } from "idb-keyval";

/** The campaign after one change. */
export interface Step {
  id: string;
  /** The step that it was made from. Two may share one, so going back deletes nothing. */
  parent?: string;
  label: string;
  /** Whether its label may tell a secret. */
  isPersonal?: boolean;
  /** What the campaign is called at this step. */
  name: string;
  /** The ids of its files by path: its snapshot, and any workbook that it was opened from. */
  files: Record<string, string>;
  /** The ids of its pictures, by file name. */
  portraits: Record<string, string>;
  /** Whether that workbook is just this step. */
  isAsOpened?: boolean;
  /** The text of the house rules that it follows, if they were written here. */
  rules?: string;
}

/** A campaign without the bytes of its files. */
export interface Summary {
  id: string;
  name: string;
  steps: Step[];
  /** The id of the step that is shown. */
  at: string;
  /** The ids of the steps that a workbook was made of. */
  downloaded: string[];
  /** House rules that are being written. */
  draft?: string;
  /** It is new whenever the steps or the draft are, so that a tab can tell if it is behind. */
  revision: string;
  changed: number;
}

export interface Campaign extends Summary {
  /** By id. They are no Blobs, because a private window of WebKit cannot store one. */
  bytes: Map<string, ArrayBuffer>;
}

// Each file is stored by itself, and only once.
// Otherwise every key pressed in the house rules would write them all again.
const inStore = createStore("sheetgen-shelf", "records");
const summaryKey = (campaignId: string) => ["summary", campaignId];
const fileKey = (campaignId: string, fileId: string) => ["file", campaignId, fileId];

/** The keys that begin with these parts. IndexedDB sorts an array after every string. */
const keysUnder = (...parts: string[]) => IDBKeyRange.bound(parts, [...parts, []]);

const summaryIn = (store: IDBObjectStore, id: string) =>
  promisifyRequest<Summary | undefined>(store.get(summaryKey(id)));

export const fileIdsOf = (steps: Step[]) =>
  new Set(steps.flatMap((step) => [step.files, step.portraits].flatMap(Object.values)));

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Lists the kept campaigns, the latest first. */
export async function shelved() {
  const summaries = await inStore("readonly", (store) =>
    promisifyRequest<Summary[]>(store.getAll(keysUnder("summary"))),
  );
  return summaries.sort((one, other) => other.changed - one.changed);
}

export const readSummary = (id: string) => inStore("readonly", (store) => summaryIn(store, id));

/** Reads a campaign with all its files, unless another tab has removed it. */
export function readCampaign(id: string): Promise<Campaign | undefined> {
  return inStore("readonly", async (store) => {
    const summary = await summaryIn(store, id);
    if (!summary) return undefined;
    const files = [...fileIdsOf(summary.steps)].map(async (fileId) => {
      const file = await promisifyRequest<ArrayBuffer>(store.get(fileKey(id, fileId)));
      return [fileId, file] as const;
    });
    return { ...summary, bytes: new Map(await Promise.all(files)) };
  });
}

/**
 * Stores a campaign whose stored revision was last `known`.
 * False, and nothing is written, if both it and the stored one have changed since.
 */
export function shelve({ bytes, ...summary }: Campaign, known: string | undefined) {
  return inStore("readwrite", async (store) => {
    const kept = await summaryIn(store, summary.id);
    const downloaded = [...new Set([...(kept?.downloaded ?? []), ...summary.downloaded])];
    const isBehind = kept && kept.revision !== known;
    if (isBehind && summary.revision !== known) return false;

    const latest = isBehind ? kept : summary;
    const [before, now] = [fileIdsOf(kept?.steps ?? []), fileIdsOf(latest.steps)];
    try {
      for (const id of before) if (!now.has(id)) store.delete(fileKey(summary.id, id));
      for (const id of now) if (!before.has(id)) store.put(bytes.get(id), fileKey(summary.id, id));
      store.put({ ...latest, downloaded }, summaryKey(summary.id));
    } catch (error) {
      store.transaction.abort();
      throw error;
    }
    await promisifyRequest(store.transaction);
    return true;
  });
}

/** Removes a campaign and its files. False, and it stays, if it is no longer at that revision. */
export function discard(id: string, revision: string | undefined) {
  return inStore("readwrite", async (store) => {
    const kept = await summaryIn(store, id);
    if (kept && kept.revision !== revision) return false;
    store.delete(summaryKey(id));
    store.delete(keysUnder("file", id));
    await promisifyRequest(store.transaction);
    return true;
  });
}
