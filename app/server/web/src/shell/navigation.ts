import { route, updateRoute } from "../route";
import { createStore } from "../store";
import type { Target, ViewDefinition } from "./view";

export const availableViews = createStore<readonly ViewDefinition[]>([]);

/** The target that the open view reveals after its next update. */
export const pendingTarget = createStore<Target | undefined>(undefined);

export const findViewFor = (target: Target): ViewDefinition | undefined => availableViews.get().find(view => view.canReveal?.(target));

export function getActiveDefinition(): ViewDefinition | undefined {
  const views = availableViews.get();
  return views.find(view => view.name === route.get().view) ?? views.find(view => view.section !== "start");
}

/** Opens the view called viewName, by default the first that can show target, and reveals target in it. */
export function revealTarget(target: Target, viewName = findViewFor(target)?.name): void {
  if (!viewName) return;
  updateRoute({ view: viewName });
  pendingTarget.set(target);
}

export function openGame(game: string, view = route.get().view): void {
  updateRoute({ game, view, variant: "", language: undefined, file: undefined });
}
