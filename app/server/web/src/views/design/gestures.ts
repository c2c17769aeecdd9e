// Each gesture maps the pointer's position to the new geometry of the selection, and to the change that saves it.
import { axisKeys, constrainBox, createBoxOperations } from "./anchoring";
import { createMoveChange } from "./commands";
import {
  axes,
  getCenter,
  getInterval,
  getOwnMatrix,
  getParentMatrix,
  mapBox,
  mapPoint,
  mapVector,
  moveOnFace,
  roundTo,
  subtractVectors,
  translateBox,
  type Vector,
} from "./geometry";
import { createKeyOperation, describeLayer, getFlowAxis, getIndex, getListPath, isExpression, listSiblings } from "./layers";
import type { Change } from "./model";
import { Snapper } from "./snapping";
import type { Box, Design, Selected } from "./types";

type Target = Required<Selected>;

export interface GestureFrame {
  targets: Target[];
  readout: string;
  snapLines?: Box[];
  /** The keys whose expressions restrict the gesture. */
  lockedKeys?: string[];
  change: Change | undefined;
}

export type Gesture = (point: Vector, event: PointerEvent) => GestureFrame;

export interface GestureContext {
  design: Design;
  targets: readonly [Target, ...Target[]];
  start: Vector;
  snapThresholdMM: number;
}

const isSnapping = (event: PointerEvent): boolean => !event.ctrlKey && !event.metaKey;
const formatNumbers = (values: number[], separator: string): string => values.map(value => roundTo(value, 1)).join(separator);

const createSnapper = ({ design, targets, snapThresholdMM }: GestureContext): Snapper =>
  new Snapper(
    design,
    targets[0].instance,
    targets.map(({ layer }) => layer.id),
    snapThresholdMM,
  );

function createBoxFrame(verb: string, targets: readonly Target[], getBox: (target: Target) => Box): Omit<GestureFrame, "readout"> {
  const results = targets.map(target => ({ ...target, ...constrainBox(target.layer, target.instance, getBox(target)) }));
  const operations = results.flatMap(({ layer, instance, box }) => createBoxOperations(layer, instance, box));
  return {
    targets: results.map(({ layer, instance, box }) => ({ layer, instance: { ...instance, Box: box } })),
    lockedKeys: results.flatMap(result => result.lockedKeys),
    change: { label: `${verb} ${targets.map(({ layer }) => describeLayer(layer).label).join(", ")}`, operations },
  };
}

export function createMoveGesture(context: GestureContext): Gesture {
  const { targets, start } = context;
  const [{ layer, instance }] = targets;
  if (getFlowAxis(layer) !== undefined && targets.length === 1) return createReorderGesture(context);
  const snapper = createSnapper(context);
  const toFace = getParentMatrix(instance);
  const bounds = mapBox(toFace.inverse().multiply(getOwnMatrix(instance)), instance.Box);
  const isEndAnchored = [
    layer.values.left === undefined && "right" in layer.values,
    layer.values.top === undefined && "bottom" in layer.values,
  ];
  return (point, event) => {
    let delta = mapVector(toFace.inverse(), subtractVectors(point, start));
    if (event.shiftKey) delta = Math.abs(delta[0]) > Math.abs(delta[1]) ? [delta[0], 0] : [0, delta[1]];
    snapper.lines = [];
    const isMoved = delta.map(distance => Math.abs(distance) > 1e-6);
    const offset = isSnapping(event) ? snapper.computeMoveOffset(translateBox(bounds, delta), isEndAnchored, isMoved) : ([0, 0] as const);
    const faceDelta = mapVector(toFace, [delta[0] + offset[0], delta[1] + offset[1]]);
    const frame = createBoxFrame("Move", targets, target => moveOnFace(target.instance, faceDelta));
    const { X, Y } = frame.targets[0]?.instance.Box ?? instance.Box;
    const isLocked = axisKeys.map(keys => keys.some(key => frame.lockedKeys?.includes(key)));
    return {
      ...frame,
      snapLines: snapper.lines.filter(line => !isLocked[line.W === 0 ? 0 : 1]),
      readout: `${formatNumbers([X - instance.ParentBox.X, Y - instance.ParentBox.Y], ", ")} mm`,
    };
  };
}

