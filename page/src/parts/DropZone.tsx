import { useEffect, useState } from "preact/hooks";
import { receive } from "../state/arrivals";

/** A file may be dropped anywhere on the page. */
export function DropZone() {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const follow = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      setOver(event.type === "dragover" || !!event.relatedTarget);
      const [file] = event.type === "drop" ? event.dataTransfer.files : [];
      if (file) receive(file);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, follow, options);
    }
    return () => listening.abort();
  }, []);
  return isOver ? <div class="drop">Drop a workbook, a list of people or a ruleset</div> : null;
}
