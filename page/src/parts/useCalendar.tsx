import { useState } from "preact/hooks";
import type { Files } from "../python/protocol";
import type { Option } from "../python/verbs";
import { copyOf, type Upload } from "../state/files";
import { FileButton, Select } from "./controls";

const BUILT_IN: Option = ["gregorian", "Gregorian, our world’s"];

/** A control for choosing a calendar, and what a request needs of the choice. */
export function useCalendar(blank: string) {
  const [source, choose] = useState("");
  const [file, setFile] = useState<Upload | null>(null);
  const files: Files = file?.name === source ? file.files : {};
  const receive = async (chosen: File) => {
    setFile(await copyOf(chosen));
    choose(chosen.name);
  };
  const own: Option[] = file ? [[file.name, file.name]] : [];
  const control = (
    <div class="inline">
      <Select
        label="Calendar"
        name="calendar"
        value={source}
        onChange={choose}
        options={[["", blank], BUILT_IN, ...own]}
      />
      <FileButton accept=".json,.yaml,.yml,.zip" onFile={receive}>
        From a file…
      </FileButton>
    </div>
  );
  return { source: source || undefined, files, control };
}
