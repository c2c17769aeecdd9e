import { createStore } from "../../store";
import { showToast } from "../../ui/overlays";
import { createDetachChange, reportLockedKeys } from "./commands";
import { DragPreview } from "./drag_preview";
import { computeBounds, type Vector } from "./geometry";
import { createMoveGesture, createResizeGesture, createRotateGesture, type GestureFrame } from "./gestures";
import { findDeepestHit, findEnclosedLayers, findHit, isPointInInstance, listMovable } from "./hit_test";
import { getFlowAxis, listAncestors } from "./layers";
import { showLayerMenu } from "./menus";
import type { DesignModel } from "./model";
import { drawOverlay, handleDirections } from "./overlay";
import { Stage } from "./stage";
import type { Design, Instance } from "./types";

const dragThresholdPixels = 3;
const hitTolerancePixels = 5;
const snapThresholdPixels = 4;

interface DragHandlers {
  onMove(point: Vector, event: PointerEvent): void;
  /** result is "click" if the pointer never passed dragThresholdPixels. */
  onEnd(result: "click" | "drop" | "cancel"): void | Promise<void>;
}

/** Turns pointer input on the stage into selections and edits. */
export class Canvas {
  readonly zoomPercent = createStore(100);
  readonly stage: Stage = new Stage(() => {
    this.zoomPercent.set(this.stage.getZoomPercent());
    this.redrawOverlay();
  });
  /** Set while the pointer is down. */
  cancelDrag?: () => void;
  private hovered?: Instance;
  /** True from a drag's first move until its result is loaded. */
  private isDragShown = false;

  constructor(
    private readonly model: DesignModel,
    onEditContent: () => void,
  ) {
    const { element } = this.stage;
    model.state.subscribe(() => this.render());
    element.onpointerdown = event => this.handlePointerDown(event);
    element.onpointermove = event => this.cancelDrag || this.setHovered(this.findHitAt(event)?.instance);
    element.onpointerleave = () => this.setHovered(undefined);
    element.ondblclick = event => {
      const { design, selection } = model.state.get();
      const hit = design && findDeepestHit(design, this.stage.toFacePoint(event), hitTolerancePixels / this.stage.scale);
      if (hit && hit.layer === selection[0]?.layer) onEditContent();
      else if (hit) model.select([hit]);
    };
    element.oncontextmenu = event => {
      event.preventDefault();
      const hit = this.findHitAt(event);
      if (hit && !model.state.get().selection.some(({ layer }) => layer === hit.layer)) model.select([hit]);
      showLayerMenu(model, event);
    };
  }

  setHovered(instance: Instance | undefined): void {
    if (instance === this.hovered) return;
    this.hovered = instance;
    this.redrawOverlay();
  }

  private render(): void {
    const { design } = this.model.state.get();
    if (!design || this.isDragShown) return;
    if (this.hovered && !design.instances?.includes(this.hovered)) this.hovered = undefined;
    void this.stage.showDesign(design);
    this.redrawOverlay();
  }

  private redrawOverlay(): void {
    if (!this.isDragShown) drawOverlay(this.stage, { selection: this.model.state.get().selection, hovered: this.hovered });
  }

  private findHitAt(event: MouseEvent) {
    const { design, selection } = this.model.state.get();
    return design && findHit(design, selection, this.stage.toFacePoint(event), hitTolerancePixels / this.stage.scale);
  }

