import {
  AlignCenterHorizontal,
  AlignCenterVertical,
  AlignEndHorizontal,
  AlignEndVertical,
  AlignHorizontalSpaceBetween,
  AlignStartHorizontal,
  AlignStartVertical,
  AlignVerticalSpaceBetween,
  Ellipsis,
} from "lucide";
import { findSchemas, loadSchema, type Schema } from "../../api/schema";
import type { Operation, Path, Value } from "../../edit/types";
import { createButton, createIconButton, createPanel } from "../../ui/controls";
import { type Child, h, reconcileChildren, renderIfChanged, withProps } from "../../ui/dom";
import { showToast } from "../../ui/overlays";
import { axisKeys } from "./anchoring";
import { type Command, createAlignCommand, createDetachChange, createDistributeCommand } from "./commands";
import { createFieldRow } from "./fields";
import { roundTo } from "./geometry";
import {
  createKeyOperation,
  describeLayer,
  formatKey,
  getFlowAxis,
  getOwnerPath,
  getTemplateName,
  isExpression,
  listDependents,
} from "./layers";
import { showLayerMenu } from "./menus";
import type { DesignModel } from "./model";
import { createPaletteSection } from "./palette";
import { createBuiltInOffer } from "./templates";
import type { Design, Layer, Selected } from "./types";

const kindKeys = ["shape", "path", "text", "icon", "image", "qr", "use", "piece", "area"];
const hiddenKeys = ["row", "column", "grid", "ring", "layers", "built_in_names"];
const positionKeys = ["left", "top", "right", "bottom", "width", "height", "rotate", "inset"];

/** The last section takes every other key of the schema. */
const sections = [
  {
    title: "Content",
    isOpen: true,
    keys: [...kindKeys, "fit", "focus", "zoom", "gap", "columns", "rows", "cells", "around", "side", "padding"],
  },
  { title: "Text", isOpen: true, keys: ["font", "font_size", "color", "bold", "italic", "align", "valign"] },
  { title: "Position and size (mm)", isOpen: true, keys: positionKeys },
  { title: "Fill and line", isOpen: true, keys: ["fill", "stroke", "stroke_width", "radius", "opacity"] },
  { title: "Columns and values", isOpen: true, keys: ["with"] },
  {
    title: "Effects",
    isOpen: false,
    keys: ["shadow", "inner_shadow", "blur", "blend", "mask", "clip", "flip", "tint", "grayscale", "halo", "halo_width"],
  },
  { title: "Name, condition and copies", isOpen: false, keys: ["name", "extends", "if", "repeat", "grow", "at"] },
  { title: "More", isOpen: false, keys: [] },
];

function isKeyApplicable(design: Design, layer: Layer, key: string, isTextKey: boolean): boolean {
  const { kind, values, children } = layer;
  if (hiddenKeys.includes(key)) return false;
  if (values[key] !== undefined) return true;
  if (kindKeys.includes(key) || key === "with" || design.kindsByKey[key]?.includes(kind) === false) return false;
  if (key === "padding") return children !== undefined;
  return (
    !isTextKey ||
    kind === "text" ||
    kind === "template" ||
    children !== undefined ||
    (kind === "icon" && ["color", "halo", "halo_width"].includes(key))
  );
}

function listFallbacks({ instance }: Selected): Record<string, Value | undefined> {
  if (!instance) return {};
  const { Box: box, ParentBox: parent } = instance;
  const [left, top] = [box.X - parent.X, box.Y - parent.Y];
  const numbers = {
    left,
    top,
    right: parent.W - left - box.W,
    bottom: parent.H - top - box.H,
    width: box.W,
    height: box.H,
    rotate: 0,
    opacity: 1,
    font_size: instance.FontSize,
  };
  const rounded = Object.fromEntries(Object.entries(numbers).map(([key, value]) => [key, roundTo(value, 1)]));
  const { R, G, B } = instance.Color;
  const color = `#${[R, G, B].map(channel => channel.toString(16).padStart(2, "0")).join("")}`;
  return {
    ...rounded,
    color,
    font: instance.Font,
    bold: instance.IsBold,
    italic: instance.IsItalic,
    align: instance.Align,
    valign: instance.Valign,
  };
}

