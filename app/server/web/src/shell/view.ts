import type { IconNode } from "lucide";
import type { GameState } from "../api/types";

/** A piece ("component/id") or a source location to navigate to. */
export interface Target {
  piece?: string;
  file?: string;
  line?: number;
  column?: number;
  cell?: string;
}

/** A view is created once per game, and its element is detached while another view is open. */
export interface View {
  element: HTMLElement;
  /** Called, while the view is open, with each build of the game, and after an undo, a redo or a discarded edit. */
  update(state: GameState): void;
  /** Called after element is attached. */
  onShow?(): void;
  /** Called before element is detached, and before the page unloads. */
  onHide?(): void;
  /** Called after update, for a target that the definition's canReveal accepted. */
  reveal?(target: Target): void;
  /** Receives keys that are pressed outside text inputs and dialogs. Returns whether it handled event. */
  handleKey?(event: KeyboardEvent): boolean;
}

export interface ViewDefinition {
  /** The value of the route's view parameter. */
  name: string;
  title: string;
  icon: IconNode;
  /** Consecutive views of one section are grouped in the navigation rail. */
  section: "start" | "edit" | "review" | "output";
  isEditOnly?: boolean;
  /** The view is shown even if no game is open. */
  isGameOptional?: boolean;
  /** The key of viewBuilders in views.go whose content update receives. */
  serverView: string;
  canReveal?(target: Target): boolean;
  /** Use import(), so that the view's code loads when it opens. */
  load(): Promise<{ createView(): View }>;
}
