import { ArrowDown, ArrowUp, ArrowUpDown } from "lucide";
import type { Diagnostic } from "../../api/types";
import { createIconButton } from "../../ui/controls";
import { h, renderIfChanged, withProps } from "../../ui/dom";
import { type ColumnDefinition, TabulatorFull } from "../../vendor/tabulator";
import type { TableModel } from "./model";
import { type CellAddress, type CellSelection, clamp } from "./selection";

export const rowHeight = 30;

const getSeverity = (diagnostics: readonly Diagnostic[]): string =>
  diagnostics.some(diagnostic => diagnostic.severity === "error") ? "error" : (diagnostics[0]?.severity ?? "");

const formatDiagnostics = (diagnostics: readonly Diagnostic[]): string => diagnostics.map(diagnostic => diagnostic.message).join("\n");

const listCells = (row: Element): HTMLElement[] => [...row.querySelectorAll<HTMLElement>(".tabulator-cell")];

/**
 * Draws a TableModel. Tabulator supplies the virtual scrolling and the columns. Cells are filled from the model as text when their
 * row is attached, so an edit costs only the visible rows, and preserves the scroll position.
 */
export class TableRenderer {
  readonly element = h("div.data-table");
  private table: TabulatorFull | undefined;
  private isBuilt = false;
  private headerElements: HTMLElement[] = [];
  private renderedHeaders = "";
  private renderedCount = 0;
  private readonly widths = new Map<string, number>(); // by header
  private paintedRows = new WeakSet<Element>();
  private scrollOffset = { top: 0, left: 0 };

  constructor(
    private readonly model: TableModel,
    private readonly host: { selection: CellSelection; cycleSort(column: number): void; onViewportChange(): void },
  ) {}

  get scroller(): HTMLElement | null {
    return this.element.querySelector(".tabulator-tableholder");
  }

  private createRowData(): { id: number }[] {
    this.renderedCount = this.model.positionCount;
    return Array.from({ length: this.renderedCount }, (_, id) => ({ id }));
  }

  private createColumns(): ColumnDefinition[] {
    const { headers, rows } = this.model;
    const characterWidth = 8;
    this.renderedHeaders = JSON.stringify(headers);
    this.headerElements = headers.map(() => h("div.data-header"));
    const columns = headers.map((header, column): ColumnDefinition => {
      const length = rows.reduce((max, row) => Math.max(max, row.cells[column]?.length ?? 0), header.length + 3);
      const width = this.widths.get(header) ?? clamp(length * characterWidth + 22, 76, 300);
      return { title: "", field: `c${column}`, width, titleFormatter: () => this.headerElements[column] ?? "" };
    });
    return [{ title: "", width: 52, frozen: true, resizable: false, cssClass: "data-row-number" }, ...columns];
  }

  private createTable(): TabulatorFull {
    const table = new TabulatorFull(this.element, {
      data: this.createRowData(),
      columns: this.createColumns(),
      columnDefaults: { headerSort: false, resizable: "header" },
      height: "100%",
      rowHeight,
      renderVerticalBuffer: 8 * rowHeight,
      keybindings: false,
      rowFormatter: row => {
        row.getElement().dataset.position = String(row.getIndex());
        this.paintRow(row.getElement());
      },
    });
    table.on("columnResized", column => this.widths.set(this.model.headers[Number(column.getField().slice(1))] ?? "", column.getWidth()));
    table.on("tableBuilt", () => {
      const { scroller } = this;
      if (!scroller) return;
      this.isBuilt = true;
      scroller.tabIndex = -1;
      scroller.addEventListener("scroll", () => {
        this.scrollOffset = { top: scroller.scrollTop, left: scroller.scrollLeft };
        this.host.onViewportChange();
      });
      new MutationObserver(() => this.paintRows()).observe(scroller.querySelector(".tabulator-table") ?? scroller, { childList: true });
      this.render();
      this.scrollToCell(this.host.selection.active);
    });
    return table;
  }

