import { ArrowDownUp, Columns3, Lock, Plus, Trash2 } from "lucide";
import type { Grid, GridRow } from "../../edit/types";
import { createDiagnosticItem } from "../../shell/diagnostics";
import type { Target } from "../../shell/view";
import { formatCount } from "../../text";
import { createButton, createIcon, createIconButton, createSearchInput, modifierKey } from "../../ui/controls";
import { type Child, h, withProps } from "../../ui/dom";
import { TableModel } from "./model";
import { deleteSelectedRows, promptForColumn, selectBlankRow } from "./row_commands";
import { CellSelection } from "./selection";
import { Sheet } from "./sheet";

/** Returns the index in rows of row, which was at oldIndex, or -1. Cells are compared first, since an id may be a row number. */
function findRowIndex(rows: readonly GridRow[], row: GridRow, oldIndex: number): number {
  const hasSameCells = (other?: GridRow) => other?.cells.every((cell, column) => cell === (row.cells[column] ?? ""));
  if (hasSameCells(rows[oldIndex])) return oldIndex;
  const index = rows.findIndex(hasSameCells);
  return index >= 0 ? index : row.id ? rows.findIndex(other => other.id === row.id) : -1;
}

/** A table's grid, with its tools and its status bar. */
export class TableEditor {
  readonly model: TableModel;
  readonly sheet: Sheet;
  readonly element: HTMLElement;
  readonly tools: HTMLElement;
  private readonly search = withProps(
    createSearchInput(query => this.applyFilter(query), "Filter rows"),
    { id: "search" },
  );
  private readonly banner = h("span");
  private readonly bannerRow = h("p.data-banner", createIcon(Lock), this.banner);
  private readonly sourceLabel = h("span");
  private readonly selectionLabel = h("span");
  private readonly saveOrderButton = createButton({ label: "Save this order", icon: ArrowDownUp, onClick: () => this.model.saveOrder() });
  private readonly editButtons = [
    createButton({ label: "Add row", icon: Plus, kind: "ghost", onClick: () => selectBlankRow(this.sheet) }),
    createButton({ label: "Add column", icon: Columns3, kind: "ghost", onClick: () => void promptForColumn(this.sheet) }),
    createIconButton({
      label: "Delete rows",
      icon: Trash2,
      shortcut: `${modifierKey}Delete`,
      onClick: () => deleteSelectedRows(this.sheet),
    }),
  ];
  private hasSkippedGrid = false;

