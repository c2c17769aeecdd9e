import type { GameState, NoteSection } from "../api/types";
import { session } from "../edit/client";
import type { View } from "../shell/view";
import { createMatcher, formatCount, type Matcher } from "../text";
import { h, renderIfChanged } from "../ui/dom";
import { createSection } from "./tiles/page";
import { createTileView } from "./tiles/tile_view";

/** Lists changes that have no image: values, tables, odds and rules. */
function createNoteSection({ Title, Notes }: NoteSection, matches: Matcher): HTMLElement {
  const articles = Notes.filter(note => matches(Title, note.Subject, note.Detail, ...(note.Lines ?? []))).map(
    ({ Subject, Detail, Lines }) =>
      h(
        "article.card",
        h("h3", Subject),
        Detail && h("p", Detail),
        Lines?.map(line => h("p", line)),
      ),
  );
  return createSection(Title, formatCount(Notes.length, "change"), "notes", articles);
}

/** In the editor, a notice refers to the Print view, not to a command. */
function replaceCommand(state: GameState): GameState {
  if (!session.get() || !state.notice?.code) return state;
  const text =
    state.tiles.length || state.notes?.length
      ? "To print only what is new, choose “Build the reprint” under Print."
      : "When you have printed the game, choose “Record as printed” under Print. From then on, all that you change shows here, old beside new.";
  return { ...state, notice: { title: state.notice.title, text } };
}

export function createView(): View {
  const element = h("div");
  const render = ({ notes }: GameState, query: string) =>
    renderIfChanged(element, [notes, query], () => notes?.map(section => createNoteSection(section, createMatcher(query))));
  const { page } = createTileView({ footer: { element, render } });
  return { ...page, update: state => page.update(replaceCommand(state)) };
}
