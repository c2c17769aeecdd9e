import { h, withProps } from "./dom";

export interface NamedFile {
  /** Relative to the dropped or chosen directory's parent, with forward slashes. */
  path: string;
  file: File;
}

export const isSheetFile = (path: string): boolean => /\.(csv|tsv|xlsx|xlsm|ods)$/i.test(path) && !/(^|\/)~\$/.test(path);
export const isImageFile = (path: string): boolean => /\.(png|jpe?g|svgz?|webp|gif|tiff?)$/i.test(path);

/** Creates a hidden input that reports the chosen files, or those of a directory. */
export function createFileInput(onChoose: (files: NamedFile[]) => void, isDirectory = false): HTMLInputElement {
  const input = withProps(h("input"), { type: "file", multiple: true, hidden: true, webkitdirectory: isDirectory });
  input.onchange = () => {
    onChoose([...(input.files ?? [])].map(file => ({ path: file.webkitRelativePath || file.name, file })));
    input.value = "";
  };
  return input;
}

async function listEntryFiles(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: NamedFile[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return files;
    files.push(...(await Promise.all(batch.map(listEntryFiles))).flat());
  }
}

/** Makes element accept dropped files and directories. It has the class is-drag-target while they are over it. */
export function acceptDroppedFiles(element: HTMLElement, onDrop: (files: NamedFile[]) => void): void {
  element.ondragover = event => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    element.classList.add("is-drag-target");
  };
  element.ondragleave = () => element.classList.remove("is-drag-target");
  element.ondrop = async event => {
    event.preventDefault();
    element.classList.remove("is-drag-target");
    const entries = [...(event.dataTransfer?.items ?? [])].flatMap(item => item.webkitGetAsEntry() ?? []);
    onDrop((await Promise.all(entries.map(listEntryFiles))).flat());
  };
}

/** Replaces the characters that have a meaning in a template or a path, such as the braces of an {expression}. */
export const sanitizeFileName = (name: string): string => name.replace(/[^\p{L}\p{M}\p{N}._ ]+/gu, "-");
