import { getFaceBounds, getOwnMatrix, getParentMatrix, listCorners, mapPoint, type Vector } from "./geometry";
import { createSvg, type Stage } from "./stage";
import type { Box, Instance, Selected } from "./types";

export interface OverlayContent {
  selection: readonly Selected[];
  hovered?: Instance;
  /** In the space of the first selected instance's Box. */
  snapLines?: readonly Box[];
  marquee?: Box;
  readout?: string;
}

/** The direction of each resize handle from the centre of the box. */
export const handleDirections: Record<string, Vector> = {
  n: [0, -1],
  e: [1, 0],
  s: [0, 1],
  w: [-1, 0],
  nw: [-1, -1],
  ne: [1, -1],
  se: [1, 1],
  sw: [-1, 1],
};

const createOutline = (className: string, matrix: DOMMatrix, box: Box): SVGElement =>
  createSvg("polygon", {
    class: className,
    points: listCorners(box)
      .map(corner => mapPoint(matrix, corner))
      .join(" "),
  });

const outlineInstance = (className: string, instance: Instance): SVGElement =>
  createOutline(className, getOwnMatrix(instance), instance.Box);

function createHandles(instance: Instance, pixel: number): SVGElement[] {
  const { X, Y, W, H } = instance.Box;
  const matrix = getOwnMatrix(instance);
  const center = mapPoint(matrix, [X + W / 2, Y + H / 2]);
  const top = mapPoint(matrix, [X + W / 2, Y]);
  const [cx, cy] = mapPoint(matrix, [X + W / 2, Y - 20 * pixel]);
  const handles = Object.entries(handleDirections).flatMap(([name, [dx, dy]]) => {
    const [x, y] = mapPoint(matrix, [X + (W * (1 + dx)) / 2, Y + (H * (1 + dy)) / 2]);
    const [directionX, directionY] = mapPoint(matrix, [X + W / 2 + dx, Y + H / 2 + dy]);
    const octant = Math.round((4 * Math.atan2(directionY - center[1], directionX - center[0])) / Math.PI + 8) % 4;
    const cursor = `${["ew", "nwse", "ns", "nesw"][octant]}-resize`;
    if (dx === 0 || dy === 0) {
      // A whole edge is a handle, unless that would leave no interior to drag.
      const [[x1, y1], [x2, y2]] = [
        mapPoint(matrix, [X + (dx > 0 ? W : 0), Y + (dy > 0 ? H : 0)]),
        mapPoint(matrix, [X + (dx < 0 ? 0 : W), Y + (dy < 0 ? 0 : H)]),
      ];
      return (dx ? W : H) < 12 * pixel ? [] : createSvg("line", { "data-handle": name, x1, y1, x2, y2, cursor });
    }
    return createSvg("rect", {
      "data-handle": name,
      x: x - 4 * pixel,
      y: y - 4 * pixel,
      width: 8 * pixel,
      height: 8 * pixel,
      rx: 1.5 * pixel,
      cursor,
    });
  });
  return [
    createSvg("line", { class: "selected", x1: top[0], y1: top[1], x2: cx, y2: cy }),
    createSvg("circle", { "data-handle": "rotate", cx, cy, r: 5 * pixel, cursor: "grab" }),
    ...handles,
  ];
}

function createReadout(text: string, instance: Instance, pixel: number): SVGElement {
  const { X, Y, W, H } = getFaceBounds(instance);
  const width = 14 + 6.2 * text.length;
  const group = createSvg("g", { class: "readout", transform: `translate(${X + W / 2} ${Y + H}) scale(${pixel})` });
  const label = createSvg("text", { y: 23 });
  label.textContent = text;
  group.append(createSvg("rect", { x: -width / 2, y: 9, width, height: 20, rx: 5 }), label);
  return group;
}

export function drawOverlay(stage: Stage, { selection, hovered, snapLines = [], marquee, readout }: OverlayContent): void {
  const maxCopyCount = 200;
  const pixel = 1 / stage.scale;
  const elements = hovered ? [outlineInstance("hovered", hovered)] : [];
  for (const { layer, instance } of selection) {
    const copies = readout ? [] : layer.instances.slice(0, maxCopyCount).filter(copy => copy !== instance);
    elements.push(...copies.map(copy => outlineInstance("copy", copy)));
    if (instance) elements.push(outlineInstance("selected", instance));
  }
  const { layer, instance } = selection[0] ?? {};
  if (instance) {
    elements.push(...snapLines.map(line => createOutline("snap", getParentMatrix(instance), line)));
    if (selection.length === 1 && layer?.kind !== "area") {
      if (layer?.parent?.kind !== "template") elements.unshift(createOutline("copy", getParentMatrix(instance), instance.ParentBox));
      elements.push(...createHandles(instance, pixel));
    }
    if (readout) elements.push(createReadout(readout, instance, pixel));
  }
  if (marquee) elements.push(createOutline("marquee", new DOMMatrix(), marquee));
  stage.overlay.replaceChildren(...elements);
}
