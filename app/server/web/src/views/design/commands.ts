// The edits of the layer tree and of the selection, as functions from the design to a Change.
import { readValue } from "../../edit/read";
import type { Operation, Path, Value } from "../../edit/types";
import { showToast } from "../../ui/overlays";
import { axisKeys, constrainBox, createBoxOperations } from "./anchoring";
import {
  type Axis,
  computeBounds,
  getFaceBounds,
  getInterval,
  getParentMatrix,
  listCorners,
  mapBox,
  moveOnFace,
  roundTo,
  type Vector,
} from "./geometry";
import { listMovable, removeDescendants } from "./hit_test";
import {
  createKeyOperation,
  describeLayer,
  formatKey,
  getChildListPath,
  getFlowAxis,
  getIndex,
  getListPath,
  isContainer,
  isExpression,
  isGroup,
  isSamePath,
  listAncestors,
  listSiblings,
} from "./layers";
import type { Change } from "./model";
import type { Box, Design, Layer, Selected } from "./types";

export type Command = (design: Design, selection: readonly Selected[]) => Change | undefined;

export function reportLockedKeys(keys: readonly string[] = []): void {
  const names = [...new Set(keys)].map(formatKey).join(" and ");
  if (names) showToast(`${names} stayed as it is, because an {expression} sets it. Change it in the panel on the right.`, "error");
}

const formatLabel = (verb: string, layers: readonly Layer[]): string =>
  `${verb} ${layers.map(layer => describeLayer(layer).label).join(", ")}`;
const listLayers = (selection: readonly Selected[]): Layer[] => removeDescendants(selection).map(({ layer }) => layer);

/** Returns the distinct paths, last first, so that an edit at one doesn't shift the next. */
function sortPaths(paths: readonly Path[]): Path[] {
  const byText = new Map(paths.map(path => [path.map(segment => String(segment).padStart(6, "0")).join("\0"), path]));
  return [...byText].sort(([a], [b]) => (a < b ? 1 : -1)).map(([, path]) => path);
}

/** Returns path after an element is inserted (step 1) or removed (step -1) at changedPath. */
function shiftPath(path: Path, changedPath: Path, step: number): Path {
  const depth = changedPath.length - 1;
  const isAfter = isSamePath(path.slice(0, depth), changedPath.slice(0, depth)) && Number(path[depth]) > Number(changedPath[depth]);
  return isAfter ? path.with(depth, Number(path[depth]) + step) : path;
}

/** Moves layer before the element that is now at index of listPath. */
export function createMoveChange(layer: Layer, listPath: Path, index: number): Change | undefined {
  const result = shiftPath([...listPath, index], layer.path, -1);
  if (isSamePath(result, layer.path) || isSamePath(listPath.slice(0, layer.path.length), layer.path)) return undefined;
  const to = isSamePath(listPath, getListPath(layer)) ? result : [...listPath, index];
  return { label: formatLabel("Reorder", [layer]), operations: [{ type: "move", path: layer.path, to }], selectedPaths: [result] };
}

export const countChildren = (layer: Layer): number =>
  layer.children?.filter(child => isSamePath(getListPath(child), getChildListPath(layer))).length ?? 0;

/** Returns the command that moves the selected layer by step in its list. */
export const createReorderCommand =
  (step: number): Command =>
  (_, selection) => {
    const [layer] = listLayers(selection);
    if (!layer) return undefined;
    const index = Math.max(0, Math.min(getIndex(layer) + step + (step > 0 ? 1 : 0), listSiblings(layer).length));
    return createMoveChange(layer, getListPath(layer), index);
  };

export const deleteLayers: Command = (_, selection) => {
  const layers = listLayers(selection);
  const paths = sortPaths(layers.flatMap(layer => [layer.path, ...Object.values(layer.owners ?? {})]));
  return { label: formatLabel("Delete", layers), operations: paths.map(path => ({ type: "delete", path })), selectedPaths: [] };
};

export const duplicateLayers: Command = (_, selection) => {
  const offsetMM = 2;
  const change = { label: formatLabel("Duplicate", listLayers(selection)), operations: [] as Operation[], selectedPaths: [] as Path[] };
  for (const path of sortPaths(listLayers(selection).map(layer => layer.path))) {
    const { layer, instance } = selection.find(selected => selected.layer.path === path) ?? {};
    if (!layer) continue;
    const copy = { ...layer, owners: {}, path: [...getListPath(layer), getIndex(layer) + 1] };
    change.operations.push({ type: "duplicate", path });
    // The copy takes the values that the original inherits, and no name, which would tie it to the original's overrides.
    for (const key of Object.keys(layer.owners ?? {})) change.operations.push(createKeyOperation(copy, key, layer.values[key]));
    change.operations.push(createKeyOperation(copy, "name", undefined));
    if (instance && getFlowAxis(layer) === undefined)
      change.operations.push(...createBoxOperations(copy, instance, moveOnFace(instance, [offsetMM, offsetMM])));
    change.selectedPaths = [...change.selectedPaths.map(selected => shiftPath(selected, path, 1)), copy.path];
  }
  return change;
};

