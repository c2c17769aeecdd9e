import { CloudUpload, ListChecks, TriangleAlert } from "lucide";
import { formatCount, getErrorMessage } from "../../text";
import { createButton, createField, createIcon } from "../../ui/controls";
import { type Child, h, setChildren, withProps } from "../../ui/dom";
import { type JobResult, renderResult, streamJob } from "./job";
import { capitalize } from "./options";

// The JSON of /api/vendor-upload, which vendor_upload.go declares.
interface Plan {
  game: string;
  isNewGame: boolean;
  steps: { action: "create" | "update" | "remove" | "keep"; name: string; product: string; detail: string }[];
  imageCount: number;
  omissions: string[] | null;
  notes: string[] | null;
  digest: string;
}

interface UploadRequest {
  credentials?: { apiKey: string; username: string; password: string };
  designer?: string;
  planDigest?: string;
}

interface UploadResult extends JobResult {
  plan?: Plan;
  warnings?: string[];
}

type UploadEvent = { status: string; done: number; total: number; result?: UploadResult };

export const uploadSummary = "Creates the game in your account, and later sends only what changed. It never publishes or orders.";

const disclaimer =
  "The upload has not been run against the live service, only against a mock of it. Check every component on the site before you order.";

const renderWarning = (text: string): HTMLElement => h("div.output-status.warning", createIcon(TriangleAlert), h("p", text));

function renderPlan({ game, isNewGame, steps, imageCount, omissions, notes }: Plan): Child {
  const rows = steps.map(({ action, name, product, detail }) =>
    h("tr", h(`td.upload-action.upload-${action}`, capitalize(action)), h("td", name), h("td", product), h("td", detail)),
  );
  const hints = [...(omissions ?? []).map(omission => `Left out: ${omission}`), ...(notes ?? [])];
  return [
    h(
      "p",
      isNewGame ? "It will create the game " : "It will update the game ",
      h("strong", game),
      `, and send ${formatCount(imageCount, "image")}.`,
    ),
    h("div.upload-plan", h("table", h("tbody", rows))),
    hints.map(hint => h("p.output-hint", hint.replaceAll("`", ""))),
  ];
}

/** Creates the button and the body of the upload's card. The credentials exist only in its inputs, which a successful upload clears. */
export function createUploadControls(): { button: HTMLButtonElement; element: HTMLElement } {
  const createInput = (name: string, type: "text" | "password", required = true) =>
    withProps(h("input.input"), { id: `upload-${name}`, type, required, autocomplete: "off", spellcheck: false });
  const [apiKey, username, password] = [
    createInput("key", "password"),
    createInput("username", "text"),
    createInput("password", "password"),
  ];
  const designer = createInput("designer", "text", false);
  const designerField = createField("Designer", designer, "Only if the account has several.");
  const form = h(
    "form.upload-form",
    h(
      "div.output-settings",
      createField("Username", username),
      createField("Password", password),
      createField("API key", apiKey, "Make one at thegamecrafter.com/account/apikeys."),
      designerField,
    ),
    h(
      "div.output-location",
      h("p", "These go only to The Game Crafter, and are not saved."),
      withProps(h("button.button.primary", createIcon(CloudUpload), "Upload"), { id: "upload" }),
    ),
  );
  const [planElement, statusElement] = [h("div.output-result"), withProps(h("div.output-result"), { ariaLive: "polite" })];
  const button = withProps(createButton({ label: "Show the plan", icon: ListChecks, onClick: () => void runRequest({}) }), {
    id: "upload-plan",
  });
  let shownPlan: Plan | undefined;

  async function fetchResult(request: UploadRequest): Promise<UploadResult> {
    const controller = new AbortController();
    const [bar, label] = [h("progress"), h("small", "Checking the game…")];
    setChildren(statusElement, h("div.output-progress", bar, label, createButton({ label: "Stop", onClick: () => controller.abort() })));
    const showProgress = ({ status, done, total }: UploadEvent) => {
      label.textContent = `${status}…`;
      if (total) withProps(bar, { max: total, value: done });
    };
    return streamJob<UploadEvent>("vendor-upload", request, controller.signal, showProgress).catch(error => ({
      error: controller.signal.aborted ? `Stopped.${request.credentials ? " Upload again to resume." : ""}` : getErrorMessage(error),
    }));
  }

  async function runRequest(request: UploadRequest): Promise<void> {
    [button.disabled, form.hidden] = [true, true];
    const { plan, warnings = [], ...result } = await fetchResult(request);
    if (plan || !request.credentials || !result.error) shownPlan = plan; // a failed upload keeps its plan, to be resumed
    if (request.credentials && !result.error) form.reset();
    if (result.error) result.error = capitalize(result.error);
    else if (plan) result.lines = ["The game passes this vendor’s checks. Nothing has been sent."];
    setChildren(planElement, shownPlan && renderPlan(shownPlan));
    setChildren(statusElement, renderResult(result), warnings.map(renderWarning));
    [button.disabled, form.hidden, designerField.hidden] = [false, !shownPlan, !shownPlan?.isNewGame];
    (shownPlan ? form : statusElement).scrollIntoView({ block: "nearest" });
  }

  form.hidden = true;
  form.onsubmit = event => {
    event.preventDefault();
    const credentials = { apiKey: apiKey.value, username: username.value, password: password.value };
    void runRequest({ credentials, designer: designer.value.trim(), planDigest: shownPlan?.digest ?? "" });
  };
  return { button, element: h("div.output-result.upload", renderWarning(disclaimer), planElement, statusElement, form) };
}
