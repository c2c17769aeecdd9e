import { updateRoute } from "../route";
import { getErrorMessage } from "../text";
import { createButton } from "../ui/controls";
import type { Child } from "../ui/dom";
import { showToast } from "../ui/overlays";
import { session } from "./client";
import { submitEdit } from "./queue";
import { listFiles, readValue } from "./read";
import type { Operation, Path } from "./types";

interface StarterFile {
  /** The key that names file. */
  path: Path;
  file: string;
  text: string;
}

/** Sets the key, writes text to the file unless it exists, and opens it in Source. */
async function addStarterFile({ path, file, text }: StarterFile): Promise<void> {
  const [{ versions }, files] = await Promise.all([readValue(path.slice(0, 1)), listFiles()]);
  const operations: Operation[] = [{ type: "set", path, value: file }];
  if (!files.some(other => other.path === file)) operations.push({ type: "setText", file, text });
  if (await submitEdit({ label: `Add ${file}`, versions, operations })) updateRoute({ view: "source", file });
}

/** Returns nothing under `preview`. */
export const createStarterButton = (label: string, starter: StarterFile): Child =>
  session.get() &&
  createButton({
    label,
    kind: "primary",
    onClick: () => addStarterFile(starter).catch(error => showToast(getErrorMessage(error), "error")),
  });

export const createRulebookButton = (): Child =>
  createStarterButton("Start a rulebook", {
    path: ["game", "rulebook"],
    file: "rules.md",
    text: "# Rules\n\n## Setup\n\nShuffle the deck.\n\n## On your turn\n\n1. Draw a card.\n2. Play a card.\n\n## Winning\n\nSay how the game ends.\n",
  });
