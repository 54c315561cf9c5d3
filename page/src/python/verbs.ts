// The functions that sheetgen/page/requests.py offers, with what each takes and gives.

export type Entries = Record<string, string>;

/** Something that can be typed or chosen. */
export interface Field {
  name: string;
  label: string;
  help: string;
  choices: string[];
  ownWords: boolean;
  default: string;
  main: boolean;
  secret: boolean;
}

export interface Game {
  name: string;
  title: string;
  about: string;
  look: string;
  settings: Field[];
  /** The input that sorts people into races or the like. */
  group: Field | null;
}

export interface Column {
  label: string;
  numeric: boolean;
}

export interface Row {
  id: number;
  name: string;
  status: string;
  category: string;
  stage: string;
  cells: string[];
  /** For each cell, the number to sort by, if it is one. */
  numbers: (number | null)[];
  humanAge: number | null;
  sex: string;
  problem: string;
}

export interface GameEvent {
  name: string;
  label: string;
  help: string;
  revives: boolean;
  asks: Field[];
}

export interface Line {
  year: string;
  id: number | null;
  name: string;
  what: string;
  before: string;
  after: string;
}

export interface Overview {
  game: Game;
  year: string;
  /** Today in the campaign’s calendar, if it has one. */
  date: string;
  hasKin: boolean;
  hasHouseholds: boolean;
  titles: string[];
  vacantTitles: string[];
  birthdays: { name: string; date: string; age: number; change: string }[];
  columns: Column[];
  rows: Row[];
  stages: Record<string, string>;
  hasProblems: boolean;
  ownColumns: string[];
  inputs: Field[];
  events: GameEvent[];
  chronicle: Line[];
}

export interface Fact {
  label: string;
  text: string;
  working: string;
  secret: boolean;
}

export interface Relative {
  id: number;
  depth: number;
  isSpouse: boolean;
  name: string;
  years: string;
  notes: string;
  isAlive: boolean;
}

export interface Person {
  summary: string;
  titles: string[];
  life: { name: string; age: string; year: string; share: number }[];
  /** How far along the drawn life they are, from 0 to 1. */
  now: number | null;
  /** Only if it differs from the true age. */
  bodyAge?: string;
  family: { heading: string; lines: Relative[] }[];
  scores: Fact[];
  facts: Fact[];
  chronicle: Line[];
}

export interface Question {
  text: string;
  argument: "columns" | "values" | "year";
  header: string;
  answers: string[];
  likely: string;
  value: string;
  required: boolean;
}

/** A file that was made. A change to the campaign is one too: the new workbook. */
export interface Made {
  file: ArrayBuffer;
  notes: string[];
}

export interface Changed extends Made {
  lines: Line[];
  /** Whom the change was about, if it was about one person. */
  id?: number;
}

export interface Imported extends Changed {
  added: number;
  questions: Question[];
  preview: string[][];
}

/** One result of one person that new rules changed. */
export interface Difference {
  id: number;
  name: string;
  label: string;
  before: string;
  after: string;
  secret: boolean;
}

export interface Fault {
  line: number;
  message: string;
}

export interface Refusal {
  messages: string[];
  /** Whether the messages come from a campaign, and so may name anyone in it. */
  isSecret?: boolean;
  mayAllowLoss?: boolean;
  questions?: Question[];
  preview?: string[][];
  /** Of a failure that is not the GM's doing. */
  details?: string;
}

/** People join the open campaign if there is no `game`. */
export interface Joining {
  game?: string;
  year?: string;
  calendar?: string;
  seed: string;
  entries: Entries;
}

export interface Printing {
  what: string;
  paper: string;
  size: string;
  sides: string;
  theme: string;
  save_ink: boolean;
  gm: boolean;
  include: string[];
  who: number[];
  since?: string;
}

export interface Verbs {
  identify: [{ path: string }, { isCampaign: boolean }];
  /** `name` is the campaign’s, if it has one. */
  open_book: [{ path: string }, Changed & { name: string }];
  start: [Joining, Changed];
  rename_campaign: [{ name: string }, Changed];
  overview: [{ secrets: boolean }, Overview];
  person: [{ id: number; secrets: boolean }, Person];
  entries: [{ id: number }, Entries];
  npcs: [Joining & { count: number; kind: string }, Changed];
  import_table: [
    Joining & { table: string; columns: Entries; values: Record<string, Entries> },
    Imported,
  ];
  advance: [Partial<Record<"years" | "months" | "days" | "to", string>>, Changed];
  apply: [{ id: number; event: string; entries: Entries }, Changed];
  title: [{ id: number; title: string; law?: string }, Changed & { heirs: string[] }];
  end_title: [{ title: string }, Changed];
  rename_title: [{ title: string; name: string }, Changed];
  remove: [{ id: number }, Changed];
  edit: [{ id: number | null; entries: Entries }, Changed];
  update: [
    { rules?: string; calendar?: string; households?: boolean },
    Changed & { differences: Difference[] },
  ];
  first_rules: [object, { text: string; isOutdated: boolean }];
  /** Faults that come with a game are only warnings. */
  check_rules: [{ path: string }, { faults: Fault[]; game: Game | null }];
  export: [{ ending: string; players: boolean; include: string[] }, Made];
  printout: [Printing, Made];
}

export type Verb = keyof Verbs;
export type Args<V extends Verb> = Verbs[V][0] & { allow_loss?: boolean };
export type Result<V extends Verb> = Verbs[V][1];
