import type { FileKind } from "../../edit/types";
import { h, withProps } from "../../ui/dom";
import * as cm from "../../vendor/codemirror";
import { type CompletionInputs, completeSource, type IconCompletion } from "./completion";

const { tags } = cm;

const highlightStyle = cm.HighlightStyle.define([
  { tag: [tags.comment, tags.processingInstruction], class: "syntax-comment" },
  { tag: [tags.string, tags.monospace, tags.url], class: "syntax-string" },
  { tag: [tags.number, tags.bool, tags.null], class: "syntax-number" },
  { tag: [tags.keyword, tags.atom, tags.heading], class: "syntax-keyword" },
  {
    tag: [tags.propertyName, tags.function(tags.variableName), tags.function(tags.definition(tags.variableName)), tags.link],
    class: "syntax-name",
  },
  { tag: tags.strong, fontWeight: "700" },
  { tag: tags.emphasis, fontStyle: "italic" },
]);

function renderIconPreview({ imageUrl }: IconCompletion): Node | null {
  return imageUrl ? withProps(h("img.completion-icon"), { src: imageUrl, alt: "", loading: "lazy" }) : null;
}

/** Returns the editor's configuration for a file. It has no history: undo is the editor's, and covers all files. */
export function createExtensions(path: string, kind: FileKind, isReadOnly: boolean, getInputs: () => CompletionInputs): cm.Extension {
  const language = kind === "toml" ? cm.tomlLanguage : kind === "script" ? cm.scriptLanguage : cm.markdownLanguage;
  return [
    language,
    cm.syntaxHighlighting(highlightStyle),
    cm.lintGutter(),
    cm.lineNumbers(),
    cm.drawSelection(),
    cm.highlightActiveLine(),
    cm.highlightActiveLineGutter(),
    cm.highlightSelectionMatches(),
    cm.bracketMatching(),
    kind === "markdown" ? [] : cm.closeBrackets(),
    cm.indentUnit.of(kind === "script" ? "    " : "  "),
    cm.search({ top: true }),
    cm.autocompletion({
      icons: false,
      override: [context => completeSource(context, kind, getInputs())],
      addToOptions: [{ position: 20, render: renderIconPreview }],
    }),
    cm.keymap.of([
      { key: "Tab", run: cm.acceptCompletion },
      { key: "Enter", run: cm.insertNewlineKeepIndent },
      cm.indentWithTab,
      ...cm.closeBracketsKeymap,
      ...cm.defaultKeymap,
      ...cm.searchKeymap,
      ...cm.lintKeymap,
    ]),
    cm.EditorView.lineWrapping,
    cm.EditorView.contentAttributes.of({ "aria-label": path, spellcheck: String(kind === "markdown") }),
    cm.EditorState.readOnly.of(isReadOnly),
  ];
}
