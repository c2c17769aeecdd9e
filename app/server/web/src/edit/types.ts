// The JSON of the editor's API, which app/edit/api.go documents.
import type { Diagnostic } from "../api/types";

export type Value = string | number | boolean | Value[] | { [key: string]: Value };
export type Path = readonly (string | number)[];
/** The version of each file, by path. */
export type Versions = Readonly<Record<string, string>>;

export interface HistoryEntry {
  id: number;
  label: string;
}

export interface EditHistory {
  undo?: HistoryEntry;
  redo?: HistoryEntry;
}

export interface Session {
  directory: string;
  history: EditHistory;
}

export type FileKind = "toml" | "markdown" | "script" | "csv" | "workbook" | "image" | "font";

export interface FileInfo {
  path: string;
  kind: FileKind;
  size: number;
  version?: string;
}

export interface TextFile {
  path: string;
  text: string;
  version: string;
  readOnlyReason?: string;
}

export interface ValueResult {
  value?: Value;
  file: string;
  line?: number;
  versions: Versions;
}

export interface CellEdit {
  row: number;
  column: number;
  text: string;
}

export type Operation =
  | { type: "set" | "insert" | "append" | "create"; file?: string; path: Path; value: Value }
  | { type: "delete" | "ungroup"; file?: string; path: Path }
  | { type: "move"; file?: string; path: Path; to: Path }
  | { type: "duplicate"; file?: string; path: Path; to?: Path }
  | { type: "group"; file?: string; path: Path; indexes: readonly number[] }
  | { type: "setCells" | "paintMap"; table: string; cells: readonly CellEdit[] }
  | { type: "paste"; table: string; row: number; column: number; rows?: string[][]; text?: string }
  | { type: "insertRows"; table: string; row: number; rows: string[][] }
  | { type: "deleteRows" | "reorderRows"; table: string; indexes: readonly number[] }
  | { type: "addColumn"; table: string; text: string }
  | { type: "setText"; file: string; text: string };

export interface EditRequest {
  label: string;
  /** The versions that came with the data that the user saw. */
  versions: Versions;
  operations: readonly Operation[];
  mergeKey?: string;
}

export interface EditResult {
  versions: Versions;
  path?: string;
  history: EditHistory;
}

export interface GridRow {
  id?: string;
  cells: string[];
  rawValues?: Record<number, string>;
  readOnlyReasons?: Record<number, string>;
}

export interface Grid {
  name: string;
  file: string;
  tab?: string;
  version: string;
  readOnlyReason?: string;
  columns?: { header: string; field: string }[];
  rows?: GridRow[];
  diagnostics?: { row: number; column: number; diagnostic: Diagnostic }[];
}

export interface Conflict {
  file: string;
  version: string;
  currentText: string;
  proposedText: string;
}

export type ErrorCode = "invalid" | "forbidden" | "notFound" | "conflict" | "tooLarge" | "readOnly" | "system";
