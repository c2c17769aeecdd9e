import { FileCode, FileCog, FilePlus, FileText, type IconNode } from "lucide";
import type { Diagnostic } from "../../api/types";
import { submitEdit } from "../../edit/queue";
import type { FileInfo, FileKind } from "../../edit/types";
import { createField, createIcon, createIconButton, createPanel } from "../../ui/controls";
import { h, renderIfChanged, withProps } from "../../ui/dom";
import { enableArrowNavigation, showDialog } from "../../ui/overlays";

const iconsByKind: Partial<Record<FileKind, IconNode>> = { toml: FileCog, markdown: FileText, script: FileCode };

export const isSourceFile = (file: FileInfo): boolean => file.kind in iconsByKind;

/** Asks for a name, and creates an empty file unless it is among files. Returns its path. */
async function createFile(files: readonly FileInfo[]): Promise<string | undefined> {
  const input = withProps(h("input.input"), { required: true, pattern: ".+\\.(toml|md|star)", placeholder: "rules.md", autofocus: true });
  const body = createField("Name", input, "Ends in .toml for settings, .md for rules, or .star for a script.");
  const choice = await showDialog({
    title: "New file",
    body,
    actions: [
      { value: "cancel", label: "Cancel" },
      { value: "create", label: "Create", kind: "primary" },
    ],
  });
  if (choice !== "create") return undefined;
  const file = input.value.trim();
  if (files.some(({ path }) => path === file)) return file;
  return (await submitEdit({ label: `Create ${file}`, versions: {}, operations: [{ type: "setText", file, text: "" }] })) && file;
}

export function createFileList(onOpen: (path: string) => void) {
  const list = h("nav.source-files");
  let files: readonly FileInfo[] = [];
  const newButton = createIconButton({
    label: "New file",
    icon: FilePlus,
    onClick: () => void createFile(files).then(path => path && onOpen(path)),
  });
  enableArrowNavigation(list);

  function update(sourceFiles: readonly FileInfo[], openPath: string | undefined, diagnostics: readonly Diagnostic[]): void {
    files = sourceFiles;
    const entries = files.map(({ path, kind }) => ({
      path,
      kind,
      severities: diagnostics.filter(({ file }) => file === path).map(({ severity }) => severity),
    }));
    renderIfChanged(list, [entries, openPath], () =>
      entries.map(({ path, kind, severities }) => {
        const badge = severities.length > 0 && h(`small.${severities.includes("error") ? "error" : "warning"}`, severities.length);
        const button = h("button.list-item", createIcon(iconsByKind[kind] ?? FileText), h("span", path), badge);
        return withProps(button, { title: path, ariaCurrent: String(path === openPath), onclick: () => onOpen(path) });
      }),
    );
  }

  return { element: createPanel("Files", list, newButton), update };
}
