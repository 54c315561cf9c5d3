// Work that the GM waits for: it shows progress, can be cancelled, and reports what went wrong.
import { signal } from "@preact/signals";
import { ask, CANCELLED, crash, Refused } from "../python/client";
import type { Files } from "../python/protocol";
import type { Args, Changed, Refusal, Result, Verb } from "../python/verbs";
import { addStep, BOOK, bookFiles } from "./campaign";
import { tell, trouble } from "./notices";

export const working = signal<{ label: string; cancel: () => void } | null>(null);

/** Nothing comes back from work that was cancelled or refused. */
export async function work<V extends Verb>(
  label: string,
  verb: V,
  args: Args<V>,
  files: Files = bookFiles.value,
): Promise<Result<V> | undefined> {
  if (working.value) return;
  const controller = new AbortController();
  working.value = { label, cancel: () => controller.abort(CANCELLED) };
  let refusal: Refusal;
  try {
    return await ask(verb, args, files, controller.signal);
  } catch (error) {
    if (error === CANCELLED) return void tell("Cancelled. Nothing was changed.");
    refusal = error instanceof Refused ? error.refusal : crash(String(error));
  } finally {
    working.value = null;
  }
  const goesOn = await new Promise<boolean>((decide) => (trouble.value = { refusal, decide }));
  return goesOn ? work(label, verb, { ...args, allow_loss: true }, files) : undefined;
}

/** Gives a new workbook with the name that the GM typed in it, or as it is if they typed none. */
export async function withName(book: ArrayBuffer, name: string) {
  if (!name.trim()) return book;
  const named = await work("Naming the campaign", "rename_campaign", { name }, { [BOOK]: book });
  return named?.file;
}

/** Makes a change the campaign's next step. */
export function accept(label: string, changed: Changed, rules?: string) {
  const isPersonal = changed.id !== undefined;
  addStep({ label, book: changed.file, isPersonal, ...(rules && { rules }) });
  tell(label, changed.notes);
}