export function canGroup(selection: readonly Selected[]): boolean {
  const [first, ...others] = listLayers(selection);
  return first !== undefined && others.every(layer => isSamePath(getListPath(layer), getListPath(first)));
}

export const groupLayers: Command = (_, selection) => {
  const layers = listLayers(selection);
  const [first] = layers;
  if (!first) return undefined;
  if (!canGroup(selection)) return void showToast("Only layers with the same parent can be grouped.", "error");
  const indexes = layers.map(getIndex);
  const path = [...getListPath(first), Math.max(...indexes) - indexes.length + 1];
  const setKind: Operation =
    getFlowAxis(first) === undefined
      ? { type: "set", path: [...path, "shape"], value: "rect" }
      : { type: "move", path: [...path, "layers"], to: [...path, String(first.path.at(-2))] };
  return { label: "Group layers", operations: [{ type: "group", path: getListPath(first), indexes }, setKind], selectedPaths: [path] };
};

const boxKeys: readonly string[] = [...axisKeys.flat(), "inset"];

/** Reports whether the selection is a group whose only keys are its name and box, which its children can take over. */
export function canUngroup([first, ...others]: readonly Selected[]): boolean {
  const isPlainKey = ([key, value]: [string, Value | undefined]) => ["shape", "name", ...boxKeys].includes(key) && !isExpression(value);
  return Boolean(
    first?.instance &&
      !others.length &&
      isGroup(first.layer) &&
      !first.layer.owners &&
      Object.entries(first.layer.values).every(isPlainKey),
  );
}

export const ungroupLayers: Command = (_, selection) => {
  const { layer, instance } = selection[0] ?? {};
  if (!layer || !instance || !canUngroup(selection)) return undefined;
  const children = layer.children ?? [];
  const hasBox = boxKeys.some(key => key in layer.values);
  const pinChild = (child: Layer) =>
    child.instances[0] && hasBox ? createPinOperations(child, child.instances[0].Box, instance.ParentBox) : [];
  return {
    label: "Ungroup layers",
    operations: [
      ...children.flatMap(pinChild),
      ...Object.keys(layer.values).map(key => createKeyOperation(layer, key, undefined)),
      { type: "ungroup", path: layer.path },
    ],
    selectedPaths: children.map((_, index) => [...getListPath(layer), getIndex(layer) + index]),
  };
};

/** Gives layer a fixed box in a new parent. An axis with an expression is left as it is. */
function createPinOperations(layer: Layer, box: Box, parentBox: Box): Operation[] {
  return ([0, 1] as const).flatMap(axis => {
    if (axisKeys[axis].some(key => isExpression(layer.values[key]))) return [];
    const [start, size] = getInterval(box, axis);
    const values = [roundTo(start - getInterval(parentBox, axis)[0], 2), undefined, roundTo(size, 2)];
    return axisKeys[axis].map((key, index) => createKeyOperation(layer, key, values[index]));
  });
}

/** Moves a layer out of its row or column, to the same position among that container's free layers. */
export function createDetachChange({ layer, instance }: Selected): Change | undefined {
  const { parent } = layer;
  if (!parent || !instance || getFlowAxis(layer) === undefined) return undefined;
  const to = [...parent.path, "layers", (parent.children?.length ?? 0) - listSiblings(layer).length];
  return {
    label: formatLabel("Free", [layer]),
    operations: [
      ...createPinOperations(layer, instance.Box, instance.ParentBox),
      createKeyOperation(layer, "grow", undefined),
      { type: "move", path: layer.path, to },
    ],
    selectedPaths: [to],
  };
}

function createTranslateChange(verb: string, selection: readonly Selected[], getDelta: (target: Required<Selected>) => Vector): Change {
  const moves = listMovable(selection).map(target => ({ ...target, box: moveOnFace(target.instance, getDelta(target)) }));
  reportLockedKeys(moves.flatMap(({ layer, instance, box }) => constrainBox(layer, instance, box).lockedKeys));
  return {
    label: formatLabel(verb, listLayers(selection)),
    operations: moves.flatMap(({ layer, instance, box }) => createBoxOperations(layer, instance, box)),
  };
}

