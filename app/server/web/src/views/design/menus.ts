import { BringToFront, Copy, Group, Move, SendToBack, Table2, Trash2, Ungroup } from "lucide";
import type { Value } from "../../edit/types";
import { modifierKey } from "../../ui/controls";
import { type MenuItem, showMenu } from "../../ui/overlays";
import {
  type Command,
  canGroup,
  canUngroup,
  createAddCommand,
  createDetachChange,
  createReorderCommand,
  deleteLayers,
  duplicateLayers,
  groupLayers,
  ungroupLayers,
} from "./commands";
import type { Vector } from "./geometry";
import { describeKind, getFlowAxis } from "./layers";
import type { DesignModel } from "./model";
import { showIconPicker, showImagePicker, showNamePicker } from "./pickers";

export function showLayerMenu(model: DesignModel, anchor: Element | { x: number; y: number }): void {
  const { selection } = model.state.get();
  const [first] = selection;
  if (!first || first.layer.kind === "template") return;
  const createItem = (item: Omit<MenuItem, "onSelect">, command: Command): MenuItem => ({
    ...item,
    onSelect: () => void model.applyChange(command),
  });
  showMenu(anchor, [
    createItem({ label: "Duplicate", icon: Copy, shortcut: `${modifierKey}D` }, duplicateLayers),
    createItem({ label: "Group", icon: Group, shortcut: `${modifierKey}G`, isDisabled: !canGroup(selection) }, groupLayers),
    createItem({ label: "Ungroup", icon: Ungroup, shortcut: `${modifierKey}Shift+G`, isDisabled: !canUngroup(selection) }, ungroupLayers),
    "separator",
    createItem({ label: "Bring forward", icon: BringToFront, shortcut: "]" }, createReorderCommand(1)),
    createItem({ label: "Send backward", icon: SendToBack, shortcut: "[" }, createReorderCommand(-1)),
    createItem(
      { label: "Position freely", icon: Move, isDisabled: getFlowAxis(first.layer) === undefined },
      (_, [selected]) => selected && createDetachChange(selected),
    ),
    "separator",
    createItem({ label: "Delete", icon: Trash2, shortcut: "Del" }, deleteLayers),
  ]);
}

export function showAddMenu(model: DesignModel, anchor: Element): void {
  const { design } = model.state.get();
  if (!design) return;
  const textSize: Vector = [0.7, 0.16];
  const squareSize: Vector = [0.3, 0.3];
  const fill = "#8fb4d9";
  const addLayer = (values: Record<string, Value>, size = squareSize) => void model.applyChange(createAddCommand(values, size));
  function createItem(kind: string, onSelect: () => void): MenuItem {
    const [label, icon] = describeKind(kind);
    return { label, icon, onSelect };
  }
  const addText = (text: string) => addLayer({ text, align: "center", valign: "middle" }, textSize);
  const { columns, templates, pieces } = design.choices;
  const usableTemplates = templates?.filter(name => !design.templates?.some(root => root.template === name));
  showMenu(anchor, [
    { label: "Text from a column", icon: Table2, onSelect: () => showNamePicker(anchor, columns, name => addText(`{${name}}`)) },
    createItem("text", () => addText("Text")),
    createItem("image", () => showImagePicker(anchor, design, image => addLayer({ image }, [0.7, 0.5]))),
    createItem("icon", () => showIconPicker(anchor, icon => addLayer({ icon }))),
    "separator",
    ...["rect", "circle", "star"].map(shape => createItem(shape, () => addLayer({ shape, fill }))),
    createItem("line", () => addLayer({ shape: "line", stroke: "black" }, [0.7, 0.04])),
    "separator",
    ...["row", "column", "grid"].map(kind =>
      createItem(kind, () => addLayer({ [kind]: [], gap: 1 }, kind === "row" ? textSize : [0.7, 0.5])),
    ),
    createItem("qr", () => addLayer({ qr: design.name })),
    createItem("use", () => showNamePicker(anchor, usableTemplates, use => addLayer({ use }))),
    createItem("piece", () =>
      showNamePicker(
        anchor,
        pieces?.filter(name => name !== design.component),
        piece => addLayer({ piece }),
      ),
    ),
  ]);
}
