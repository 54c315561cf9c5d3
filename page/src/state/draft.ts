// The cells that a ruleset's text sets, and setting them, with the GM's comments and order kept.
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, Scalar, YAMLMap } from "yaml";
import type { Grid } from "../python/verbs";

/** A table with none of these has its rows straight under its name. */
const ABOUT_A_TABLE = ["rows", "columns", "key", "label", "help", "format", "empty"];
const EMPTY = "~";

const pairIn = (map: unknown, key: string) =>
  isMap(map)
    ? map.items.find((pair) => String(pair.key).toLowerCase() === key.toLowerCase())
    : undefined;

/** The mapping under a key. It is added if there is none. */
function mapUnder(parent: YAMLMap, key: string): YAMLMap {
  const pair = pairIn(parent, key);
  if (isMap(pair?.value)) return pair.value;
  const added = new YAMLMap();
  parent.set(pair?.key ?? new Scalar(key), added);
  return added;
}

const hasRowsApart = (table: unknown) =>
  ABOUT_A_TABLE.some((key) => isMap(table) && table.has(key));

export class Draft {
  private readonly lines = new LineCounter();
  private readonly document;

  constructor(text: string) {
    // Under this schema all is text, so that nothing is written back in another spelling.
    this.document = parseDocument(text, { schema: "failsafe", lineCounter: this.lines });
  }

  get isReadable() {
    return !this.document.errors.length && isMap(this.document.contents);
  }

  /** Whether it changes another game, so that a row that is taken out is that game's again. */
  get extendsAGame() {
    return this.isReadable && this.document.has("extends");
  }

  private row(grid: Grid, key: string) {
    const table = pairIn(pairIn(this.document.contents, "tables")?.value, grid.name)?.value;
    return pairIn(hasRowsApart(table) ? pairIn(table, "rows")?.value : table, key);
  }

  hasRow = (grid: Grid, key: string) => !!this.row(grid, key);

  /** What the text says of a cell, and on which line. Nothing, if it leaves that to the game. */
  cell(grid: Grid, key: string, column: number) {
    const row = this.row(grid, key)?.value;
    const named = pairIn(row, grid.columns[column]?.name ?? "")?.value;
    const node = isSeq(row) ? row.items[column] : isMap(row) ? named : row;
    if (!isScalar(node)) return undefined;
    const text = String(node.value ?? "");
    return { text: text === EMPTY ? "" : text, line: this.lineOf(node) };
  }

  private lineOf(node: unknown) {
    return isNode(node) && node.range ? this.lines.linePos(node.range[0]).line : 0;
  }

  // Each of these gives the changed text.

  withCell(grid: Grid, key: string, column: number, typed: string) {
    const [row, value] = [this.row(grid, key), new Scalar(typed.trim() || EMPTY)];
    if (isSeq(row?.value)) row.value.items[column] = value;
    else if (row && isScalar(row.value) && grid.columns.length === 1) row.value = value;
    else mapUnder(this.rowsOf(grid), key).set(grid.columns[column]?.name, value);
    return this.text();
  }

  withRowLike(grid: Grid, key: string, model: string) {
    mapUnder(this.rowsOf(grid), key).set("like", model);
    return this.text();
  }

  withoutRow(grid: Grid, key: string) {
    const [rows, top] = [this.rowsOf(grid), this.document.contents as YAMLMap];
    const tables = mapUnder(top, "tables");
    rows.delete(this.row(grid, key)?.key);
    const table = mapUnder(tables, grid.name);
    if (!rows.items.length) table.delete("rows");
    if (!table.items.length) tables.delete(grid.name);
    if (!tables.items.length) top.delete("tables");
    return this.text();
  }

  private rowsOf(grid: Grid) {
    const table = mapUnder(mapUnder(this.document.contents as YAMLMap, "tables"), grid.name);
    return hasRowsApart(table) ? mapUnder(table, "rows") : table;
  }

  private text() {
    return this.document.toString({ lineWidth: 0, flowCollectionPadding: false });
  }
}
