import type { GameState, Region, Tile } from "../../api/types";
import { createMatcher } from "../../text";
import { h, reconcileChildren, renderIfChanged } from "../../ui/dom";
import { reloadFailedImages } from "../../ui/images";
import { Figure } from "./figure";

/** Returns a function that gives the regions of a tile to highlight, or undefined if the tile doesn't match query. */
function createTileSearch(query: string): (tile: Tile, groupTitle: string) => readonly Region[] | undefined {
  if (!query) return () => [];
  const matches = createMatcher(query);
  const wordMatchers = query.split(/\s+/).map(createMatcher);
  return ({ id, name, note, fields, pieces = [], lines = [] }, groupTitle) => {
    const matchingPieces = pieces.filter(piece => matches(piece.text));
    if (matchingPieces.length) return matchingPieces;
    // On a page, the words of query must not match across several pieces, or in the page number.
    if (pieces.length) return [name, groupTitle].some(title => title.toLowerCase() === query.toLowerCase()) ? [] : undefined;
    const pageText = lines.map(line => line.text).join("\n");
    if (matches(pageText, pageText.replace(/[-‐\u00ad]\n/g, ""))) {
      const wholeMatches = lines.filter(line => matches(line.text));
      return wholeMatches.length ? wholeMatches : lines.filter(line => wordMatchers.some(matchesWord => matchesWord(line.text)));
    }
    return matches(groupTitle, id, name, note, fields?.replace(/^.*\t/gm, "")) ? [] : undefined;
  };
}

/** The tiles of a state, in one section per group. */
export class TileGrid {
  readonly element = h("div.tile-grid");
  /** The figures that match the search, in display order. */
  visibleFigures: Figure[] = [];
  hasGuides = false;
  private figures = new Map<string, Figure>(); // by group/id
  private sections = new Map<string, { element: HTMLElement; heading: HTMLElement; list: HTMLElement }>(); // by group

  constructor(private readonly onOpen: (figure: Figure) => void) {}

  findFigure(ref: string): Figure | undefined {
    return this.figures.get(ref);
  }

  setGuides(hasGuides: boolean): void {
    if (hasGuides === this.hasGuides) return;
    this.hasGuides = hasGuides;
    for (const figure of this.figures.values()) figure.render(hasGuides, false);
  }

  update(state: GameState, query: string): void {
    this.updateFigures(state.tiles);
    const searchTile = createTileSearch(query);
    const pieceDiagnostics = state.diagnostics.flatMap(diagnostic => diagnostic.pieces?.map(ref => ({ ref, diagnostic })) ?? []);
    const diagnosticsByRef = Map.groupBy(pieceDiagnostics, entry => entry.ref);
    const figuresByGroup = Map.groupBy(this.figures.values(), figure => figure.tile.group);
    const previousSections = this.sections;
    this.sections = new Map();
    this.visibleFigures = state.groups.flatMap(group => {
      const figures = (figuresByGroup.get(group.name) ?? []).filter(figure => {
        const highlights = searchTile(figure.tile, group.title);
        figure.setHighlights(highlights ?? []);
        figure.setDiagnostics(diagnosticsByRef.get(figure.ref)?.map(entry => entry.diagnostic) ?? []);
        return highlights;
      });
      const section = previousSections.get(group.name) ?? { element: h("section"), heading: h("h2"), list: h("div.tiles") };
      this.sections.set(group.name, section);
      reconcileChildren(section.element, [section.heading, section.list]);
      renderIfChanged(section.heading, group, () => [h("span", group.title), h("small", group.summary)]);
      reconcileChildren(
        section.list,
        figures.map(figure => figure.element),
      );
      section.element.hidden = figures.length === 0;
      section.element.dataset.count = String(figures.length);
      return figures;
    });
    reconcileChildren(
      this.element,
      [...this.sections.values()].map(section => section.element),
    );
    reloadFailedImages(this.element);
  }

  private updateFigures(tiles: readonly Tile[]): void {
    const previous = this.figures;
    const changed: { figure: Figure; isEager: boolean }[] = [];
    this.figures = new Map();
    for (const tile of tiles) {
      const ref = `${tile.group}/${tile.id}`;
      const existing = previous.get(ref);
      const figure = existing ?? new Figure(ref, tile);
      if (!existing) figure.button.onclick = () => this.onOpen(figure);
      if (!existing || (figure.tile !== tile && JSON.stringify(figure.tile) !== JSON.stringify(tile))) {
        changed.push({ figure, isEager: existing?.isInViewport() ?? false });
      }
      figure.tile = tile;
      this.figures.set(ref, figure);
    }
    if (changed.length) for (const element of this.element.querySelectorAll(".changed")) element.classList.remove("changed");
    for (const { figure, isEager } of changed) {
      figure.render(this.hasGuides, isEager);
      figure.element.classList.toggle("changed", changed.length < tiles.length);
    }
  }
}
