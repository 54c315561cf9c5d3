// What passes between the page and its worker.
// Files pass as ArrayBuffers: in WebKit, a worker started from file:// can read no Blob.
import type { Refusal } from "./verbs";

export type Files = Record<string, ArrayBuffer>;

export interface Runtime {
  wasm: ArrayBuffer;
  stdlib: ArrayBuffer;
  lock: ArrayBuffer;
  site: ArrayBuffer;
}

export interface Job {
  verb: string;
  args: object;
  files: Files;
}

export interface Progress {
  task: string;
  done: number;
  total: number;
}

export type FromWorker =
  | { kind: "started" }
  | ({ kind: "progress" } & Progress)
  | { kind: "reply"; result?: unknown; refusal?: Refusal }
  | { kind: "crash"; details: string };
