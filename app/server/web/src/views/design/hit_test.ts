import { containsPoint, getFaceBounds, getOwnMatrix, insetBox, listCorners, mapPoint, subtractVectors, type Vector } from "./geometry";
import { isContainer, listAncestors } from "./layers";
import type { Box, Design, Instance, Layer, Selected } from "./types";

const computeArea = ({ Box }: Instance): number => Box.W * Box.H;

/** Reports whether a click takes instance with its children: a shared part that leaves room around it, or a badge such as a cost's coin. */
export function isAtomic(design: Design, layer: Layer, instance: Instance): boolean {
  const maxFraction = layer.kind === "use" ? 0.6 : layer.kind === "shape" && layer.values.fill !== undefined ? 0.05 : 0;
  return computeArea(instance) < maxFraction * design.size.W * design.size.H;
}

export function isPointInInstance(instance: Instance, point: Vector, margin: number): boolean {
  return containsPoint(insetBox(instance.Box, -margin), mapPoint(getOwnMatrix(instance).inverse(), point));
}

/** Returns the distance from point to a line layer, or undefined if its ends aren't plain lengths. */
function measureDistanceToLine({ values }: Layer, instance: Instance, point: Vector): number | undefined {
  const { X, Y, W, H } = instance.Box;
  const [x1 = NaN, y1 = NaN, x2 = NaN, y2 = NaN] = [values.from ?? [0, "50%"], values.to ?? ["100%", "50%"]]
    .flat()
    .map((length, index) =>
      String(length).endsWith("%") ? (Number(String(length).slice(0, -1)) * (index % 2 ? H : W)) / 100 : Number(length),
    );
  const [x, y] = subtractVectors(mapPoint(getOwnMatrix(instance).inverse(), point), [X + x1, Y + y1]);
  const distance = Math.abs(x * (y2 - y1) - y * (x2 - x1)) / Math.hypot(x2 - x1, y2 - y1);
  return Number.isNaN(distance) || values.at !== undefined ? undefined : distance;
}

function isHit(layer: Layer, instance: Instance, point: Vector, toleranceMM: number): boolean {
  const { values, kind } = layer;
  if (values.shape === "line" && (measureDistanceToLine(layer, instance, point) ?? 0) > toleranceMM) return false;
  const isHollow =
    (kind === "shape" || kind === "area") &&
    values.fill === undefined &&
    values.stroke !== undefined &&
    !["line", "arrow"].includes(String(values.shape));
  const isThin = Math.min(instance.Box.W, instance.Box.H) < 2 * toleranceMM;
  return (
    isPointInInstance(instance, point, isHollow || isThin ? toleranceMM : 0) &&
    !(isHollow && isPointInInstance(instance, point, -toleranceMM))
  );
}

/** Returns the smallest layer at point that no filled layer covers. */
export function findDeepestHit(design: Design, point: Vector, toleranceMM: number): Required<Selected> | undefined {
  let best: Required<Selected> | undefined;
  for (const instance of design.instances?.toReversed() ?? []) {
    const layer = design.layers.get(instance.LayerID);
    const isFilled = layer?.values.fill !== undefined;
    if (!layer || (isContainer(layer) && !isFilled) || !isHit(layer, instance, point, toleranceMM)) continue;
    if (!best || computeArea(instance) < computeArea(best.instance)) best = { layer, instance };
    if (isFilled && layer.kind !== "path") break;
  }
  return best;
}

/** As findDeepestHit, but an atomic layer is hit as a whole, unless the selection is inside it. */
export function findHit(
  design: Design,
  selection: readonly Selected[],
  point: Vector,
  toleranceMM: number,
): Required<Selected> | undefined {
  const hit = findDeepestHit(design, point, toleranceMM);
  const entered = new Set(selection.flatMap(({ layer }) => listAncestors(layer)));
  for (const layer of hit ? listAncestors(hit.layer).reverse() : []) {
    const instance = !entered.has(layer) && layer.instances.findLast(own => isPointInInstance(own, point, toleranceMM));
    if (instance && isAtomic(design, layer, instance)) return { layer, instance };
  }
  return hit;
}

/** Returns the outermost layers that lie inside area. */
export function findEnclosedLayers(design: Design, area: Box): Selected[] {
  const enclosed = [...design.layers.values()].flatMap(layer => {
    const instance = layer.instances.find(own => listCorners(getFaceBounds(own)).every(corner => containsPoint(area, corner)));
    return instance ? { layer, instance } : [];
  });
  return removeDescendants(enclosed);
}

export function removeDescendants<T extends Selected>(selection: readonly T[]): T[] {
  const layers = new Set(selection.map(({ layer }) => layer));
  return selection.filter(({ layer }) => layer.kind !== "template" && !listAncestors(layer).some(ancestor => layers.has(ancestor)));
}

/** Returns the part of selection that can be moved. */
export const listMovable = (selection: readonly Selected[]): Required<Selected>[] =>
  removeDescendants(selection).flatMap(({ layer, instance }) => (instance && layer.kind !== "area" ? { layer, instance } : []));
