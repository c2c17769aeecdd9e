import { CircleAlert, TriangleAlert, X } from "lucide";
import { connection, gameState } from "../api/state";
import type { Diagnostic } from "../api/types";
import { formatCount } from "../text";
import { createIcon, createIconButton } from "../ui/controls";
import { h, renderIfChanged, withProps } from "../ui/dom";
import { findViewFor, revealTarget } from "./navigation";

const maxListedDiagnostics = 200;
const maxListedPieces = 6;

export const outdatedMessage = "You are looking at the last version that worked.";
export const stoppedTitle = "Punchboard has stopped";
export const stoppedHint = "Start it again, and this page carries on.";

/** Creates an excerpt of the line source that marks the word at the 1-based column. Column 0 marks nothing. */
function createExcerpt(source: string, column: number): HTMLElement {
  const characters = [...source];
  const index = Math.max(column - 1, 0);
  const [start, end] = [Math.max(index - 60, 0), index + 120];
  const suffix = characters.slice(index, end).join("");
  const word = column ? (suffix.match(/^.?[\p{L}\p{N}_]*/u)?.[0] ?? "") : "";
  const prefix = characters.slice(start, index).join("").trimStart();
  return h(
    "pre",
    start > 0 && "…",
    prefix,
    column > 0 && h("mark", word || " "),
    suffix.slice(word.length),
    end < characters.length && "…",
  );
}

export function createDiagnosticItem(diagnostic: Diagnostic, hasLinks = true): HTMLElement {
  const { severity, file, line, column, cell, message, hint, source, pieces = [] } = diagnostic;
  const target = { file, line, column, cell };
  const location = h("code", cell ? `${file}, ${cell}` : [file, line, column].filter(Boolean).join(":"));
  const locationLink = hasLinks && findViewFor(target) && withProps(h("button.link", location), { onclick: () => revealTarget(target) });
  const pieceLinks = pieces
    .slice(0, maxListedPieces)
    .map(piece => withProps(h("button.chip", piece), { onclick: () => revealTarget({ piece }) }));
  return h(
    `li.diagnostic.${severity}`,
    createIcon(severity === "error" ? CircleAlert : TriangleAlert),
    h("p", h("strong", message), file && (locationLink || location)),
    source && createExcerpt(source, cell ? 0 : (column ?? 0)),
    hint && h("p.hint", hint),
    hasLinks &&
      pieces.length > 0 &&
      h("p.pieces", pieceLinks, pieces.length > maxListedPieces && `and ${pieces.length - maxListedPieces} more`),
  );
}

/** Creates the status button and the panel that it toggles. A new error opens the panel, unless the open view shows errors inline. */
export function createDiagnosticsPanel(): { statusButton: HTMLElement; panel: HTMLElement } {
  const panel = withProps(h("aside"), { id: "diagnostics", ariaLabel: "Problems", hidden: true });
  const statusButton = withProps(h("button"), { id: "status", ariaLive: "polite" });
  let previousErrorCount = 0;
  statusButton.onclick = () => {
    panel.hidden = !panel.hidden || !panel.firstChild;
  };

  function createHeader(title: string, detail: string | false): HTMLElement {
    const closeButton = createIconButton({ label: "Close", icon: X, onClick: () => statusButton.click() });
    return h("header", h("h2", title), h("small", detail), closeButton);
  }

  function setStatus(className: string, text: string): void {
    statusButton.className = className;
    renderIfChanged(statusButton, text, () => text);
  }

  function render(): void {
    const status = connection.get();
    const state = gameState.get();
    const wasStopped = statusButton.className === "stopped";
    statusButton.hidden = status.status === "notFound";
    if (status.status === "stopped") {
      if (!wasStopped) panel.hidden = false;
      setStatus("stopped", "Stopped");
      renderIfChanged(panel, status, () => createHeader(stoppedTitle, status.message || stoppedHint));
      return;
    }
    if (!state || statusButton.hidden) {
      panel.hidden = true;
      setStatus("", "Starting");
      return;
    }
    const { diagnostics, outdated } = state;
    const errorCount = diagnostics.filter(diagnostic => diagnostic.severity === "error").length;
    const warningCount = diagnostics.length - errorCount;
    const summary = [errorCount && formatCount(errorCount, "error"), warningCount && formatCount(warningCount, "warning")]
      .filter(Boolean)
      .join(", ");
    const isTyping = document.activeElement?.closest(".inline-diagnostics");
    if ((errorCount > previousErrorCount && !isTyping) || wasStopped) panel.hidden = !errorCount;
    else if (!diagnostics.length || (previousErrorCount && !errorCount)) panel.hidden = true;
    previousErrorCount = errorCount;
    setStatus(errorCount ? "error" : warningCount ? "warning" : "success", summary || "No problems");
    const omittedCount = diagnostics.length - maxListedDiagnostics;
    renderIfChanged(
      panel,
      [diagnostics, outdated],
      () =>
        summary && [
          createHeader(summary, outdated && outdatedMessage),
          h(
            "ul",
            diagnostics.slice(0, maxListedDiagnostics).map(item => createDiagnosticItem(item)),
            omittedCount > 0 && h("li", `and ${omittedCount} more`),
          ),
        ],
    );
  }

  connection.subscribe(render);
  gameState.subscribe(render);
  return { statusButton, panel };
}