/** Moves a layer of a row or column to another index in it. */
function createReorderGesture({ targets: [{ layer, instance }], start }: GestureContext): Gesture {
  const axis = getFlowAxis(layer) ?? 0;
  const getMiddle = (box: Box) => getCenter(box)[axis];
  const siblings = listSiblings(layer).flatMap(sibling => {
    const own = sibling.instances.find(
      other => JSON.stringify([other.ParentBox, other.ToFace]) === JSON.stringify([instance.ParentBox, instance.ToFace]),
    );
    return own && sibling !== layer ? { index: getIndex(sibling), box: own.Box } : [];
  });
  return point => {
    const box = moveOnFace(instance, subtractVectors(point, start));
    const position = mapPoint(getParentMatrix(instance).inverse(), point)[axis];
    const earlier = siblings.find(sibling => sibling.index < getIndex(layer) && position < getMiddle(sibling.box));
    const passed = earlier ?? siblings.findLast(sibling => sibling.index > getIndex(layer) && position > getMiddle(sibling.box));
    const frame = { targets: [{ layer, instance: { ...instance, Box: box } }], readout: `Reorder in its ${axis ? "column" : "row"}` };
    if (!passed) return { ...frame, change: undefined };
    const [siblingStart, siblingSize] = getInterval(passed.box, axis);
    const edge = siblingStart + (earlier ? 0 : siblingSize);
    const line = axis ? { ...instance.ParentBox, Y: edge, H: 0 } : { ...instance.ParentBox, X: edge, W: 0 };
    return { ...frame, snapLines: [line], change: createMoveChange(layer, getListPath(layer), passed.index + (earlier ? 0 : 1)) };
  };
}

export function createResizeGesture(context: GestureContext, direction: Vector): Gesture {
  const minSizeMM = 0.2;
  const [{ instance }] = context.targets;
  const snapper = createSnapper(context);
  const rotation = new DOMMatrix().rotate(instance.Rotation);
  const original = instance.Box;
  return (point, event) => {
    const delta = mapVector(getOwnMatrix(instance).inverse(), subtractVectors(point, context.start));
    const growthFactor = event.altKey ? 2 : 1;
    snapper.lines = [];
    let [W = 0, H = 0] = axes.map(axis => {
      const [start, size] = getInterval(original, axis);
      const edge = start + (direction[axis] > 0 ? size : 0) + delta[axis];
      const offset = direction[axis] && isSnapping(event) && !instance.Rotation ? snapper.computeOffset(axis, [edge], original) : 0;
      const resized = size + direction[axis] * (delta[axis] + offset) * growthFactor;
      return direction[axis] ? Math.max(minSizeMM, instance.Rotation && isSnapping(event) ? Math.round(resized) : resized) : size;
    });
    if (direction[0] && direction[1] && instance.HasAspect !== event.shiftKey && original.W * original.H > 0) {
      const factor = (W * original.W + H * original.H) / (original.W ** 2 + original.H ** 2); // projects the pointer on the diagonal
      snapper.lines = [];
      [W, H] = [original.W * factor, original.H * factor];
    }
    const shift = event.altKey
      ? ([0, 0] as const)
      : mapPoint(rotation, [(direction[0] * (W - original.W)) / 2, (direction[1] * (H - original.H)) / 2]);
    const [centerX, centerY] = getCenter(translateBox(original, shift));
    const frame = createBoxFrame("Resize", context.targets, () => ({ X: centerX - W / 2, Y: centerY - H / 2, W, H }));
    const box = frame.targets[0]?.instance.Box ?? original;
    return { ...frame, snapLines: snapper.lines, readout: `${formatNumbers([box.W, box.H], " × ")} mm` };
  };
}

export function createRotateGesture({ targets: [{ layer, instance }], start }: GestureContext): Gesture {
  function measureAngle(point: Vector): number {
    const [x, y] = subtractVectors(mapPoint(getParentMatrix(instance).inverse(), point), getCenter(instance.Box));
    return (Math.atan2(y, x) * 180) / Math.PI;
  }
  return (point, event) => {
    if (isExpression(layer.values.rotate))
      return { targets: [{ layer, instance }], readout: "Locked", lockedKeys: ["rotate"], change: undefined };
    const angle = instance.Rotation + measureAngle(point) - measureAngle(start);
    const isNearDiagonal = Math.abs(angle - Math.round(angle / 45) * 45) < 3 && isSnapping(event);
    const step = event.shiftKey ? 15 : isNearDiagonal ? 45 : 1;
    const Rotation = 180 - ((((180 - Math.round(angle / step) * step) % 360) + 360) % 360);
    const operations = Rotation === instance.Rotation ? [] : [createKeyOperation(layer, "rotate", Rotation)];
    return {
      targets: [{ layer, instance: { ...instance, Rotation } }],
      readout: `${Rotation}°`,
      change: { label: `Rotate ${describeLayer(layer).label}`, operations },
    };
  };
}
