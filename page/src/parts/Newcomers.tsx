// Who is to be made up, for a new campaign or for the open one.
import { catalogue } from "../catalogue";
import type { Batch, Entries, Game, Option } from "../python/verbs";
import { capitalised } from "../words";
import { Cards, Count, type Props, Select, Text } from "./controls";

export interface Wanted {
  kind: string;
  count: string;
  place: string;
  culture: string;
  shares: Entries;
}

const KINDS: Record<string, [label: string, about: string]> = {
  households: ["Households", "Families who marry and have children as time passes"],
  village: ["Villagers", "All ages, with no kin"],
  adults: ["Adults", "Grown people only"],
  adventurers: ["Adventurers", "At the age of setting out"],
  nobles: ["Nobles", "Noble houses, with a past"],
};

export const wanting = (count: number, kind: string, place = ""): Wanted => ({
  kind,
  count: String(count),
  place,
  culture: "",
  shares: {},
});

export function batchOf({ kind, count, place, culture, shares }: Wanted, { group }: Game): Batch {
  const mix = group?.options.filter(([choice]) => Number(shares[choice]) > 0) ?? [];
  const written = mix.map(([choice]) => (mix.length > 1 ? `${choice}:${shares[choice]}` : choice));
  const entries = group && mix.length ? { [group.name]: written.join(",") } : {};
  return { kind, count, entries, place: place.trim() || undefined, culture: culture || undefined };
}

type Wanting = Pick<Props<Wanted>, "value" | "onChange">;

const kinds = () => Object.entries(KINDS).filter(([kind]) => catalogue.kinds.includes(kind));

export const kindOptions = () => kinds().map(([kind, [label]]): Option => [kind, label]);

export function Newcomers({ value, onChange, places }: Wanting & { places?: string[] }) {
  const set = (changes: Partial<Wanted>) => onChange({ ...value, ...changes });
  return (
    <>
      <Cards
        label="Who"
        value={value.kind}
        onChange={(kind) => set({ kind })}
        options={kinds().map(([kind, words]) => [kind, ...words])}
      />
      <div class="fields">
        <Count
          label="How many"
          name="count 0"
          value={value.count}
          onChange={(count) => set({ count })}
        />
        {places && (
          <Text
            label="Place"
            name="place 0"
            help="A new name founds a place."
            suggestions={places}
            value={value.place}
            onChange={(place) => set({ place })}
          />
        )}
      </div>
    </>
  );
}

/** What few need to choose: names, the mix of races, and the seed. */
export function FinerPoints(
  props: Wanting & { game?: Game; seed: Pick<Props<string>, "value" | "onChange"> },
) {
  const { game, value } = props;
  const set = (changes: Partial<Wanted>) => props.onChange({ ...value, ...changes });
  const cultures = (game?.cultures ?? []).map((name): Option => [name, capitalised(name)]);
  return (
    <>
      <div class="fields">
        {cultures.length > 0 && (
          <Select
            label="Humans’ names"
            value={value.culture}
            onChange={(culture) => set({ culture })}
            options={[["", "(The game’s)"], ...cultures]}
          />
        )}
        <Text label="Seed" help="The same seed gives the same people." {...props.seed} />
      </div>
      {game?.group && (
        <details>
          <summary>{game.group.label}: choose the mix</summary>
          <p class="caption">
            Give shares, such as 70 and 30. With none, the game’s usual mix is used.
          </p>
          <div class="fields small">
            {game.group.options.map(([choice]) => (
              <Count
                key={choice}
                label={choice}
                value={value.shares[choice] ?? ""}
                onChange={(share) => set({ shares: { ...value.shares, [choice]: share } })}
              />
            ))}
          </div>
        </details>
      )}
    </>
  );
}
