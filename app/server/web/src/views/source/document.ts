import type { Diagnostic } from "../../api/types";
import { deferEdit, submitText } from "../../edit/queue";
import { readTextFile } from "../../edit/read";
import type { TextFile } from "../../edit/types";
import { Annotation, EditorView, type Extension, setDiagnostics, type Text } from "../../vendor/codemirror";

const saveDelay = 350;
/** Typing after a pause of this many milliseconds starts a new undo step. */
const undoStepTimeout = 1500;
const isReload = Annotation.define<true>();

/** Returns the offset of a 1-based line and column of code points, clamped to doc. */
function findOffset(doc: Text, line: number, column = 1): number {
  const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  return from + [...text].slice(0, Math.max(column - 1, 0)).join("").length;
}

/** Returns the one change that turns before into after, leaving their common prefix and suffix. */
function computeChange(before: string, after: string): { from: number; to: number; insert: string } {
  const maxLength = Math.min(before.length, after.length);
  let prefix = 0;
  let suffix = 0;
  while (prefix < maxLength && before[prefix] === after[prefix]) prefix++;
  while (prefix + suffix < maxLength && before.at(-1 - suffix) === after.at(-1 - suffix)) suffix++;
  return { from: prefix, to: before.length - suffix, insert: after.slice(prefix, after.length - suffix) };
}

/** A text file in an editor, which saves itself after each pause in typing. */
export class SourceDocument {
  readonly editor: EditorView;
  /** The file as it was last read or saved. */
  private saved: { doc: Text; version: string };
  private isSubmitted = false;
  private mergeKey = "";
  private lastEditTime = 0;
  private shownDiagnostics = "";

  constructor(
    readonly file: TextFile,
    extensions: Extension,
  ) {
    const listener = EditorView.updateListener.of(({ docChanged, transactions }) => {
      if (!docChanged || transactions.some(transaction => transaction.annotation(isReload))) return;
      if (Date.now() - this.lastEditTime > undoStepTimeout) this.mergeKey = crypto.randomUUID();
      this.lastEditTime = Date.now();
      deferEdit(this.save, saveDelay);
    });
    this.editor = new EditorView({ doc: file.text, extensions: [extensions, listener] });
    this.saved = { doc: this.editor.state.doc, version: file.version };
  }

  get isDirty(): boolean {
    return this.isSubmitted || !this.editor.state.doc.eq(this.saved.doc);
  }

  private readonly save = async (): Promise<void> => {
    if (this.isSubmitted || !this.isDirty) return;
    this.isSubmitted = true;
    let sentDoc = this.saved.doc;
    const result = await submitText(this.file.path, () => {
      sentDoc = this.editor.state.doc;
      return { text: sentDoc.toString(), version: this.saved.version, mergeKey: this.mergeKey };
    });
    this.isSubmitted = false;
    if (!result) return this.replaceText(this.saved.doc.toString(), this.saved.version);
    this.saved = { doc: sentDoc, version: result.versions[this.file.path] ?? this.saved.version };
    await this.save();
  };

  private replaceText(text: string, version: string): void {
    const change = computeChange(this.editor.state.doc.toString(), text);
    // With the focus here, the change is most likely an undo, which the cursor follows.
    const cursor = this.editor.hasFocus ? { selection: { anchor: change.from + change.insert.length }, scrollIntoView: true } : {};
    this.editor.dispatch({ changes: change, annotations: isReload.of(true), ...cursor });
    this.saved = { doc: this.editor.state.doc, version };
    this.lastEditTime = 0;
  }

  /** Shows the file's current text, unless there is unsaved typing, whose save then reports any conflict. */
  async reload(): Promise<void> {
    const { text, version } = await readTextFile(this.file.path);
    if (!this.isDirty && version !== this.saved.version) this.replaceText(text, version);
  }

  /** Marks those of diagnostics that are in this file. While there is unsaved typing, the old marks move with the text. */
  showDiagnostics(diagnostics: readonly Diagnostic[]): void {
    if (this.isDirty) return;
    const { state } = this.editor;
    const marks = diagnostics
      .filter(({ file }) => file === this.file.path)
      .map(({ severity, message, hint, line = 1, column, end_line, end_column }) => {
        const from = findOffset(state.doc, line, column);
        const to = end_line ? findOffset(state.doc, end_line, end_column) : (state.wordAt(from)?.to ?? from);
        return { from, to: Math.max(from, to), severity, message: hint ? `${message}\n${hint}` : message };
      });
    const key = JSON.stringify([marks, this.saved.version]);
    if (key !== this.shownDiagnostics) this.editor.dispatch(setDiagnostics(state, marks));
    this.shownDiagnostics = key;
  }

  moveCursor(line: number, column?: number): void {
    const anchor = findOffset(this.editor.state.doc, line, column);
    this.editor.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.editor.focus();
  }
}
