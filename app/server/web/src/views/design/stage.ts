import { getApi } from "../../edit/client";
import { h, withProps } from "../../ui/dom";
import type { Vector } from "./geometry";
import { getFaceQuery } from "./model";
import type { Box, Design, Instance } from "./types";

export function createSvg<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Record<string, string | number> = {},
): SVGElementTagNameMap[K] {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** Resolves to a decoded image, so that showing it never flickers. */
export async function decodeSvg(source: string): Promise<HTMLImageElement> {
  const src = URL.createObjectURL(new Blob([source], { type: "image/svg+xml" }));
  const image = withProps(h("img"), { src, alt: "", draggable: false });
  await image.decode().catch(() => undefined); // a broken image shows as empty
  URL.revokeObjectURL(src);
  return image;
}

/** Requests the images below instances, of instances, and above them. With boxes, only the second is drawn. */
export function fetchParts(design: Design, instances: readonly Instance[], boxes?: Record<number, Box>): Promise<string[]> {
  const indexes = instances.map(instance => design.instances?.indexOf(instance));
  return getApi("design/parts", { ...getFaceQuery(design), instances: JSON.stringify(indexes), boxes: boxes && JSON.stringify(boxes) });
}

const pixelsPerMMAtFullSize = 96 / 25.4;
const fitMarginPixels = 36;

/** The scrollable, zoomable face with its guides. */
export class Stage {
  readonly overlay = createSvg("svg", { class: "design-overlay" });
  readonly images = h("div.design-images");
  private readonly guides = createSvg("svg", { class: "design-guides" });
  readonly face = h("div.design-face", this.images, this.guides, this.overlay);
  readonly element = withProps(h("div.design-stage", this.face), { tabIndex: 0, role: "application", ariaLabel: "The piece" });
  /** In pixels per millimetre. */
  scale = 1;
  private design?: Design;
  private shownImage = "";
  private isFitted = true;
  private imageRequestCount = 0;

  constructor(private readonly onScaleChange: () => void) {
    new ResizeObserver(() => this.applyScale()).observe(this.element, { box: "border-box" });
    this.element.addEventListener(
      "wheel",
      event => {
        if (!event.ctrlKey && !event.metaKey) return;
        event.preventDefault();
        this.zoomBy(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 150), event);
      },
      { passive: false },
    );
  }

  getZoomPercent(): number {
    return Math.round((100 * this.scale) / pixelsPerMMAtFullSize);
  }

  async showDesign(design: Design): Promise<void> {
    if (design === this.design && this.shownImage) return;
    const requestNumber = ++this.imageRequestCount;
    const image = design.image === this.shownImage ? undefined : await decodeSvg(design.image);
    if (requestNumber !== this.imageRequestCount) return;
    if (image) this.images.replaceChildren(image);
    this.isFitted ||= design.component !== this.design?.component;
    this.design = design;
    this.shownImage = design.image;
    const { size, bleed, guides } = design;
    for (const svg of [this.guides, this.overlay])
      svg.setAttribute("viewBox", `${-bleed} ${-bleed} ${size.W + 2 * bleed} ${size.H + 2 * bleed}`);
    const outside = `M${-bleed - 1} ${-bleed - 1}H${size.W + bleed + 1}V${size.H + bleed + 1}H${-bleed - 1}Z`;
    const paths = { margin: outside + guides.cut, outside: outside + guides.bleed, ...guides };
    this.guides.replaceChildren(...Object.entries(paths).map(([name, d]) => createSvg("path", { class: name, d })));
    this.applyScale();
  }

  /** Replaces the face's image, until the next showDesign. */
  showParts(parts: readonly HTMLImageElement[]): void {
    this.imageRequestCount++;
    this.shownImage = "";
    this.images.replaceChildren(...parts);
  }

  /** Returns the CSS of a transform of the face, for one of its images. */
  formatTransform({ a, b, c, d, e, f }: DOMMatrix): string {
    return `matrix(${[a, b, c, d, e * this.scale, f * this.scale]})`;
  }

  toFacePoint({ clientX, clientY }: { clientX: number; clientY: number }): Vector {
    const { left, top } = this.face.getBoundingClientRect();
    const bleed = this.design?.bleed ?? 0;
    return [(clientX - left) / this.scale - bleed, (clientY - top) / this.scale - bleed];
  }

  zoomToFit(): void {
    this.isFitted = true;
    this.applyScale();
  }

  /** Keeps the point under anchor, by default the stage's centre, in position. */
  zoomBy(factor: number, anchor?: { clientX: number; clientY: number }): void {
    const { x, y, width, height } = this.element.getBoundingClientRect();
    const fixed = anchor ?? { clientX: x + width / 2, clientY: y + height / 2 };
    const before = this.toFacePoint(fixed);
    const maxFacePixels = 6000;
    this.isFitted = false;
    this.scale = Math.max(0.2, Math.min(this.scale * factor, maxFacePixels / Math.max(this.design?.size.W ?? 1, this.design?.size.H ?? 1)));
    this.applyScale();
    const after = this.toFacePoint(fixed);
    this.element.scrollBy((before[0] - after[0]) * this.scale, (before[1] - after[1]) * this.scale);
  }

  private applyScale(): void {
    const { offsetWidth, offsetHeight } = this.element;
    if (!this.design || !offsetWidth) return;
    const { size, bleed } = this.design;
    const [width, height] = [size.W + 2 * bleed, size.H + 2 * bleed];
    if (this.isFitted)
      this.scale = Math.max(
        0.2,
        Math.min((offsetWidth - 2 * fitMarginPixels - 2) / width, (offsetHeight - 2 * fitMarginPixels - 2) / height),
      );
    this.face.style.cssText = `width: ${width * this.scale}px; height: ${height * this.scale}px; --bleed: ${bleed * this.scale}px`;
    this.onScaleChange();
  }
}
