import type { ImageRef } from "../../api/types";
import { h, withProps } from "../../ui/dom";
import type { ArtCrop } from "./art";
import { clamp } from "./selection";

type Pair = [x: number, y: number];

const keySteps: Record<string, Pair> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Creates the frame over a cropped image. Dragging it, or the arrow keys, move the image, and onCommit gets its new focus in percent. */
export function createCropHandle(crop: ArtCrop, face: ImageRef, onCommit: (focus: Pair) => void): HTMLElement {
  const { frame, rect, toFace } = crop;
  const range: Pair = [frame.W - rect.W, frame.H - rect.H];
  const toPercent = (offset: number, length: number) => (Math.abs(length) < 0.05 ? 50 : clamp((100 * offset) / length, 0, 100));
  let focus: Pair = [toPercent(rect.X - frame.X, range[0]), toPercent(rect.Y - frame.Y, range[1])];
  const createImage = () => withProps(h("img"), { src: `data:image/svg+xml,${encodeURIComponent(crop.image)}`, alt: "", draggable: false });
  const images = [createImage(), createImage()];
  const element = withProps(h("div.data-crop", images[0], h("div", images[1])), { tabIndex: 0, role: "application" });
  element.ariaLabel = element.title = "Drag, or use the arrow keys, to move the art in its frame";
  const matrix = new DOMMatrix([toFace.A, toFace.B, toFace.C, toFace.D, toFace.E, toFace.F]);
  const origin = matrix.transformPoint({ x: frame.X, y: frame.Y });
  Object.assign(element.style, {
    left: `${(100 * origin.x) / face.width}%`,
    top: `${(100 * origin.y) / face.height}%`,
    width: `${(100 * frame.W) / face.width}%`,
    height: `${(100 * frame.H) / face.height}%`,
    transform: `matrix(${toFace.A}, ${toFace.B}, ${toFace.C}, ${toFace.D}, 0, 0)`,
  });
  const roundFocus = (): Pair => [Math.round(focus[0]), Math.round(focus[1])];
  let committedFocus = roundFocus().join();

  /** Moves the image by offset millimetres from the focus start. */
  function moveImage(start: Pair, offset: Pair): void {
    focus = [toPercent((start[0] * range[0]) / 100 + offset[0], range[0]), toPercent((start[1] * range[1]) / 100 + offset[1], range[1])];
    element.classList.add("moving");
    for (const { style } of images) {
      [style.left, style.top] = [`${(focus[0] * range[0]) / frame.W}%`, `${(focus[1] * range[1]) / frame.H}%`];
      [style.width, style.height] = [`${(100 * rect.W) / frame.W}%`, `${(100 * rect.H) / frame.H}%`];
    }
  }

  function commitFocus(): void {
    element.onpointermove = null;
    element.classList.remove("moving");
    if (roundFocus().join() !== committedFocus) onCommit(roundFocus());
    committedFocus = roundFocus().join();
  }

  element.onpointerdown = down => {
    if (down.button !== 0) return;
    const [start, scale, inverse] = [focus, frame.W / element.offsetWidth, matrix.inverse()];
    element.setPointerCapture(down.pointerId);
    element.onpointermove = move => {
      const { x, y } = inverse.transformPoint({ x: (move.clientX - down.clientX) * scale, y: (move.clientY - down.clientY) * scale, w: 0 });
      moveImage(start, [x, y]);
    };
  };
  element.onkeydown = event => {
    const [step, distance] = [keySteps[event.key], event.shiftKey ? 5 : 1];
    if (!step) return;
    event.preventDefault();
    moveImage(focus, [step[0] * distance, step[1] * distance]);
  };
  element.onpointerup = element.onpointercancel = element.onkeyup = commitFocus;
  return element;
}
