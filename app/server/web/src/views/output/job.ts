import { CircleAlert, CircleCheck, Download, ExternalLink, File, FileText, FolderOpen, Globe } from "lucide";
import type { Diagnostic } from "../../api/types";
import { fetchApi, postApi } from "../../edit/client";
import { saveAllEdits } from "../../edit/queue";
import { createDiagnosticItem } from "../../shell/diagnostics";
import { formatCount, getErrorMessage } from "../../text";
import { createButton, createIcon } from "../../ui/controls";
import { type Child, h, setChildren, withProps } from "../../ui/dom";
import { showToast } from "../../ui/overlays";

// The JSON of /api/job, which job_routes.go declares.
export interface JobRequest {
  kind: "build" | "reprint" | "printed" | "calibrate" | "translate" | "export";
  target?: string;
  language?: string;
  only?: string[];
}

export interface JobResult {
  error?: string;
  diagnostics?: Diagnostic[];
  lines?: string[];
  directory?: string;
  key?: string;
  files?: { path: string; size: number }[];
}

type JobEvent = { completed: number; total: number; result?: JobResult };

const maxListedFiles = 300;
const maxListedDiagnostics = 50;

/** Posts request to /api/path, whose response has one JSON event on each line. */
export async function streamJob<Event extends { result?: JobResult }>(
  path: string,
  request: object,
  signal: AbortSignal,
  onProgress: (event: Event) => void,
): Promise<NonNullable<Event["result"]> | JobResult> {
  if (!(await saveAllEdits())) return { error: "Save or discard the unsaved edit first." };
  const response = await fetchApi(path, {}, { method: "POST", body: JSON.stringify(request), signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let pendingText = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (pendingText + chunk.value).split("\n");
    pendingText = lines.pop() ?? "";
    for (const event of lines.map(line => JSON.parse(line) as Event)) {
      if (event.result) return event.result;
      onProgress(event);
    }
  }
  return { error: "Punchboard stopped before it had finished." };
}

const formatSize = (size: number): string => (size < 1e6 ? `${Math.ceil(size / 1e3)} kB` : `${(size / 1e6).toFixed(1)} MB`);

function createFileRow(key: string, path: string, size: number): HTMLElement {
  const href = `output/${key}/${path.split("/").map(encodeURIComponent).join("/")}`;
  const isViewable = /\.(pdf|png|jpg|svg|txt)$/.test(path);
  return h(
    "li",
    createIcon(/\.(pdf|txt)$/.test(path) ? FileText : File),
    h("span", path),
    h("small", formatSize(size)),
    isViewable &&
      withProps(h("a.button.secondary", createIcon(ExternalLink), "Open"), { href, target: "_blank", ariaLabel: `Open ${path}` }),
    withProps(h("a.button.ghost.icon-only", createIcon(Download)), { href, download: path.split("/").at(-1), title: `Download ${path}` }),
  );
}

function renderFiles({ key, directory, files = [] }: JobResult): Child {
  if (!key) return undefined;
  const openOutput = (isSite: boolean) => postApi("job/open", { key, isSite }).catch(error => showToast(getErrorMessage(error), "error"));
  const createList = (listed: typeof files) =>
    h(
      "ul.output-files",
      listed.slice(0, maxListedFiles).map(({ path, size }) => createFileRow(key, path, size)),
    );
  const documents = files.filter(({ path }) => files.length === 1 || /^[^/]*\.(pdf|txt|vtt|json|xml|html)$/.test(path));
  const others = files.filter(file => !documents.includes(file));
  return [
    documents.length > 0 && createList(documents),
    others.length > 0 &&
      h("details", h("summary", formatCount(others.length, documents.length ? "more file" : "file")), createList(others)),
    h(
      "div.output-location",
      h("p", "Saved in ", h("code", directory)),
      files.some(({ path }) => path === "index.html") &&
        createButton({ label: "Open the site", icon: Globe, onClick: () => openOutput(true) }),
      createButton({ label: "Show folder", icon: FolderOpen, onClick: () => openOutput(false) }),
      files.length > 1 &&
        withProps(h("a.button.secondary", createIcon(Download), "Download all"), { href: `output-archive/${key}`, download: "" }),
    ),
  ];
}

export function renderResult(result: JobResult): Child {
  const { error, lines = [], diagnostics = [] } = result;
  const diagnosticList = h(
    "ul.output-diagnostics",
    diagnostics.slice(0, maxListedDiagnostics).map(diagnostic => createDiagnosticItem(diagnostic)),
  );
  const messages = error ? [error, ...lines] : lines.length ? lines : ["Done."];
  return [
    h(
      `div.output-status.${error ? "error" : "success"}`,
      createIcon(error ? CircleAlert : CircleCheck),
      h(
        "div",
        messages.map(line => h("p", line)),
      ),
    ),
    renderFiles(result),
    diagnostics.length > 0 &&
      (error ? diagnosticList : h("details", h("summary", formatCount(diagnostics.length, "warning")), diagnosticList)),
  ];
}

export interface JobPanel {
  /** Shows the progress, and then the result. */
  element: HTMLElement;
  /** Creates a button that runs the job. It is disabled while a job of this panel runs. */
  createRunButton(label: string, getRequest: () => JobRequest, kind?: "primary" | "secondary"): HTMLButtonElement;
  /** Notes that the game has changed since the files were written. */
  markOutdated(): void;
}

export function createJobPanel(): JobPanel {
  const element = withProps(h("div.output-result"), { ariaLive: "polite" });
  const buttons: HTMLButtonElement[] = [];
  const outdatedNote = h("p.output-outdated.warning", "The game has changed since these files were written.");

  async function runJob(request: JobRequest): Promise<void> {
    const controller = new AbortController();
    const [bar, count] = [h("progress"), h("small", "Checking the game…")];
    setChildren(element, h("div.output-progress", bar, count, createButton({ label: "Cancel", onClick: () => controller.abort() })));
    for (const button of buttons) button.disabled = true;
    const result = await streamJob<JobEvent>("job", request, controller.signal, ({ completed, total }) => {
      if (!total) return;
      withProps(bar, { max: total, value: completed });
      count.textContent = `${Math.min(completed, total)} of ${total}`;
    }).catch((error): JobResult => ({ error: getErrorMessage(error) }));
    setChildren(element, controller.signal.aborted ? h("p.output-hint", "Cancelled.") : renderResult(result));
    for (const button of buttons) button.disabled = false;
    element.scrollIntoView({ block: "nearest" });
  }

  return {
    element,
    createRunButton(label, getRequest, kind = "primary") {
      const button = createButton({ label, kind, onClick: () => void runJob(getRequest()) });
      buttons.push(button);
      return button;
    },
    markOutdated() {
      element.querySelector(".output-location")?.before(outdatedNote);
    },
  };
}
