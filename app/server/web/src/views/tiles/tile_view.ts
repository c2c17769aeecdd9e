import { ZoomIn } from "lucide";
import type { GameState } from "../../api/types";
import { route, updateRoute } from "../../route";
import { createIcon } from "../../ui/controls";
import { type Child, h, withProps } from "../../ui/dom";
import { createCloseup } from "./closeup";
import { TileGrid } from "./grid";
import { createSearchablePage } from "./page";

interface TileViewOptions {
  tools?: Child;
  hasSides?: boolean;
  footer?: { element: HTMLElement; render(state: GameState, query: string): void };
}

/** Creates a searchable, zoomable grid of tiles with a close-up. */
export function createTileView({ tools, hasSides = false, footer }: TileViewOptions = {}) {
  const grid: TileGrid = new TileGrid(figure => closeup.open(figure));
  const closeup = createCloseup(grid, hasSides);
  const slider = withProps(h("input"), { id: "zoom", type: "range", min: "-1.2", max: "1.6", step: "0.1", ariaLabel: "Zoom" });
  const page = createSearchablePage({
    tools: [tools, h("span.spacer"), h("label.zoom", createIcon(ZoomIn), slider)],
    content: [grid.element, footer?.element],
    render(state, query) {
      grid.element.dataset.kind = state.serverView;
      grid.update(state, query);
      footer?.render(state, query);
      closeup.refresh();
    },
  });
  page.element.append(closeup.element);

  // The anchor persists until the user scrolls, so repeated zoom steps don't drift from row to row.
  let anchor: { element: HTMLElement; top: number; scrollTop: number } | undefined;
  slider.oninput = () => {
    const { scroller } = page;
    if (anchor?.scrollTop !== scroller.scrollTop) {
      const viewportTop = scroller.getBoundingClientRect().top;
      const element = grid.visibleFigures.find(figure => figure.element.getBoundingClientRect().top >= viewportTop)?.element;
      anchor = element && scroller.scrollTop > 0 ? { element, top: element.getBoundingClientRect().top, scrollTop: 0 } : undefined;
    }
    updateRoute({ zoom: slider.value });
    if (!anchor) return;
    scroller.scrollTop += anchor.element.getBoundingClientRect().top - anchor.top;
    anchor.scrollTop = scroller.scrollTop;
  };
  route.subscribe(({ zoom = "0" }) => {
    slider.value = zoom;
    grid.element.style.setProperty("--zoom", String(2 ** slider.valueAsNumber));
  });
  return { page, grid, closeup };
}
