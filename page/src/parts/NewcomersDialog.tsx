import { useState } from "preact/hooks";
import type { Overview } from "../python/verbs";
import { change } from "../state/work";
import { people } from "../words";
import { Dialog } from "./Dialog";
import type { OnRefusal } from "./Form";
import { batchOf, FinerPoints, Newcomers, type Wanted, wanting } from "./Newcomers";
import { randomSeed } from "./useSetup";

export function NewcomersDialog(props: {
  overview: Overview;
  start?: Wanted;
  onClose: () => void;
}) {
  const { overview, start, onClose } = props;
  const usual = overview.hasHouseholds ? "households" : "village";
  const [wanted, setWanted] = useState(start ?? wanting(10, usual, overview.places[0]));
  const [seed, setSeed] = useState(randomSeed);
  const submit = async (onRefusal: OnRefusal) => {
    const [count, batches] = [people(Number(wanted.count)), [batchOf(wanted, overview.game)]];
    const how = { doing: `Making up ${count}`, label: `Made up ${count}`, onRefusal };
    if (await change("npcs", { seed, batches }, how)) onClose();
  };
  const shared = { value: wanted, onChange: setWanted };
  return (
    <Dialog title="Make up more people" action="Make them" onSubmit={submit} onClose={onClose}>
      <Newcomers {...shared} places={overview.places} />
      <FinerPoints {...shared} game={overview.game} seed={{ value: seed, onChange: setSeed }} />
    </Dialog>
  );
}
