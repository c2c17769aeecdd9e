import type { CellEdit } from "../../edit/types";
import { formatCount } from "../../text";
import { h, withProps } from "../../ui/dom";
import { showToast } from "../../ui/overlays";
import { parseClipboardText, writeClipboard } from "./clipboard";
import { handleSheetKey } from "./keys";
import type { TableModel } from "./model";
import { TableRenderer } from "./renderer";
import { showCellMenu } from "./row_commands";
import { type CellAddress, CellSelection, clamp } from "./selection";

/**
 * The selection and editing of a table. One textarea always has the focus. It is invisible until it receives text, so typing,
 * input methods and the clipboard all work as in any text field.
 */
export class Sheet {
  readonly input = withProps(h("textarea.data-input"), { rows: 1, spellcheck: false });
  readonly renderer: TableRenderer;
  readonly element: HTMLElement;
  selection = new CellSelection();
  /** In "replace" mode, which typing starts, the arrow keys commit. In "caret" mode they move the caret. */
  editMode: "replace" | "caret" | undefined;
  /** The column that Enter returns to after a run of Tab keys. */
  tabStartColumn: number | undefined;

  constructor(
    readonly model: TableModel,
    private readonly listeners: { onRender(): void; onEditEnd(): void },
  ) {
    this.renderer = new TableRenderer(model, this);
    this.element = h("div.data-sheet.inline-diagnostics", this.renderer.element, this.input);
    const { input, element } = this;
    input.onkeydown = event => {
      if (!event.isComposing && handleSheetKey(this, event)) event.preventDefault();
    };
    input.oninput = () => this.startEdit("replace");
    input.onblur = () => document.hasFocus() && this.endEdit(true); // switching windows leaves the editor open
    input.oncopy = input.oncut = input.onpaste = event => this.handleClipboard(event);
    element.onmousedown = event => this.handleMouseDown(event);
    element.ondblclick = event => {
      const address = this.renderer.locateElement(event.target);
      if (address && address.row >= 0 && address.column >= 0) this.startEdit("caret");
    };
    element.oncontextmenu = event => {
      if (event.target === input && this.editMode) return;
      event.preventDefault();
      showCellMenu(this, { x: event.clientX, y: event.clientY });
    };
  }

  private clampAddress({ row, column }: CellAddress): CellAddress {
    return { row: clamp(row, 0, this.model.positionCount - 1), column: clamp(column, 0, this.model.headers.length - 1) };
  }

  render(): void {
    const { model } = this;
    this.selection = new CellSelection(this.clampAddress(this.selection.active), this.clampAddress(this.selection.corner));
    const { row, column } = this.selection.active;
    this.input.ariaLabel = `${model.headers[column]}, row ${model.getIndex(row) + 1}: ${model.getDisplayText(row, column)}`;
    this.input.classList.toggle("editing", this.editMode !== undefined);
    this.renderer.render();
    this.listeners.onRender();
  }

  focusInput(): void {
    this.input.focus({ preventScroll: true });
  }

  selectCells(active: CellAddress, corner = active, shouldScroll = true): void {
    this.endEdit(true);
    [this.selection, this.tabStartColumn] = [new CellSelection(active, corner), undefined];
    this.render();
    if (shouldScroll) this.renderer.scrollToCell(this.selection.corner);
  }

  /** Moves the textarea over the active cell. */
  onViewportChange(): void {
    const cell = this.editMode && this.renderer.findCell(this.selection.active);
    if (!cell) return;
    const [rect, bounds] = [cell.getBoundingClientRect(), this.element.getBoundingClientRect()];
    const { style } = this.input;
    style.width = `${Math.min(Math.max(rect.width, Math.min(this.input.value.length * 8 + 24, 380)), bounds.width)}px`;
    style.height = "0";
    style.height = `${clamp(this.input.scrollHeight + 4, rect.height, bounds.height / 2)}px`;
    style.left = `${clamp(rect.left - bounds.left, 0, bounds.width - this.input.offsetWidth)}px`;
    style.top = `${clamp(rect.top - bounds.top, 0, bounds.height - this.input.offsetHeight)}px`;
  }

  startEdit(mode: "replace" | "caret"): void {
    const { active } = this.selection;
    if (!this.editMode) {
      const reason = this.model.getReadOnlyReason(active.row, active.column);
      if (reason) {
        this.input.value = "";
        showToast(`Read-only: ${reason}`, "error");
        return;
      }
      if (mode === "caret") this.input.value = this.model.getEditText(active.row, active.column);
      [this.editMode, this.selection] = [mode, new CellSelection(active)];
      this.renderer.scrollToCell(active);
      this.render();
    }
    this.onViewportChange();
  }

