import { getOwnMatrix } from "./geometry";
import { decodeSvg, fetchParts, type Stage } from "./stage";
import type { Design, Instance, Selected } from "./types";

/** Shows the dragged layers as their own image, which the compositor moves. During a resize, the server also redraws that image. */
export class DragPreview {
  private parts?: HTMLImageElement[];
  private readonly instances: Instance[];
  /** The geometry that the layers' image shows. */
  private rendered?: Instance;
  private current?: Required<Selected>;
  private isRendering = false;
  private isClosed = false;

  constructor(
    private readonly stage: Stage,
    private readonly design: Design,
    targets: readonly Required<Selected>[],
  ) {
    this.instances = targets.map(({ instance }) => instance);
    this.rendered = this.instances[0];
    void this.loadParts().catch(() => undefined); // the outline still follows the pointer
  }

  showTarget(target: Required<Selected> | undefined): void {
    this.current = target;
    const image = this.parts?.[1];
    if (!target || !this.parts || !image || !this.rendered || this.isClosed) return;
    if (!image.isConnected) this.stage.showParts(this.parts);
    const [from, to] = [this.rendered.Box, target.instance.Box];
    const isScalable = target.layer.kind !== "text" && from.W * from.H > 0;
    const matrix = getOwnMatrix(target.instance)
      .translate(to.X, to.Y)
      .scale(isScalable ? to.W / from.W : 1, isScalable ? to.H / from.H : 1)
      .translate(-from.X, -from.Y)
      .multiply(getOwnMatrix(this.rendered).inverse());
    image.style.transform = this.stage.formatTransform(matrix);
    const isResized = Math.abs(from.W - to.W) + Math.abs(from.H - to.H) > 1e-6;
    if (isResized && !this.isRendering) void this.redrawLayer(target.instance).catch(() => undefined); // the scaled image stays
  }

  close(): void {
    this.isClosed = true;
  }

  private async loadParts(): Promise<void> {
    this.parts = await Promise.all((await fetchParts(this.design, this.instances)).map(decodeSvg));
    this.showTarget(this.current);
  }

  private async redrawLayer(instance: Instance): Promise<void> {
    this.isRendering = true;
    const [, source = ""] = await fetchParts(this.design, this.instances, { [instance.DrawIndex]: instance.Box });
    this.parts = this.parts?.with(1, await decodeSvg(source));
    this.rendered = instance;
    this.isRendering = false;
    this.showTarget(this.current);
  }
}
