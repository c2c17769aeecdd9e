import { Frame, Plus, ZoomIn, ZoomOut } from "lucide";
import type { GameState } from "../../api/types";
import { createScopeNote } from "../../edit/scope_note";
import type { Value } from "../../edit/types";
import type { View } from "../../shell/view";
import { getErrorMessage } from "../../text";
import { createButton, createIconButton, createSegmentedControl, createSelect, createToolbar } from "../../ui/controls";
import { h, renderIfChanged, withProps } from "../../ui/dom";
import { showToast } from "../../ui/overlays";
import { assignArt } from "../data/art";
import { Canvas } from "./canvas";
import {
  type Command,
  createNudgeCommand,
  createPasteCommand,
  createReorderCommand,
  deleteLayers,
  duplicateLayers,
  groupLayers,
  readLayers,
  ungroupLayers,
} from "./commands";
import { createDeck } from "./deck";
import type { Vector } from "./geometry";
import { DesignModel } from "./model";
import { createPropertiesPanel } from "./properties";
import { showAddBackMenu } from "./templates";
import { createLayerTree } from "./tree";

const zoomStep = 1.25;
const arrowDirections: Record<string, Vector> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function findCommand({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): Command | undefined {
  const direction = arrowDirections[key];
  const stepMM = shiftKey ? 5 : altKey ? 0.1 : 0.5;
  if (direction) return createNudgeCommand([direction[0] * stepMM, direction[1] * stepMM]);
  if (key === "[" || key === "]") return createReorderCommand(key === "]" ? 1 : -1);
  if (ctrlKey || metaKey) return { d: duplicateLayers, g: shiftKey ? ungroupLayers : groupLayers }[key.toLowerCase()];
  return key === "Delete" || key === "Backspace" ? deleteLayers : undefined;
}

export function createView(): View {
  let groups: GameState["groups"] = [];
  let copiedLayers: Promise<Value[]> = Promise.resolve([]);
  const model = new DesignModel();
  const properties = createPropertiesPanel(model);
  const canvas = new Canvas(model, properties.focusContent);
  const { stage } = canvas;
  const deck = createDeck(model);
  const faceControls = h("div.design-face-controls");
  const banner = withProps(h("p.design-banner"), { role: "alert" });
  const zoomButton = withProps(createButton({ label: "", kind: "ghost", onClick: () => stage.zoomToFit() }), {
    title: "Fit the piece (0)",
  });
  const guidesButton = createIconButton({
    label: "Show the cut line, safe margin and bleed",
    icon: Frame,
    onClick() {
      guidesButton.ariaPressed = String(!stage.element.classList.toggle("no-guides"));
    },
  });
  guidesButton.ariaPressed = "true";
  const toolbar = createToolbar(
    faceControls,
    h("span.spacer"),
    guidesButton,
    h(
      "div.design-zoom",
      createIconButton({ label: "Zoom out", icon: ZoomOut, shortcut: "-", onClick: () => stage.zoomBy(1 / zoomStep) }),
      zoomButton,
      createIconButton({ label: "Zoom in", icon: ZoomIn, shortcut: "+", onClick: () => stage.zoomBy(zoomStep) }),
    ),
  );
  const tree = createLayerTree(model, instance => canvas.setHovered(instance));
  const element = h(
    "div.view.design",
    h(
      "div.view-body",
      tree,
      h(
        "div.design-center",
        toolbar,
        createScopeNote("Values that it sets are changed in it. Other edits change the whole game."),
        h("div.design-viewport", stage.element, banner),
        deck.element,
      ),
      properties.element,
    ),
  );

  function renderControls(): void {
    const { design, failure } = model.state.get();
    const message = failure ?? design?.error ?? "";
    withProps(banner, { hidden: !message, textContent: message.charAt(0).toUpperCase() + message.slice(1) });
    stage.face.hidden = !design;
    const choices = groups.map(({ name, title }) => ({ value: name, label: title }));
    renderIfChanged(faceControls, [choices, design?.component, design?.isBack, design?.hasBack], () => {
      if (!design) return undefined;
      const select = createSelect(choices, design.component, component => model.showFace({ component, item: undefined, face: undefined }));
      const sides = createSegmentedControl(
        "Side",
        [
          { value: "front", label: "Front" },
          { value: "back", label: "Back" },
        ],
        face => model.showFace({ face }),
      );
      sides.setValue(design.isBack ? "back" : "front");
      const addBackButton = createButton({
        label: "Add a back",
        icon: Plus,
        kind: "ghost",
        onClick: () => showAddBackMenu(model, addBackButton),
      });
      return [withProps(select, { ariaLabel: "Component" }), design.hasBack ? sides.element : !design.isFolded && addBackButton];
    });
  }

  function selectParent(): void {
    const parent = model.state.get().selection[0]?.layer.parent;
    if (parent?.parent) model.selectLayer(parent.kind === "template" ? parent.parent : parent);
    else model.select([]);
  }

  stage.element.ondrop = event => {
    const [file, { design }] = [event.dataTransfer?.files[0], model.state.get()];
    if (!file || !design) return;
    if (design.isBack) showToast("Art goes on the front. For an image on the back, choose Add, then Image.", "error");
    else assignArt({ component: design.component, id: design.id }, file).catch(error => showToast(getErrorMessage(error), "error"));
  };
  model.state.subscribe(renderControls);
  model.pendingEditCount.subscribe(count => withProps(element, { ariaBusy: String(count > 0) }));
  canvas.zoomPercent.subscribe(percent => zoomButton.replaceChildren(`${percent}%`));
  return {
    element,
    update(state) {
      groups = state.groups;
      deck.setTiles(state.tiles);
      model.reload();
    },
    handleKey(event) {
      if (canvas.cancelDrag) {
        if (event.key === "Escape") canvas.cancelDrag();
        return true;
      }
      const command = findCommand(event);
      if (command && model.state.get().selection.length) {
        void model.applyChange(command);
        return true;
      }
      const actions: Record<string, (() => void) | undefined> = {
        Escape: selectParent,
        Enter:
          event.target instanceof Element && event.target.matches(".design-stage, .design-layer") ? properties.focusContent : undefined,
        PageUp: () => deck.stepItem(-1),
        PageDown: () => deck.stepItem(1),
        "+": () => stage.zoomBy(zoomStep),
        "=": () => stage.zoomBy(zoomStep),
        "-": () => stage.zoomBy(1 / zoomStep),
        "0": () => stage.zoomToFit(),
      };
      const { design, selection } = model.state.get();
      const modifiedActions: typeof actions = {
        a: () =>
          model.select(
            (design?.templates ?? []).flatMap(({ children = [] }) => children.map(layer => ({ layer, instance: layer.instances[0] }))),
          ),
        c: selection.length
          ? () => {
              copiedLayers = readLayers(selection).catch(() => []);
            }
          : undefined,
        v: () => copiedLayers.then(values => model.applyChange(createPasteCommand(values))),
      };
      const action = (event.ctrlKey || event.metaKey ? modifiedActions : actions)[event.key];
      action?.();
      return action !== undefined;
    },
  };
}
