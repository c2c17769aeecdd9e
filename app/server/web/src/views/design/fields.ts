// The controls of the properties panel. The key's schema and name select the control.
import {
  AlignCenter,
  AlignJustify,
  AlignLeft,
  AlignRight,
  AlignVerticalJustifyCenter,
  AlignVerticalJustifyEnd,
  AlignVerticalJustifyStart,
  Braces,
  ChevronDown,
  Plus,
  Smile,
  X,
} from "lucide";
import { expandSchema, type Schema } from "../../api/schema";
import type { Path, Value } from "../../edit/types";
import { type Choice, createCheckbox, createIconButton, createSegmentedControl, createSelect, createTextInput } from "../../ui/controls";
import { type Child, h, withProps } from "../../ui/dom";
import { showMenu } from "../../ui/overlays";
import { roundTo } from "./geometry";
import { formatKey, isExpression } from "./layers";
import { createSwatch, showColorPicker, showFontPicker, showIconPicker, showImagePicker, showNamePicker } from "./pickers";
import type { Design } from "./types";

export interface Field {
  design: Design;
  rootSchema: Schema;
  schema: Schema | undefined;
  key: string;
  value: Value | undefined;
  /** The value that applies while the key is unset. */
  fallback?: Value;
  /** Sets the value, or the part of it at subpath. undefined deletes it. */
  save(value: Value | undefined, subpath?: Path): void;
}

const labels: Record<string, string> = {
  if: "Show if",
  color: "Colour",
  stroke: "Line",
  stroke_width: "Line width",
  font_size: "Size (pt)",
  min_font_size: "Smallest (pt)",
  valign: "Vertical",
  radius: "Corners",
  qr: "Text",
  use: "Template",
  rotate: "Angle",
  radial: "Colours",
  gradient: "Colours",
  decor: "Decoration",
  with: "Values",
};
const colorKeys = ["color", "stroke", "halo", "outline", "tint", "background", "gradient", "radial"];
const paintKeys = ["fill", "text_fill", "mask"];

const recordPresets: Record<string, { value: Record<string, Value>; keys: string[] }> = {
  gradient: { value: { gradient: ["white", "#8fb4d9"] }, keys: ["gradient", "angle"] },
  radial: { value: { radial: ["white", "#8fb4d9"] }, keys: ["radial"] },
  pattern: { value: { pattern: "stripes", color: "black 15%" }, keys: ["pattern", "color", "size", "angle"] },
};
const shadowPreset = { x: 0, y: 0.5, blur: 1, color: "black 50%" };

const alignChoices: Record<string, Choice<string>[]> = {
  align: [
    { value: "left", label: "Left", icon: AlignLeft },
    { value: "center", label: "Centre", icon: AlignCenter },
    { value: "right", label: "Right", icon: AlignRight },
    { value: "justify", label: "Justify", icon: AlignJustify },
  ],
  valign: [
    { value: "top", label: "Top", icon: AlignVerticalJustifyStart },
    { value: "middle", label: "Middle", icon: AlignVerticalJustifyCenter },
    { value: "bottom", label: "Bottom", icon: AlignVerticalJustifyEnd },
  ],
};

const isRecord = (value: Value | undefined): value is Record<string, Value> => typeof value === "object" && !Array.isArray(value);
const listSchemas = (field: Field): Schema[] => expandSchema(field.rootSchema, field.schema);
const getAnchor = (event: MouseEvent): Element => (event.currentTarget instanceof Element ? event.currentTarget : document.body);

function createChildField(field: Field, segment: string | number, value: Value | undefined): Field {
  const save: Field["save"] = (next, subpath = []) => field.save(next, [segment, ...subpath]);
  if (typeof segment === "number") return { ...field, value, save, fallback: undefined };
  const schema = listSchemas(field).find(candidate => candidate.properties?.[segment])?.properties?.[segment];
  return { ...field, key: segment, schema, value, save, fallback: undefined };
}

function parseInput(field: Field, text: string): Value | undefined {
  const types = listSchemas(field).map(schema => schema.type);
  const parseScalar = (part: string) =>
    (!field.schema || types.includes("number")) && /^-?(\d+\.?\d*|\.\d+)$/.test(part) ? Number(part) : part;
  const trimmed = text.trim();
  if (!trimmed) return undefined;
  if (types.includes("boolean") && ["true", "false"].includes(trimmed)) return trimmed === "true";
  // Commas inside an expression or a call don't separate elements.
  const parts = trimmed.split(/,(?![^{]*\})(?![^(]*\))(?![^[]*\])/).map(part => part.trim());
  const isList =
    (types.includes("array") || Array.isArray(field.value)) && !paintKeys.includes(field.key) && !colorKeys.includes(field.key);
  return isList && parts.length > 1 ? parts.map(parseScalar) : parseScalar(trimmed.replace(/^(-?\d+),(\d+)$/, "$1.$2"));
}

