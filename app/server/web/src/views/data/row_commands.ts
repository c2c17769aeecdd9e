import { ArrowDownToLine, ArrowUpDown, BetweenHorizontalEnd, BetweenHorizontalStart, Columns3, CopyPlus, Eraser, Trash2 } from "lucide";
import { formatCount } from "../../text";
import { createField, modifierKey } from "../../ui/controls";
import { h, withProps } from "../../ui/dom";
import { showDialog, showMenu } from "../../ui/overlays";
import type { Sheet } from "./sheet";

const listItemPositions = (sheet: Sheet): number[] => sheet.listSelectedRows().filter(position => sheet.model.getRow(position));

/** Selects the blank row at the end. It is written to the file once it has a cell. */
export function selectBlankRow(sheet: Sheet): void {
  sheet.endEdit(true);
  sheet.selectCells({ row: sheet.model.order.length, column: 0 });
  sheet.focusInput();
}

/** Inserts an empty row above the active one if offset is 0, and below it if offset is 1. */
export function insertRow(sheet: Sheet, offset: 0 | 1): void {
  const { model } = sheet;
  const { row } = sheet.selection.active;
  if (model.grid.readOnlyReason) return;
  if (model.getIndex(row) + offset >= model.rows.length) {
    selectBlankRow(sheet);
    return;
  }
  model.insertRows("Insert a row", row + offset, model.getIndex(row) + offset, [[]]);
  sheet.selectCells({ row: row + offset, column: 0 });
}

/** The copies have no id, which must be unique, and no formulas. */
function duplicateSelectedRows(sheet: Sheet): void {
  const { model } = sheet;
  const positions = listItemPositions(sheet);
  const last = positions.at(-1);
  if (last === undefined) return;
  const rows = positions.map(position =>
    model.headers.map((_, column) => {
      if (model.grid.columns?.[column]?.field === "id") return "";
      return model.getReadOnlyReason(position, column) ? model.getDisplayText(position, column) : model.getEditText(position, column);
    }),
  );
  model.insertRows(`Duplicate ${formatCount(rows.length, "row")}`, last + 1, model.getIndex(last) + 1, rows);
  sheet.selectCells({ row: last + 1, column: 0 });
}

export function deleteSelectedRows(sheet: Sheet): void {
  sheet.endEdit(true);
  const { model, selection } = sheet;
  const indexes = listItemPositions(sheet).map(position => model.getIndex(position));
  if (indexes.length && !model.grid.readOnlyReason) model.deleteRows(`Delete ${formatCount(indexes.length, "row")}`, indexes);
  sheet.selectCells({ row: selection.top, column: selection.active.column });
  sheet.focusInput();
}

export async function promptForColumn(sheet: Sheet): Promise<void> {
  const { model } = sheet;
  const normalizeHeader = (header: string) =>
    header
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("_") ?? "";
  const input = withProps(h("input.input"), { required: true, autofocus: true, autocomplete: "off" });
  input.oninput = () => {
    const name = normalizeHeader(input.value);
    const isTaken = model.headers.some(header => normalizeHeader(header) === name);
    input.setCustomValidity(!name ? "Use a letter or a digit." : isTaken ? "The table already has this column." : "");
  };
  const action = await showDialog({
    title: "Add a column",
    body: createField("Header", input, "A design shows the column Attack as {attack}."),
    actions: [
      { value: "cancel", label: "Cancel" },
      { value: "add", label: "Add", kind: "primary" },
    ],
  });
  if (action === "add") {
    model.addColumn(input.value.trim());
    sheet.selectCells({ row: sheet.selection.active.row, column: model.headers.length - 1 });
  }
  sheet.focusInput();
}

export function showCellMenu(sheet: Sheet, anchor: Element | { x: number; y: number }): void {
  sheet.endEdit(true);
  const { column } = sheet.selection.active;
  const isDisabled = Boolean(sheet.model.grid.readOnlyReason);
  const rowCount = listItemPositions(sheet).length;
  const rowsLabel = rowCount > 1 ? formatCount(rowCount, "row") : "row";
  const items = [
    {
      label: "Insert row above",
      icon: BetweenHorizontalStart,
      shortcut: `${modifierKey}Shift+Enter`,
      isDisabled,
      run: () => insertRow(sheet, 0),
    },
    { label: "Insert row below", icon: BetweenHorizontalEnd, shortcut: `${modifierKey}Enter`, isDisabled, run: () => insertRow(sheet, 1) },
    { label: `Duplicate ${rowsLabel}`, icon: CopyPlus, isDisabled: isDisabled || !rowCount, run: () => duplicateSelectedRows(sheet) },
    {
      label: `Delete ${rowsLabel}`,
      icon: Trash2,
      shortcut: `${modifierKey}Delete`,
      isDisabled: isDisabled || !rowCount,
      run: () => deleteSelectedRows(sheet),
    },
    undefined,
    { label: "Fill down", icon: ArrowDownToLine, shortcut: `${modifierKey}D`, isDisabled, run: () => sheet.fillDown() },
    { label: "Clear", icon: Eraser, shortcut: "Delete", isDisabled, run: () => sheet.fillSelection("Clear cells", () => "") },
    undefined,
    { label: `Sort by ${sheet.model.headers[column]}`, icon: ArrowUpDown, run: () => sheet.cycleSort(column) },
    { label: "Add a column…", icon: Columns3, isDisabled, run: () => void promptForColumn(sheet) },
  ];
  showMenu(
    anchor,
    items.map(item =>
      item
        ? {
            ...item,
            onSelect() {
              sheet.focusInput();
              item.run();
            },
          }
        : "separator",
    ),
  );
}
