import { ChevronRight, Eye, EyeOff, Plus } from "lucide";
import { createButton, createIcon, createIconButton, createPanel } from "../../ui/controls";
import { h, renderIfChanged, withProps } from "../../ui/dom";
import { countChildren, createMoveChange } from "./commands";
import { isAtomic } from "./hit_test";
import {
  createKeyOperation,
  describeLayer,
  formatKey,
  getChildListPath,
  getIndex,
  getListPath,
  isContainer,
  listAncestors,
} from "./layers";
import { showAddMenu, showLayerMenu } from "./menus";
import type { DesignModel } from "./model";
import type { Instance, Layer } from "./types";

type DropPosition = "above" | "below" | "inside";

/** The topmost layer is listed first, except in a row, column or grid, which is listed in reading order. */
const isListedInOrder = (parent: Layer | undefined): boolean => ["row", "column", "grid"].includes(parent?.kind ?? "");

/** A shared part's template has no row if it would only repeat the part's name. */
const hasRow = ({ kind, parent, values, children }: Layer): boolean =>
  !(kind === "template" && parent?.kind === "use" && parent.children?.length === 1 && children && Object.keys(values).length === 0);

export function createLayerTree(model: DesignModel, onHover: (instance: Instance | undefined) => void): HTMLElement {
  const expansions = new Map<string, boolean>(); // by layer id
  let revealedIds = "";
  const list = withProps(h("div.design-tree"), { role: "tree", ariaLabel: "Layers", ariaMultiSelectable: "true" });
  const addButton = createButton({ label: "Add", icon: Plus, onClick: () => showAddMenu(model, addButton) });
  const element = createPanel("Layers", list, addButton);
  function isExpanded(layer: Layer): boolean {
    const [{ design }, [instance]] = [model.state.get(), layer.instances];
    const isOpenByDefault = design && instance && (layer.kind !== "use" || !isAtomic(design, layer, instance));
    return expansions.get(layer.id) ?? (layer.kind === "template" || Boolean(isOpenByDefault));
  }
  const findLayer = (target: EventTarget | null) =>
    model.state.get().design?.layers.get((target instanceof Element && target.closest<HTMLElement>("[data-id]")?.dataset.id) || "");

  function listVisible(layers: readonly Layer[]): Layer[] {
    return layers.flatMap(layer => {
      const children = isExpanded(layer) ? (layer.children ?? []) : [];
      return [layer, ...listVisible(isListedInOrder(layer) ? children : children.toReversed())];
    });
  }

  function setExpanded(layer: Layer, value: boolean): void {
    expansions.set(layer.id, value);
    render();
  }

  function describeRow(layer: Layer) {
    return {
      id: layer.id,
      ...describeLayer(layer),
      depth: listAncestors(layer).filter(hasRow).length,
      sideKey: layer.sideKey,
      isExpanded: layer.children && isExpanded(layer),
      isUndrawn: layer.kind !== "template" && layer.instances.length === 0,
      // The toggle never replaces a condition.
      isShown: layer.kind !== "template" && typeof layer.values.if !== "string" ? layer.values.if !== false : undefined,
    };
  }

  function createRow({ id, label, icon, depth, sideKey, isExpanded, isUndrawn, isShown }: ReturnType<typeof describeRow>): HTMLElement {
    const toggleVisibility = () =>
      model.applyChange(design => {
        const layer = design.layers.get(id);
        return (
          layer && {
            label: `${isShown ? "Hide" : "Show"} ${label}`,
            operations: [createKeyOperation(layer, "if", isShown ? false : undefined)],
          }
        );
      });
    const eye =
      isShown !== undefined &&
      createIconButton({ label: isShown ? "Hide" : "Show", icon: isShown ? Eye : EyeOff, onClick: toggleVisibility });
    const row = h(
      "div.design-layer",
      h("i.design-twisty", isExpanded !== undefined && createIcon(ChevronRight)),
      createIcon(icon),
      h("span", label),
      sideKey && h("small", formatKey(sideKey)),
      eye && withProps(eye, { tabIndex: -1 }),
    );
    row.dataset.id = id;
    row.style.setProperty("--depth", String(depth));
    row.classList.toggle("undrawn", isUndrawn);
    return withProps(row, {
      role: "treeitem",
      title: label,
      ariaLevel: String(depth + 1),
      ariaExpanded: isExpanded === undefined ? null : String(isExpanded),
    });
  }

  function render(): void {
    const { design, selection } = model.state.get();
    const ids = selection.map(({ layer }) => layer.id);
    const isNewSelection = revealedIds !== ids.join();
    revealedIds = ids.join();
    if (isNewSelection) for (const ancestor of selection.flatMap(({ layer }) => listAncestors(layer))) expansions.set(ancestor.id, true);
    addButton.disabled = !design?.templates?.some(template => !template.isBuiltIn);
    const rows = listVisible(design?.templates?.toReversed() ?? [])
      .filter(hasRow)
      .map(describeRow);
    const hadFocus = list.contains(document.activeElement);
    renderIfChanged(list, rows, () => rows.map(createRow));
    const elements = [...list.querySelectorAll<HTMLElement>("[data-id]")];
    const current = elements.find(row => row.dataset.id === ids.at(-1)) ?? elements[0];
    for (const row of elements)
      withProps(row, { ariaSelected: String(ids.includes(row.dataset.id ?? "")), tabIndex: row === current ? 0 : -1 });
    if (hadFocus) current?.focus({ preventScroll: true });
    if (isNewSelection && ids.length) current?.scrollIntoView({ block: "nearest" });
  }

  function dropLayer(layer: Layer, target: Layer, position: DropPosition): void {
    const isAfter = (position === "below") === isListedInOrder(target.parent);
    const change =
      position === "inside"
        ? createMoveChange(layer, getChildListPath(target), countChildren(target))
        : createMoveChange(layer, getListPath(target), getIndex(target) + Number(isAfter));
    void model.applyChange(() => change, model.state.get().design);
  }

  function trackRowDrag(down: PointerEvent, layer: Layer): void {
    const controller = new AbortController();
    let drop: { row: HTMLElement; target: Layer; position: DropPosition } | undefined;
    addEventListener(
      "pointermove",
      event => {
        delete drop?.row.dataset.drop;
        drop = undefined;
        const row = document.elementFromPoint(event.x, event.y)?.closest<HTMLElement>(".design-layer");
        const target = findLayer(row ?? null);
        if (!row || !target || target.id === layer.id || target.isBuiltIn || Math.abs(event.y - down.y) < 4) return;
        const fraction = (event.y - row.getBoundingClientRect().top) / row.offsetHeight;
        const isInside = target.kind === "template" || (isContainer(target) && target.kind !== "use" && Math.abs(fraction - 0.5) < 0.25);
        drop = { row, target, position: isInside ? "inside" : fraction < 0.5 ? "above" : "below" };
        row.dataset.drop = drop.position;
      },
      controller,
    );
    addEventListener(
      "pointerup",
      () => {
        controller.abort();
        delete drop?.row.dataset.drop;
        if (drop) dropLayer(layer, drop.target, drop.position);
      },
      controller,
    );
  }

  list.onpointerdown = event => {
    const layer = findLayer(event.target);
    if (!layer || event.button !== 0 || !(event.target instanceof Element) || event.target.closest("button")) return;
    if (event.target.closest(".design-twisty") && layer.children) return setExpanded(layer, !isExpanded(layer));
    event.target.closest<HTMLElement>("[data-id]")?.focus(); // commits a field that is being typed in
    model.selectLayer(layer, event.shiftKey || event.ctrlKey || event.metaKey);
    if (layer.kind !== "template") trackRowDrag(event, layer);
  };
  list.oncontextmenu = event => {
    const layer = findLayer(event.target);
    if (!layer) return;
    event.preventDefault();
    if (!model.state.get().selection.some(selected => selected.layer === layer)) model.selectLayer(layer);
    showLayerMenu(model, event);
  };
  list.onpointerover = event => onHover(findLayer(event.target)?.instances[0]);
  list.onpointerleave = () => onHover(undefined);
  list.onkeydown = event => {
    const layer = findLayer(event.target);
    if (!layer || !event.key.startsWith("Arrow") || !(event.target instanceof Element)) return;
    event.preventDefault();
    if (event.key === "ArrowLeft" || event.key === "ArrowRight") return setExpanded(layer, event.key === "ArrowRight");
    const next = findLayer(event.key === "ArrowUp" ? event.target.previousElementSibling : event.target.nextElementSibling);
    if (next) model.selectLayer(next, event.shiftKey);
  };
  model.state.subscribe(render);
  return element;
}
