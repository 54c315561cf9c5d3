// Runs sheetgen's Python, one request at a time. The build puts Pyodide's scripts before this one.
import type { loadPyodide as load, PyodideAPI } from "pyodide";
import type { FromWorker, Job, Runtime } from "./protocol";

declare const loadPyodide: typeof load;
declare const _createPyodideModule: never;

const FOLDER = "/evening";
const SITE = "/site";
// Nothing is fetched from here: `fetch` is replaced below, and the content policy allows no request.
const NOWHERE = "https://pyodide.invalid/";

const tell = (message: FromWorker) => self.postMessage(message);

async function start(runtime: Runtime) {
  self.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(runtime.wasm, { headers: { "Content-Type": "application/wasm" } })
      : new Response(runtime.stdlib);
  const python = await loadPyodide({
    createPyodideModule: _createPyodideModule,
    indexURL: NOWHERE,
    packageBaseUrl: NOWHERE,
    lockFileContents: new TextDecoder().decode(runtime.lock),
    env: { PYTHONPATH: SITE },
  });
  python.unpackArchive(runtime.site, "zip", { extractDir: SITE });
  python.pyimport("importlib").invalidate_caches();
  python.FS.mkdir(FOLDER);
  python.FS.chdir(FOLDER);
  const answer = python.pyimport("sheetgen.page.requests").answer;
  tell({ kind: "started" });
  return { python, answer };
}

function run(python: PyodideAPI, answer: (...given: unknown[]) => string, job: Job) {
  for (const name of python.FS.readdir(FOLDER)) {
    if (name !== "." && name !== "..") python.FS.unlink(name);
  }
  for (const [name, file] of Object.entries(job.files)) {
    python.FS.writeFile(name, new Uint8Array(file));
  }
  const reply = JSON.parse(
    answer(job.verb, JSON.stringify(job.args), (task: string, done: number, total: number) =>
      tell({ kind: "progress", task, done, total }),
    ),
  );
  if (reply.result?.file) {
    // The slice has a buffer that holds this file and nothing else.
    reply.result.file = python.FS.readFile(reply.result.file).slice().buffer;
  }
  tell({ kind: "reply", ...reply });
}

let started: ReturnType<typeof start>;

self.onmessage = async ({ data }: MessageEvent<Runtime | Job>) => {
  try {
    if ("wasm" in data) started = start(data);
    const { python, answer } = await started;
    if ("verb" in data) run(python, answer, data);
  } catch (error) {
    tell({ kind: "crash", details: String(error) });
  }
};
