import { SquareDashed } from "lucide";
import { route, updateRoute } from "../route";
import type { View } from "../shell/view";
import { createButton } from "../ui/controls";
import { h, withProps } from "../ui/dom";
import { createSidesControl, flipSides, parseSides } from "./tiles/sides";
import { createTileView } from "./tiles/tile_view";

export function createView(): View {
  const toggleGuides = () => updateRoute({ guides: route.get().guides ? undefined : "on" });
  const sidesControl = createSidesControl(sides => updateRoute({ sides }));
  const guidesButton = withProps(
    createButton({ label: "Guides", icon: SquareDashed, kind: "ghost", shortcut: "G", onClick: toggleGuides }),
    { id: "guides" },
  );
  const legend = h("ul.legend", h("li.cut", "Cut"), h("li.safe", "Safe area"), h("li.fold", "Fold"), h("li", "Bleed"));
  const { page, grid, closeup } = createTileView({
    tools: [withProps(sidesControl.element, { id: "sides" }), guidesButton, legend],
    hasSides: true,
  });

  route.subscribe(({ sides, guides }) => {
    sidesControl.setValue(parseSides(sides));
    grid.element.dataset.sides = parseSides(sides);
    guidesButton.ariaPressed = String(Boolean(guides));
    legend.hidden = !guides;
    grid.setGuides(Boolean(guides));
    closeup.refresh();
  });

  return {
    ...page,
    reveal({ piece = "" }) {
      page.clearSearch();
      grid.findFigure(piece)?.element.scrollIntoView();
      grid.findFigure(piece)?.button.focus({ preventScroll: true });
    },
    handleKey(event) {
      if (event.ctrlKey || event.metaKey || event.altKey) return false;
      if (event.key === "g") toggleGuides();
      else if (event.key === "f") updateRoute({ sides: flipSides(parseSides(route.get().sides)) });
      else return page.handleKey(event);
      return true;
    },
  };
}
