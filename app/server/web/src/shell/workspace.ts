import { FolderSearch, Unplug } from "lucide";
import { connection, gameNames, gameState, pollState } from "../api/state";
import { invalidationCount } from "../edit/queue";
import { route } from "../route";
import { createButton, createEmptyState } from "../ui/controls";
import { h, isTextInput, setChildren } from "../ui/dom";
import { getActiveDefinition, openGame, pendingTarget } from "./navigation";
import type { View, ViewDefinition } from "./view";

/** Creates the element that hosts the route's view, and keeps that view updated. */
export function createWorkspace(): HTMLElement {
  const element = h("main");
  const views = new Map<string, View>(); // by game and view name
  let active: { definition: ViewDefinition; view: View } | undefined;
  let pollKey = "";
  let viewKey = "";

  function detachView(): void {
    active?.view.onHide?.();
    active = undefined;
    element.replaceChildren();
    delete document.body.dataset.view;
  }

  function updateView(): void {
    const state = gameState.get();
    const { game = state?.game } = route.get();
    if (!active || state?.serverView !== active.definition.serverView || state.game !== game) return;
    active.view.update(state);
    document.body.dataset.view = active.definition.name;
    const target = pendingTarget.get();
    if (target) {
      pendingTarget.set(undefined);
      active.view.reveal?.(target);
    }
  }

  function showMissingGame(message: string): void {
    const buttons = gameNames.get().map(name => createButton({ label: name, onClick: () => openGame(name) }));
    setChildren(element, createEmptyState(FolderSearch, "Game not found", h("p", message), h("div.button-row", buttons)));
  }

  async function attachView(): Promise<void> {
    const definition = getActiveDefinition();
    const status = connection.get();
    if (!definition) return;
    const isMissing = status.status === "notFound" && !definition.isGameOptional;
    const key = isMissing ? `${status.message}${gameNames.get()}` : `${route.get().game ?? ""}/${definition.name}`;
    if (key === viewKey) return;
    viewKey = key;
    detachView();
    if (isMissing) return showMissingGame(status.message);
    const module = await definition.load().catch(() => undefined);
    if (key !== viewKey) return;
    if (!module) {
      // A browser never retries a failed import(), so the page must reload.
      setChildren(
        element,
        createEmptyState(Unplug, `${definition.title} can't open`, h("p", "It opens when Punchboard is running again.")),
      );
      if (connection.get().status === "stopped") connection.subscribe(({ status }) => status === "connected" && location.reload());
      return;
    }
    const view = views.get(key) ?? module.createView();
    views.set(key, view);
    active = { definition, view };
    element.replaceChildren(view.element);
    view.onShow?.();
    updateView();
  }

  function restartPoll(): void {
    void pollState(getActiveDefinition()?.serverView ?? "pieces");
  }

  route.subscribe(({ game, variant, language }) => {
    const key = JSON.stringify([game, variant, language, getActiveDefinition()?.serverView]);
    if (key !== pollKey) restartPoll();
    pollKey = key;
    void attachView();
  });
  connection.subscribe(attachView);
  gameNames.subscribe(attachView);
  gameState.subscribe(updateView);
  invalidationCount.subscribe(updateView);
  pendingTarget.subscribe(target => target && updateView());
  document.addEventListener("visibilitychange", restartPoll);
  addEventListener("pagehide", () => active?.view.onHide?.());
  addEventListener("keydown", event => {
    if (event.defaultPrevented || isTextInput(event.target) || document.querySelector("dialog:modal, :popover-open")) return;
    if (active?.view.handleKey?.(event)) event.preventDefault();
  });
  return element;
}
