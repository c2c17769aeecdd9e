import { getJson } from "../../api/http";
import type { GameState, StateResponse } from "../../api/types";
import { readValue } from "../../edit/read";
import { updateRoute } from "../../route";
import type { View } from "../../shell/view";
import { formatCount } from "../../text";
import { createButton, createPanel, createSelect } from "../../ui/controls";
import { type Child, h, renderIfChanged, withProps } from "../../ui/dom";
import { getImageUrl } from "../../ui/images";
import { createJobPanel } from "./job";
import { capitalize, fetchOutputOptions } from "./options";
import { createSettingsForm, type Setting, type SettingsForm } from "./settings";

const maxThumbnails = 8;

const toChoices = (labels: Record<string, string>) => Object.entries(labels).map(([value, label]) => ({ value, label }));

const listMainSettings = (papers: string[]): Setting[] => [
  { key: "paper", label: "Paper", choices: papers.map(name => ({ value: name === "a4" ? "" : name, label: capitalize(name) })) },
  {
    key: "backs",
    label: "Backs",
    choices: toChoices({
      "": "Two-sided printer",
      manual: "Turn the sheets by hand",
      fold: "Beside the fronts, to fold",
      none: "No backs",
    }),
  },
  { key: "flip", label: "The printer flips on the", choices: toChoices({ "": "Long edge", short: "Short edge" }) },
  { key: "cut_marks", label: "Cut marks", defaultChecked: true },
  { key: "ink_saver", label: "Save ink", defaultChecked: false },
  { key: "stamp", label: "Stamp the version on pieces", defaultChecked: false },
  { key: "blank_backs", label: "Blank page behind one-sided sheets", defaultChecked: false },
];

const spacingSettings: Setting[] = [
  { key: "margin", label: "Paper margin, mm", placeholder: "Automatic", isNumber: true },
  { key: "gap", label: "Gap between pieces, mm", placeholder: "Automatic", isNumber: true },
  { key: "bleed", label: "Bleed, mm", placeholder: "Automatic", isNumber: true },
  { key: "offset", label: "Offset of backs, mm", placeholder: "0,0", hint: "Right, then down. The test sheet measures it." },
];

const imageSettings: Setting[] = [
  {
    key: "format",
    label: "Files to write",
    choices: toChoices({ "": "PDF and SVG", pdf: "PDF only", "pdf,png": "PDF and PNG", "pdf,svg,png": "PDF, SVG and PNG" }),
  },
  { key: "dpi", label: "PNG pixels per inch", placeholder: "300", isNumber: true },
  { key: "trim", label: "End images at the cut", defaultChecked: false },
  { key: "embed_images", label: "Put all art inside each SVG", defaultChecked: false },
];

const createStep = (number: number, title: string, summary: Child, actions: Child, ...body: Child[]): HTMLElement =>
  h("section.card.output-card", h("header", h("span.output-number", number), h("div", h("h2", title), h("small", summary)), actions), body);

function renderThumbnails({ tiles }: Pick<GameState, "tiles">, view: string): Child {
  const figures = tiles.slice(0, maxThumbnails).map(tile => {
    const image = view === "changes" ? tile.images.at(-1) : tile.images[0];
    const img = image && withProps(h("img"), { src: getImageUrl(image), alt: "", loading: "lazy" });
    if (img) img.style.aspectRatio = `${image.width} / ${image.height}`; // reserves its width while it loads
    const onclick = () => updateRoute({ view });
    const caption = view === "sheets" && tile.group !== tiles[0]?.group ? tile.group : tile.name || tile.id;
    return withProps(h("button", img, h("small", caption)), { onclick, title: tile.note ?? "" });
  });
  const omittedCount = tiles.length - figures.length;
  return [
    figures,
    omittedCount > 0 && createButton({ label: `${omittedCount} more`, kind: "ghost", onClick: () => updateRoute({ view }) }),
  ];
}