function createInput(field: Field): HTMLInputElement {
  const { value = "", fallback = "" } = field;
  const input = createTextInput(
    Array.isArray(value) ? value.join(", ") : String(value),
    text => field.save(parseInput(field, text)),
    String(fallback),
  );
  input.classList.toggle("expression", isExpression(value));
  input.addEventListener("keydown", event => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const [, number, unit] = /^(-?[\d.]+)(\D*)$/.exec(input.value || input.placeholder) ?? [];
    if (!direction || !number) return;
    event.preventDefault();
    const step = ["opacity", "line_height", "stroke_width", "tracking", "zoom"].includes(field.key) && !unit ? 0.1 : 1;
    input.value = `${roundTo(Number(number) + direction * step * (event.shiftKey ? 10 : 1), 3)}${unit}`;
    input.dispatchEvent(new Event("change"));
  });
  return withProps(input, { ariaLabel: labels[field.key] ?? formatKey(field.key) });
}

function createTextArea(field: Field): Child {
  const area = withProps(h("textarea.input"), { defaultValue: String(field.value ?? ""), ariaLabel: "Text", spellcheck: false });
  function saveText(): void {
    if (area.value !== area.defaultValue) field.save(area.value);
    area.defaultValue = area.value;
  }
  function insertText(text: string): void {
    area.setRangeText(text);
    saveText();
  }
  area.setSelectionRange(area.value.length, area.value.length);
  area.onchange = saveText;
  area.onkeydown = event => {
    if (event.key === "Escape") area.value = area.defaultValue;
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    saveText();
  };
  const onInsertColumn = (event: MouseEvent) =>
    showNamePicker(getAnchor(event), field.design.choices.columns, name => insertText(`{${name}}`));
  const onInsertIcon = (event: MouseEvent) => showIconPicker(getAnchor(event), name => insertText(`:${name}:`));
  return [
    area,
    h(
      "div",
      createIconButton({ label: "Insert a column", icon: Braces, onClick: onInsertColumn }),
      createIconButton({ label: "Insert an icon", icon: Smile, onClick: onInsertIcon }),
    ),
  ];
}

const createRemoveButton = (onClick: () => void) => createIconButton({ label: "Remove", icon: X, onClick });

function createRecordEditor(field: Field, record: Record<string, Value>, onRemove: () => void): HTMLElement {
  const kind = [...Object.keys(recordPresets), "image"].find(key => key in record);
  const isShadow = field.key.endsWith("shadow");
  const keys = new Set([...(isShadow ? Object.keys(shadowPreset) : (recordPresets[kind ?? ""]?.keys ?? [])), ...Object.keys(record)]);
  const rows = [...keys].map(key => createFieldRow(createChildField(field, key, record[key])));
  return h(
    "div.design-record",
    h("header", formatKey(kind ?? (isShadow ? "shadow" : String(record.label || "values"))), createRemoveButton(onRemove)),
    rows,
  );
}

/** Edits a key that holds one paint or shadow, or a list of them from the bottom up. */
function createStackEditor(field: Field): Child {
  const { value, key, design } = field;
  const entries = Array.isArray(value) ? value : value === undefined || value === false ? [] : [value];
  const isShadow = key.endsWith("shadow");
  const addEntry = (entry: Value) =>
    Array.isArray(value)
      ? field.save([...value, entry])
      : field.save(entries.length && key !== "mask" && value !== true ? [...entries, entry] : entry);
  function onAdd(event: MouseEvent): void {
    const anchor = getAnchor(event);
    if (isShadow) addEntry(shadowPreset);
    else
      showMenu(anchor, [
        { label: "Colour", isDisabled: key === "mask", onSelect: () => showColorPicker(anchor, design, "", addEntry) },
        ...Object.entries(recordPresets).map(([name, preset]) => ({ label: formatKey(name), onSelect: () => addEntry(preset.value) })),
        { label: "Image", onSelect: () => showImagePicker(anchor, design, image => addEntry({ image })) },
      ]);
  }
  const addButton = createIconButton({
    label: isShadow ? "Add a shadow" : "Add a colour, gradient, pattern or image",
    icon: Plus,
    onClick: onAdd,
  });
  const createPlainControl = (own: Field) => (isShadow || key === "mask" ? createInput(own) : createColorControl(own));
  if (!Array.isArray(value) && !isRecord(value)) return [createPlainControl(field), addButton];
  const editors = entries.map((entry, index) => {
    const own = Array.isArray(value) ? createChildField(field, index, entry) : field;
    const onRemove = () => (entries.length > 1 ? own : field).save(undefined);
    return isRecord(entry)
      ? createRecordEditor(own, entry, onRemove)
      : h("div.design-control", createPlainControl(own), createRemoveButton(onRemove));
  });
  return [addButton, h("div.design-stack", editors)];
}

