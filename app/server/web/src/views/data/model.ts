import type { Diagnostic } from "../../api/types";
import { submitEdit } from "../../edit/queue";
import type { CellEdit, Grid, GridRow, Operation } from "../../edit/types";
import { createMatcher } from "../../text";

export interface SortKey {
  column: number;
  isDescending: boolean;
}

const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

function compareCells(a: string, b: string): number {
  const difference = Number(a) - Number(b);
  return Number.isNaN(difference) ? collator.compare(a, b) : difference;
}

/**
 * A table, including the edits that are not saved yet. An index counts the file's rows. A position counts the displayed rows,
 * which are sorted and filtered, and are followed by one blank row for new items.
 */
export class TableModel {
  rows: GridRow[] = [];
  headers: string[] = [];
  /** The index of each position, without the blank row. Editing a cell preserves it, so that the row stays under the cursor. */
  order: number[] = [];
  sortKey: SortKey | undefined;
  query = "";
  pendingEditCount = 0;
  private diagnostics = new Map<string, Diagnostic[]>();

  constructor(
    public grid: Grid,
    private readonly listeners: { onChange(): void; onSettle(): void },
  ) {
    this.setGrid(grid);
  }

  setGrid(grid: Grid): void {
    const [rows, headers] = [grid.rows ?? [], grid.columns?.map(column => column.header) ?? []];
    const isUnchanged =
      rows.length === this.rows.length &&
      rows.every((row, index) => row.cells.every((cell, column) => cell === (this.rows[index]?.cells[column] ?? "")));
    if (this.sortKey && headers[this.sortKey.column] !== this.headers[this.sortKey.column]) this.sortKey = undefined;
    [this.grid, this.rows, this.headers, this.diagnostics] = [grid, rows, headers, new Map()];
    for (const { row, column, diagnostic } of grid.diagnostics ?? [])
      this.diagnostics.set(`${row},${column}`, [...this.listDiagnostics(row, column), diagnostic]);
    if (!isUnchanged) this.computeOrder();
  }

  computeOrder(): void {
    const matches = createMatcher(this.query);
    this.order = this.sortIndexes().filter(index => !this.query || matches(...(this.rows[index]?.cells ?? [])));
  }

  /** Returns all indexes, sorted by sortKey. Blank cells, and rows that are not items, such as totals, come last. */
  private sortIndexes(): number[] {
    const indexes = [...this.rows.keys()];
    if (!this.sortKey) return indexes;
    const { column, isDescending } = this.sortKey;
    const hasItems = this.rows.some(row => row.id);
    const texts = this.rows.map(row => row.cells[column]?.trim() ?? "");
    const ranks = this.rows.map((row, index) => (hasItems && !row.id ? 2 : Number(!texts[index])));
    return indexes.sort(
      (a, b) => (ranks[a] ?? 0) - (ranks[b] ?? 0) || compareCells(texts[a] ?? "", texts[b] ?? "") * (isDescending ? -1 : 1),
    );
  }

  get positionCount(): number {
    return this.order.length + (this.grid.readOnlyReason && this.order.length ? 0 : 1);
  }

  /** Positions past the last row map to new rows. */
  getIndex(position: number): number {
    return this.order[position] ?? this.rows.length + position - this.order.length;
  }

  getRow(position: number): GridRow | undefined {
    return this.rows[this.getIndex(position)];
  }

  getDisplayText(position: number, column: number): string {
    return this.getRow(position)?.cells[column] ?? "";
  }

  getEditText(position: number, column: number): string {
    return this.getRow(position)?.rawValues?.[column] ?? this.getDisplayText(position, column);
  }

  getReadOnlyReason(position: number, column: number): string | undefined {
    return this.grid.readOnlyReason ?? this.getRow(position)?.readOnlyReasons?.[column];
  }

  /** An index of -1 is the header, and a column of -1 is the whole row. */
  listDiagnostics(index: number, column: number): Diagnostic[] {
    return this.diagnostics.get(`${index},${column}`) ?? [];
  }

  /** Each cell's row is a position. Read-only cells are skipped; returns the reason for the first. */
  setCells(label: string, edits: readonly CellEdit[]): string | undefined {
    const changed = edits.filter(
      ({ row, column, text }) => text !== this.getEditText(row, column) && text !== this.getDisplayText(row, column),
    );
    const [skipReason] = changed.flatMap(({ row, column }) => this.getReadOnlyReason(row, column) ?? []);
    const cells = changed
      .filter(({ row, column }) => !this.getReadOnlyReason(row, column))
      .map(cell => ({ ...cell, row: this.getIndex(cell.row) }));
    for (const { row: index, column, text } of cells) {
      while (this.rows.length <= index) this.order.push(this.rows.push({ cells: [] }) - 1);
      const row = this.rows[index];
      if (row) row.cells[column] = text;
      delete row?.rawValues?.[column];
    }
    if (cells.length) this.submitOperation(label, { type: "setCells", table: this.grid.name, cells });
    return skipReason;
  }

  /** Inserts rows at index of the file, and displays them at position. */
  insertRows(label: string, position: number, index: number, rows: string[][]): void {
    this.rows = [...this.rows.slice(0, index), ...rows.map(cells => ({ cells: [...cells] })), ...this.rows.slice(index)];
    const order = this.order.map(other => (other < index ? other : other + rows.length));
    this.order = [...order.slice(0, position), ...rows.map((_, offset) => index + offset), ...order.slice(position)];
    this.diagnostics.clear();
    this.submitOperation(label, { type: "insertRows", table: this.grid.name, row: index, rows });
  }

  deleteRows(label: string, indexes: readonly number[]): void {
    const deleted = new Set(indexes);
    const newIndexes = new Map([...this.rows.keys()].filter(index => !deleted.has(index)).map((index, newIndex) => [index, newIndex]));
    this.rows = this.rows.filter((_, index) => !deleted.has(index));
    this.order = this.order.flatMap(index => newIndexes.get(index) ?? []);
    this.diagnostics.clear();
    this.submitOperation(label, { type: "deleteRows", table: this.grid.name, indexes });
  }

  addColumn(header: string): void {
    this.headers = [...this.headers, header];
    this.submitOperation(`Add the column ${header}`, { type: "addColumn", table: this.grid.name, text: header });
  }

  /** Writes the sorted order to the file, including the rows that the filter hides. */
  saveOrder(): void {
    const indexes = this.sortIndexes();
    [this.rows, this.sortKey] = [indexes.flatMap(index => this.rows[index] ?? []), undefined];
    this.diagnostics.clear();
    this.computeOrder();
    this.submitOperation("Sort the rows", { type: "reorderRows", table: this.grid.name, indexes });
  }

  private submitOperation(label: string, operation: Operation): void {
    this.pendingEditCount++;
    void submitEdit({ label, versions: { [this.grid.file]: this.grid.version }, operations: [operation] }).then(() => {
      this.pendingEditCount--;
      this.listeners.onSettle();
    });
    this.listeners.onChange();
  }
}
