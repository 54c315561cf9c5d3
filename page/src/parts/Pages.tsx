import { type Signal, useSignal } from "@preact/signals";

const PER_PAGE = 100;

type Turned = Signal<{ query: string; first: number }>;

/**
 * Only a page of a long list is drawn. It turns back to the first when `query` changes.
 * With `kept`, it stays where it was while the GM is on another screen.
 */
export function usePages<Item>(items: Item[], query: string, kept?: Turned) {
  const own = useSignal({ query, first: 0 });
  const turned = kept ?? own;
  const isStill = turned.value.query === query && turned.value.first < items.length;
  const first = isStill ? turned.value.first : 0;
  const shown = items.slice(first, first + PER_PAGE);
  const button = (label: string, to: number) => (
    <button
      type="button"
      disabled={to < 0 || to >= items.length}
      onClick={(event) => {
        turned.value = { query, first: to };
        event.currentTarget.closest("section")?.scrollIntoView();
      }}
    >
      {label}
    </button>
  );
  const [from, to, total] = [first + 1, first + shown.length, items.length].map((number) =>
    number.toLocaleString("en"),
  );
  const pager = items.length > PER_PAGE && (
    <div class="pager">
      {button("Previous", first - PER_PAGE)}
      <span>{`${from}–${to} of ${total}`}</span>
      {button("Next", first + PER_PAGE)}
    </div>
  );
  return { shown, pager };
}