  endEdit(shouldCommit: boolean): void {
    if (!this.editMode) return;
    const cell = { ...this.selection.active, text: this.input.value };
    [this.editMode, this.input.value] = [undefined, ""];
    if (shouldCommit) this.setCells(`Edit ${this.model.headers[cell.column]}`, [cell]);
    this.render();
    this.listeners.onEditEnd();
  }

  private setCells(label: string, cells: readonly CellEdit[]): void {
    const skipReason = this.model.setCells(label, cells);
    if (skipReason) showToast(`Read-only cells were left as they are: ${skipReason}`, "error");
  }

  /** Returns the selected positions, without the blank row unless it is the only one. */
  listSelectedRows(): number[] {
    return this.selection.listRows().filter((row, offset) => offset === 0 || row < this.model.order.length);
  }

  fillSelection(label: string, getText: (column: number) => string): void {
    const columns = this.selection.listColumns();
    this.setCells(
      label,
      this.listSelectedRows().flatMap(row => columns.map(column => ({ row, column, text: getText(column) }))),
    );
  }

  /** Copies the first selected row down or, if only one is selected, the row above it. */
  fillDown(): void {
    const { top, active, corner } = this.selection;
    const source = active.row === corner.row ? Math.max(0, top - 1) : top;
    this.fillSelection("Fill down", column => this.model.getDisplayText(source, column));
  }

  /** Sorts by column: ascending, then descending, then in the file's order. */
  cycleSort(column: number): void {
    const { sortKey } = this.model;
    this.endEdit(true);
    if (sortKey?.column !== column) this.model.sortKey = { column, isDescending: false };
    else this.model.sortKey = sortKey.isDescending ? undefined : { column, isDescending: true };
    this.model.computeOrder();
    this.selectCells({ row: 0, column });
    this.focusInput();
  }

  private handleClipboard(event: ClipboardEvent): void {
    const { clipboardData, type } = event;
    if (this.editMode || !clipboardData) return;
    event.preventDefault();
    if (type === "paste") {
      if (clipboardData.types.includes("text/plain")) this.pasteRows(parseClipboardText(clipboardData.getData("text/plain")));
      return;
    }
    const columns = this.selection.listColumns();
    writeClipboard(
      clipboardData,
      this.listSelectedRows().map(row => columns.map(column => this.model.getDisplayText(row, column))),
    );
    if (type === "cut") this.fillSelection("Cut", () => "");
  }

  private pasteRows(rows: readonly string[][]): void {
    const { top, left } = this.selection;
    const width = rows.reduce((max, row) => Math.max(max, row.findLastIndex(Boolean) + 1), 1);
    const availableWidth = this.model.headers.length - left;
    if (rows.length === 1 && rows[0]?.length === 1) {
      this.fillSelection("Paste", () => rows[0]?.[0] ?? "");
    } else if (width > availableWidth) {
      showToast(
        `Nothing was pasted: the copy has ${formatCount(width, "column")}, and there is room for ${availableWidth}. Add columns, or paste further left.`,
        "error",
      );
    } else {
      const cells = rows.flatMap((row, y) => row.slice(0, availableWidth).map((text, x) => ({ row: top + y, column: left + x, text })));
      this.setCells("Paste", cells);
      this.selectCells({ row: top, column: left }, { row: top + rows.length - 1, column: left + width - 1 }, false);
    }
  }

  private handleMouseDown(event: MouseEvent): void {
    const start = this.renderer.locateElement(event.target);
    if (event.target === this.input) {
      this.editMode &&= "caret";
      return;
    }
    event.preventDefault(); // keeps the focus in the textarea
    this.focusInput();
    if (!start || (event.target instanceof Element && event.target.closest("button"))) return;
    if (event.button !== 0 && this.selection.hasRow(start.row) && (start.column < 0 || this.selection.hasColumn(start.column))) return;
    const anchor = event.shiftKey ? this.selection.active : start;
    const active = { row: start.row < 0 ? 0 : anchor.row, column: start.column < 0 ? 0 : anchor.column };
    const extendTo = ({ row, column }: CellAddress) => {
      const corner = {
        row: start.row < 0 ? this.model.order.length - 1 : row,
        column: start.column < 0 ? this.model.headers.length - 1 : column,
      };
      this.selectCells(active, corner, start.row >= 0 && start.column >= 0);
    };
    extendTo(start);
    if (event.button !== 0) return;
    const drag = new AbortController();
    let previousTarget = event.target;
    const handleMove = ({ target }: MouseEvent) => {
      const address = this.renderer.locateElement(target);
      if (address && target !== previousTarget && (address.row >= 0 || start.row < 0)) extendTo(address);
      previousTarget = target;
    };
    addEventListener("mousemove", handleMove, { signal: drag.signal });
    addEventListener("mouseup", () => drag.abort(), { signal: drag.signal });
  }
}