function createPropertyOperations(layer: Layer, key: string, value: Value | undefined, subpath: Path): Operation[] {
  if (subpath.length) {
    const path = [...(layer.owners?.[`${key}.${subpath[0]}`] ?? layer.owners?.[key] ?? getOwnerPath(layer, key)), key, ...subpath];
    return [value === undefined ? { type: "delete", path } : { type: "set", path, value }];
  }
  if (value === undefined && key === layer.kind) return [];
  // Two keys of an axis determine the third, so a third key replaces a margin.
  const others =
    axisKeys.find(keys => keys.some(own => own === key))?.filter(other => other !== key && layer.values[other] !== undefined) ?? [];
  if (value === undefined || others.length < 2) return [createKeyOperation(layer, key, value)];
  const replaced = (["width", "height"].includes(key) ? others.toReversed() : others).find(other => !isExpression(layer.values[other]));
  if (replaced) return [createKeyOperation(layer, replaced, undefined), createKeyOperation(layer, key, value)];
  showToast(`${others.map(formatKey).join(" and ")} already determine this. Clear one of them first.`, "error");
  return [];
}

function createAlignBar(model: DesignModel, selectedCount: number): HTMLElement {
  const commands = [
    ["Align left", AlignStartVertical, createAlignCommand(0, 0)],
    ["Centre horizontally", AlignCenterVertical, createAlignCommand(0, 0.5)],
    ["Align right", AlignEndVertical, createAlignCommand(0, 1)],
    ["Align top", AlignStartHorizontal, createAlignCommand(1, 0)],
    ["Centre vertically", AlignCenterHorizontal, createAlignCommand(1, 0.5)],
    ["Align bottom", AlignEndHorizontal, createAlignCommand(1, 1)],
    ["Space evenly across", AlignHorizontalSpaceBetween, createDistributeCommand(0)],
    ["Space evenly down", AlignVerticalSpaceBetween, createDistributeCommand(1)],
  ] as const;
  const buttons = commands.map(([label, icon, command]) =>
    withProps(createIconButton({ label, icon, onClick: () => model.applyChange(command) }), {
      disabled: label.startsWith("Space") && selectedCount < 3,
    }),
  );
  return h("div.design-align", buttons);
}

function listNotes(design: Design, { layer, instance }: Selected): string[] {
  const name = getTemplateName(getOwnerPath(layer, layer.kind));
  const dependents = listDependents(design, name);
  const subject = layer.kind === "template" ? "This template is shared" : `In the template “${name}”`;
  return [
    dependents.length > 0 && `${subject}. A change also affects ${dependents.join(", ")}.`,
    layer.kind !== "template" && !instance && "This piece doesn't show this layer.",
    layer.instances.length > 1 && `It is drawn ${layer.instances.length} times here. A change affects every copy.`,
    instance?.ShrunkFontSize &&
      `The text shrank from ${roundTo(instance.FontSize, 1)} to ${roundTo(instance.ShrunkFontSize, 1)} pt to fit.`,
  ].filter(note => typeof note === "string");
}