  render(): void {
    if (!this.element.isConnected) return;
    this.table ??= this.createTable();
    if (!this.isBuilt) return;
    const offset = this.scrollOffset;
    this.paintedRows = new WeakSet();
    if (this.renderedHeaders !== JSON.stringify(this.model.headers)) this.table.setColumns(this.createColumns());
    if (this.renderedCount !== this.model.positionCount) {
      void this.table.replaceData(this.createRowData()).then(() => {
        this.scroller?.scrollTo(offset);
        this.host.onViewportChange();
      });
    }
    this.paintHeaders();
    this.paintRows();
    this.host.onViewportChange();
  }

  /** Detaching the element resets its scroll position and its viewport, so the next render builds a new table at the active cell. */
  resetTable(): void {
    if (!this.isBuilt) return;
    this.table?.destroy();
    [this.table, this.isBuilt, this.scrollOffset] = [undefined, false, { top: 0, left: 0 }];
  }

  private paintHeaders(): void {
    const { headers, sortKey } = this.model;
    for (const [column, element] of this.headerElements.entries()) {
      const diagnostics = this.model.listDiagnostics(-1, column);
      const direction = sortKey?.column !== column ? "" : sortKey.isDescending ? "descending" : "ascending";
      Object.assign(element.dataset, { column, severity: getSeverity(diagnostics), direction });
      element.title = formatDiagnostics(diagnostics) || (headers[column] ?? "");
      element.classList.toggle("selected", this.host.selection.hasColumn(column));
      renderIfChanged(element, direction, () => {
        const icon = { "": ArrowUpDown, ascending: ArrowUp, descending: ArrowDown }[direction];
        const button = createIconButton({ label: `Sort by ${headers[column]}`, icon, onClick: () => this.host.cycleSort(column) });
        return [h("span", headers[column]), withProps(button, { tabIndex: -1 })];
      });
    }
  }

  private paintRows(): void {
    for (const row of this.element.querySelectorAll<HTMLElement>(".tabulator-row")) if (!this.paintedRows.has(row)) this.paintRow(row);
  }

  private paintRow(element: HTMLElement): void {
    const { model } = this;
    const { selection } = this.host;
    const position = Number(element.dataset.position);
    const [index, row, isSelected] = [model.getIndex(position), model.getRow(position), selection.hasRow(position)];
    for (const [offset, cell] of listCells(element).entries()) {
      const column = offset - 1;
      const diagnostics = model.listDiagnostics(index, column);
      const text = column >= 0 ? model.getDisplayText(position, column).replaceAll("\n", " ↵ ") : row ? String(index + 1) : "+";
      const reason = row?.readOnlyReasons?.[column];
      if (cell.textContent !== text) cell.textContent = text;
      Object.assign(cell.dataset, { column, severity: getSeverity(diagnostics) });
      cell.title = formatDiagnostics(diagnostics) || (reason ?? "");
      cell.classList.toggle("numeric", /^[-+]?[\d.,]+%?$/.test(text));
      cell.classList.toggle("read-only", reason !== undefined);
      cell.classList.toggle("selected", isSelected && (column < 0 || selection.hasColumn(column)));
      cell.classList.toggle("active", position === selection.active.row && column === selection.active.column);
    }
    this.paintedRows.add(element);
  }

  findCell({ row, column }: CellAddress): HTMLElement | null {
    return this.element.querySelector(`[data-position="${row}"] [data-column="${column}"]`);
  }

  /** Returns the cell that contains target. The header's row and the row numbers' column are -1. */
  locateElement(target: EventTarget | null): CellAddress | undefined {
    const cell = target instanceof Element ? target.closest<HTMLElement>(".data-table [data-column]") : null;
    if (!cell) return undefined;
    return { row: Number(cell.parentElement?.dataset.position ?? -1), column: Number(cell.dataset.column) };
  }

  scrollToCell(address: CellAddress): void {
    const scrollIntoView = () => this.findCell(address)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (this.findCell(address)) scrollIntoView();
    else if (this.isBuilt) this.table?.scrollToRow(address.row, "top").then(scrollIntoView, () => undefined); // the row may be gone
  }
}
