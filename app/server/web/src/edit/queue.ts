import { createStore } from "../store";
import { getErrorMessage } from "../text";
import { ApiError, postApi, session } from "./client";
import type { EditRequest, EditResult, Versions } from "./types";

export type SaveStatus = { status: "saved" | "saving" } | { status: "failed"; label: string; error: ApiError };

interface QueuedEdit {
  label: string;
  files: readonly string[];
  /** Sends the edit. The versions in overrides replace its own. */
  send(overrides: Versions): Promise<EditResult>;
  resolve(result: EditResult | undefined): void;
}

export const saveStatus = createStore<SaveStatus>({ status: "saved" });

/** Increments when an undo, a redo or a discarded edit invalidates what views show. The open view is then updated. */
export const invalidationCount = createStore(0);

const queue: QueuedEdit[] = [];
const deferredEdits = new Map<() => void, number>(); // to timer ids
// For each file, the versions that only this tab's edits have since replaced, and the version that they produced.
const ownWrites = new Map<string, { replacedVersions: Set<string>; version: string }>();
let activeRun: Promise<void> | undefined;
let writeCount = 0;

export const getWriteCount = (): number => writeCount;

function publishProgress(): void {
  const { status } = saveStatus.get();
  const next = queue.length || deferredEdits.size ? "saving" : "saved";
  if (status !== "failed" && status !== next) saveStatus.set({ status: next });
}

export function recordResult(result: EditResult): void {
  writeCount++;
  const current = session.get();
  if (current) session.set({ ...current, history: result.history });
}

async function runQueue(overrides: Versions): Promise<void> {
  for (let edit = queue[0]; edit; edit = queue[0]) {
    try {
      const result = await edit.send(overrides);
      recordResult(result);
      queue.shift();
      edit.resolve(result);
      overrides = {};
    } catch (error) {
      saveStatus.set({
        status: "failed",
        label: edit.label,
        error: error instanceof ApiError ? error : new ApiError("system", getErrorMessage(error)),
      });
      break;
    }
  }
  activeRun = undefined;
  publishProgress();
}

function startQueue(overrides: Versions = {}): void {
  publishProgress();
  if (queue.length && saveStatus.get().status !== "failed") activeRun ??= runQueue(overrides);
}

function enqueueEdit(edit: Omit<QueuedEdit, "resolve">): Promise<EditResult | undefined> {
  return new Promise(resolve => {
    queue.push({ ...edit, resolve });
    startQueue();
  });
}

/**
 * Saves request after all earlier edits. Its versions may predate this tab's own edits, but no other change.
 * If saving fails, the page says so and the promise stays pending, until a retry saves the edit or the user discards it (undefined).
 */
export function submitEdit(request: EditRequest): Promise<EditResult | undefined> {
  async function send(overrides: Versions): Promise<EditResult> {
    const versions = { ...request.versions };
    for (const [file, writes] of ownWrites) if (writes.replacedVersions.has(versions[file] ?? "")) versions[file] = writes.version;
    const result = await postApi<EditResult>("edit", { ...request, versions: { ...versions, ...overrides } });
    for (const [file, version] of Object.entries(result.versions)) {
      const writes = ownWrites.get(file);
      const earlierVersions = writes && writes.version === versions[file] ? writes.replacedVersions : new Set<string>();
      ownWrites.set(file, { replacedVersions: earlierVersions.add(versions[file] ?? ""), version });
    }
    return result;
  }
  return enqueueEdit({ label: request.label, files: Object.keys(request.versions), send });
}

/** As submitEdit, for the whole text of file. getContent is called at each attempt, and its version must be the file's exactly. */
export function submitText(
  file: string,
  getContent: () => { text: string; version: string; mergeKey?: string },
): Promise<EditResult | undefined> {
  const label = `Edit ${file}`;
  function send(overrides: Versions): Promise<EditResult> {
    const { text, version, mergeKey } = getContent();
    const request: EditRequest = {
      label,
      mergeKey,
      versions: { [file]: version, ...overrides },
      operations: [{ type: "setText", file, text }],
    };
    return postApi("edit", request);
  }
  return enqueueEdit({ label, files: [file], send });
}

/** As submitEdit, for a file's content. The result's path is where it was stored. */
export const submitUpload = (path: string, content: Blob, version?: string): Promise<EditResult | undefined> =>
  enqueueEdit({
    label: `Add ${path}`,
    files: [path],
    send: overrides => postApi("upload", content, { path, version: overrides[path] ?? version }),
  });

/** Calls submit after delay milliseconds without another call for it, or sooner if an undo needs it. Until then the status is "saving". */
export function deferEdit(submit: () => void, delay: number): void {
  clearTimeout(deferredEdits.get(submit));
  deferredEdits.set(submit, setTimeout(flushDeferredEdits, delay));
  publishProgress();
}

export function flushDeferredEdits(): void {
  for (const [submit, timer] of deferredEdits) {
    clearTimeout(timer);
    deferredEdits.delete(submit);
    submit();
  }
  publishProgress();
}

/** Resolves when the queue is empty or has failed. */
export async function waitForQueue(): Promise<void> {
  while (activeRun) await activeRun;
}

/** Saves all edits. Returns false if one has failed. Call it before a command that reads the files. */
export async function saveAllEdits(): Promise<boolean> {
  flushDeferredEdits();
  await waitForQueue();
  return saveStatus.get().status !== "failed";
}

/** Records versions as read from disk. A file that another program changed no longer inherits this tab's edits. */
export function recordReadVersions(versions: Versions): void {
  for (const [file, version] of Object.entries(versions)) if (ownWrites.get(file)?.version !== version) ownWrites.delete(file);
}

export function invalidateViews(): void {
  ownWrites.clear();
  invalidationCount.set(invalidationCount.get() + 1);
}

/** Sends the failed edit again. overrides has the versions of the files that the user chose to overwrite. */
export function retryFailedEdit(overrides: Versions = {}): void {
  if (saveStatus.get().status !== "failed") return;
  saveStatus.set({ status: "saving" });
  startQueue(overrides);
}

/** Drops the failed edit, and the later edits of its files, which may depend on it. */
export function discardFailedEdit(): void {
  const [failed] = queue;
  if (!failed || saveStatus.get().status !== "failed") return;
  for (const edit of queue.filter(edit => edit === failed || edit.files.some(file => failed.files.includes(file)))) {
    queue.splice(queue.indexOf(edit), 1);
    edit.resolve(undefined);
  }
  retryFailedEdit();
  invalidationCount.set(invalidationCount.get() + 1);
}
