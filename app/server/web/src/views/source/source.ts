import { PanelRight, Search } from "lucide";
import type { GameState } from "../../api/types";
import { ApiError } from "../../edit/client";
import { flushDeferredEdits } from "../../edit/queue";
import { listFiles, readTextFile } from "../../edit/read";
import type { FileInfo } from "../../edit/types";
import { route, updateRoute } from "../../route";
import type { View } from "../../shell/view";
import { getErrorMessage } from "../../text";
import { createIconButton, createToolbar, modifierKey } from "../../ui/controls";
import { h, reconcileChildren, setChildren } from "../../ui/dom";
import { showToast } from "../../ui/overlays";
import { EditorView, openSearchPanel } from "../../vendor/codemirror";
import { SourceDocument } from "./document";
import { createExtensions } from "./extensions";
import { createFileList, isSourceFile } from "./file_list";
import { createOutputPane } from "./output_pane";

const mainFile = "game.toml";

export function createView(): View {
  const documents = new Map<string, SourceDocument>(); // by path
  let state: GameState | undefined;
  let files: FileInfo[] = [];
  let current: SourceDocument | undefined;
  let lastRefresh = Promise.resolve();
  let restoreScroll: (() => void) | undefined;

  const fileList = createFileList(path => void openFile(path).then(() => current?.editor.focus()));
  const output = createOutputPane();
  const title = h("h2");
  const host = h("div.source-editor.inline-diagnostics");
  const findButton = createIconButton({
    label: "Find and replace",
    icon: Search,
    shortcut: `${modifierKey}F`,
    onClick: () => current && openSearchPanel(current.editor),
  });
  const outputButton = createIconButton({
    label: "Show the result beside the text",
    icon: PanelRight,
    onClick() {
      output.element.hidden = !output.element.hidden;
      outputButton.ariaPressed = String(!output.element.hidden);
    },
  });
  outputButton.ariaPressed = "true";
  const textPane = h("div.source-text", createToolbar(title, h("span.spacer"), findButton, outputButton), host);
  const element = h("div.view", h("div.view-body", fileList.element, textPane, output.element));

  async function loadDocument({ path, kind }: FileInfo): Promise<SourceDocument> {
    const existing = documents.get(path);
    if (existing) {
      await existing.reload();
      return existing;
    }
    const file = await readTextFile(path);
    const followCursor = EditorView.updateListener.of(({ selectionSet, state: { doc, selection } }) => {
      if (selectionSet && kind === "markdown") output.revealLine(doc.lineAt(selection.main.head).text);
    });
    const extensions = createExtensions(path, kind, Boolean(file.readOnlyReason), () => ({ names: state?.names ?? [], files }));
    const created = new SourceDocument(file, [extensions, followCursor]);
    documents.set(path, created);
    return created;
  }

  function saveScroll(): void {
    const editor = current?.editor;
    const effects = editor?.scrollSnapshot();
    restoreScroll = () => editor?.dispatch({ effects });
  }

  async function loadFiles(): Promise<void> {
    files = await listFiles();
    const sourceFiles = files.filter(isSourceFile).sort((a, b) => Number(b.path === mainFile) - Number(a.path === mainFile));
    const requestedPath = route.get().file ?? current?.file.path;
    const file = sourceFiles.find(({ path }) => path === requestedPath);
    // Unsaved text stays on the page even if its file was deleted.
    const shown = file ?? (current?.isDirty ? undefined : sourceFiles[0]);
    if (shown) current = await loadDocument(shown);
    if (!current || !state) return;
    reconcileChildren(host, [current.editor.dom]);
    setChildren(title, current.file.path, current.file.readOnlyReason && h("small", `Read-only: ${current.file.readOnlyReason}`));
    current.showDiagnostics(state.diagnostics);
    fileList.update(sourceFiles, current.file.path, state.diagnostics);
    if (shown) output.update(state, shown.kind === "markdown");
  }

  /** Reads the file list and the open file again, after any earlier refresh. */
  function refresh(): Promise<void> {
    lastRefresh = lastRefresh.then(loadFiles).catch(error => {
      if (!(error instanceof ApiError && error.code === "unreachable")) showToast(getErrorMessage(error), "error");
    });
    return lastRefresh;
  }

  function openFile(path: string): Promise<void> {
    flushDeferredEdits();
    updateRoute({ file: path });
    return refresh();
  }

  return {
    element,
    update(next) {
      state = next;
      void refresh();
    },
    reveal({ file = mainFile, line = 1, column }) {
      void openFile(file).then(() => current?.file.path === file && current.moveCursor(line, column));
    },
    onShow() {
      restoreScroll?.();
      addEventListener("focus", refresh); // a file that the game doesn't use triggers no build
    },
    onHide() {
      flushDeferredEdits();
      saveScroll();
      removeEventListener("focus", refresh);
    },
  };
}
