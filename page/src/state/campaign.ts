// The open campaign. It is nothing but a workbook for each step, so undoing needs no Python.
import { computed, signal } from "@preact/signals";
import type { Files } from "../python/protocol";
import { download } from "./files";
import { tell } from "./notices";
import { type Campaign, newId, readCampaign, type Step, shelve, shelved } from "./shelf";

/** The name by which sheetgen/page/book.py looks for the workbook. */
export const BOOK = "campaign.xlsx";

export const campaign = signal<Campaign | null>(null);
export const step = computed(() => campaign.value?.steps[campaign.value.at]);
export const bookFiles = computed((): Files => (step.value ? { [BOOK]: step.value.book } : {}));
export const isDownloaded = computed(() => campaign.value?.downloaded === step.value?.id);
/** Whether the browser holds everything. It may be full, or set to keep nothing. */
export const keeping = signal<"kept" | "writing" | "failed">("kept");

const shelvedAt = new Map<string, number>();
let writes = Promise.resolve();

async function write(latest: Campaign) {
  try {
    if (await shelve(latest, shelvedAt.get(latest.id))) {
      shelvedAt.set(latest.id, latest.changed);
      if (campaign.value === latest) keeping.value = "kept";
    } else if (campaign.value?.id === latest.id) {
      tell("Another tab has changed this campaign, so this tab goes on with a copy.");
      amend({ id: newId(), name: `${latest.name} (copy)` });
    }
  } catch {
    keeping.value = "failed";
  }
}

function keep(changed: Omit<Campaign, "changed">) {
  const latest = { ...changed, changed: Date.now() };
  campaign.value = latest;
  keeping.value = "writing";
  writes = writes.then(() => write(latest));
}

export function amend(changes: Partial<Campaign>) {
  if (!campaign.value) return;
  const changed = { ...campaign.value, ...changes };
  // A step may rename the campaign, and undoing it brings the old name back.
  const name = changed.steps[changed.at]?.name;
  keep(name && name !== step.value?.name ? { ...changed, name } : changed);
}

export function begin(name: string, first: Omit<Step, "id">, isOnDisk = false) {
  const id = newId();
  keep({ id, name, steps: [{ id, name, ...first }], at: 0, downloaded: isOnDisk ? id : undefined });
}

export function addStep(made: Omit<Step, "id">) {
  const { steps = [], at = 0 } = campaign.value ?? {};
  const added = { id: newId(), rules: step.value?.rules, name: step.value?.name, ...made };
  amend({ steps: [...steps.slice(0, at + 1), added], at: at + 1 });
}

/** Opens a kept campaign. False if it is no longer there. */
export async function resume(id: string) {
  const kept = await readCampaign(id).catch(() => undefined);
  if (!kept) return false;
  shelvedAt.set(kept.id, kept.changed);
  keep(kept); // as the latest, which a reload opens
  return true;
}

export async function resumeLatest() {
  const [summary] = await shelved().catch(() => []);
  if (!summary) return;
  const latest = await readCampaign(summary.id).catch(() => undefined);
  if (!latest) return;
  shelvedAt.set(latest.id, latest.changed);
  campaign.value = latest;
}

export function downloadWorkbook() {
  if (!campaign.value || !step.value) return;
  download(step.value.book, `${campaign.value.name}.xlsx`);
  amend({ downloaded: step.value.id });
}
