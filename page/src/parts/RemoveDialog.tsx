import type { Row } from "../python/verbs";
import { go } from "../state/view";
import { accept, work } from "../state/work";
import { Dialog } from "./Dialog";

export function RemoveDialog({ row, onClose }: { row: Row; onClose: () => void }) {
  const remove = async () => {
    const changed = await work("Removing", "remove", { id: row.id });
    if (!changed) return;
    accept(`Removed ${row.name}`, changed);
    go("people");
  };
  return (
    <Dialog title={`Remove ${row.name}?`} action="Remove" onSubmit={remove} onClose={onClose}>
      <p>
        They leave the campaign as though they had never been, and any title goes to its heir. To
        record a death instead, choose Edit and fill in Died.
      </p>
    </Dialog>
  );
}
