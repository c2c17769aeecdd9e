import { ChevronLeft, ChevronRight, X } from "lucide";
import { connection, gameState } from "../../api/state";
import { route, updateRoute } from "../../route";
import { createDiagnosticItem, outdatedMessage, stoppedHint, stoppedTitle } from "../../shell/diagnostics";
import { createIconButton } from "../../ui/controls";
import { type Child, h, reconcileChildren, renderIfChanged, withProps } from "../../ui/dom";
import { type Figure, Side } from "./figure";
import type { TileGrid } from "./grid";
import { createSidesControl, flipSides, parseSides, type Sides } from "./sides";

/** Returns why the close-up's image is not current, if it is not. */
function renderAlert(): Child {
  const status = connection.get();
  if (status.status === "stopped") return [h("strong", stoppedTitle), h("p", status.message || stoppedHint)];
  const state = gameState.get();
  const firstError = state?.diagnostics.find(diagnostic => diagnostic.severity === "error");
  return firstError && [state?.outdated && h("p", outdatedMessage), h("ul", createDiagnosticItem(firstError, false))];
}

function renderDetails({ tile, ref, diagnostics }: Figure): Child {
  const fields = (tile.fields ?? "")
    .split("\n")
    .filter(Boolean)
    .map(line => line.split("\t"));
  return [
    h("h2", h("span", tile.name), tile.badge && h("small", tile.badge)),
    h("code", ref),
    tile.note && h("p", tile.note),
    h(
      "ul",
      diagnostics.map(diagnostic => createDiagnosticItem(diagnostic, false)),
    ),
    h(
      "dl",
      fields.map(([name, value]) => [h("dt", name), h("dd", value)]),
    ),
  ];
}

/** A modal dialog that shows one figure of grid at a large size. If hasSides, the figure's images are a front and a back. */
export function createCloseup(grid: TileGrid, hasSides: boolean) {
  const stage = withProps(h("div.stage"), { tabIndex: 0, autofocus: true });
  const alert = withProps(h("div.closeup-alert"), { role: "alert" });
  const details = h("div.details");
  const sidesControl = createSidesControl(setSides);
  const toolbar = h(
    "div.toolbar",
    createIconButton({ label: "Previous", icon: ChevronLeft, shortcut: "←", onClick: () => stepBy(-1) }),
    createIconButton({ label: "Next", icon: ChevronRight, shortcut: "→", onClick: () => stepBy(1) }),
    hasSides && sidesControl.element,
    h("span.spacer"),
    createIconButton({ label: "Close", icon: X, shortcut: "Esc", onClick: () => dialog.close() }),
  );
  const dialog = withProps(h("dialog", stage, h("div.closeup-panel", toolbar, alert, details)), { id: "closeup", ariaLabel: "Close-up" });
  let sideViews: Side[] = [];
  let figure: Figure | undefined;
  let index = 0;
  let sides: Sides = "both";

  function setSides(next: Sides): void {
    sides = next;
    sidesControl.setValue(sides);
    if (hasSides) stage.dataset.sides = sides;
  }

  function stepBy(offset: number): void {
    const next = grid.visibleFigures[index + offset];
    if (!next) return;
    figure = next;
    refresh();
    stage.scrollTo(0, 0);
  }

  function refresh(): void {
    if (!dialog.open) return;
    // A rename changes the figure's ref but not its index.
    figure = grid.findFigure(figure?.ref ?? "") ?? grid.visibleFigures[index] ?? grid.visibleFigures.at(-1);
    if (!figure) {
      dialog.close();
      return;
    }
    const shown = figure;
    if (grid.visibleFigures.includes(shown)) index = grid.visibleFigures.indexOf(shown);
    const elements = shown.tile.images.map((image, imageIndex) => {
      const side = sideViews[imageIndex] ?? new Side();
      sideViews[imageIndex] = side;
      side.setImage(image, grid.hasGuides, true);
      side.setHighlights(shown.highlights);
      side.img.alt = `${shown.tile.name} ${image.label ?? ""}`;
      return side.element;
    });
    reconcileChildren(stage, elements);
    renderIfChanged(alert, [connection.get(), gameState.get()?.diagnostics[0], gameState.get()?.outdated], renderAlert);
    renderIfChanged(details, [shown.tile, shown.diagnostics], () => renderDetails(shown));
  }

  dialog.onclick = ({ target }) => {
    if (target === dialog) dialog.close();
    if (target instanceof HTMLImageElement) stage.classList.toggle("enlarged");
  };
  dialog.onkeydown = event => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "ArrowLeft") stepBy(-1);
    else if (event.key === "ArrowRight") stepBy(1);
    else if (event.key === "f" && hasSides) setSides(flipSides(sides));
    else if (event.key === "g" && hasSides) updateRoute({ guides: grid.hasGuides ? undefined : "on" });
    else return;
    event.preventDefault();
  };
  dialog.onclose = () => figure?.button.focus();
  connection.subscribe(refresh);

  function open(selected: Figure): void {
    figure = selected;
    sideViews = [];
    setSides(parseSides(route.get().sides));
    stage.classList.remove("enlarged");
    dialog.showModal();
    refresh();
  }

  return { element: dialog, open, refresh };
}
