import { FlipHorizontal2, ImagePlus } from "lucide";
import type { Tile } from "../../api/types";
import { getErrorMessage } from "../../text";
import { createIconButton, createPanel } from "../../ui/controls";
import { h, renderIfChanged, withProps } from "../../ui/dom";
import { getImageUrl, loadImage } from "../../ui/images";
import { showToast } from "../../ui/overlays";
import { type ArtTarget, assignArt, type ItemRef, readArtTarget, saveFocus } from "./art";
import { createCropHandle } from "./crop_handle";

const artReadDelay = 150;

const showError = (error: unknown) => showToast(getErrorMessage(error), "error");

/** Shows one piece, with details below it. It takes dropped images as that piece's art. */
export class PiecePanel {
  private readonly img = withProps(h("img"), { alt: "", draggable: false });
  private readonly overlay = h("div");
  private readonly figure = h("div.data-piece", this.img, this.overlay);
  private readonly hint = h("p.data-hint");
  private readonly fileInput = withProps(h("input"), { type: "file", accept: "image/*", hidden: true });
  private readonly artButton = createIconButton({ label: "Choose art…", icon: ImagePlus, onClick: () => this.fileInput.click() });
  private readonly flipButton = createIconButton({ label: "Flip", icon: FlipHorizontal2, onClick: () => this.flipPiece() });
  readonly details = h("div.data-details");
  readonly element = createPanel("Piece", [this.figure, this.hint, this.details, this.fileInput], [this.artButton, this.flipButton]);
  private tile: Tile | undefined;
  private hasArt = false;
  private isBack = false;
  private shownKey = "";
  private artTimer = 0;

  constructor() {
    const { element, fileInput } = this;
    element.classList.add("data-panel");
    element.ondragover = event => {
      event.preventDefault();
      element.classList.toggle("drop-target", this.hasArt);
    };
    element.ondragleave = () => element.classList.remove("drop-target");
    element.ondrop = () => element.classList.remove("drop-target");
    fileInput.onchange = () => {
      this.assignFile(fileInput.files?.[0]);
      fileInput.value = "";
    };
  }

  assignFile(file: File | undefined): void {
    if (!file) return;
    if (this.tile && this.hasArt) assignArt({ component: this.tile.group, id: this.tile.id }, file).catch(showError);
    else showToast("Select the row of a piece, then drop its image.", "error");
  }

  private flipPiece(): void {
    this.isBack = !this.isBack;
    this.showTile(this.tile, this.hasArt, "");
  }

  /** emptyText is shown if tile is undefined. */
  showTile(tile: Tile | undefined, hasArt: boolean, emptyText: string): void {
    const image = (this.isBack && tile?.images[1]) || tile?.images[0];
    const key = JSON.stringify([tile?.group, tile?.id, tile?.name, tile?.fields, image?.key, hasArt, !tile && emptyText]);
    if (key === this.shownKey) return;
    const hadTile = this.tile !== undefined;
    const isSameItem = tile?.id === this.tile?.id && tile?.group === this.tile?.group;
    [this.shownKey, this.tile, this.hasArt] = [key, tile, hasArt && tile !== undefined];
    const heading = this.element.querySelector("h2");
    if (heading) heading.textContent = tile?.name ?? "Piece";
    [this.figure.hidden, this.artButton.hidden, this.flipButton.hidden] = [!image, !this.hasArt, !tile?.images[1]];
    clearTimeout(this.artTimer);
    const isArtVisible = this.hasArt && image === tile?.images[0];
    if (!isSameItem || !isArtVisible) renderIfChanged(this.overlay, undefined, () => undefined);
    if (!isArtVisible || !hadTile) this.hint.textContent = tile ? "" : emptyText;
    if (!tile || !image) return;
    this.figure.style.setProperty("--aspect-ratio", String(image.width / image.height));
    loadImage(this.img, getImageUrl(image), true);
    const item = { component: tile.group, id: tile.id };
    if (isArtVisible) {
      this.artTimer = setTimeout(async () => {
        const target = await readArtTarget(item).catch(() => undefined); // the diagnostics explain a piece that can't be drawn
        if (key === this.shownKey) this.showArtTarget(item, target);
      }, artReadDelay);
    }
  }

  private showArtTarget(item: ItemRef, target: ArtTarget | undefined): void {
    const [crop, face] = [target?.crop, this.tile?.images[0]];
    const hadFocus = this.overlay.contains(document.activeElement);
    this.hint.textContent = crop
      ? "Drag the art to frame it, or drop another image."
      : target?.field || target?.file
        ? "Drop an image here to make it the art."
        : "";
    renderIfChanged(
      this.overlay,
      target,
      () => target && crop && face && createCropHandle(crop, face, focus => saveFocus(item, target, crop, focus).catch(showError)),
    );
    if (hadFocus) this.overlay.querySelector<HTMLElement>(".data-crop")?.focus();
  }
}
