// A form that shows a refusal beside the field that it is about, or else at its own end.
import { type ComponentChildren, createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Refusal } from "../python/verbs";
import { Messages } from "./Messages";

export type OnRefusal = (refusal: Refusal) => void;

interface Now {
  refusal?: Refusal;
  movesFocus?: boolean;
  /** The names of the fields that are in the form. */
  names: Set<string>;
}

const RefusalNow = createContext<Now>({ names: new Set() });

/** The refusal that is about the field of this name, if there is one. `id` is its control's. */
export function useFault(name: string | undefined, id: string) {
  const { refusal, movesFocus, names } = useContext(RefusalNow);
  const fault = name && refusal?.field === name ? refusal : undefined;
  useLayoutEffect(() => {
    if (name) names.add(name);
    return () => void names.delete(name ?? "");
  }, [name]);
  useLayoutEffect(() => {
    const control = fault && document.getElementById(id);
    const folded = control?.closest("details");
    if (folded) folded.open = true;
    if (movesFocus) control?.focus();
  }, [fault]);
  return fault;
}

/** With `movesFocus`, that goes to the fault. Fields that are tried as they are typed keep it. */
export function Faults(props: Omit<Now, "names"> & { children: ComponentChildren }) {
  const { refusal, movesFocus, children } = props;
  const [box, names] = [useRef<HTMLDivElement>(null), useRef(new Set<string>()).current];
  const isGeneral = refusal && !names.has(refusal.field ?? "");
  useLayoutEffect(() => {
    if (isGeneral && movesFocus)
      box.current?.lastElementChild?.scrollIntoView({ block: "nearest" });
  }, [refusal]);
  return (
    <RefusalNow value={{ refusal, movesFocus, names }}>
      <div class="stack" ref={box}>
        {children}
        {isGeneral && <Messages refusal={refusal} />}
      </div>
    </RefusalNow>
  );
}

/** Gives what a form needs to be submitted: the last refusal, and the handler. */
export function useSubmit(onSubmit?: (onRefusal: OnRefusal, button: string) => void) {
  const [refusal, setRefusal] = useState<Refusal>();
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    setRefusal(undefined);
    onSubmit?.(setRefusal, event.submitter?.getAttribute("name") ?? "");
  };
  return { refusal, submit };
}

export function Form(props: {
  onSubmit: (onRefusal: OnRefusal) => void;
  children: ComponentChildren;
}) {
  const { refusal, submit } = useSubmit(props.onSubmit);
  return (
    <form onSubmit={submit} noValidate>
      <Faults refusal={refusal} movesFocus>
        {props.children}
      </Faults>
    </form>
  );
}
