import { ArrowLeft, Dices, FileSpreadsheet, FolderOpen, ImagePlus } from "lucide";
import { getApi, postApi } from "../../edit/client";
import { createDiagnosticItem } from "../../shell/diagnostics";
import type { View } from "../../shell/view";
import { formatCount, getErrorMessage } from "../../text";
import { createButton, createIcon, createSelect } from "../../ui/controls";
import { type Child, h, setChildren, withProps } from "../../ui/dom";
import { acceptDroppedFiles, createFileInput, isImageFile, isSheetFile, type NamedFile } from "../../ui/files";
import { showToast } from "../../ui/overlays";
import { type Recipe, type StartScreen, switchGame } from "./api";
import { showCreateDialog } from "./create_dialog";
import { showDirectoryDialog } from "./directory_dialog";
import { createGallery, fetchPreview, type GalleryEntry } from "./gallery";

/** The files that were dropped so far. */
interface Import {
  id?: string;
  sheets: string[];
  imagePaths: Set<string>;
}

const createSection = (title: string, summary: string, content: Child): HTMLElement =>
  h("section.start-section", h("h2", title, h("small", summary)), content);

const reportError = (error: unknown): void => showToast(getErrorMessage(error), "error");

export function createView(): View {
  const content = h("div.start-content");
  const fileInput = withProps(
    createFileInput(files => void importFiles(files)),
    { id: "start-files" },
  );
  const directoryInput = createFileInput(files => void importFiles(files), true);
  const element = h("div.start", content, fileInput, directoryInput);
  let screen: StartScreen | undefined;
  let dropped: Import = { sheets: [], imagePaths: new Set() };
  let selectedSheet = "";
  let previews = new AbortController();

  function restartPreviews(): AbortSignal {
    previews.abort();
    previews = new AbortController();
    return previews.signal;
  }

  function createEntry(title: string, summary: string | undefined, recipe: Recipe): GalleryEntry {
    const sheetName = recipe.sheet?.replace(/^.*\/|\.[^.]*$/g, "");
    return {
      title,
      summary,
      recipe,
      onChoose: (shownTitle, preview) =>
        screen && showCreateDialog(screen, recipe, shownTitle, sheetName ?? (recipe.game ? shownTitle : "My game"), preview),
    };
  }

  const listDesigns = (recipe: Recipe): GalleryEntry[] =>
    (screen?.designs ?? []).map(({ name, title, summary }) => createEntry(title, summary, { ...recipe, design: name }));

  function createRecentCard({ recent, parent }: StartScreen): HTMLElement {
    const openDirectory = (directory: string) => switchGame("start/open", { directory });
    const onClick = () =>
      void showDirectoryDialog({
        title: "Open a game",
        submitLabel: "Open",
        initialPath: parent,
        selectsGame: true,
        submit: openDirectory,
      });
    const rows = recent?.map(({ name, path }) =>
      withProps(h("button.list-item", createIcon(Dices), h("strong", name), h("span", path)), {
        title: path,
        onclick: () => openDirectory(path).catch(reportError),
      }),
    );
    return h(
      "div.card.start-recent",
      h("header", h("h2", "Your games"), createButton({ label: "Open a game…", icon: FolderOpen, onClick })),
      h("div", rows ?? h("p", "The games that you open or create are listed here.")),
    );
  }

  function showHome(): void {
    if (!screen) return;
    const signal = restartPreviews();
    dropped = { sheets: [], imagePaths: new Set() };
    const games = screen.games.map(({ name, title }) => createEntry(title, undefined, { game: name }));
    const designs = [createEntry("Simple deck", "A few plain cards, with comments that explain them.", {}), ...listDesigns({})];
    const dropZone = h(
      "div.start-drop",
      createIcon(FileSpreadsheet),
      h("h2", "Drop a spreadsheet to make its cards"),
      h("p", "Excel, OpenDocument or CSV, with a row for each card. Drop its images too."),
      h(
        "div.button-row",
        createButton({ label: "Choose files…", kind: "primary", onClick: () => fileInput.click() }),
        createButton({ label: "Choose a folder…", onClick: () => directoryInput.click() }),
      ),
    );
    setChildren(
      content,
      h("div.start-top", dropZone, createRecentCard(screen)),
      createSection("Copy a finished game", "Ready to print, and yours to change", createGallery(games, signal)),
      createSection("Start from a design", "With sample cards to replace", createGallery(designs, signal)),
    );
  }

  async function showSheet(): Promise<void> {
    const signal = restartPreviews();
    const recipe = { importId: dropped.id, sheet: selectedSheet };
    const preview = await fetchPreview(recipe, signal);
    const errors = preview.diagnostics?.filter(diagnostic => diagnostic.severity === "error") ?? [];
    const sheetSelect = createSelect(
      dropped.sheets.map(value => ({ value, label: value })),
      selectedSheet,
      sheet => {
        selectedSheet = sheet;
        showSheet().catch(reportError);
      },
    );
    const summary = [selectedSheet, preview.count && formatCount(preview.count, "card"), formatCount(dropped.imagePaths.size, "image")];
    const entries = [createEntry("Automatic", "Laid out from your columns, whatever they are.", recipe), ...listDesigns(recipe)];
    const isUnreadable = errors.length > 0 && !preview.title;
    setChildren(
      content,
      h(
        "header.start-heading",
        createButton({ label: "Back", icon: ArrowLeft, onClick: showHome }),
        h(
          "div",
          h("h2", isUnreadable ? "This spreadsheet can’t be used yet" : "Choose a design for your cards"),
          h("small", summary.filter(Boolean).join(" · ")),
        ),
        dropped.sheets.length > 1 && withProps(sheetSelect, { ariaLabel: "Spreadsheet" }),
        createButton({ label: "Add images…", icon: ImagePlus, onClick: () => fileInput.click() }),
      ),
      preview.notes?.map(note => h("p.start-note", note)),
      isUnreadable
        ? h(
            "ul.card.start-warnings",
            errors.map(error => createDiagnosticItem(error, false)),
          )
        : createGallery(entries, signal),
    );
    element.scrollTop = 0;
  }

  async function importFiles(files: NamedFile[]): Promise<void> {
    const sheets = files
      .map(({ path }) => path)
      .filter(isSheetFile)
      .sort((a, b) => a.split("/").length - b.split("/").length);
    if (!sheets.length && !dropped.sheets.length) return reportError("None of these files is a spreadsheet: .xlsx, .ods, .csv or .tsv.");
    restartPreviews();
    const accepted = files.filter(({ path }) => isSheetFile(path) || isImageFile(path));
    const progress = withProps(h("progress"), { max: accepted.length + 1, value: 0 });
    setChildren(content, h("div.empty-state", createIcon(FileSpreadsheet), h("h2", "Reading your files"), progress));
    try {
      for (const { path, file } of accepted) {
        dropped.id = await postApi<string>("start/import", file, { id: dropped.id, path });
        if (isImageFile(path)) dropped.imagePaths.add(path);
        progress.value++;
      }
      dropped.sheets = [...new Set([...dropped.sheets, ...sheets])];
      selectedSheet = sheets[0] ?? selectedSheet;
      await showSheet();
    } catch (error) {
      reportError(error);
      showHome();
    }
  }

  acceptDroppedFiles(element, files => void importFiles(files));
  return {
    element,
    update() {},
    async onShow() {
      try {
        screen = await getApi<StartScreen>("start");
        if (dropped.sheets.length) await showSheet();
        else showHome();
      } catch (error) {
        reportError(error);
      }
    },
    onHide: () => previews.abort(),
  };
}
