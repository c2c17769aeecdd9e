import { ChevronLeft, ChevronRight, Shrink, TextSearch } from "lucide";
import type { Tile } from "../../api/types";
import { route } from "../../route";
import { formatCount } from "../../text";
import { createButton, createIconButton } from "../../ui/controls";
import { h, reconcileChildren, withProps } from "../../ui/dom";
import { getImageUrl, loadImage } from "../../ui/images";
import { showMenu } from "../../ui/overlays";
import type { DesignModel } from "./model";

const thumbnailPitchPixels = 84;
const maxShrunkTextCount = 200;

/** Returns the length of tile's cells in columns or, if there are none, in all columns. */
function measureText(tile: Tile, columns: readonly string[]): number {
  const cells = (tile.fields ?? "").split("\n").map(line => line.split("\t"));
  return cells.reduce((sum, [name = "", text = ""]) => sum + (!columns.length || columns.includes(name) ? text.length : 0), 0);
}

/** Creates the strip of the component's pieces. Only the thumbnails in view exist. */
export function createDeck(model: DesignModel) {
  let allTiles: readonly Tile[] = [];
  let tiles: readonly Tile[] = [];
  let thumbnails = new Map<string, HTMLButtonElement>(); // by item id
  let revealedKey = "";
  const track = h("div.design-track");
  const strip = withProps(h("div.design-strip", track), { onscroll: renderThumbnails });
  const position = h("span.design-position");
  const shrunkButton = createButton({ label: "", icon: Shrink, kind: "ghost", onClick: showShrunkTexts });
  const header = h(
    "header",
    createIconButton({ label: "Previous piece", icon: ChevronLeft, shortcut: "Page Up", onClick: () => stepItem(-1) }),
    createIconButton({ label: "Next piece", icon: ChevronRight, shortcut: "Page Down", onClick: () => stepItem(1) }),
    position,
    shrunkButton,
    createButton({ label: "Longest text", icon: TextSearch, kind: "ghost", onClick: showLongestText }),
  );
  const element = h("div.design-deck", header, strip);

  function stepItem(step: number): void {
    const index = Math.max(
      0,
      tiles.findIndex(tile => tile.id === route.get().item),
    );
    model.showFace({ item: tiles.at((index + step) % tiles.length)?.id });
  }

  /** Compares the columns that the selected text layers print, or else those that any text layer prints. */
  function showLongestText(): void {
    const { design, selection } = model.state.get();
    const listColumns = (texts: unknown[]) =>
      design?.choices.columns?.filter(name =>
        texts
          .join(" ")
          .split(/[^\p{L}\p{N}_]+/u)
          .includes(name),
      ) ?? [];
    const selected = listColumns(selection.map(({ layer }) => layer.values.text));
    const isGenerated = design?.templates?.some(template => template.values.built_in_names);
    const columns =
      selected.length || isGenerated ? selected : listColumns([...(design?.layers.values() ?? [])].map(layer => layer.values.text));
    const lengths = tiles.map(tile => measureText(tile, columns));
    model.showFace({ item: tiles[lengths.indexOf(Math.max(...lengths))]?.id });
  }

  function showShrunkTexts(): void {
    const texts = model.state.get().design?.shrunkTexts ?? [];
    showMenu(
      shrunkButton,
      texts.slice(0, maxShrunkTextCount).map(({ id, name, side, text, font_size, size }) => ({
        label: `${name || id}: ${text.slice(0, 30)}`,
        shortcut: `${font_size} → ${size} pt`,
        onSelect: () => model.showFace({ item: id, face: side }),
      })),
    );
  }

  function renderThumbnails(): void {
    const { design } = model.state.get();
    const firstIndex = Math.max(0, Math.floor(strip.scrollLeft / thumbnailPitchPixels) - 1);
    const shrunkIds = new Set(design?.shrunkTexts?.map(text => text.id));
    const previous = thumbnails;
    thumbnails = new Map();
    tiles.slice(firstIndex, firstIndex + Math.ceil(strip.clientWidth / thumbnailPitchPixels) + 2).forEach((tile, offset) => {
      const button = previous.get(tile.id) ?? h("button", withProps(h("img"), { alt: "" }));
      const image = tile.images[Number(design?.isBack)] ?? tile.images[0];
      const thumbnail = button.querySelector("img");
      if (image && thumbnail) loadImage(thumbnail, getImageUrl(image), true);
      button.style.left = `${(firstIndex + offset) * thumbnailPitchPixels}px`;
      button.classList.toggle("shrunk", shrunkIds.has(tile.id));
      const title = `${tile.name || tile.id}${shrunkIds.has(tile.id) ? " (text shrank)" : ""}`;
      thumbnails.set(
        tile.id,
        withProps(button, { title, ariaCurrent: String(tile.id === design?.id), onclick: () => model.showFace({ item: tile.id }) }),
      );
    });
    reconcileChildren(track, [...thumbnails.values()]);
  }

  function render(): void {
    const { design } = model.state.get();
    tiles = allTiles.filter(tile => tile.group === design?.component);
    const index = tiles.findIndex(tile => tile.id === design?.id);
    const shrunkCount = design?.shrunkTexts?.length ?? 0;
    position.replaceChildren(h("b", design?.name || design?.id), index < 0 ? "" : ` ${index + 1} of ${tiles.length}`);
    shrunkButton.hidden = shrunkCount === 0;
    shrunkButton.querySelector("span")?.replaceChildren(`${formatCount(shrunkCount, "text")} shrank`);
    element.hidden = tiles.length < 2 && shrunkCount === 0;
    strip.hidden = tiles.length < 2;
    track.style.width = `${tiles.length * thumbnailPitchPixels}px`;
    const key = `${design?.component}/${index}`;
    const left = index * thumbnailPitchPixels;
    if (key !== revealedKey)
      strip.scrollLeft = Math.min(left, Math.max(strip.scrollLeft, left + thumbnailPitchPixels + 16 - strip.clientWidth));
    revealedKey = key;
    renderThumbnails();
  }

  new ResizeObserver(renderThumbnails).observe(strip);
  model.state.subscribe(render);
  return {
    element,
    stepItem,
    setTiles(next: readonly Tile[]): void {
      allTiles = next;
      render();
    },
  };
}