export const createNudgeCommand =
  (delta: Vector): Command =>
  (design, selection) => {
    const flowAxis = selection.length === 1 && selection[0] ? getFlowAxis(selection[0].layer) : undefined;
    if (flowAxis !== undefined && delta[flowAxis]) return createReorderCommand(Math.sign(delta[flowAxis]))(design, selection);
    return { ...createTranslateChange("Nudge", selection, () => delta), mergeKey: `nudge ${selection.map(({ layer }) => layer.id)}` };
  };

const createAxisVector = (axis: Axis, length: number): Vector => (axis ? [0, length] : [length, 0]);

/** Aligns several layers to their joint bounds, or one to its parent. fraction is 0 for the start edge, and 1 for the end. */
export const createAlignCommand =
  (axis: Axis, fraction: number): Command =>
  (_, selection) => {
    const targets = listMovable(selection);
    const getPosition = (box: Box) => getInterval(box, axis)[0] + fraction * getInterval(box, axis)[1];
    const jointBounds = computeBounds(targets.flatMap(({ instance }) => listCorners(getFaceBounds(instance))));
    return createTranslateChange("Align", selection, ({ instance }) => {
      const reference = targets.length > 1 ? jointBounds : mapBox(getParentMatrix(instance), instance.ParentBox);
      return createAxisVector(axis, getPosition(reference) - getPosition(getFaceBounds(instance)));
    });
  };

/** Makes the gaps between the selected layers equal. */
export const createDistributeCommand =
  (axis: Axis): Command =>
  (_, selection) => {
    const spans = listMovable(selection)
      .map(({ layer, instance }) => ({ layer, interval: getInterval(getFaceBounds(instance), axis) }))
      .sort((a, b) => a.interval[0] - b.interval[0]);
    let position = spans[0]?.interval[0] ?? 0;
    const end = Math.max(...spans.map(({ interval }) => interval[0] + interval[1]));
    const gap = (end - position - spans.reduce((sum, { interval }) => sum + interval[1], 0)) / (spans.length - 1);
    const deltas = new Map<Layer, number>();
    for (const { layer, interval } of spans) {
      deltas.set(layer, position - interval[0]);
      position += interval[1] + gap;
    }
    return createTranslateChange("Space", selection, ({ layer }) => createAxisVector(axis, deltas.get(layer) ?? 0));
  };

/** Returns the selected container, or else the template of the selection or the face. */
function findInsertionParent(design: Design, [selected]: readonly Selected[]): Layer | undefined {
  const candidates = selected ? [selected.layer, ...listAncestors(selected.layer).slice(-1)] : (design.templates ?? []);
  return candidates.find(layer => isContainer(layer) && layer.kind !== "use" && !layer.isBuiltIn);
}

/** Reads the definitions of the selected layers, with their children and overrides, and without their names. */
export const readLayers = (selection: readonly Selected[]): Promise<Value[]> =>
  Promise.all(
    listLayers(selection).map(async layer => {
      const { value } = await readValue(layer.path);
      const { name: _, ...copy } = { ...(value as Record<string, Value>), ...(layer.values as Record<string, Value>) };
      return copy;
    }),
  );

export const createPasteCommand =
  (values: readonly Value[]): Command =>
  (design, selection) => {
    const parent = findInsertionParent(design, selection);
    if (!parent) return undefined;
    const path = getChildListPath(parent);
    return {
      label: "Paste layers",
      operations: values.map(value => ({ type: "append", path, value })),
      selectedPaths: values.map((_, index) => [...path, countChildren(parent) + index]),
    };
  };

/** Adds a layer on top of the selected container or template. Its size is a fraction of the parent's smaller side. */
export const createAddCommand =
  (values: Record<string, Value>, [widthFraction, heightFraction]: Vector): Command =>
  (design, selection) => {
    const parent = findInsertionParent(design, selection);
    if (!parent) return undefined;
    const { W, H } =
      parent.children?.find(child => child.instances.length)?.instances[0]?.ParentBox ?? parent.instances[0]?.Box ?? design.size;
    const [width = 1, height = 1] = [widthFraction, heightFraction].map(fraction => Math.max(1, Math.round(fraction * Math.min(W, H))));
    const freeBox = { left: Math.round((W - width) / 2), top: Math.round((H - height) / 2), width, height };
    const box = parent.kind === "template" || isGroup(parent) ? freeBox : {};
    const path = getChildListPath(parent);
    return {
      label: "Add a layer",
      operations: [{ type: "append", path, value: { ...values, ...box } }],
      selectedPaths: [[...path, countChildren(parent)]],
    };
  };
