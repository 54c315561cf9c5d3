// What the build asked Python, so that the page can show it before Python has started.
import type { Game } from "./python/verbs";

export type Millimetres = [width: number, height: number];

declare const CATALOGUE: {
  games: Game[];
  kinds: string[];
  year: number;
  papers: Record<string, Millimetres>;
  sizes: Record<string, Millimetres>;
  sides: string[];
  looks: string[];
  emblems: Record<string, [solid: string, line: string]>;
};

export const catalogue = CATALOGUE;
