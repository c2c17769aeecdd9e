import { BookOpen } from "lucide";
import type { GameState } from "../../api/types";
import { createEmptyState } from "../../ui/controls";
import { h, withProps } from "../../ui/dom";
import { createCloseup } from "../tiles/closeup";
import { TileGrid } from "../tiles/grid";

const rulebookGroup = "rulebook.pdf";
const matchedLetterCount = 24;

const extractLetters = (text: string): string =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** Creates the pane beside the text, which shows the rulebook's pages or the pieces. */
export function createOutputPane() {
  const grid: TileGrid = new TileGrid(figure => closeup.open(figure));
  const closeup = createCloseup(grid, false);
  const emptyState = createEmptyState(
    BookOpen,
    "No rulebook",
    h("p", "Name its file in game.toml, and its pages show here."),
    h("pre", '[game]\nrulebook = "rules.md"'),
  );
  const element = withProps(h("aside.source-output", grid.element, emptyState, closeup.element), { ariaLabel: "Result" });
  emptyState.hidden = true;
  grid.element.dataset.sides = "fronts";

  return {
    element,
    update(state: GameState, showsRulebook: boolean): void {
      const groups = state.groups.filter(group => (group.name === rulebookGroup) === showsRulebook);
      const tiles = state.tiles.filter(tile => (tile.group === rulebookGroup) === showsRulebook);
      grid.element.dataset.kind = showsRulebook ? "rulebook" : "pieces";
      grid.update({ ...state, groups, tiles }, "");
      emptyState.hidden = !showsRulebook || tiles.length > 0 || state.diagnostics.some(({ severity }) => severity === "error");
      closeup.refresh();
    },
    /** Scrolls to the page that prints the start of markdownLine, if exactly one does. */
    revealLine(markdownLine: string): void {
      const letters = extractLetters(markdownLine.replace(/\{.*|:[\w-]+:|\]\(.*?\)/g, "")).slice(0, matchedLetterCount);
      const figures = grid.visibleFigures.filter(({ tile }) =>
        extractLetters(tile.lines?.map(line => line.text).join("") ?? "").includes(letters),
      );
      if (figures.length === 1) figures[0]?.element.scrollIntoView({ block: "nearest", behavior: "smooth" });
    },
  };
}
