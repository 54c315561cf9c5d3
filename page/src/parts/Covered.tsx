import type { ComponentChildren } from "preact";
import { forPlayers, secrets, uncovered } from "../state/view";

/** What it holds is not on the page until secrets are shown. */
export function Covered({ to, children }: { to: string; children?: ComponentChildren }) {
  if (secrets.value) return <>{children}</>;
  if (forPlayers.value) return null;
  return (
    <p>
      <button type="button" class="link" onClick={() => (uncovered.value = true)}>
        Show secrets to {to}
      </button>
    </p>
  );
}
