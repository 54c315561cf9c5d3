// What Python says. Only what may tell a secret waits until secrets are shown.
import type { Note, Refusal } from "../python/verbs";
import { forPlayers, secrets } from "../state/view";
import { counted } from "../words";
import { Covered } from "./Covered";

export function Messages({ refusal, id }: { refusal: Refusal; id?: string }) {
  if (forPlayers.value) return <p>Ask your GM.</p>;
  const messages = refusal.messages.map((message) => <p key={message}>{message}</p>);
  return (
    <div class="messages" id={id} role="alert">
      {refusal.isSecret && !secrets.value && <p>The reason may tell a secret.</p>}
      {refusal.isSecret ? <Covered to="read it">{messages}</Covered> : messages}
      {refusal.details && (
        <details>
          <summary>For a report of the fault</summary>
          <code>{refusal.details}</code>
        </details>
      )}
    </div>
  );
}

export function Notes({ notes }: { notes: Note[] }) {
  const covered = secrets.value ? 0 : notes.filter((note) => note.isSecret).length;
  const shown = notes.filter((note) => secrets.value || !note.isSecret);
  return (
    <>
      {shown.length > 0 && (
        <ul class="notes">
          {shown.map(({ text }) => (
            <li key={text}>{text}</li>
          ))}
        </ul>
      )}
      {covered > 0 && <Covered to={`read ${counted(covered, "note")}`} />}
    </>
  );
}
