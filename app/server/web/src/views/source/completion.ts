import { getJson } from "../../api/http";
import { expandSchema, findSchemas, loadSchema, type Schema } from "../../api/schema";
import type { GameName } from "../../api/types";
import type { FileInfo, FileKind } from "../../edit/types";
import type { Completion, CompletionContext, CompletionResult } from "../../vendor/codemirror";
import { findTomlContext } from "./toml_context";

export interface CompletionInputs {
  names: readonly GameName[];
  files: readonly FileInfo[];
}

export interface IconCompletion extends Completion {
  imageUrl?: string;
}

const maxIconCount = 60;
const expressionKeys = new Set(["if", "repeat", "where", "of", "each", "that", "value", "count", "generate", "result"]);
const expressionKinds = ["column", "value", "table", "function"] as const;

function listNames(names: readonly GameName[], ...kinds: GameName["kind"][]): Completion[] {
  return names
    .filter(({ kind }) => kinds.includes(kind))
    .map(({ name, kind, detail }) => ({ label: name, detail: detail ?? kind, boost: -kinds.indexOf(kind) }));
}

function completeWord(context: CompletionContext, pattern: RegExp, options: Completion[], opensWhenEmpty = true): CompletionResult | null {
  const from = context.matchBefore(pattern)?.from ?? context.pos;
  return from < context.pos || opensWhenEmpty || context.explicit ? { from, options } : null;
}

const identifierPattern = /[\p{L}\p{N}_]*/u;

async function completeIcon(context: CompletionContext, search: string, names: readonly GameName[]): Promise<CompletionResult> {
  const builtInNames = (await getJson<string[] | null>("icons", { search }).catch(() => null)) ?? [];
  const gameIcons = names.filter(({ kind, name }) => kind === "icon" && name.toLowerCase().includes(search.toLowerCase()));
  const options: IconCompletion[] = [
    ...gameIcons.map(({ name, imageKey }) => ({ label: name, detail: "your icon", imageUrl: `images/${imageKey}` })),
    ...builtInNames.slice(0, maxIconCount).map(name => ({ label: name, imageUrl: `icons/${encodeURIComponent(name)}` })),
  ];
  const isShortcode = context.state.sliceDoc(context.pos - search.length - 1, context.pos - search.length) === ":";
  const suffix = isShortcode && context.state.sliceDoc(context.pos, context.pos + 1) !== ":" ? ":" : "";
  return {
    from: context.pos - search.length,
    filter: false,
    options: options.map(option => ({ ...option, apply: option.label + suffix })),
  };
}

/** Completes an :icon: or an {expression} in printed text. Returns undefined if the cursor is in neither. */
function completeMarkup(
  context: CompletionContext,
  names: readonly GameName[],
): Promise<CompletionResult> | CompletionResult | null | undefined {
  const line = context.state.doc.lineAt(context.pos);
  const textBefore = line.text.slice(0, context.pos - line.from);
  const iconPrefix = textBefore.match(/(?<![\p{L}\p{N}]):(\p{L}[\p{L}\p{N}-]*)$/u)?.[1];
  if (iconPrefix) return completeIcon(context, iconPrefix, names);
  if (!/\{[^{}"]*$/.test(textBefore)) return undefined;
  return completeWord(context, identifierPattern, listNames(names, ...expressionKinds), textBefore.endsWith("{"));
}

function listKeys(root: Schema, path: readonly string[], isHeader: boolean): Completion[] {
  const properties = new Map(findSchemas(root, path).flatMap(schema => Object.entries(schema.properties ?? {})));
  return [...properties]
    .filter(([, schema]) => !isHeader || expandSchema(root, schema).some(({ type }) => type === "object"))
    .map(([label, schema]) => ({ label, info: schema.description }));
}

function listStringValues(key: string, choices: readonly string[], { names, files }: CompletionInputs): Completion[] {
  const listFiles = (...kinds: FileKind[]) =>
    files.filter(file => kinds.includes(file.kind)).map(file => ({ label: file.path, detail: "file" }));
  if (choices.length) return choices.map(label => ({ label }));
  if (/^(fill|stroke|background|.*color)$/.test(key)) return listNames(names, "color");
  if (/^(front|back|template|extends|use)$/.test(key)) return listNames(names, "template");
  if (key === "items") return listFiles("csv", "workbook");
  if (key === "image") return listFiles("image");
  return /^(include|rulebook|script|file)$/.test(key) ? listFiles("toml", "markdown", "script") : [];
}

async function completeToml(context: CompletionContext, inputs: CompletionInputs): Promise<CompletionResult | null> {
  const { position, path } = findTomlContext(context.state.sliceDoc(0, context.pos));
  const root = await loadSchema().catch((): Schema => ({}));
  if (position === "comment") return null;
  if (position === "header" || position === "key")
    return completeWord(context, /[\w-]*/, listKeys(root, path, position === "header"), false);
  const schemas = findSchemas(root, path);
  const choices = [...new Set(schemas.flatMap(schema => schema.enum ?? []))];
  if (position === "value") {
    const booleans = schemas.some(({ type }) => type === "boolean") ? [{ label: "true" }, { label: "false" }] : [];
    return completeWord(context, /[\w-]*/, [...booleans, ...choices.map(label => ({ label, apply: `"${label}"` }))], false);
  }
  const markupResult = completeMarkup(context, inputs.names);
  if (markupResult !== undefined) return markupResult;
  const key = path.at(-1) ?? "";
  if (expressionKeys.has(key)) return completeWord(context, identifierPattern, listNames(inputs.names, ...expressionKinds), false);
  if (key === "icon") return completeIcon(context, context.matchBefore(/[^"']*/)?.text ?? "", inputs.names);
  return completeWord(context, /[^"']*/, listStringValues(key, choices, inputs));
}

/** Completes the game's names, and the identifiers that the script already has. */
function completeScript(context: CompletionContext, names: readonly GameName[]): CompletionResult | null {
  const gameNames = listNames(names, "table", "column", "value");
  const words = new Set(
    context.state.doc
      .toString()
      .replace(/#.*/g, "")
      .match(/[a-z_]\w{2,}/gi),
  );
  for (const word of [context.matchBefore(identifierPattern)?.text ?? "", ...gameNames.map(({ label }) => label)]) words.delete(word);
  return completeWord(context, identifierPattern, [...gameNames, ...[...words].map(label => ({ label }))], false);
}

export async function completeSource(
  context: CompletionContext,
  kind: FileKind,
  inputs: CompletionInputs,
): Promise<CompletionResult | null> {
  if (kind === "toml") return completeToml(context, inputs);
  return kind === "script" ? completeScript(context, inputs.names) : (completeMarkup(context, inputs.names) ?? null);
}
