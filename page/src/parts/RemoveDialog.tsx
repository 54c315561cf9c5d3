import type { Row } from "../python/verbs";
import { go } from "../state/view";
import { change } from "../state/work";
import { whom } from "../words";
import { Dialog } from "./Dialog";
import type { OnRefusal } from "./Form";

export function RemoveDialog({ rows, onClose }: { rows: Row[]; onClose: () => void }) {
  const remove = async (onRefusal: OnRefusal) => {
    const how = { doing: "Removing", label: `Removed ${whom(rows)}`, isPersonal: true, onRefusal };
    if (!(await change("remove", { ids: rows.map(({ id }) => id) }, how))) return;
    onClose();
    go("people");
  };
  return (
    <Dialog
      title={`Remove ${whom(rows)}?`}
      action="Remove"
      onSubmit={remove}
      onClose={onClose}
      startsOnClosing
    >
      <p>
        They leave the campaign as though they had never been, and any title goes to its heir. To
        record a death instead, choose “Something happens”.
      </p>
    </Dialog>
  );
}
