// The open campaign, and keeping the browser's copy of it up without making anyone wait.
import { computed, signal } from "@preact/signals";
import { tell } from "./notices";
import {
  type Campaign,
  discard,
  newId,
  readCampaign,
  readSummary,
  type Summary,
  shelve,
  shelved,
} from "./shelf";
import { forTab } from "./tab";

export const campaign = signal<Campaign | null>(null);

/** What the browser has yet to store, or could not. It stays in this tab until it is stored. */
const unkept = signal(new Map<string, { latest: Campaign; hasFailed: boolean }>());
/** The revision of each campaign that this tab last read or wrote. */
const revisions = new Map<string, string>();
let writes = Promise.resolve();

export const isKept = (id: string) => !unkept.value.get(id)?.hasFailed;
export const isDownloaded = ({ downloaded, at }: Summary) => downloaded.includes(at);

/** Whether closing the tab would lose anything. */
export const isAtRisk = computed(() =>
  [...unkept.value.values()].some(({ latest }) => !isDownloaded(latest) || latest.draft),
);

function mark(id: string, state?: { latest: Campaign; hasFailed: boolean }) {
  const marked = new Map(unkept.value);
  if (state) marked.set(id, state);
  else marked.delete(id);
  unkept.value = marked;
}

async function write(id: string) {
  const latest = unkept.value.get(id)?.latest;
  if (!latest) return;
  try {
    if (!(await shelve(latest, revisions.get(id)))) return goOnWithCopy(id);
    revisions.set(id, latest.revision);
    if (unkept.value.get(id)?.latest === latest) mark(id);
  } catch {
    mark(id, { latest: unkept.value.get(id)?.latest ?? latest, hasFailed: true });
  }
}

function goOnWithCopy(id: string) {
  const latest = unkept.value.get(id)?.latest;
  if (!latest) return;
  const copy = { ...latest, id: newId(), name: `${latest.name} (copy)` };
  mark(id);
  if (campaign.value?.id === id) show(copy);
  store(copy);
  tell(`Another tab has changed ${latest.name} too, so this tab goes on with a copy.`, [
    "Both are kept, and the hourglass leads to them.",
  ]);
}

function store(latest: Campaign) {
  mark(latest.id, { latest, hasFailed: !isKept(latest.id) });
  writes = writes.then(() => write(latest.id));
}

function show(shown: Campaign | null) {
  campaign.value = shown;
  forTab.set("campaign", shown?.id ?? "");
}

/** Shows a campaign, and stores it as soon as it can. */
export function keep(changed: Omit<Campaign, "changed">) {
  const latest = { ...changed, changed: Date.now() };
  show(latest);
  store(latest);
}

/** Lists the campaigns, the latest first, with those that only this tab has. */
export async function listCampaigns(): Promise<Summary[]> {
  await writes;
  const stored = await shelved().catch(() => []);
  const here = [...unkept.value.values()].map(({ latest }) => latest);
  const others = stored.filter(({ id }) => !unkept.value.has(id));
  return [...here, ...others].sort((one, other) => other.changed - one.changed);
}

async function read(id: string) {
  await writes;
  const here = unkept.value.get(id)?.latest;
  if (here) return here;
  const kept = await readCampaign(id).catch(() => undefined);
  // While it was read, this tab may have changed it.
  if (unkept.value.has(id)) return unkept.value.get(id)?.latest;
  if (kept) revisions.set(id, kept.revision);
  return kept;
}

/** Opens a campaign. False if it is no longer there. */
export async function resume(id: string) {
  const found = await read(id);
  if (found) show(found);
  return !!found;
}

/** Opens the campaign that this tab had. A new tab gets the latest. */
export async function resumeOwn() {
  const id = forTab.get("campaign") ?? (await listCampaigns())[0]?.id;
  if (id) await resume(id);
}

/** Takes over what another tab has done to the open campaign, if this one has nothing unstored. */
export async function catchUp(isIdle: () => boolean) {
  await writes;
  const mine = campaign.value;
  const stored = mine && (await readSummary(mine.id).catch(() => undefined));
  if (!stored || stored.revision === mine.revision) return;
  const theirs = await readCampaign(mine.id).catch(() => undefined);
  if (!theirs || campaign.value !== mine || unkept.value.has(mine.id) || !isIdle()) return;
  revisions.set(mine.id, theirs.revision);
  show(theirs);
  tell("This tab has caught up with the changes from another.");
}

/** Removes a campaign, unless another tab has changed it since it was `seen`. */
export async function remove(seen: Summary) {
  await writes;
  const revision = unkept.value.has(seen.id) ? revisions.get(seen.id) : seen.revision;
  // A browser that is set to keep nothing has nothing to remove.
  if (!(await discard(seen.id, revision).catch(() => true))) return false;
  mark(seen.id);
  revisions.delete(seen.id);
  if (campaign.value?.id === seen.id) show(null);
  // There may be room now for what could not be stored.
  for (const { latest } of unkept.value.values()) store(latest);
  return true;
}
