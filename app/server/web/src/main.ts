import { Plus } from "lucide";
import { pollGameNames } from "./api/state";
import { ApiError, refreshSession, session } from "./edit/client";
import { createEditControls } from "./edit/controls";
import { updateRoute } from "./route";
import { createDiagnosticsPanel } from "./shell/diagnostics";
import { createHeader } from "./shell/header";
import { availableViews } from "./shell/navigation";
import { createRail } from "./shell/rail";
import { createWorkspace } from "./shell/workspace";
import { getErrorMessage } from "./text";
import { createButton } from "./ui/controls";
import { withProps } from "./ui/dom";
import { showToast } from "./ui/overlays";
import { showAddComponentDialog } from "./views/component/add_component";
import { viewDefinitions } from "./views/registry";

await refreshSession().catch(error => {
  if (error instanceof ApiError && error.code === "forbidden")
    showToast("This tab is read-only. To edit, open the address that punchboard edit printed.", "error");
});
const editControls = session.get() && createEditControls();
availableViews.set(viewDefinitions.filter(view => editControls || !view.isEditOnly));
if (session.get()?.directory === "") {
  document.body.classList.add("has-no-game");
  updateRoute({ view: "start" });
}
const addComponent = () => showAddComponentDialog().catch(error => showToast(getErrorMessage(error), "error"));
const addButton =
  editControls && withProps(createButton({ label: "Add component", icon: Plus, onClick: addComponent }), { id: "add-component" });
const { statusButton, panel } = createDiagnosticsPanel();
document.body.append(
  createHeader(addButton, editControls?.controls, statusButton),
  createRail(),
  editControls?.banner ?? "",
  createWorkspace(),
  panel,
);
// By default, the browser leaves the page to show a file that is dropped outside a drop target.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(type, event => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}
void pollGameNames();
