import { Keyboard, Monitor, Moon, Settings2, Sun } from "lucide";
import { connection, gameNames, gameState } from "../api/state";
import type { GameState } from "../api/types";
import { route, updateRoute } from "../route";
import { createIconButton, createSelect, modifierKey } from "../ui/controls";
import { type Child, h, renderIfChanged, withProps } from "../ui/dom";
import { showDialog, showMenu } from "../ui/overlays";
import { openGame } from "./navigation";

const themes = [
  { value: "system", label: "System theme", icon: Monitor },
  { value: "light", label: "Light", icon: Sun },
  { value: "dark", label: "Dark", icon: Moon },
];

const shortcuts: readonly (readonly [keys: string, action: string])[] = [
  ["Alt+1 … Alt+9", "Open a view"],
  [`${modifierKey}Z`, "Undo"],
  [`${modifierKey}Shift+Z`, "Redo"],
  ["/", "Search"],
  ["F", "Flip between fronts and backs"],
  ["G", "Show or hide guides"],
  ["← →", "Previous or next, in a close-up"],
  ["Ctrl+Space", "Suggest keys, columns and icons, in Source"],
  ["Esc, Tab", "Leave the text, in Source"],
];

function getLanguageName(code: string): string {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(code) ?? code;
  } catch {
    return code; // a sheet's name need not be a valid tag
  }
}

function applyTheme(theme: string): void {
  document.documentElement.dataset.theme = theme;
  localStorage.setItem("theme", theme);
}

function showShortcuts(): void {
  const body = h(
    "dl.shortcuts",
    shortcuts.map(([keys, action]) => [h("dt", action), h("dd", h("kbd", keys))]),
  );
  void showDialog({ title: "Keyboard shortcuts", body, actions: [{ value: "close", label: "Done", kind: "primary" }] });
}

function createSettingsButton(): HTMLElement {
  applyTheme(localStorage.getItem("theme") ?? "system");
  const button = createIconButton({
    label: "Theme and shortcuts",
    icon: Settings2,
    onClick: () =>
      showMenu(button, [
        ...themes.map(({ value, ...item }) => ({
          ...item,
          isChecked: value === document.documentElement.dataset.theme,
          onSelect: () => applyTheme(value),
        })),
        "separator",
        { label: "Keyboard shortcuts", icon: Keyboard, onSelect: showShortcuts },
      ]),
  });
  return button;
}

export function createHeader(...controls: Child[]): HTMLElement {
  const name = withProps(h("span"), { id: "name" });
  const version = h("small");
  const gameMenu = h("span.menu-slot");
  const variantMenu = h("span.menu-slot");

  const languageMenu = h("span.menu-slot");

  function renderLanguages(state: GameState | undefined): void {
    const language = route.get().language ?? state?.language ?? "";
    const choices = [...new Set(["", ...(state?.languages ?? []), language])].map(value => ({
      value,
      label: value ? getLanguageName(value) : "Original language",
    }));
    const createMenu = () =>
      withProps(
        createSelect(choices, language, value => updateRoute({ language: value })),
        { id: "language", ariaLabel: "Language" },
      );
    renderIfChanged(languageMenu, choices, () => choices.length > 1 && createMenu());
  }

  function render(): void {
    const state = connection.get().status === "notFound" ? undefined : gameState.get();
    const title = state?.name || state?.game;
    document.title = title ? `${title} · Punchboard` : "Punchboard";
    renderIfChanged(name, title, () => title ?? "Punchboard");
    renderIfChanged(version, state?.version, () => state?.version);
    const games = gameNames.get().map(value => ({ value, label: value }));
    renderIfChanged(
      gameMenu,
      [games, state?.game],
      () => state && games.length > 1 && withProps(createSelect(games, state.game, openGame), { id: "game", ariaLabel: "Game" }),
    );
    const variant = route.get().variant ?? state?.variant ?? "";
    const variants = [...new Set(["", ...(state?.variants ?? []), variant])].map(value => ({
      value,
      label: value.replace(/\\([+\\])/g, "$1") || "No variant",
    }));
    renderIfChanged(
      variantMenu,
      variants,
      () =>
        variants.length > 1 &&
        withProps(
          createSelect(variants, variant, value => updateRoute({ variant: value })),
          { id: "variant", ariaLabel: "Variant" },
        ),
    );
    renderLanguages(state);
    const select = variantMenu.querySelector("select");
    if (select) select.value = variant;
  }

  for (const store of [gameState, gameNames, connection]) store.subscribe(render);
  const logo = withProps(h("img.logo"), { src: "logo.svg", alt: "" });
  return h(
    "header.app-header",
    logo,
    h("h1", name, version),
    gameMenu,
    variantMenu,
    languageMenu,
    h("span.spacer"),
    controls,
    createSettingsButton(),
  );
}
