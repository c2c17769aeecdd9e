import { Factory, Globe, type IconNode, Languages, MonitorPlay, Package, Printer, Scissors } from "lucide";
import { route, updateRoute } from "../../route";
import type { View } from "../../shell/view";
import { getErrorMessage } from "../../text";
import { createField, createIcon, createPanel } from "../../ui/controls";
import { type Child, h, setChildren, withProps } from "../../ui/dom";
import { enableArrowNavigation } from "../../ui/overlays";
import { createJobPanel } from "./job";
import { capitalize, fetchOutputOptions, type Target } from "./options";
import { createSettingsForm, type Setting } from "./settings";
import { createUploadControls, uploadSummary } from "./upload";

const groups = { make: "Have it made", play: "Play online", other: "More" } as const;

interface Presentation {
  title: string;
  icon: IconNode;
  group: keyof typeof groups;
}

/** The server lists the targets. One that is missing here shows under its own name. */
const presentations: Record<string, Presentation> = {
  thegamecrafter: { title: "The Game Crafter", icon: Factory, group: "make" },
  makeplayingcards: { title: "MakePlayingCards", icon: Factory, group: "make" },
  drivethrucards: { title: "DriveThruCards", icon: Factory, group: "make" },
  press: { title: "Any print shop", icon: Printer, group: "make" },
  tts: { title: "Tabletop Simulator", icon: MonitorPlay, group: "play" },
  screentop: { title: "Screentop.gg", icon: MonitorPlay, group: "play" },
  virtualtabletop: { title: "VirtualTabletop.io", icon: MonitorPlay, group: "play" },
  web: { title: "Playtest website", icon: Globe, group: "play" },
  cutter: { title: "Cutting machine", icon: Scissors, group: "other" },
};

const settingLabels: Record<string, string> = {
  base_url: "Address of the images",
  bgg_url: "BoardGameGeek address",
  copies: "Pages for every copy",
  dpi: "Pixels per inch",
  first: "First side",
  profile: "Colour profile",
  safe: "Safe area",
  since: "Patch notes since",
};

interface Page extends Presentation {
  name: string;
  element: HTMLElement;
  refresh?(): Promise<void>;
}

const listSettings = ({ settings = [] }: Target): Setting[] =>
  settings.map(({ key, doc, isBool, isNumber, choices }) => ({
    key,
    isNumber,
    label: settingLabels[key] ?? capitalize(key.replaceAll("_", " ")),
    hint: doc.replaceAll("`", ""),
    placeholder: "Default",
    // The schema has no defaults, so a boolean is a choice of three.
    choices: (isBool ? ["", "true", "false"] : choices && ["", ...choices])?.map(value => ({
      value,
      label: { "": "Default", true: "Yes", false: "No" }[value] ?? capitalize(value),
    })),
  }));

const createCard = (title: string, summary: string, actions: Child, ...body: Child[]): HTMLElement =>
  h("section.card.output-card", h("header", h("div", h("h2", title), h("small", summary)), actions), body);

function createUploadCard(): HTMLElement {
  const { button, element } = createUploadControls();
  return createCard("Upload to The Game Crafter", uploadSummary, button, element);
}

function createTargetPage(target: Target): Page {
  const { name, summary, products } = target;
  const presentation = presentations[name] ?? { title: name, icon: Package, group: "other" };
  const panel = createJobPanel();
  const form = createSettingsForm(["export", name], listSettings(target));
  const element = h(
    "div.output-column",
    createCard(
      presentation.title,
      `${summary}.`,
      panel.createRunButton("Export", () => ({ kind: "export", target: name })),
      panel.element,
    ),
    name === "thegamecrafter" && createUploadCard(),
    target.settings && createCard("Settings", "They are saved with the game.", undefined, form.element),
    products && h("details.card", h("summary", "This vendor’s products"), h("pre.output-products", products)),
  );
  return { ...presentation, name, element, refresh: form.refresh };
}

function createTranslationPage(): Page {
  const panel = createJobPanel();
  const input = withProps(h("input.input"), { id: "translation-language", placeholder: "fr", spellcheck: false });
  const button = panel.createRunButton("Write the sheet", () => ({ kind: "translate", language: input.value.trim() }));
  const summary = "A spreadsheet of every printed text, for a translator. Writing it again keeps what is translated.";
  const field = h("div.output-settings", createField("Language code", input, "Such as fr, de, ja or pt-BR."));
  const element = h("div.output-column", createCard("Translation sheet", summary, button, field, panel.element));
  return { name: "translation", title: "Translation sheet", icon: Languages, group: "other", element };
}

export function createView(): View {
  const [list, content] = [h("div.output-targets"), h("div.output-scroller")];
  let pages: Page[] = [];

  function showPage(): void {
    const page = pages.find(({ name }) => name === route.get().target) ?? pages[0];
    if (!page) return;
    for (const button of list.querySelectorAll("button")) button.ariaCurrent = String(button.value === page.name);
    if (content.firstChild !== page.element) setChildren(content, page.element);
    void page.refresh?.();
  }

  async function createPages(): Promise<void> {
    pages = [...(await fetchOutputOptions()).targets.map(createTargetPage), createTranslationPage()];
    const createItem = ({ name, title, icon }: Page) =>
      withProps(h("button.list-item", createIcon(icon), h("span", title)), {
        value: name,
        onclick() {
          updateRoute({ target: name });
          showPage();
        },
      });
    setChildren(
      list,
      Object.entries(groups).map(([group, title]) => [h("h3", title), pages.filter(page => page.group === group).map(createItem)]),
    );
    showPage();
  }

  enableArrowNavigation(list);
  createPages().catch(error => setChildren(content, h("p.form-error", getErrorMessage(error))));
  return { element: h("div.view", h("div.view-body.output", createPanel("Export", list), content)), update: showPage };
}
