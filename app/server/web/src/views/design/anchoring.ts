// Converts a new box to the fewest key changes, in the layer's own anchors and units.
import type { Operation, Value } from "../../edit/types";
import { type Axis, axes, getInterval, roundTo } from "./geometry";
import { createKeyOperation, getFlowAxis, isExpression } from "./layers";
import type { Box, Instance, Layer } from "./types";

export const axisKeys = [
  ["left", "right", "width"],
  ["top", "bottom", "height"],
] as const;

const millimetresPerUnit: Record<string, number> = { mm: 1, cm: 10, in: 25.4, '"': 25.4, pt: 25.4 / 72 };
const toleranceMM = 0.004;

const isDifferent = (a: number, b: number): boolean => Math.abs(a - b) > toleranceMM;

/** Formats millimetres in the unit of example. */
function formatLength(millimetres: number, example: Value | undefined, parentSize: number): Value {
  const [suffix = "", unit = ""] = typeof example === "string" ? (/\s*(%|mm|cm|in|"|pt)$/i.exec(example.trim()) ?? []) : [];
  const scale = unit === "%" ? parentSize / 100 : millimetresPerUnit[unit.toLowerCase()];
  return scale ? `${roundTo(millimetres / scale, scale > 1 ? 3 : 2)}${suffix}` : roundTo(millimetres, 2);
}

function hasExplicitSize({ values }: Layer, axis: Axis): boolean {
  const [hasStart, hasEnd, hasSize] = axisKeys[axis].map(key => values[key] !== undefined);
  return Boolean(hasSize || (hasStart && hasEnd));
}

/** Returns the new values of the keys of one axis. An undefined value deletes its key. */
function computeAxisChanges(layer: Layer, instance: Instance, box: Box, axis: Axis): Map<string, Value | undefined> {
  const { values } = layer;
  const [startKey, endKey, sizeKey] = axisKeys[axis];
  const crossAxis = axis ? 0 : 1;
  const [parentStart, parentSize] = getInterval(instance.ParentBox, axis);
  function measureKeys(measured: Box): Record<string, number> {
    const [start, size] = getInterval(measured, axis);
    return { [startKey]: start - parentStart, [endKey]: parentStart + parentSize - start - size, [sizeKey]: size };
  }
  const [before, after] = [measureKeys(instance.Box), measureKeys(box)];
  const isChanged = (key: string) => isDifferent(before[key] ?? 0, after[key] ?? 0);
  const anchors: string[] = axisKeys[axis].filter(key => values[key] !== undefined);
  const changes = new Map<string, Value | undefined>();
  const example = values[anchors[0] ?? "inset"];
  const setKey = (key: string) => changes.set(key, formatLength(after[key] ?? 0, values[key] ?? example, parentSize));

  if (getFlowAxis(layer) === axis) {
    if (isChanged(sizeKey)) setKey(sizeKey);
    if (isChanged(sizeKey) && values.grow !== undefined) changes.set("grow", undefined);
    return changes;
  }
  const isCentered = !isDifferent(after[startKey] ?? 0, after[endKey] ?? 0) && getFlowAxis(layer) === undefined;
  const isMoved = isChanged(startKey) || isChanged(endKey);
  const hasMargin = anchors.includes(startKey) || anchors.includes(endKey);
  const isCrossSized = hasExplicitSize(layer, crossAxis) || getFlowAxis(layer) === crossAxis;
  for (const key of anchors.filter(isChanged)) setKey(key);
  if (instance.HasAspect && !hasExplicitSize(layer, axis)) {
    // Sizing one axis makes the engine derive the other, so that one stays derived only if the ratio is unchanged.
    const isRatioKept = !isDifferent(box.W, (box.H * instance.Box.W) / instance.Box.H);
    if (!isCrossSized || !isRatioKept) setKey(sizeKey);
    if (!hasMargin && isMoved && !isCentered) setKey(startKey);
  } else if (anchors.includes(sizeKey)) {
    if (!hasMargin && isMoved && !isCentered) setKey(startKey);
  } else {
    for (const key of [startKey, endKey].filter(isChanged)) setKey(key);
    // Text with only an end margin is aligned to that edge, which a second margin would undo.
    const isAligned = axis ? instance.Valign : instance.Align;
    if (layer.kind === "text" && anchors.join() === endKey && changes.has(startKey) && !isAligned)
      changes.set(axis ? "valign" : "align", endKey);
  }
  return changes;
}

/** Returns box with each axis that would overwrite an expression restored, and the keys of those expressions. */
export function constrainBox(layer: Layer, instance: Instance, box: Box): { box: Box; lockedKeys: string[] } {
  const { X, Y, W, H } = instance.Box;
  const [lockedX = [], lockedY = []] = axes.map(axis =>
    [...computeAxisChanges(layer, instance, box, axis).keys()].filter(key => isExpression(layer.values[key])),
  );
  return {
    box: { ...box, ...(lockedX.length ? { X, W } : {}), ...(lockedY.length ? { Y, H } : {}) },
    lockedKeys: [...lockedX, ...lockedY],
  };
}

export function createBoxOperations(layer: Layer, instance: Instance, requestedBox: Box): Operation[] {
  const { box } = constrainBox(layer, instance, requestedBox);
  if (layer.kind === "area" || !(["X", "Y", "W", "H"] as const).some(key => isDifferent(box[key], instance.Box[key]))) return [];
  return axes
    .flatMap(axis => [...computeAxisChanges(layer, instance, box, axis)])
    .filter(([key]) => !isExpression(layer.values[key]))
    .map(([key, value]) => createKeyOperation(layer, key, value));
}
