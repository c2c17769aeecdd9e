import type { Query } from "../api/http";
import { getApi } from "./client";
import { getWriteCount, recordReadVersions, waitForQueue } from "./queue";
import type { FileInfo, Grid, Path, TextFile, ValueResult, Versions } from "./types";

/** Gets /api/path once the queued edits are saved, and again if one is saved meanwhile, so the result never predates an edit. */
export async function readAfterEdits<T>(path: string, query: Query, getVersions: (result: T) => Versions = () => ({})): Promise<T> {
  for (;;) {
    await waitForQueue();
    const writeCount = getWriteCount();
    const result = await getApi<T>(path, query);
    await waitForQueue();
    if (writeCount !== getWriteCount()) continue;
    recordReadVersions(getVersions(result));
    return result;
  }
}

export const listFiles = async (): Promise<FileInfo[]> => (await readAfterEdits<{ files?: FileInfo[] }>("files", {})).files ?? [];

export const readTextFile = (path: string): Promise<TextFile> =>
  readAfterEdits<TextFile>("file", { path }, file => ({ [file.path]: file.version }));

export const readValue = (path: Path, file?: string): Promise<ValueResult> =>
  readAfterEdits<ValueResult>("value", { path: JSON.stringify(path), file }, result => result.versions);

export const readTable = (name: string): Promise<Grid> => readAfterEdits<Grid>("table", { name }, grid => ({ [grid.file]: grid.version }));
