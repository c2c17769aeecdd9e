import { h, renderIfChanged, withProps } from "../../ui/dom";
import { formatKey } from "./layers";
import type { DesignModel } from "./model";
import { createSwatch, showColorPicker } from "./pickers";
import type { Design, PaletteColor } from "./types";

/** Creates the section of the game's named colours, which shows while no layer is selected. */
export function createPaletteSection(model: DesignModel): HTMLElement {
  const list = h("div.design-fields");
  const element = withProps(h("details.design-section.design-colors", h("summary", "Colours"), list), { open: true });

  function createEntry(design: Design, { name, value, path }: PaletteColor): HTMLElement {
    function saveColor(color: string): void {
      // listPalette recognizes only hexadecimal values, and a name could refer to itself.
      const resolved =
        design.choices.swatches[color]?.replace(/ff$/, "") ?? { black: "#000000", white: "#ffffff", none: "#00000000" }[color] ?? color;
      void model.applyChange(() => ({ label: `Change the colour ${name}`, operations: [{ type: "set", path, value: resolved }] }));
    }
    const swatch = createSwatch(design, value, () => showColorPicker(swatch, design, value, saveColor));
    return withProps(h("label.design-color", withProps(swatch, { ariaLabel: formatKey(name) }), h("span", formatKey(name))), {
      title: name,
    });
  }

  model.state.subscribe(({ design, selection }) => {
    element.hidden = !design?.palette || selection.some(({ layer }) => layer.parent);
    if (!design) return;
    const { palette = [], choices } = design;
    renderIfChanged(list, [palette, palette.map(({ value }) => choices.swatches[value])], () =>
      palette.map(color => createEntry(design, color)),
    );
  });
  return element;
}
