import type { Diagnostic, ImageRef, Region, Tile } from "../../api/types";
import { h, reconcileChildren, renderIfChanged, withProps } from "../../ui/dom";
import { getImageUrl, loadImage } from "../../ui/images";

/** Returns the display size in millimetres. Pieces share one scale, except that a small token is enlarged and a board or page is reduced. */
function computeDisplaySize({ width, height }: ImageRef): [width: number, height: number] {
  if (!width) return [64, 80];
  const longSide = Math.max(width, height);
  const scale = Math.min(Math.max(longSide, 36), longSide > 300 ? 230 : 165) / longSide;
  return [width * scale, height * scale];
}

function createHighlight({ x, y, width, height }: Region): HTMLElement {
  const mark = h("mark");
  Object.assign(mark.style, { left: `${x * 100}%`, top: `${y * 100}%`, width: `${width * 100}%`, height: `${height * 100}%` });
  return mark;
}

/** One image of a tile, with the highlights of a search over it. */
export class Side {
  readonly img = withProps(h("img"), { alt: "" });
  private readonly highlights = h("span.highlights");
  readonly element = h("span.side", this.img, this.highlights);

  setImage(image: ImageRef, hasGuides: boolean, isEager: boolean): void {
    const [width, height] = computeDisplaySize(image);
    this.element.dataset.label = image.label ?? "";
    this.element.style.setProperty("--width", String(width));
    this.element.style.setProperty("--aspect-ratio", String(width / height));
    loadImage(this.img, getImageUrl(image, hasGuides), isEager);
  }

  setHighlights(regions: readonly Region[]): void {
    renderIfChanged(this.highlights, regions, () => regions.map(createHighlight));
  }
}

/** The element of a tile. It persists across builds, so only changed images load again. */
export class Figure {
  private readonly sides: Side[] = [];
  private readonly caption = h("figcaption");
  private readonly messages = h("ul.messages");
  readonly button = h("button.images");
  readonly element = h("figure", this.button, this.caption, this.messages);
  diagnostics: readonly Diagnostic[] = [];
  highlights: readonly Region[] = [];

  constructor(
    readonly ref: string,
    public tile: Tile,
  ) {
    this.element.dataset.ref = ref;
  }

  isInViewport(): boolean {
    const { top, bottom } = this.element.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  }

  render(hasGuides: boolean, isEager: boolean): void {
    const { name, badge, note, images } = this.tile;
    const sideElements = images.map((image, index) => {
      this.sides[index] ??= new Side();
      this.sides[index].setImage(image, hasGuides, isEager);
      return this.sides[index].element;
    });
    reconcileChildren(this.button, sideElements);
    this.caption.title = name;
    this.button.ariaLabel = `Look closer at ${name}`;
    this.element.dataset.badge = badge ?? "";
    renderIfChanged(this.caption, [name, badge, note], () => [
      h("div.name", h("span", name), badge && h("small", badge)),
      note && h("p", note),
    ]);
  }

  setHighlights(regions: readonly Region[]): void {
    if (regions.length || this.highlights.length) this.sides[0]?.setHighlights(regions);
    this.highlights = regions;
  }

  setDiagnostics(diagnostics: readonly Diagnostic[]): void {
    if (!diagnostics.length && !this.diagnostics.length) return;
    this.diagnostics = diagnostics;
    this.element.dataset.severity = diagnostics[0]?.severity ?? "";
    renderIfChanged(this.messages, diagnostics, () => diagnostics.map(({ severity, message }) => h(`li.${severity}`, message)));
  }
}
