import { Redo2, Undo2 } from "lucide";
import { getErrorMessage } from "../text";
import { createIconButton, modifierKey } from "../ui/controls";
import { h, withProps } from "../ui/dom";
import { showToast } from "../ui/overlays";
import { ApiError, postApi, refreshSession, session } from "./client";
import { showHistoryConflict } from "./conflict";
import { invalidateViews, recordResult, saveAllEdits, saveStatus } from "./queue";
import type { EditResult } from "./types";

type HistoryAction = "undo" | "redo";

let lastStep = Promise.resolve();

async function applyStep(action: HistoryAction): Promise<void> {
  if (!(await saveAllEdits())) return showToast("Save or discard the unsaved edit first.", "error");
  const entry = session.get()?.history[action];
  if (!entry) return;
  try {
    recordResult(await postApi<EditResult>(action, entry));
    invalidateViews();
  } catch (error) {
    if (error instanceof ApiError && error.conflicts.length) await showHistoryConflict(action, error.conflicts);
    else showToast(getErrorMessage(error), "error");
    await refreshSession().catch(() => undefined); // the status button reports a stopped server
  }
}

/** Undoes or redoes one step, after the steps and edits that are in progress. */
export function stepHistory(action: HistoryAction): void {
  lastStep = lastStep.then(() => applyStep(action));
}

/** Reports whether target is a field with uncommitted text, where the browser's own undo applies. */
const hasNativeUndo = (target: EventTarget | null): boolean =>
  (target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.selectionStart !== null)) &&
  target.value !== target.defaultValue;

/** Creates the undo and redo buttons, and binds their keys. */
export function createHistoryControls(): HTMLElement {
  const buttons = (
    [
      ["undo", "Undo", Undo2, "Z"],
      ["redo", "Redo", Redo2, "Shift+Z"],
    ] as const
  ).map(([action, label, icon, key]) => {
    const button = withProps(createIconButton({ label, icon, onClick: () => stepHistory(action) }), { id: action });
    function render(): void {
      const entry = session.get()?.history[action];
      button.disabled = !entry && !(action === "undo" && saveStatus.get().status === "saving");
      button.title = `${label}${entry ? `: ${entry.label}` : ""} (${modifierKey}${key})`;
    }
    session.subscribe(render);
    saveStatus.subscribe(render);
    return button;
  });
  addEventListener("keydown", event => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
    if (hasNativeUndo(event.target) || document.querySelector("dialog:modal")) return;
    event.preventDefault();
    stepHistory(key === "y" || event.shiftKey ? "redo" : "undo");
  });
  return h("div.history", buttons);
}
