import { useEffect, useState } from "preact/hooks";
import { ask, Refused } from "./client";
import type { Files } from "./protocol";
import type { Args, Refusal, Result, Verb } from "./verbs";

interface Answer<V extends Verb> {
  result?: Result<V>;
  refusal?: Refusal;
}

const numbers = new WeakMap<ArrayBuffer, number>();
let counted = 0;

function numberOf(file: ArrayBuffer) {
  if (!numbers.has(file)) numbers.set(file, ++counted);
  return numbers.get(file);
}

/** Python's answer to what is asked now, once it has come. Until then, `last` is the one before. */
export function useAnswer<V extends Verb>(verb: V, args: Args<V> | null, files: Files, delay = 0) {
  const asked = JSON.stringify([verb, args, Object.values(files).map(numberOf)]);
  const [last, setLast] = useState<Answer<V> & { asked?: string }>({});
  useEffect(() => {
    if (!args) return;
    const unwanted = new AbortController();
    const timer = setTimeout(async () => {
      try {
        setLast({ asked, result: await ask(verb, args, files, unwanted.signal) });
      } catch (error) {
        if (error instanceof Refused) setLast({ asked, refusal: error.refusal });
      }
    }, delay);
    return () => {
      clearTimeout(timer);
      unwanted.abort();
    };
  }, [asked]);
  const current: Answer<V> = last.asked === asked ? last : {};
  return { ...current, last: last as Answer<V>, isPending: !!args && last.asked !== asked };
}
