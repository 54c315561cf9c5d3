import type { EditorView } from "@codemirror/view";
import { useMemo, useRef, useState } from "preact/hooks";
import { FileButton } from "../parts/controls";
import { Differences } from "../parts/Differences";
import { Editor, goToLine } from "../parts/Editor";
import { Messages } from "../parts/Notices";
import { Waiting } from "../parts/Waiting";
import { useAnswer } from "../python/useAnswer";
import type { Difference, Result } from "../python/verbs";
import { ownGame, receiveDraft } from "../state/arrivals";
import { amend, bookFiles, campaign, step } from "../state/campaign";
import { bytesOf, download } from "../state/files";
import { go } from "../state/view";
import { accept, work } from "../state/work";

const PATH = "house-rules.yaml";
const TYPING_MS = 400;

const verdict = ({ faults, game }: Result<"check_rules">) =>
  !game ? "To mend" : faults.length ? "These work, but look again" : "No faults";

export function HouseRules() {
  const written = campaign.value?.draft ?? step.value?.rules;
  const first = useAnswer("first_rules", {}, bookFiles.value);
  const text = written ?? first.last.result?.text;
  if (first.refusal) return <Messages refusal={first.refusal} />;
  return text === undefined ? (
    <Waiting as="h1">Finding the rules</Waiting>
  ) : (
    <Draft text={text} isOutdated={!!first.result?.isOutdated} />
  );
}

function Draft({ text, isOutdated }: { text: string; isOutdated: boolean }) {
  const view = useRef<EditorView>(null);
  const file = useMemo(() => bytesOf(text), [text]);
  const { result, refusal, last } = useAnswer(
    "check_rules",
    { path: PATH },
    { [PATH]: file },
    TYPING_MS,
  );
  const faults = last.result?.faults ?? [];
  const write = (draft: string) => amend({ draft });
  const [applied, setApplied] = useState<{ step?: string; differences: Difference[] } | null>(null);
  const apply = async (rules?: string) => {
    const label = rules ? "Applied house rules" : "Updated the game’s rules";
    const changed = await work(
      "Changing the rules",
      "update",
      { rules },
      { ...bookFiles.value, [PATH]: file },
    );
    if (!changed) return;
    accept(label, changed, rules && text);
    setApplied({ step: step.value?.id, differences: changed.differences });
  };
  const isInForce = text === step.value?.rules;
  const startVillage = () => {
    ownGame.value = result?.game ? { ...result.game, path: PATH, rules: text } : null;
    go("new");
  };
  return (
    <div class="stack">
      <div class="heading">
        <div>
          <h1>House rules</h1>
          <p class="caption">Say only what differs from the game. It is checked as you type.</p>
        </div>
        <div class="actions">
          <FileButton accept=".yaml,.yml" onFile={receiveDraft}>
            Open a ruleset…
          </FileButton>
          <button type="button" onClick={() => download(file, PATH)}>
            Download ruleset
          </button>
        </div>
      </div>
      {isOutdated && (
        <p class="warning">
          This campaign follows an older version of its game.{" "}
          <button type="button" class="link" onClick={() => apply()}>
            Update it
          </button>
        </p>
      )}
      {applied && applied.step === step.value?.id && (
        <Differences differences={applied.differences} />
      )}
      <div class="beside roster">
        <Editor view={view} text={text} faults={result?.faults} onChange={write} />
        <section class="panel stack">
          <h2 aria-live="polite">{result ? verdict(result) : "Checking…"}</h2>
          {refusal && <Messages refusal={refusal} />}
          <ul class="faults">
            {faults.map(({ line, message }) => (
              <li key={`${line} ${message}`}>
                {line > 0 && (
                  <button type="button" class="link" onClick={() => goToLine(view.current, line)}>
                    Line {line}
                  </button>
                )}{" "}
                {message}
              </li>
            ))}
          </ul>
          <button
            type="button"
            class="primary"
            disabled={!result?.game || isInForce}
            onClick={() => apply(PATH)}
          >
            {isInForce ? "These rules are in force" : "Apply to this campaign"}
          </button>
          <button type="button" disabled={!result?.game} onClick={startVillage}>
            Start a new village with them
          </button>
        </section>
      </div>
    </div>
  );
}