  constructor(grid: Grid, listeners: { onRender(): void; onStale(): void }) {
    this.model = new TableModel(grid, { onChange: () => this.sheet.render(), onSettle: listeners.onStale });
    this.sheet = new Sheet(this.model, {
      onRender: () => {
        this.renderStatus();
        listeners.onRender();
      },
      onEditEnd: () => this.hasSkippedGrid && listeners.onStale(),
    });
    this.tools = h("div.data-tools", this.search, this.editButtons, this.saveOrderButton);
    this.element = h("div.data-editor", this.bannerRow, this.sheet.element, h("footer.data-status", this.sourceLabel, this.selectionLabel));
    this.sheet.element.onkeydown = event => {
      if (event.key !== "f" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.search.select();
      this.search.focus();
    };
    this.search.onkeydown = event => {
      if (event.key !== "Enter" && event.key !== "ArrowDown") return;
      event.preventDefault();
      this.sheet.focusInput();
    };
  }

  private applyFilter(query: string): void {
    [this.search.value, this.model.query] = [query, query.trim()];
    this.model.computeOrder();
    this.sheet.selectCells({ row: 0, column: this.sheet.selection.active.column });
  }

  /**
   * Shows grid, and keeps the selection on the same item. It skips grid while edits are unsaved, or if it changes the cell
   * that is being edited; saving that cell is then a conflict, which shows both versions.
   */
  setGrid(grid: Grid): void {
    const { model, sheet } = this;
    const { active, corner } = sheet.selection;
    const [row, oldIndex] = [model.getRow(active.row), model.getIndex(active.row)];
    const rows = grid.rows ?? [];
    const index = row ? findRowIndex(rows, row, oldIndex) : rows.length;
    const header = model.headers[active.column];
    const column =
      grid.columns?.[active.column]?.header === header ? active.column : (grid.columns?.findIndex(other => other.header === header) ?? -1);
    const isCellIntact =
      index >= 0 && column >= 0 && (rows[index]?.cells[column] ?? "") === model.getDisplayText(active.row, active.column);
    this.hasSkippedGrid = model.pendingEditCount > 0 || (sheet.editMode !== undefined && !isCellIntact);
    if (this.hasSkippedGrid) return;
    model.setGrid(grid);
    if (sheet.editMode && row && !model.order.includes(index)) model.order.splice(active.row, 0, index); // the filter no longer matches it
    const position = row ? model.order.indexOf(index) : model.order.length;
    const [rowShift, columnShift] = [position < 0 ? 0 : position - active.row, column < 0 ? 0 : column - active.column];
    const [shiftedActive, shiftedCorner] = [active, corner].map(cell => ({ row: cell.row + rowShift, column: cell.column + columnShift }));
    sheet.selection = new CellSelection(shiftedActive, shiftedCorner);
    sheet.render();
  }

  /** Selects the cell of the diagnostic at target. Returns false if the table has none there. */
  revealDiagnostic(target: Target): boolean {
    const record = this.model.grid.diagnostics?.find(
      ({ diagnostic }) =>
        diagnostic.line === target.line && diagnostic.cell === target.cell && (target.column ?? diagnostic.column) === diagnostic.column,
    );
    if (!record) return false;
    if (this.model.query) this.applyFilter("");
    this.sheet.selectCells({ row: this.model.order.indexOf(record.row), column: record.column });
    this.sheet.focusInput();
    return true;
  }

  private renderStatus(): void {
    const { grid, rows, order, query, sortKey } = this.model;
    [this.bannerRow.hidden, this.banner.textContent] = [!grid.readOnlyReason, grid.readOnlyReason ?? ""];
    for (const button of this.editButtons) button.disabled = Boolean(grid.readOnlyReason);
    this.saveOrderButton.hidden = !sortKey || Boolean(grid.readOnlyReason);
    const count = `${query ? `${order.length.toLocaleString("en")} of ` : ""}${formatCount(rows.length, "row")}`;
    this.sourceLabel.textContent = [grid.file, grid.tab, count].filter(Boolean).join(" · ");
    const columns = this.sheet.selection.listColumns();
    const texts = this.sheet.listSelectedRows().flatMap(row => columns.map(column => this.model.getDisplayText(row, column)));
    const numbers = texts
      .filter(text => text.trim())
      .map(Number)
      .filter(Number.isFinite);
    const sum = numbers.reduce((total, value) => total + value, 0);
    const totals = numbers.length > 1 ? ` · sum ${sum.toLocaleString("en")} · mean ${(sum / numbers.length).toLocaleString("en")}` : "";
    this.selectionLabel.textContent = texts.length > 1 ? formatCount(texts.length, "cell") + totals : "";
  }

  /** Returns the active cell's full text and read-only reason, and the diagnostics of its row and its header. */
  describeActiveCell(): Child {
    const { model } = this;
    const { row, column } = this.sheet.selection.active;
    const [index, text, reason] = [model.getIndex(row), model.getEditText(row, column), model.getRow(row)?.readOnlyReasons?.[column]];
    const columns = new Set([column, -1, ...model.headers.keys()]);
    const diagnostics = [...[...columns].flatMap(other => model.listDiagnostics(index, other)), ...model.listDiagnostics(-1, column)];
    return [
      diagnostics.length > 0 &&
        h(
          "ul.data-diagnostics",
          diagnostics.map(diagnostic => createDiagnosticItem({ ...diagnostic, file: undefined, source: undefined }, false)),
        ),
      text && h("div", h("h3", model.headers[column]), h("p.data-text", text)),
      reason && h("p.data-banner", createIcon(Lock), h("span", `Read-only: ${reason}`)),
    ];
  }
}
