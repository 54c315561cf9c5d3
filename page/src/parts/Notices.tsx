import { useEffect, useState } from "preact/hooks";
import { notice, trouble } from "../state/notices";
import { forPlayers } from "../state/view";
import { working } from "../state/work";
import { Dialog } from "./Dialog";
import { Messages, Notes } from "./Messages";
import { ProgressBar } from "./Waiting";

const SHOWN_FOR_MS = 5000;
const QUICK_MS = 600;

export function Notices() {
  const [told, stuck, busy] = [notice.value, trouble.value, working.value];
  const dismiss = () => (notice.value = null);
  const decide = (goesOn: boolean) => {
    trouble.value = null;
    stuck?.decide?.(goesOn);
  };
  useEffect(() => {
    const timer = told?.notes.length ? undefined : setTimeout(dismiss, SHOWN_FOR_MS);
    return () => clearTimeout(timer);
  }, [told]);
  return (
    <>
      <div role="status" class="notices">
        {told && !forPlayers.value && (
          <div class="notice">
            <div>
              <b>{told.text}</b>
              <Notes notes={told.notes} />
            </div>
            <button type="button" aria-label="Dismiss" onClick={dismiss}>
              ×
            </button>
          </div>
        )}
      </div>
      {busy && <Patience key={busy} {...busy} />}
      {stuck && (
        <Dialog
          title={stuck.refusal.mayAllowLoss ? "Are you sure?" : "That could not be done"}
          closing="Go back"
          startsOnClosing
          onClose={() => decide(false)}
          action={stuck.refusal.mayAllowLoss ? "Go on anyway" : undefined}
          onSubmit={() => decide(true)}
        >
          <Messages refusal={stuck.refusal} />
        </Dialog>
      )}
    </>
  );
}

/** Quick work only keeps clicks off the page. Longer work shows its progress. */
function Patience({ label, cancel }: { label: string; cancel: () => void }) {
  const [isLong, setLong] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLong(true), QUICK_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <div class="patient">
      {isLong && (
        <Dialog title={label} onClose={cancel}>
          <ProgressBar />
        </Dialog>
      )}
    </div>
  );
}
