import { Check, CircleAlert, Ellipsis } from "lucide";
import { gameState } from "../api/state";
import { createButton, createIcon } from "../ui/controls";
import { h, setChildren, withProps } from "../ui/dom";
import { refreshSession } from "./client";
import { askConflictResolution } from "./conflict";
import { createHistoryControls } from "./history";
import { discardFailedEdit, flushDeferredEdits, retryFailedEdit, type SaveStatus, saveStatus } from "./queue";
import type { Conflict } from "./types";

const statusLabels = { saved: [Check, "Saved"], saving: [Ellipsis, "Saving"], failed: [CircleAlert, "Not saved"] } as const;

async function resolveConflicts(conflicts: readonly Conflict[]): Promise<void> {
  const choice = await askConflictResolution(conflicts);
  if (choice === "discard") discardFailedEdit();
  if (choice === "overwrite") retryFailedEdit(Object.fromEntries(conflicts.map(({ file, version }) => [file, version])));
}

function renderFailure(banner: HTMLElement, status: SaveStatus): void {
  banner.hidden = status.status !== "failed";
  if (status.status !== "failed") return;
  const { message, conflicts } = status.error;
  setChildren(
    banner,
    createIcon(CircleAlert),
    h("p", h("strong", `“${status.label}” is not saved. `), message),
    createButton({ label: conflicts.length ? "Compare" : "Try again", onClick: () => retryFailedEdit() }),
    createButton({ label: "Discard", kind: "danger", onClick: discardFailedEdit }),
  );
  if (conflicts.length) void resolveConflicts(conflicts);
}

/** Creates the header's save status and history buttons, and the banner that reports an unsaved edit. */
export function createEditControls(): { controls: HTMLElement[]; banner: HTMLElement } {
  const indicator = withProps(h("span"), { id: "save-status", role: "status" });
  const banner = withProps(h("div"), { id: "save-failure", role: "alert" });
  saveStatus.subscribe(status => {
    const [icon, label] = statusLabels[status.status];
    indicator.className = status.status;
    setChildren(indicator, createIcon(icon), label);
    renderFailure(banner, status);
  });
  gameState.subscribe(() => {
    const status = saveStatus.get();
    if (status.status === "failed" && status.error.code === "unreachable") retryFailedEdit();
    // Another tab may have changed the history. The status button reports a stopped server.
    if (status.status === "saved") refreshSession().catch(() => undefined);
  });
  // A restarted server opens a new tab, which stores the new token.
  addEventListener("storage", ({ key }) => key === "token" && retryFailedEdit());
  addEventListener("blur", flushDeferredEdits);
  addEventListener("beforeunload", event => {
    flushDeferredEdits();
    if (saveStatus.get().status !== "saved") event.preventDefault();
  });
  addEventListener("keydown", event => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    flushDeferredEdits();
    retryFailedEdit();
  });
  return { controls: [indicator, createHistoryControls()], banner };
}
