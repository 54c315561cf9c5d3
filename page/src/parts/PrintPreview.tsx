import { useEffect, useMemo, useRef } from "preact/hooks";
import { textOf } from "../state/files";

// Scripts are not among what is allowed.
const SANDBOX = "allow-same-origin allow-modals";
const GUTTER = 24;

/** Opens the browser's print dialog for a document that is laid out at its true size. */
export function print(file: ArrayBuffer) {
  document.querySelector(".printed")?.remove();
  const frame = document.createElement("iframe");
  Object.assign(frame, { className: "printed", title: "To print", inert: true, sandbox: SANDBOX });
  frame.srcdoc = textOf(file);
  frame.onload = async () => {
    await frame.contentDocument?.fonts.ready;
    frame.contentWindow?.print();
  };
  document.body.append(frame);
}

export function PrintPreview({ file }: { file: ArrayBuffer }) {
  const html = useMemo(() => textOf(file), [file]);
  const frame = useRef<HTMLIFrameElement>(null);
  const fit = () => {
    const page = frame.current?.contentDocument;
    const sheet = page?.querySelector<HTMLElement>(".sheet, main");
    if (!frame.current || !page || !sheet) return;
    page.querySelector(".advice")?.remove();
    const zoom = Math.min(1, (frame.current.clientWidth - GUTTER) / sheet.offsetWidth);
    Object.assign(page.body.style, { zoom, paddingTop: `${GUTTER / 2}px` });
  };
  useEffect(() => {
    addEventListener("resize", fit);
    return () => removeEventListener("resize", fit);
  }, []);
  return (
    <iframe
      ref={frame}
      class="preview"
      title="Preview"
      sandbox={SANDBOX}
      srcdoc={html}
      onLoad={fit}
    />
  );
}
