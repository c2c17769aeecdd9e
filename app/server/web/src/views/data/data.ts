import { Map as MapIcon, Table2, TableProperties, TriangleAlert } from "lucide";
import type { GameState, Tile } from "../../api/types";
import { readTable, readValue } from "../../edit/read";
import { createScopeNote } from "../../edit/scope_note";
import type { Value } from "../../edit/types";
import { route, updateRoute } from "../../route";
import type { Target, View } from "../../shell/view";
import { getErrorMessage } from "../../text";
import { createEmptyState, createIcon, createToolbar } from "../../ui/controls";
import { h, reconcileChildren, renderIfChanged, setChildren, withProps } from "../../ui/dom";
import { enableArrowNavigation } from "../../ui/overlays";
import { type BoardSource, MapPainter } from "./map_painter";
import { PiecePanel } from "./piece_panel";
import { TableEditor } from "./table_editor";

interface CollectionSource extends BoardSource {
  title?: Value;
  items?: Value;
}

interface Entry {
  /** The value of the route's table parameter. */
  key: string;
  name: string;
  title: string;
  kind: "component" | "table" | "map";
  source: CollectionSource;
}

function listEntries(root: Value | undefined): Entry[] {
  const { components = {}, tables = {} } = (root ?? {}) as Record<string, Record<string, CollectionSource> | undefined>;
  const listKind = (sources: Record<string, CollectionSource>, kind: Entry["kind"]) =>
    Object.entries(sources)
      .filter(([, source]) => (kind === "map" ? source.map : source.items))
      .map(([name, source]) => {
        const title = typeof source.title === "string" && !source.title.includes("{") ? source.title : name.replaceAll("_", " ");
        return { key: kind === "map" ? `${name}/map` : name, name, title, kind, source };
      });
  return [...listKind(components, "component"), ...listKind(tables, "table"), ...listKind(components, "map")];
}

const kindIcons = { component: TableProperties, table: Table2, map: MapIcon };

