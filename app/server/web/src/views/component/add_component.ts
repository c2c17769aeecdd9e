import { getApi } from "../../edit/client";
import { submitEdit, submitUpload } from "../../edit/queue";
import { listFiles, readValue } from "../../edit/read";
import type { Operation, Value } from "../../edit/types";
import { updateRoute } from "../../route";
import { createButton, createField, createIcon, createSelect } from "../../ui/controls";
import { h, setChildren, withProps } from "../../ui/dom";
import { createFileInput, isImageFile, isSheetFile, type NamedFile } from "../../ui/files";
import { showFormDialog } from "../../ui/form_dialog";
import { showToast } from "../../ui/overlays";
import { type Starter, starters } from "./starters";

type Table = Record<string, Value>;

const toTable = (value: Value | undefined): Table => (typeof value === "object" && !Array.isArray(value) ? value : {});

function findFreeName(name: string, isTaken: (candidate: string) => boolean): string {
  let candidate = name;
  for (let suffix = 2; isTaken(candidate); suffix++) candidate = `${name}_${suffix}`;
  return candidate;
}

const toKey = (name: string): string =>
  name
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu)
    ?.join("_") ?? "";

const toChoices = (values: string[]) => values.map(value => ({ value, label: value }));

/** Asks for a kind, a name and a source of items, and adds the component as one edit. */
export async function showAddComponentDialog(): Promise<void> {
  const [{ value }, files] = await Promise.all([readValue([]), listFiles()]);
  const game = toTable(value);
  const components = toTable(game.components);
  const isNameTaken = (name: string) => [game.components, game.tables, game.values].some(table => Object.hasOwn(toTable(table), name));
  const nameInput = withProps(h("input.input"), { id: "component-name", required: true, autocomplete: "off" });
  const formSlot = h("div");
  const sampleChoice = { value: "", label: "A new spreadsheet, with sample rows" };
  const sheetChoices = [
    sampleChoice,
    ...toChoices(files.map(file => file.path).filter(path => isSheetFile(path) && !path.startsWith("translations/"))),
  ];
  const sheetSelect = withProps(
    createSelect(sheetChoices, "", () => void showTabs()),
    { id: "component-sheet" },
  );
  const tabSelect = withProps(h("select.input"), { id: "component-tab" });
  const tabField = withProps(createField("Tab", tabSelect), { hidden: true });
  const fileInput = withProps(
    createFileInput(chosen => void uploadFiles(chosen)),
    { id: "component-files" },
  );
  const uploadButton = createButton({ label: "Choose files…", onClick: () => fileInput.click() });
  const sheetField = createField(
    "Items",
    h("div.component-source", sheetSelect, uploadButton),
    "Choose a spreadsheet’s images along with it.",
  );
  let starter = starters[0];
  let keys: Table = {};

  async function showTabs(): Promise<void> {
    const tabs = sheetSelect.value ? await getApi<string[]>("tabs", { path: sheetSelect.value }).catch(() => []) : [];
    setChildren(
      tabSelect,
      tabs.map(tab => new Option(tab, tab)),
    );
    tabField.hidden = tabs.length < 2;
  }

  async function uploadFiles(chosen: NamedFile[]): Promise<void> {
    for (const { path, file } of chosen) if (isImageFile(path)) await submitUpload(`art/${path}`, file);
    const sheet = chosen.find(({ path }) => isSheetFile(path));
    const path = sheet && (await submitUpload(sheet.path, sheet.file))?.path;
    if (!path) return;
    sheetChoices.push({ value: path, label: path });
    sheetSelect.add(new Option(path, path, false, true));
    await showTabs();
  }

  function listForms({ kind, forms }: Starter): Starter["forms"] {
    if (kind !== "box") return forms;
    const decks = Object.keys(components).filter(name => (toTable(components[name]).kind ?? "card") === "card");
    return { ...Object.fromEntries(decks.map(name => [`Fitted to ${name}`, { holds: name }])), ...forms };
  }

  function selectStarter(selected: Starter): void {
    starter = selected;
    const isNameEdited = nameInput.value !== nameInput.defaultValue;
    nameInput.defaultValue = findFreeName(starter.name, isNameTaken);
    if (!isNameEdited) nameInput.value = nameInput.defaultValue;
    const forms = listForms(starter);
    const selectForm = (label = "") => {
      keys = forms[label] ?? {};
    };
    selectForm(Object.keys(forms)[0]);
    setChildren(formSlot, createField("Size and shape", createSelect(toChoices(Object.keys(forms)), "", selectForm)));
    sheetField.style.visibility = tabField.style.visibility = starter.sampleRows ? "" : "hidden";
    for (const button of kindButtons) button.ariaPressed = String(button.value === starter.kind);
  }

  async function addComponent(): Promise<void> {
    const name = toKey(nameInput.value);
    if (!/^\p{L}/u.test(name)) throw new Error("The name must start with a letter.");
    if (isNameTaken(name)) throw new Error(`The game already has “${name}”. Choose another name.`);
    const component: Table = { kind: starter.kind, ...keys };
    const operations: Operation[] = [];
    if (starter.kind === "die") {
      component.dice = findFreeName(`${name}_faces`, candidate => Object.hasOwn(toTable(game.dice), candidate));
      operations.push({ type: "create", path: ["dice", component.dice], value: { faces: [1, 2, 3, 4, 5, 6] } });
    } else if (starter.sampleRows && sheetSelect.value) {
      component.items = sheetSelect.value;
      if (!tabField.hidden) component.sheet = tabSelect.value;
    } else if (starter.sampleRows) {
      component.items = `${findFreeName(name, candidate => files.some(file => file.path.toLowerCase() === `${candidate}.csv`))}.csv`;
      operations.push({ type: "setText", file: component.items, text: starter.sampleRows });
    }
    operations.push({ type: "create", path: ["components", name], value: component });
    // The operations only create, so they apply to the files as they are now.
    const { versions } = await readValue(["game"]);
    void submitEdit({ label: `Add ${name}`, versions, operations }).then(result => {
      if (!result) return;
      showToast(`Added ${name}.`);
      updateRoute({ view: "design", component: name, item: undefined, face: undefined });
    });
  }

  const kindButtons = starters.map(choice =>
    withProps(h("button", createIcon(choice.icon), choice.title), {
      type: "button",
      value: choice.kind,
      onclick: () => selectStarter(choice),
    }),
  );
  selectStarter(starter);
  await showFormDialog({
    title: "Add a component",
    submitLabel: "Add",
    className: "component-dialog",
    body: [
      h("div.component-kinds", kindButtons),
      h("div.component-fields", createField("Name", nameInput), formSlot),
      sheetField,
      tabField,
      fileInput,
    ],
    submit: addComponent,
  });
}
