// Where the GM is in the page, and how much it shows.
import { computed, effect, signal } from "@preact/signals";
import type { Step } from "./shelf";
import { forTab } from "./tab";

const hash = signal(location.hash);
/** How far down each screen was when the GM left it. */
const scrolled = new Map<string, number>();

history.scrollRestoration = "manual";

function follow() {
  if (hash.value === location.hash) return;
  scrolled.set(hash.value, scrollY);
  hash.value = location.hash;
}

addEventListener("hashchange", follow);

/** "#/handouts/trees/12" is the screen "handouts", with the subject "trees" and the detail "12". */
export const place = computed(() => {
  const [, screen = "", subject = "", detail = ""] = hash.value.split("/");
  return { screen, subject, detail };
});

export function go(path: string) {
  location.hash = `#/${path}`;
  follow();
}

export const restoreScroll = () => scrollTo(0, scrolled.get(hash.peek()) ?? 0);
export const forgetScrolls = () => scrolled.clear();

/** It outlasts a reload, which a player might try. Uncovered secrets do not. */
export const forPlayers = signal(forTab.get("view") === "players");
export const uncovered = signal(false);
export const secrets = computed(() => uncovered.value && !forPlayers.value);

effect(() => forTab.set("view", forPlayers.value ? "players" : "gm"));

/** For what must not stay in sight when secrets are covered or the screen is turned to players. */
export const onCovering = (forget: () => void) =>
  effect(() => {
    if (forPlayers.value || !uncovered.value) forget();
  });

/** Covered for everyone alike, so that it marks nobody out. */
export const labelOf = ({ label, isPersonal }: Step) =>
  isPersonal && !secrets.value ? "A change that may be secret" : label;
