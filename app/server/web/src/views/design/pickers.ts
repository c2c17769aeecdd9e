import { Upload } from "lucide";
import { getJson } from "../../api/http";
import { gameState } from "../../api/state";
import { getApi } from "../../edit/client";
import { submitUpload } from "../../edit/queue";
import { listFiles } from "../../edit/read";
import { createButton, createSearchInput } from "../../ui/controls";
import { type Child, h, setChildren, withProps } from "../../ui/dom";
import { sanitizeFileName } from "../../ui/files";
import { getImageUrl } from "../../ui/images";
import { enableArrowNavigation, showPopover } from "../../ui/overlays";
import { decodeSvg } from "./stage";
import type { Design } from "./types";

type OnPick = (value: string) => void;

interface PickerOptions {
  isGrid?: boolean;
  footer?: Child;
  listChoices(query: string): Promise<{ value: string; content: Child }[]>;
}

const maxChoiceCount = 120;
const matchesQuery = (name: string, query: string): boolean => name.toLowerCase().includes(query.toLowerCase());

function showPicker(anchor: Element, { isGrid = false, footer, listChoices }: PickerOptions, onPick: OnPick): HTMLElement {
  const list = h(`div.design-choices.${isGrid ? "grid" : "list"}`);
  async function showChoices(query: string): Promise<void> {
    const choices = await listChoices(query.trim()).catch(() => []);
    if (query !== search.value) return;
    const buttons = choices.map(({ value, content }) =>
      withProps(h("button.list-item", content), {
        type: "button",
        title: value,
        onclick() {
          popover.hidePopover();
          onPick(value);
        },
      }),
    );
    setChildren(list, buttons.length ? buttons : h("p", "Nothing found"));
  }
  const search = createSearchInput(query => void showChoices(query));
  search.onkeydown = event => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    list.querySelector("button")?.click();
  };
  const content = h("div.design-picker", search, list, footer);
  const popover = showPopover(anchor, content);
  enableArrowNavigation(content);
  search.focus();
  void showChoices("");
  return popover;
}

export function showNamePicker(anchor: Element, names: readonly string[] | undefined, onPick: OnPick): void {
  const listChoices = async (query: string) =>
    (names ?? []).filter(name => matchesQuery(name, query)).map(value => ({ value, content: h("span", value) }));
  showPicker(anchor, { listChoices }, onPick);
}

export function showFontPicker(anchor: Element, names: readonly string[] | undefined, onPick: OnPick): void {
  const samples = new Map(
    names?.map(name => {
      const sample = h("i");
      getApi<string>("design/font", { name })
        .then(decodeSvg)
        .then(
          image => sample.append(image),
          () => undefined,
        ); // an unreadable font keeps its empty sample
      return [name, sample];
    }),
  );
  const listChoices = async (query: string) =>
    [...samples].filter(([name]) => matchesQuery(name, query)).map(([value, sample]) => ({ value, content: [h("span", value), sample] }));
  showPicker(anchor, { listChoices }, onPick);
}

export function showIconPicker(anchor: Element, onPick: OnPick): void {
  const createChoice = (value: string, src: string) => ({
    value,
    content: [withProps(h("img"), { src, alt: "", loading: "lazy" }), h("span", value)],
  });
  async function listChoices(query: string) {
    const own = gameState.get()?.names?.filter(({ kind, name }) => kind === "icon" && matchesQuery(name, query)) ?? [];
    const builtIn = (await getJson<string[] | null>("icons", { search: query })) ?? [];
    return [
      ...own.map(({ name, imageKey = "" }) => createChoice(name, getImageUrl({ key: imageKey, width: 0, height: 0 }))),
      ...builtIn.slice(0, maxChoiceCount).map(name => createChoice(name, `icons/${encodeURIComponent(name)}`)),
    ];
  }
  showPicker(anchor, { isGrid: true, listChoices }, onPick);
}

export function showImagePicker(anchor: Element, design: Design, onPick: OnPick): void {
  const files = listFiles();
  const thumbnailObserver = new IntersectionObserver(entries => {
    for (const { target } of entries.filter(entry => entry.isIntersecting)) {
      thumbnailObserver.unobserve(target);
      getApi<string>("design/image", { path: target.parentElement?.title })
        .then(decodeSvg)
        .then(
          image => target.replaceWith(image),
          () => undefined,
        ); // an unreadable file keeps its empty tile
    }
  });
  async function listChoices(query: string) {
    const images = (await files).filter(({ kind, path }) => kind === "image" && matchesQuery(path, query));
    return images.slice(0, maxChoiceCount).map(({ path }) => {
      const placeholder = h("i");
      thumbnailObserver.observe(placeholder);
      return { value: path, content: [placeholder, h("span", path.split("/").at(-1))] };
    });
  }
  const input = withProps(h("input"), { type: "file", accept: ".png,.jpg,.jpeg,.webp,.svg", hidden: true });
  input.onchange = async () => {
    const file = input.files?.[0];
    const result = file && (await submitUpload(`art/${sanitizeFileName(file.name)}`, file));
    if (popover.isConnected) popover.hidePopover();
    if (result?.path) onPick(result.path);
  };
  const footer = h(
    "div.button-row",
    createButton({ label: "Add a file", icon: Upload, onClick: () => input.click() }),
    createButton({ label: "From a column", onClick: () => showNamePicker(anchor, design.choices.columns, name => onPick(`{${name}}`)) }),
    input,
  );
  const popover = showPicker(anchor, { isGrid: true, footer, listChoices }, onPick);
}

const standardColors = [
  "black",
  "#555b66",
  "#aab0ba",
  "white",
  "#f6efdc",
  "#8a5a2b",
  "#c4242f",
  "#ee7a30",
  "#f2bd3a",
  "#3f9b57",
  "#2a9d9f",
  "#2f6fce",
  "#1b2a45",
  "#7d4fc2",
  "#e56aa0",
  "none",
];

export function createSwatch(design: Design, color: string, onClick: (event: MouseEvent) => void): HTMLButtonElement {
  const swatch = withProps(h("button.design-swatch"), {
    type: "button",
    title: color,
    ariaLabel: color || "Choose a colour",
    onclick: onClick,
  });
  const cssColor = design.choices.swatches[color] ?? color;
  if (color.includes("{")) swatch.append("{ }");
  else if (CSS.supports("color", cssColor)) swatch.style.setProperty("--swatch", cssColor);
  return swatch;
}

export function showColorPicker(anchor: Element, design: Design, current: string, onPick: OnPick): void {
  function pickColor(color: string): void {
    popover.hidePopover();
    onPick(color);
  }
  const createPalette = (title: string, colors: readonly string[] | undefined) =>
    colors && [
      h("small", title),
      h(
        "div.design-palette",
        colors.map(color => createSwatch(design, color, () => pickColor(color))),
      ),
    ];
  const custom = withProps(h("input"), { type: "color", value: (design.choices.swatches[current] ?? current).slice(0, 7) });
  custom.onchange = () => pickColor(custom.value);
  const content = h(
    "div.design-picker",
    createPalette("This game's colours", design.choices.colors),
    createPalette("Standard colours", standardColors),
    h("label.checkbox", custom, "Another colour"),
  );
  const popover = showPopover(anchor, content);
  content.querySelector("button")?.focus();
}
