import { useState } from "preact/hooks";
import { Text } from "./controls";
import { Dialog } from "./Dialog";

interface Props {
  title: string;
  help: string;
  name: string;
  onRename: (name: string) => Promise<void>;
  onClose: () => void;
}

/** Asks for a new name, starting from the old one. */
export function NameDialog({ title, help, name, onRename, onClose }: Props) {
  const [typed, setTyped] = useState(name);
  return (
    <Dialog title={title} action="Rename" onSubmit={() => onRename(typed.trim())} onClose={onClose}>
      <Text label="New name" help={help} required value={typed} onChange={setTyped} />
    </Dialog>
  );
}
