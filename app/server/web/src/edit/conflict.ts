import { diffArrays } from "diff";
import { type Child, h, withProps } from "../ui/dom";
import { showDialog } from "../ui/overlays";
import type { Conflict } from "./types";

const contextLineCount = 3;
const diffTimeout = 500;

function createLines(lines: readonly string[], className: "same" | "changed"): HTMLElement {
  const isLong = className === "same" && lines.length > 2 * contextLineCount + 1;
  const shown = isLong ? [...lines.slice(0, contextLineCount), "⋯", ...lines.slice(-contextLineCount)] : lines;
  return h(`pre.${className}`, shown.map(line => `${line}\n`).join(""));
}

/** Creates a side-by-side diff: each row is a run of equal or of different lines. */
function createComparison({ file, version, currentText, proposedText }: Conflict, proposedTitle: string): Child {
  const [current, proposed] = [currentText.split("\n"), proposedText.split("\n")];
  const changes = diffArrays(current, proposed, { timeout: diffTimeout });
  const rows: { isSame: boolean; left: string[]; right: string[] }[] = changes ? [] : [{ isSame: false, left: current, right: proposed }];
  for (const { added, removed, value } of changes ?? []) {
    const previous = rows.at(-1);
    if (added && previous && !previous.isSame) previous.right = value;
    else rows.push({ isSame: !added && !removed, left: added ? [] : value, right: removed ? [] : value });
  }
  return h(
    "div.comparison",
    h("h3", `${file}, ${version ? "as it is now" : "which was deleted"}`),
    h("h3", proposedTitle),
    rows.map(({ isSame, left, right }) => [left, right].map(lines => createLines(lines, isSame ? "same" : "changed"))),
  );
}

function createBody(explanation: string, conflicts: readonly Conflict[], proposedTitle: string): HTMLElement {
  // The body takes the focus, so a key that was meant for the text can't press a button.
  const body = h(
    "div.conflicts",
    h("p", explanation),
    conflicts.map(conflict => createComparison(conflict, proposedTitle)),
  );
  return withProps(body, { tabIndex: -1, autofocus: true });
}

export function askConflictResolution(conflicts: readonly Conflict[]): Promise<"discard" | "overwrite" | undefined> {
  return showDialog({
    title: "The file changed while you were editing",
    body: createBody("Another program or tab saved it. Nothing has been overwritten.", conflicts, "With your edit"),
    actions: [
      { value: "discard", label: "Keep the file, discard my edit" },
      { value: "overwrite", label: "Save my version" },
    ],
    isWide: true,
  });
}

export async function showHistoryConflict(action: "undo" | "redo", conflicts: readonly Conflict[]): Promise<void> {
  await showDialog({
    title: `Can't ${action}: the file has changed since`,
    body: createBody("That would erase what another program saved, so the file is left as it is.", conflicts, `After ${action}`),
    actions: [{ value: "close", label: "Close" }],
    isWide: true,
  });
}
