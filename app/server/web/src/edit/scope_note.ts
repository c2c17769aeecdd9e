import { gameState } from "../api/state";
import { h, withProps } from "../ui/dom";

/** Creates the note that says where edits go while a variant or a language is shown. variantText follows the variant's name. */
export function createScopeNote(variantText: string): HTMLElement {
  const note = withProps(h("p.scope-note"), { role: "note", hidden: true });
  gameState.subscribe(state => {
    const sentences = [
      state?.variant && `You see the variant “${state.variant}”. ${variantText}`,
      state?.language && "You see a translation. Edits change the original, for every language.",
    ];
    note.textContent = sentences.filter(Boolean).join(" ");
    note.hidden = !note.textContent;
  });
  return note;
}
