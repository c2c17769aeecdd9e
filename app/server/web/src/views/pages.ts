import type { View } from "../shell/view";
import { createTileView } from "./tiles/tile_view";

/** Creates the Sheets or Rulebook view. */
export const createView = (): View => createTileView().page;