function createColorControl(field: Field): Child {
  const color = String(field.fallback ?? field.value ?? ""); // the fallback is the colour as drawn
  return [
    createSwatch(field.design, color, event => showColorPicker(getAnchor(event), field.design, color, field.save)),
    createInput(field),
  ];
}

function createControl(field: Field): Child {
  const { key, value, design, save } = field;
  const schemas = listSchemas(field);
  const options = schemas.find(schema => schema.enum)?.enum;
  const withPicker = (show: (anchor: Element) => void) => [
    createInput(field),
    createIconButton({ label: `Choose: ${formatKey(key)}`, icon: ChevronDown, onClick: event => show(getAnchor(event)) }),
  ];
  const { fonts, styles, templates, pieces } = design.choices;
  const namesByKey: Record<string, string[]> = {
    style: styles ?? [],
    use: templates ?? [],
    extends: templates ?? [],
    piece: pieces ?? [],
  };
  if (key === "text") return createTextArea(field);
  if (paintKeys.includes(key) || key.endsWith("shadow")) return createStackEditor(field);
  if (isRecord(value))
    return h(
      "div.design-stack",
      createRecordEditor(field, value, () => save(undefined)),
    );
  if (Array.isArray(value) && (colorKeys.includes(key) || value.some(element => typeof element === "object"))) {
    return h(
      "div.design-stack",
      value.map((element, index) => h("div.design-control", createControl(createChildField(field, index, element)))),
    );
  }
  if (colorKeys.includes(key)) return createColorControl(field);
  if (key === "font") return withPicker(anchor => showFontPicker(anchor, fonts, save));
  if (key === "icon") return withPicker(anchor => showIconPicker(anchor, save));
  if (key === "image" || key === "fallback") return withPicker(anchor => showImagePicker(anchor, design, save));
  if (namesByKey[key]) return withPicker(anchor => showNamePicker(anchor, namesByKey[key], save));
  if (isExpression(value) || key === "if") return createInput(field);
  if (alignChoices[key]) {
    const control = createSegmentedControl(formatKey(key), alignChoices[key], save);
    control.setValue(String(value ?? field.fallback));
    return control.element;
  }
  if (options) {
    const choices = ["", ...options].map(option => ({
      value: option,
      label: option === "rect" ? "Rectangle" : formatKey(option) || "Default",
    }));
    return withProps(
      createSelect(choices, String(value ?? ""), option => save(option || undefined)),
      { ariaLabel: formatKey(key) },
    );
  }
  if (!schemas.some(schema => schema.type === "boolean") || typeof (value ?? false) !== "boolean") return createInput(field);
  const checkbox = createCheckbox("", Boolean(value ?? field.fallback), save);
  checkbox.querySelector("input")?.setAttribute("aria-label", formatKey(key));
  return checkbox;
}

export function createFieldRow(field: Field, isCompact = false): HTMLElement {
  const { key, design, schema } = field;
  const isBindable = !isCompact && !["text", "name", "extends", "with"].includes(key) && typeof field.value !== "object";
  const bindColumn = (name: string) => field.save(["if", "repeat"].includes(key) ? name : `{${name}}`);
  const bindButton =
    isBindable &&
    createIconButton({
      label: "Take it from a column",
      icon: Braces,
      onClick: event => showNamePicker(getAnchor(event), design.choices.columns, bindColumn),
    });
  const label = withProps(h("span", labels[key] ?? formatKey(key)), { title: schema?.description ?? "" });
  const row = h("div.design-field", h("div.design-label", label, bindButton), h("div.design-control", createControl(field)));
  row.classList.toggle("compact", isCompact);
  row.dataset.key = key;
  return row;
}
