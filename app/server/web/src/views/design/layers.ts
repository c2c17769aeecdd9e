// Queries on the layer tree.
import {
  Circle,
  CircleDashed,
  Columns3,
  Component,
  Grid3x3,
  Group,
  type IconNode,
  Image,
  LandPlot,
  LayoutTemplate,
  Minus,
  PenTool,
  QrCode,
  Rows3,
  Shapes,
  Smile,
  Square,
  SquareStack,
  Type,
} from "lucide";
import type { Operation, Path, Value } from "../../edit/types";
import type { Design, Layer } from "./types";

const listKinds = ["row", "column", "grid", "ring"];

export const isExpression = (value: Value | undefined): boolean => typeof value === "string" && value.includes("{");
export const isSamePath = (a: Path, b: Path): boolean => JSON.stringify(a) === JSON.stringify(b);
export const getIndex = (layer: Layer): number => Number(layer.path.at(-1));
export const getListPath = (layer: Layer): Path => layer.path.slice(0, -1);
export const formatKey = (key: string): string => key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");

export const isGroup = ({ values, children }: Layer): boolean =>
  values.shape === "rect" && children !== undefined && values.fill === undefined && values.stroke === undefined;

/** Reports whether layer draws nothing but its children. */
export const isContainer = (layer: Layer): boolean => isGroup(layer) || [...listKinds, "use", "template"].includes(layer.kind);

/** Returns the path of the list that receives new children of layer. */
export const getChildListPath = (layer: Layer): Path => [...layer.path, listKinds.includes(layer.kind) ? layer.kind : "layers"];

/** Returns the axis along which a row or column positions layer, if one does. */
export const getFlowAxis = (layer: Layer): 0 | 1 | undefined =>
  layer.kind === "template" ? undefined : ({ row: 0, column: 1 } as const)[String(layer.path.at(-2))];

export const listAncestors = (layer: Layer): Layer[] => (layer.parent ? [layer.parent, ...listAncestors(layer.parent)] : []);

export const listSiblings = (layer: Layer): Layer[] =>
  layer.parent?.children?.filter(other => isSamePath(getListPath(other), getListPath(layer))) ?? [];

/** Returns the definition that an edit of key changes: the one that has it or, for a new key, the last to override the layer. */
export function getOwnerPath(layer: Layer, key: string): Path {
  if (layer.kind === "template" && layer.owners?.[key]?.[0] !== "variants") return layer.path;
  return layer.owners?.[layer.values[key] === undefined ? "name" : key] ?? layer.path;
}

export const createKeyOperation = (layer: Layer, key: string, value: Value | undefined): Operation =>
  value === undefined
    ? { type: "delete", path: [...(layer.owners?.[key] ?? layer.path), key] }
    : { type: "set", path: [...getOwnerPath(layer, key), key], value };

export const getTemplateName = (path: Path): string => String(path[path.indexOf("templates") + 1]);

/** Returns the templates that extend or use name, directly or not. */
export function listDependents(design: Design, name: string): string[] {
  const names = new Set([name]);
  for (const known of names) for (const dependent of design.dependents[known] ?? []) names.add(dependent);
  return [...names].slice(1);
}

const kindDescriptions: Record<string, [string, IconNode]> = {
  template: ["Template", LayoutTemplate],
  text: ["Text", Type],
  icon: ["Icon", Smile],
  image: ["Image", Image],
  qr: ["QR code", QrCode],
  path: ["Path", PenTool],
  row: ["Row", Columns3],
  column: ["Column", Rows3],
  grid: ["Grid", Grid3x3],
  ring: ["Ring", CircleDashed],
  use: ["Shared part", Component],
  piece: ["Piece", SquareStack],
  area: ["Area", LandPlot],
  rect: ["Rectangle", Square],
  circle: ["Circle", Circle],
  ellipse: ["Ellipse", Circle],
  line: ["Line", Minus],
};

export const describeKind = (kind: string): [string, IconNode] =>
  kindDescriptions[kind] ?? [isExpression(kind) ? "Shape" : formatKey(kind), Shapes];

/** The labels of the layers that print a name of the built-in design. */
const builtInLabels: Record<string, string> = {
  "{title}": "Title",
  "{cost}": "Cost",
  "{kind}": "Type",
  "{flavor}": "Flavour text",
  "{picture}": "Picture",
  "{emblem}": "Emblem",
  "{initial}": "Initial",
  "{summary}": "Numbers",
  "{it.value}": "Stat value",
  "{it.label}": "Stat label",
  "{it.image}": "Stat image",
};

function findBuiltInLabel(layer: Layer, content: Value | undefined): string | undefined {
  if (!listAncestors(layer).at(-1)?.values.built_in_names) return undefined;
  return { paragraphs: "Rules text", stats: "Stats" }[String(layer.values.repeat)] ?? builtInLabels[String(content)];
}

/** Abbreviates a formula to the first name that it reads, such as "{notes…}". Returns undefined for other content. */
function abbreviateFormula({ values }: Layer, content: Value | undefined): string | undefined {
  const formula = /\{([^}]*[(?][^}]*|it\.[^}]*)\}/.exec(String(content))?.[1];
  const name = formula?.startsWith("it.") ? values.repeat : /(?<![\w.'"])[a-z]\w*(?![\w(])/i.exec(formula ?? "")?.[0];
  return typeof name === "string" && /^\w+$/.test(name) ? `{${name}…}` : undefined;
}

export function describeLayer(layer: Layer): { kindLabel: string; label: string; icon: IconNode } {
  const { kind, values, template } = layer;
  const [kindLabel, icon] = isGroup(layer) ? ["Group", Group] : describeKind(kind === "shape" ? String(values.shape) : kind);
  const content = ["text", "icon", "image", "use", "piece"].includes(kind) ? values[kind] : undefined;
  return {
    kindLabel,
    icon,
    label:
      String(template ?? values.name ?? findBuiltInLabel(layer, content) ?? abbreviateFormula(layer, content) ?? content ?? "") ||
      kindLabel,
  };
}
