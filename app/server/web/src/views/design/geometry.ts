import type { Box, Instance } from "./types";

export type Axis = 0 | 1;
export type Vector = readonly [number, number];
export const axes = [0, 1] as const;

export const getInterval = (box: Box, axis: Axis): [start: number, size: number] => (axis ? [box.Y, box.H] : [box.X, box.W]);
export const getCenter = (box: Box): Vector => [box.X + box.W / 2, box.Y + box.H / 2];
export const translateBox = (box: Box, [x, y]: Vector): Box => ({ ...box, X: box.X + x, Y: box.Y + y });
export const subtractVectors = (a: Vector, b: Vector): Vector => [a[0] - b[0], a[1] - b[1]];
export const insetBox = ({ X, Y, W, H }: Box, inset: number): Box => ({ X: X + inset, Y: Y + inset, W: W - 2 * inset, H: H - 2 * inset });
export const roundTo = (value: number, digitCount: number): number => Number(value.toFixed(digitCount)) + 0;

export const containsPoint = (box: Box, [x, y]: Vector): boolean => x >= box.X && y >= box.Y && x <= box.X + box.W && y <= box.Y + box.H;

export function mapPoint(matrix: DOMMatrix, [x, y]: Vector): Vector {
  return [matrix.a * x + matrix.c * y + matrix.e, matrix.b * x + matrix.d * y + matrix.f];
}

export const mapVector = (matrix: DOMMatrix, vector: Vector): Vector => subtractVectors(mapPoint(matrix, vector), [matrix.e, matrix.f]);

export const listCorners = ({ X, Y, W, H }: Box): Vector[] => [
  [X, Y],
  [X + W, Y],
  [X + W, Y + H],
  [X, Y + H],
];

export function computeBounds(points: readonly Vector[]): Box {
  const xs = points.map(point => point[0]);
  const ys = points.map(point => point[1]);
  const [X, Y] = [Math.min(...xs), Math.min(...ys)];
  return { X, Y, W: Math.max(...xs) - X, H: Math.max(...ys) - Y };
}

export const mapBox = (matrix: DOMMatrix, box: Box): Box => computeBounds(listCorners(box).map(corner => mapPoint(matrix, corner)));

/** Returns the transform from the space of instance's Box to the face, without its own rotation. */
export const getParentMatrix = ({ ToFace: m }: Instance): DOMMatrix => new DOMMatrix([m.A, m.B, m.C, m.D, m.E, m.F]);

/** As getParentMatrix, with its rotation. */
export function getOwnMatrix(instance: Instance): DOMMatrix {
  const [x, y] = getCenter(instance.Box);
  return getParentMatrix(instance).translate(x, y).rotate(instance.Rotation).translate(-x, -y);
}

export const getFaceBounds = (instance: Instance): Box => mapBox(getOwnMatrix(instance), instance.Box);

/** Returns instance's Box after a move by a vector on the face. */
export const moveOnFace = (instance: Instance, delta: Vector): Box =>
  translateBox(instance.Box, mapVector(getParentMatrix(instance).inverse(), delta));
