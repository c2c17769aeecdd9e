import { rowHeight } from "./renderer";
import { deleteSelectedRows, insertRow, showCellMenu } from "./row_commands";
import type { CellAddress } from "./selection";
import type { Sheet } from "./sheet";

const arrowSteps: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Returns the cell that a navigation key leads to. With isJump, an arrow leads to the table's edge. */
function findDestination(sheet: Sheet, { row, column }: CellAddress, key: string, isJump: boolean): CellAddress | undefined {
  const [lastRow, lastColumn] = [sheet.model.order.length - 1, sheet.model.headers.length - 1];
  const pageSize = Math.floor((sheet.renderer.scroller?.clientHeight ?? 0) / rowHeight) - 1;
  const step = arrowSteps[key];
  if (step && !isJump) return { row: row + step[0], column: column + step[1] };
  const destinations: Record<string, CellAddress> = {
    ArrowUp: { row: 0, column },
    ArrowDown: { row: lastRow, column },
    ArrowLeft: { row, column: 0 },
    ArrowRight: { row, column: lastColumn },
    Home: { row: isJump ? 0 : row, column: 0 },
    End: { row: isJump ? lastRow : row, column: lastColumn },
    PageUp: { row: row - pageSize, column },
    PageDown: { row: row + pageSize, column },
  };
  return destinations[key];
}

/** Returns false at either end of a row when no cell is being edited, so that Tab can leave the table. */
function handleTab(sheet: Sheet, step: number): boolean {
  const { row, column } = sheet.selection.active;
  const startColumn = sheet.tabStartColumn ?? column;
  const isAtEnd = column + step < 0 || column + step >= sheet.model.headers.length;
  if (isAtEnd && !sheet.editMode) return false;
  sheet.selectCells(isAtEnd && step > 0 ? { row: row + 1, column: startColumn } : { row, column: column + step });
  sheet.tabStartColumn = startColumn;
  return true;
}

function handleEditingKey(sheet: Sheet, event: KeyboardEvent): boolean {
  const { key } = event;
  const { active } = sheet.selection;
  const destination = key in arrowSteps && sheet.editMode === "replace" && !event.shiftKey && findDestination(sheet, active, key, false);
  if (key === "Escape") sheet.endEdit(false);
  else if (key === "F2") sheet.editMode = "caret";
  else if (key === "Enter" && (event.altKey || event.shiftKey || event.ctrlKey || event.metaKey)) {
    sheet.input.setRangeText("\n", sheet.input.selectionStart, sheet.input.selectionEnd, "end");
    sheet.onViewportChange();
  } else if (key === "Enter") sheet.selectCells({ row: active.row + 1, column: sheet.tabStartColumn ?? active.column });
  else if (destination) sheet.selectCells(destination);
  else return false;
  return true;
}

/** Returns whether it handled event. */
export function handleSheetKey(sheet: Sheet, event: KeyboardEvent): boolean {
  const { key, shiftKey } = event;
  if (key === "Tab") return handleTab(sheet, shiftKey ? -1 : 1);
  if (sheet.editMode) return handleEditingKey(sheet, event);
  const { model, selection } = sheet;
  const { active } = selection;
  const hasModifier = event.ctrlKey || event.metaKey;
  const lastCell = { row: model.order.length - 1, column: model.headers.length - 1 };
  const destination = !event.altKey && findDestination(sheet, shiftKey ? selection.corner : active, key, hasModifier);
  if (destination) sheet.selectCells(shiftKey ? active : destination, destination);
  else if (key === "Enter" && hasModifier) insertRow(sheet, shiftKey ? 0 : 1);
  else if (key === "Enter" || key === "F2") sheet.startEdit("caret");
  else if ((key === "Delete" || key === "Backspace") && hasModifier) deleteSelectedRows(sheet);
  else if (key === "Delete" || key === "Backspace") sheet.fillSelection("Clear cells", () => "");
  else if (key === "Escape") sheet.selectCells(active);
  else if (key === "a" && hasModifier) sheet.selectCells({ row: 0, column: 0 }, lastCell, false);
  else if (key === "d" && hasModifier) sheet.fillDown();
  else if (key === " " && shiftKey) sheet.selectCells({ ...active, column: 0 }, { ...selection.corner, column: lastCell.column }, false);
  else if (key === "ContextMenu" || (key === "F10" && shiftKey)) showCellMenu(sheet, sheet.renderer.findCell(active) ?? sheet.element);
  else return false;
  return true;
}
