import { createDiagnosticItem } from "../../shell/diagnostics";
import { createButton, createField } from "../../ui/controls";
import { h, withProps } from "../../ui/dom";
import { showFormDialog } from "../../ui/form_dialog";
import { type Recipe, type RecipePreview, type StartScreen, switchGame } from "./api";
import { showDirectoryDialog } from "./directory_dialog";
import { createFaceImages } from "./gallery";

const maxListedWarnings = 3;

/** Asks for a name and a location, then creates the game and opens it. */
export function showCreateDialog(screen: StartScreen, recipe: Recipe, title: string, name: string, preview?: RecipePreview): void {
  const nameInput = withProps(h("input.input"), { id: "game-name", value: name, required: true, autofocus: true, autocomplete: "off" });
  const parentInput = withProps(h("input.input"), { id: "game-parent", required: true, spellcheck: false });
  parentInput.value = localStorage.getItem("parentDirectory") ?? screen.parent;
  const destination = h("code");
  function showDestination(): void {
    destination.textContent = parentInput.value.trim().replace(/[\\/]$/, "") + screen.separator + nameInput.value.trim();
  }
  nameInput.oninput = parentInput.oninput = showDestination;
  showDestination();
  const browseButton = createButton({
    label: "Browse…",
    onClick: () =>
      void showDirectoryDialog({
        title: "Where to keep the game",
        submitLabel: "Use this folder",
        initialPath: parentInput.value,
        submit(path) {
          parentInput.value = path;
          showDestination();
        },
      }),
  });
  const warnings = preview?.diagnostics?.slice(0, maxListedWarnings).map(item => createDiagnosticItem({ ...item, source: "" }, false));
  void showFormDialog({
    title,
    submitLabel: "Create game",
    className: "start-dialog",
    body: [
      preview?.faces && h("div.start-large-faces", createFaceImages(preview)),
      createField("Name", nameInput),
      createField("Location", h("div.start-path", parentInput, browseButton)),
      h("p.start-note", "The game gets a new folder, ", destination, recipe.sheet && ", with its own copy of your spreadsheet and images"),
      warnings && h("ul.start-warnings", warnings),
    ],
    async submit() {
      const parent = parentInput.value.trim();
      await switchGame("start/create", { recipe, parent, name: nameInput.value });
      localStorage.setItem("parentDirectory", parent);
    },
  });
  nameInput.select();
}
