/** A cell of the displayed table. Its row is a position. */
export interface CellAddress {
  row: number;
  column: number;
}

export const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(value, max));

const listRange = (first: number, last: number): number[] => Array.from({ length: last - first + 1 }, (_, offset) => first + offset);

/** The rectangle between the active cell and the far corner. */
export class CellSelection {
  constructor(
    readonly active: CellAddress = { row: 0, column: 0 },
    readonly corner: CellAddress = active,
  ) {}

  get top(): number {
    return Math.min(this.active.row, this.corner.row);
  }

  get left(): number {
    return Math.min(this.active.column, this.corner.column);
  }

  listRows(): number[] {
    return listRange(this.top, Math.max(this.active.row, this.corner.row));
  }

  listColumns(): number[] {
    return listRange(this.left, Math.max(this.active.column, this.corner.column));
  }

  hasRow(row: number): boolean {
    return (row - this.active.row) * (row - this.corner.row) <= 0;
  }

  hasColumn(column: number): boolean {
    return (column - this.active.column) * (column - this.corner.column) <= 0;
  }
}
