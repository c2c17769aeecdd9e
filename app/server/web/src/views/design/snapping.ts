import { type Axis, axes, getInterval, getOwnMatrix, getParentMatrix, insetBox, mapBox, type Vector } from "./geometry";
import type { Box, Design, Instance } from "./types";

/** Snaps coordinates in the space of one instance's Box to guides, other layers and millimetres. */
export class Snapper {
  /** The matched lines, each a box without width or height. */
  lines: Box[] = [];
  private readonly targets: Box[];
  private readonly gridStep: number;

  constructor(
    design: Design,
    private readonly instance: Instance,
    movingIds: readonly string[],
    private readonly thresholdMM: number,
  ) {
    const maxTargetCount = 400;
    const fromFace = getParentMatrix(instance).inverse();
    const face = { X: 0, Y: 0, ...design.size };
    const others = (design.instances ?? []).filter(other => !movingIds.some(id => `${other.LayerID}/`.startsWith(`${id}/`)));
    this.targets = [
      instance.ParentBox,
      ...[face, insetBox(face, design.safe)].map(box => mapBox(fromFace, box)),
      ...others.slice(-maxTargetCount).map(other => mapBox(fromFace.multiply(getOwnMatrix(other)), other.Box)),
    ];
    this.gridStep = Math.min(face.W, face.H) < 30 ? 0.5 : 1;
  }

  /** Returns the offset that snaps one of positions to a target or else the first of them to the grid. */
  computeOffset(axis: Axis, positions: readonly number[], box: Box): number {
    let best: { offset: number; position: number; target: Box } | undefined;
    for (const target of this.targets) {
      const [start, size] = getInterval(target, axis);
      for (const position of [start, start + size / 2, start + size]) {
        for (const offset of positions.map(own => position - own)) {
          if (Math.abs(offset) < (best ? Math.abs(best.offset) - 1e-6 : this.thresholdMM)) best = { offset, position, target };
        }
      }
    }
    if (!best) {
      const relative = (positions[0] ?? 0) - getInterval(this.instance.ParentBox, axis)[0];
      return Math.round(relative / this.gridStep) * this.gridStep - relative;
    }
    const spans = [box, best.target].map(spanned => getInterval(spanned, axis ? 0 : 1));
    const from = Math.min(...spans.map(([start]) => start));
    const length = Math.max(...spans.map(([start, size]) => start + size)) - from;
    this.lines.push(axis ? { X: from, Y: best.position, W: length, H: 0 } : { X: best.position, Y: from, W: 0, H: length });
    return best.offset;
  }

  /** Returns the offset that snaps the edges or centre of box. isEndAnchored selects the edges that snap to the grid. */
  computeMoveOffset(box: Box, isEndAnchored: readonly boolean[], isMoved: readonly boolean[]): Vector {
    const [x = 0, y = 0] = axes.map(axis => {
      const [start, size] = getInterval(box, axis);
      if (!isMoved[axis]) return 0;
      const lineCount = this.lines.length;
      const offset = this.computeOffset(axis, [start, start + size / 2, start + size], box);
      if (lineCount < this.lines.length || !isEndAnchored[axis]) return offset;
      const [parentStart, parentSize] = getInterval(this.instance.ParentBox, axis);
      const margin = parentStart + parentSize - start - size;
      return margin - Math.round(margin / this.gridStep) * this.gridStep;
    });
    return [x, y];
  }
}
