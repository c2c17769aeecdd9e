// The Start view's routes, which start_routes.go declares.
import type { Diagnostic } from "../../api/types";
import { postApi } from "../../edit/client";
import { saveAllEdits } from "../../edit/queue";

export interface Directory {
  name: string;
  path: string;
  isGame: boolean;
}

export interface Listing extends Directory {
  parent?: string;
  children?: Directory[];
}

export interface StartChoice {
  name: string;
  title: string;
  summary?: string;
}

export interface StartScreen {
  recent?: Directory[];
  games: StartChoice[];
  designs: StartChoice[] | null;
  parent: string;
  separator: string;
}

export interface Recipe {
  game?: string;
  design?: string;
  importId?: string;
  sheet?: string;
}

export interface RecipePreview {
  title?: string;
  summary?: string;
  /** SVG documents. */
  faces?: string[];
  count: number;
  notes?: string[];
  diagnostics?: Diagnostic[];
}

/** Posts to a route that opens a game, and reloads the page with that game, so that no view keeps state of the previous one. */
export async function switchGame(path: "start/open" | "start/create", body: object): Promise<void> {
  if (!(await saveAllEdits())) throw new Error("Save or discard the unsaved edit first.");
  const game = await postApi<string>(path, body);
  history.replaceState(null, "", `#${new URLSearchParams({ game, variant: "", language: "" })}`);
  location.reload();
}
