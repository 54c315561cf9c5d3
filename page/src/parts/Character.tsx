// What is worked out for anyone: a person of the campaign, or a character who is being tried.
import type { Category, Character, Fact } from "../python/verbs";
import { Emblem } from "./Emblem";

interface Props {
  character: Character;
  category: string;
  categories: Category[];
  isDead?: boolean;
}

export function Life({ character, category, categories, isDead }: Props) {
  if (!character.life.length) return null;
  const stageOf = (name: string) => categories.find((one) => one.name === name)?.stage ?? "";
  return (
    <section class="panel">
      <h2>Life</h2>
      <div class="ribbon" aria-hidden="true">
        {character.life.map(({ name, share }) => (
          <i key={name} class={`ink-${stageOf(name)}`} style={{ width: `${100 * share}%` }} />
        ))}
        {character.now !== null && (
          <b style={{ left: `${100 * character.now}%` }}>{isDead ? "†" : "now"}</b>
        )}
      </div>
      <ol class="stages">
        {character.life.map(({ name, age, year }) => (
          <li
            key={name}
            class={`ink-${stageOf(name)}`}
            aria-current={name === category ? "step" : undefined}
          >
            <Emblem name={stageOf(name)} />
            <b>{name}</b>
            <small>
              {age === "0" ? "born" : `at ${age}`}
              {year && ` in ${year}`}
            </small>
          </li>
        ))}
      </ol>
      {character.bodyAge && (
        <p class="caption centred">These ages are the body’s, which is {character.bodyAge}.</p>
      )}
    </section>
  );
}

export function Scores({ scores }: { scores: Fact[] }) {
  if (!scores.length) return null;
  return (
    <section class="panel">
      <h2>Scores, and how age changed them</h2>
      <dl class="scores">
        {scores.map(({ label, text, working }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd class="figure">{text}</dd>
            <dd>{working}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export function Facts({ facts }: { facts: Fact[] }) {
  return (
    <dl class="facts">
      {facts.map(({ label, text }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}