export function createView(): View {
  const [list, content, toolbar] = [withProps(h("nav.data-list"), { ariaLabel: "Tables" }), h("div.data-content"), createToolbar()];
  const panel = new PiecePanel();
  const element = h(
    "div.view",
    h(
      "div.view-body",
      list,
      h("div.data-main", toolbar, createScopeNote("This table is the whole game's, without the variant's changes."), content),
      panel.element,
    ),
  );
  const editors = new Map<string, TableEditor | MapPainter>(); // by Entry.key
  let entries: Entry[] = [];
  let shown: { entry: Entry; editor: TableEditor | MapPainter } | undefined;
  let tiles = new Map<string, Tile>();
  let state: GameState | undefined;
  let pendingTarget: Target | undefined;
  let [isLoading, isStale] = [false, false];
  enableArrowNavigation(list);

  function renderPanel(): void {
    panel.element.hidden = !shown;
    if (!shown) return;
    const { entry, editor } = shown;
    if (editor instanceof MapPainter) {
      const board = state?.tiles.find(tile => tile.group === entry.name);
      panel.showTile(board, false, "The board shows here once its errors are fixed.");
      const image = board?.images[0];
      if (image && !state?.outdated) void editor.adoptColors(image);
      setChildren(
        panel.details,
        h("p.data-hint", "Choose a letter, then click or drag on the map. The arrow keys move, and typing a letter paints it."),
      );
      return;
    }
    const row = editor.model.getRow(editor.sheet.selection.active.row);
    const emptyText = !row
      ? "Type or paste here to add a row."
      : entry.kind === "table"
        ? "This table holds data, and prints no pieces."
        : "This row has no piece to show.";
    panel.showTile(tiles.get(`${entry.name}/${row?.id}`), !editor.model.grid.readOnlyReason, emptyText);
    setChildren(panel.details, editor.describeActiveCell());
  }

  function showEditor(entry: Entry, editor: TableEditor | MapPainter): void {
    const isNew = editor !== shown?.editor;
    editors.set(entry.key, editor);
    shown = { entry, editor };
    toolbar.hidden = editor instanceof MapPainter;
    reconcileChildren(content, [editor.element]);
    if (editor instanceof TableEditor && isNew) {
      setChildren(toolbar, editor.tools);
      editor.sheet.renderer.resetTable();
      editor.sheet.render();
      if (!list.querySelector(":focus-visible") && !document.querySelector("dialog:modal")) editor.sheet.focusInput();
    }
    renderPanel();
  }

  function showMessage(message: HTMLElement): void {
    [shown, toolbar.hidden] = [undefined, true];
    setChildren(content, message);
    renderPanel();
  }

  function renderList(active: Entry | undefined): void {
    list.hidden = entries.length < 2;
    renderIfChanged(
      list,
      entries.map(({ key, title, kind }) => [key, title, kind]),
      () =>
        entries.map(({ key, title, kind }) =>
          withProps(h("button.list-item", createIcon(kindIcons[kind]), h("span", title)), {
            value: key,
            title,
            onclick: () => updateRoute({ table: key }),
          }),
        ),
    );
    for (const button of list.querySelectorAll("button")) button.ariaCurrent = String(button.value === active?.key);
  }

  async function loadTable(entry: Entry): Promise<TableEditor> {
    const [grid, editor] = [await readTable(entry.name), editors.get(entry.key)];
    if (!(editor instanceof TableEditor)) return new TableEditor(grid, { onRender: renderPanel, onStale: reloadView });
    editor.setGrid(grid);
    return editor;
  }

  /** Several tables may share target's file, so each is searched. */
  async function showTarget(target: Target): Promise<void> {
    for (const entry of entries.filter(({ kind, source }) => kind !== "map" && String(source.items).replace(/^\.\//, "") === target.file)) {
      const editor = await loadTable(entry);
      showEditor(entry, editor);
      updateRoute({ table: entry.key });
      if (editor.revealDiagnostic(target)) return;
    }
  }

  async function loadView(): Promise<void> {
    // A TOML syntax error leaves the last list, and reading a table then reports it.
    const root = await readValue([]).catch(error => (entries.length ? undefined : Promise.reject(error)));
    if (root) entries = listEntries(root.value);
    const target = pendingTarget;
    pendingTarget = undefined;
    if (target) await showTarget(target);
    const entry = entries.find(({ key }) => key === route.get().table) ?? entries[0];
    renderList(entry);
    if (!entry) return showMessage(createEmptyState(Table2, "No tables yet", h("p", "Add a component, and its rows show here.")));
    if (entry.kind !== "map") return showEditor(entry, await loadTable(entry));
    const existing = editors.get(entry.key);
    const painter = existing instanceof MapPainter ? existing : new MapPainter(entry.name, reloadView);
    if (root) painter.setSource(entry.source, root.versions);
    showEditor(entry, painter);
  }

  /** Calls during a load cause one more load. */
  async function reloadView(): Promise<void> {
    isStale = true;
    if (isLoading) return;
    for (isLoading = true; isStale && element.isConnected;) {
      isStale = false;
      await loadView().catch(error => {
        const hasUnsavedText = shown?.editor instanceof TableEditor && (shown.editor.sheet.editMode || shown.editor.model.pendingEditCount);
        if (!hasUnsavedText) showMessage(createEmptyState(TriangleAlert, "This table can't be read", h("p", getErrorMessage(error))));
      });
    }
    isLoading = false;
  }

  let routedTable = route.get().table;
  route.subscribe(({ table }) => {
    if (table !== routedTable) void reloadView();
    routedTable = table;
  });
  element.addEventListener("dragover", event => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  element.ondrop = event => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    const sheet = shown?.editor instanceof TableEditor ? shown.editor.sheet : undefined;
    const address = sheet?.renderer.locateElement(event.target);
    if (address && address.row >= 0) sheet?.selectCells(address);
    panel.assignFile(file);
  };

  return {
    element,
    update(next) {
      state = next;
      tiles = new Map(next.tiles.map(tile => [`${tile.group}/${tile.id}`, tile]));
      renderPanel();
      void reloadView();
    },
    onHide() {
      if (shown?.editor instanceof TableEditor) shown.editor.sheet.endEdit(true);
      shown = undefined;
    },
    reveal(target) {
      pendingTarget = target;
      void reloadView();
    },
  };
}