/** Creates the panel of the selection's keys or, if nothing is selected, the template's. */
export function createPropertiesPanel(model: DesignModel): { element: HTMLElement; focusContent(): void } {
  let rootSchema: Schema | undefined;
  let rows = new Map<string, HTMLElement>(); // by their inputs, so that a reload leaves the field being typed in alone
  const summary = h("div.design-summary");
  const sectionElements = sections.map(({ title, isOpen }) => {
    const list = h("div.design-fields");
    return { list, details: withProps(h("details.design-section", h("summary", title), list), { open: isOpen }) };
  });
  const menuButton = createIconButton({ label: "Layer actions", icon: Ellipsis, onClick: () => showLayerMenu(model, menuButton) });
  const element = createPanel(
    "Properties",
    [summary, createPaletteSection(model), sectionElements.map(({ details }) => details)],
    menuButton,
  );
  element.classList.add("design-properties");

  function renderSummary(design: Design, selection: readonly Selected[], first: Selected): void {
    const notes = selection.length > 1 ? [] : listNotes(design, first);
    const isInFlow = selection.length === 1 && getFlowAxis(first.layer) !== undefined;
    const { kindLabel, label } = describeLayer(first.layer);
    const isTemplate = first.layer.kind === "template";
    element
      .querySelector("h2")
      ?.replaceChildren(selection.length > 1 ? `${selection.length} layers` : isTemplate ? `Template: ${label}` : kindLabel);
    menuButton.hidden = isTemplate;
    const detachLayer: Command = (_, [selected]) => selected && createDetachChange(selected);
    renderIfChanged(summary, [design.component, first.layer.id, first.layer.sideKey, selection.length, notes, isInFlow], (): Child => {
      if (first.layer.isBuiltIn) return createBuiltInOffer(model, first.layer);
      const detachButton = createButton({ label: "Position it freely", onClick: () => model.applyChange(detachLayer) });
      return [
        !isTemplate && !isInFlow && createAlignBar(model, selection.length),
        isInFlow && h("div.design-note", `Its ${first.layer.parent?.kind} positions this layer.`, detachButton),
        notes.map(note => h("p.design-note", note)),
      ];
    });
  }

  function render(): void {
    const { design, selection } = model.state.get();
    const template = design?.templates?.find(root => root.isBuiltIn) ?? design?.templates?.[0];
    const first = selection[0] ?? (template && { layer: template });
    element.hidden = !first;
    if (!design || !first || !rootSchema) return;
    renderSummary(design, selection, first);
    const { layer } = first;
    const schemaRoot = rootSchema;
    const getProperties = (path: string[]) => findSchemas(schemaRoot, path).find(schema => schema.properties)?.properties ?? {};
    const properties = getProperties(layer.kind === "template" ? ["templates", "*"] : ["templates", "*", "layers"]);
    const textKeys = { ...getProperties(["styles", "*"]), style: {} };
    const ids = selection.length ? selection.map(selected => selected.layer.id) : [layer.id];
    const keys = Object.keys(layer.isBuiltIn ? {} : properties).filter(
      key =>
        ids.every(id => isKeyApplicable(design, design.layers.get(id) ?? layer, key, key in textKeys)) &&
        (ids.length === 1 || ![...kindKeys, "name"].includes(key)),
    );
    const fallbacks = listFallbacks(first);
    const previousRows = rows;
    const focused = element.contains(document.activeElement) ? document.activeElement : null;
    const focusedRow = focused?.closest<HTMLElement>(".design-fields > *");
    const focusIndex = focused ? [...(focusedRow?.querySelectorAll("input, textarea, select, button") ?? [])].indexOf(focused) : -1;
    rows = new Map();
    function getRow(key: string, current: Design): HTMLElement {
      const save = (value: Value | undefined, subpath: Path = []) =>
        void model.applyChange(latest => ({
          label: `Change ${formatKey(key).toLowerCase()}`,
          operations: ids
            .flatMap(id => latest.layers.get(id) ?? [])
            .flatMap(target => createPropertyOperations(target, key, value, subpath)),
        }));
      const field = {
        design: current,
        rootSchema: schemaRoot,
        schema: properties[key],
        key,
        value: layer.values[key],
        fallback: fallbacks[key],
        save,
      };
      const { swatches, ...names } = current.choices;
      const signature = JSON.stringify([
        ids,
        key,
        field.value,
        key === "color" ? field.fallback : (field.value ?? field.fallback),
        names,
        names.colors?.map(name => swatches[name]),
      ]);
      const row = previousRows.get(signature) ?? createFieldRow(field, [...positionKeys, "bold", "italic"].includes(key));
      rows.set(signature, row);
      return row;
    }
    sectionElements.forEach(({ list, details }, index) => {
      const listed = sections[index]?.keys ?? [];
      const own = listed.length
        ? listed.filter(key => keys.includes(key))
        : keys.filter(key => !sections.some(section => section.keys.some(other => other === key)));
      // A shape's own look comes before the text keys that its children inherit.
      details.style.order = String(index === 1 && !["text", "icon"].includes(layer.kind) ? 7 : 2 * index);
      details.hidden = own.length === 0;
      details.classList.toggle(
        "has-values",
        own.some(key => layer.values[key] !== undefined),
      );
      reconcileChildren(
        list,
        own.map(key => getRow(key, design)),
      );
    });
    if (focusedRow && !focusedRow.isConnected) {
      const control = element
        .querySelector(`.design-fields > [data-key="${focusedRow.dataset.key}"]`)
        ?.querySelectorAll<HTMLElement>("input, textarea, select, button")[focusIndex];
      control?.focus();
      if (control instanceof HTMLInputElement) control.select();
    }
  }

  model.state.subscribe(render);
  void loadSchema().then(schema => {
    rootSchema = schema;
    render();
  });
  return {
    element,
    focusContent: () => element.querySelector<HTMLTextAreaElement>(".design-fields :is(textarea, input[type=text])")?.select(),
  };
}