  private handlePointerDown(event: PointerEvent): void {
    const { design, selection } = this.model.state.get();
    const isOnScrollbar =
      event.target === this.stage.element &&
      (event.offsetX >= this.stage.element.clientWidth || event.offsetY >= this.stage.element.clientHeight);
    if (!design || event.button !== 0 || isOnScrollbar) return;
    this.stage.element.focus({ preventScroll: true }); // commits a field that is being typed in, before the selection changes
    const start = this.stage.toFacePoint(event);
    const handle = event.target instanceof SVGElement ? event.target.dataset.handle : undefined;
    const hit = this.findHitAt(event);
    const hitChain = hit ? [hit.layer, ...listAncestors(hit.layer)] : [];
    const isOnSelection = selection.some(
      ({ layer, instance }) =>
        hitChain.includes(layer) && instance && isPointInInstance(instance, start, hitTolerancePixels / this.stage.scale),
    );
    const selectHit = () => hit && this.model.selectLayer(hit.layer, event.shiftKey, hit.instance);
    if (!handle && !hit) {
      this.trackPointer(event, this.createMarqueeHandlers(design, start));
      return;
    }
    if (!handle && !isOnSelection) selectHit();
    this.trackPointer(
      event,
      this.createGestureHandlers(start, handle, () => !handle && isOnSelection && selectHit()),
    );
  }

  private trackPointer(down: PointerEvent, handlers: DragHandlers): void {
    const controller = new AbortController();
    const options = { signal: controller.signal };
    let hasMoved = false;
    const finishDrag = async (result: "click" | "drop" | "cancel") => {
      controller.abort();
      this.cancelDrag = undefined;
      await handlers.onEnd(result);
      if (!hasMoved) return;
      this.isDragShown = false;
      this.render();
    };
    this.cancelDrag = () => void finishDrag("cancel");
    addEventListener("pointercancel", this.cancelDrag, options);
    addEventListener("pointerup", () => finishDrag(hasMoved ? "drop" : "click"), options);
    addEventListener(
      "pointermove",
      event => {
        // A drag is computed from saved geometry, so it waits for the previous edit.
        hasMoved ||= Math.hypot(event.x - down.x, event.y - down.y) > dragThresholdPixels && this.model.pendingEditCount.get() === 0;
        if (!hasMoved) return;
        this.isDragShown = true;
        handlers.onMove(this.stage.toFacePoint(event), event);
      },
      options,
    );
  }

  private createMarqueeHandlers(design: Design, start: Vector): DragHandlers {
    let marquee = computeBounds([start]);
    return {
      onMove: point => {
        marquee = computeBounds([start, point]);
        drawOverlay(this.stage, { selection: findEnclosedLayers(design, marquee), marquee });
      },
      onEnd: result => this.model.select(result === "drop" ? findEnclosedLayers(this.model.state.get().design ?? design, marquee) : []),
    };
  }

  private startGesture(start: Vector, handle: string | undefined) {
    const { design, selection } = this.model.state.get();
    const [first, ...others] = listMovable(selection);
    if (!design || !first) return undefined;
    const context = { design, targets: [first, ...others] as const, start, snapThresholdMM: snapThresholdPixels / this.stage.scale };
    const direction = handleDirections[handle ?? ""];
    const gesture = direction
      ? createResizeGesture(context, direction)
      : handle
        ? createRotateGesture(context)
        : createMoveGesture(context);
    return { design, gesture, first, preview: new DragPreview(this.stage, design, context.targets) };
  }

  private createGestureHandlers(start: Vector, handle: string | undefined, onClick: () => void): DragHandlers {
    let active: ReturnType<Canvas["startGesture"]>;
    let frame: GestureFrame | undefined;
    return {
      onMove: (point, event) => {
        active ??= this.startGesture(start, handle);
        frame = active?.gesture(point, event);
        if (!frame) return;
        active?.preview.showTarget(frame.targets[0]);
        drawOverlay(this.stage, { ...frame, selection: frame.targets });
      },
      onEnd: async result => {
        active?.preview.close();
        if (result === "click") onClick();
        if (result !== "drop" || !active || !frame) return;
        const {
          change,
          lockedKeys,
          targets: [moved],
        } = frame;
        const { first, design } = active;
        reportLockedKeys(lockedKeys);
        if (!change && !handle && getFlowAxis(first.layer) !== undefined) {
          showToast(`Its ${first.layer.parent?.kind} positions this layer.`, "success", {
            label: "Position it freely",
            onClick: () => this.model.applyChange(() => moved && createDetachChange(moved), design),
          });
        }
        await this.model.applyChange(() => change, design);
      },
    };
  }
}