export function createView(): View {
  const [buildPanel, recordPanel, reprintPanel, calibratePanel] = [createJobPanel(), createJobPanel(), createJobPanel(), createJobPanel()];
  const [settings, selection, sheetSummary, changeSummary] = [
    h("div.output-sidebar"),
    h("span"),
    h("span"),
    withProps(h("span"), { id: "change-summary" }),
  ];
  const [sheets, changes] = [h("div.output-thumbnails"), h("div.output-thumbnails")];
  let forms: SettingsForm[] = [];
  let component = "";
  let lastContent = "";
  let updateCount = 0;
  const getOnly = () => (component ? [component] : undefined);
  const reprintActions = withProps(
    h(
      "div.button-row",
      createButton({ label: "See the changes", onClick: () => updateRoute({ view: "changes" }) }),
      reprintPanel.createRunButton("Build the reprint", () => ({ kind: "reprint", only: getOnly() })),
    ),
    { hidden: true },
  );

  async function createForms(): Promise<void> {
    const { papers } = await fetchOutputOptions();
    forms = [listMainSettings(papers), spacingSettings, imageSettings].map(group => createSettingsForm(["print"], group));
    const [main, spacing, images] = forms.map(form => form.element);
    const calibrateButton = calibratePanel.createRunButton("Make a test sheet", () => ({ kind: "calibrate" }), "secondary");
    settings.append(
      main ?? "",
      h("details", h("summary", "Spacing and alignment"), spacing, calibrateButton),
      h("details", h("summary", "Image files"), images),
    );
    for (const form of forms) void form.refresh();
  }

  async function showComponents(): Promise<void> {
    const names = Object.keys((await readValue(["components"])).value ?? {});
    if (!names.includes(component)) component = "";
    const choices = ["", ...names].map(value => ({ value, label: value ? `Only ${value}` : "All pieces" }));
    const selectComponent = (name: string) => {
      component = name;
    };
    renderIfChanged(
      selection,
      names,
      () => names.length > 1 && withProps(createSelect(choices, component, selectComponent), { id: "only", ariaLabel: "Pieces" }),
    );
  }

  async function showChanges(): Promise<void> {
    const requestNumber = ++updateCount;
    const { notice, tiles, notes } = await getJson<StateResponse>("state", { view: "changes" });
    if (requestNumber !== updateCount) return;
    const hasChanges = Boolean(tiles?.length || notes?.length);
    const hasNoRecord = !hasChanges && notice?.code;
    changeSummary.textContent = hasNoRecord
      ? "After step 2, the pieces that you change show here, to print by themselves."
      : hasChanges
        ? `${notice?.title}: ${tiles?.length ? formatCount(tiles.length, "item") : "no items"}.`
        : `${notice?.title ?? "Nothing to compare yet"}.`;
    reprintActions.hidden = !hasChanges;
    renderIfChanged(changes, tiles, () => renderThumbnails({ tiles: tiles ?? [] }, "changes"));
  }

  const ignoreFailure = () => undefined; // the status button reports a stopped server and a broken game
  createForms().catch(ignoreFailure);
  const steps = h(
    "div.output-column",
    calibratePanel.element,
    createStep(
      1,
      "Print the kit",
      sheetSummary,
      [selection, buildPanel.createRunButton("Build the PDF", () => ({ kind: "build", only: getOnly() }))],
      sheets,
      buildPanel.element,
    ),
    createStep(
      2,
      "Record it as printed",
      "Do this whenever the copy on your table matches the game.",
      recordPanel.createRunButton("Record as printed", () => ({ kind: "printed", only: getOnly() }), "secondary"),
      recordPanel.element,
    ),
    createStep(3, "Reprint only what changed", changeSummary, reprintActions, changes, reprintPanel.element),
  );
  calibratePanel.element.classList.add("card");
  return {
    element: h("div.view", h("div.view-body.output", createPanel("Print settings", settings), h("div.output-scroller", steps))),
    update(state) {
      const content = JSON.stringify(state.tiles.map(tile => tile.images));
      if (content !== lastContent) for (const panel of [buildPanel, reprintPanel]) panel.markOutdated();
      lastContent = content;
      sheetSummary.textContent =
        state.groups.map(group => [group.title, group.summary].filter(Boolean).join(": ")).join(" · ") || "There are no sheets yet.";
      renderIfChanged(sheets, content, () => renderThumbnails(state, "sheets"));
      for (const form of forms) void form.refresh();
      showComponents().catch(ignoreFailure);
      showChanges().catch(ignoreFailure);
    },
  };
}
