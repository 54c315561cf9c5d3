// How something is printed, and its preview. The choices hold for all that is printed.
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { catalogue, type Millimetres } from "../catalogue";
import type { Made, Option, Paper, Refusal } from "../python/verbs";
import { download } from "../state/files";
import { capitalised } from "../words";
import { Check, Select } from "./controls";
import { Messages, Notes } from "./Messages";
import { PrintPreview, print } from "./PrintPreview";
import { Waiting } from "./Waiting";

const SIDES: Record<string, string> = {
  single: "Fronts only",
  duplex: "Two-sided",
  fold: "To fold",
};
const LOOKS: Record<string, string> = {
  tome: "Old tome",
  modern: "Modern",
  scifi: "Science fiction",
};
const MILLIMETRES_TO_AN_INCH = 25.4;

export const paper = signal<Paper>({
  paper: /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4",
  size: "poker",
  sides: "single",
  theme: "colour",
  save_ink: false,
});

function option<Name extends keyof Paper>(name: Name) {
  const onChange = (to: Paper[Name]) => (paper.value = { ...paper.value, [name]: to });
  return { value: paper.value[name], onChange };
}

const named = (names: string[], labels: Record<string, string>) =>
  names.map((name): Option => [name, labels[name] ?? capitalised(name)]);

function measured(sizes: Record<string, Millimetres>) {
  const inches = (length: number) => Number((length / MILLIMETRES_TO_AN_INCH).toFixed(1));
  return Object.entries(sizes).map(([name, size]): Option => {
    const [inMillimetres, inInches] = [size.map(Math.round), size.map(inches)];
    return [
      name,
      `${capitalised(name)}, ${inMillimetres.join(" × ")} mm (${inInches.join(" × ")} in)`,
    ];
  });
}

export function PaperOptions({ isCards }: { isCards?: boolean }) {
  return (
    <>
      <Select label="Paper" {...option("paper")} options={measured(catalogue.papers)} />
      {isCards && (
        <Select label="Card size" {...option("size")} options={measured(catalogue.sizes)} />
      )}
      <div class="fields small">
        <Select
          label="Look"
          {...option("theme")}
          options={[["colour", "The game’s"], ...named(catalogue.looks, LOOKS)]}
        />
        {isCards && (
          <Select label="Sides" {...option("sides")} options={named(catalogue.sides, SIDES)} />
        )}
      </div>
      <Check label="Save ink" {...option("save_ink")} />
    </>
  );
}

interface Props {
  preview: { result?: Made; refusal?: Refusal; isPending: boolean };
  fileName: string;
  /** For a preview that is only the start: what it says of that, and how to make all of it. */
  part?: { caption: string; whole: () => Promise<Made | undefined> };
  children?: ComponentChildren;
}

export function Printout({ preview, fileName, part, children }: Props) {
  const use = (it: (file: ArrayBuffer) => void) => async () => {
    const made = part ? await part.whole() : preview.result;
    if (made) it(made.file);
  };
  return (
    <section class="panel stack">
      <div class="heading">
        <p class="caption">
          {part?.caption} Print at 100% scale for true size, or choose “Save as PDF” there.
        </p>
        <div class="actions">
          <button
            type="button"
            disabled={!preview.result}
            onClick={use((file) => download(file, fileName))}
          >
            Download
          </button>
          <button type="button" class="primary" disabled={!preview.result} onClick={use(print)}>
            Print
          </button>
        </div>
      </div>
      {children}
      {preview.isPending && <Waiting>Laying it out</Waiting>}
      {preview.refusal && <Messages refusal={preview.refusal} />}
      {preview.result && <Notes notes={preview.result.notes} />}
      {preview.result && <PrintPreview file={preview.result.file} />}
    </section>
  );
}

/** What any game can print, by the names in sheetgen/page/handouts.py. */
export const OF_THE_RULES = {
  deck: { label: "Reference cards", about: "The rules as a deck", isCards: true },
  handout: { label: "Handout", about: "The rules for players" },
  screen: { label: "GM screen", about: "Tables for your side" },
};
