import { fetchApi } from "../../edit/client";
import { getErrorMessage } from "../../text";
import { h, setChildren, withProps } from "../../ui/dom";
import type { Recipe, RecipePreview } from "./api";

export interface GalleryEntry {
  title: string;
  summary?: string;
  recipe: Recipe;
  onChoose(title: string, preview?: RecipePreview): void;
}

/** An img element runs no script of its SVG. */
export const createFaceImages = (preview: RecipePreview): HTMLElement[] =>
  (preview.faces ?? []).map(face =>
    withProps(h("img"), { src: `data:image/svg+xml,${encodeURIComponent(face)}`, alt: "", draggable: false }),
  );

export async function fetchPreview({ game, ...recipe }: Recipe, signal: AbortSignal): Promise<RecipePreview> {
  return (await fetchApi("start/preview", { ...recipe, shipped: game }, { signal })).json() as Promise<RecipePreview>;
}

/** Creates a grid of entries. Each preview is a whole layout, so they load one at a time, until signal aborts. */
export function createGallery(entries: readonly GalleryEntry[], signal: AbortSignal): HTMLElement {
  let lastLoad = Promise.resolve();
  const buttons = entries.map(entry => {
    const [faces, title, summary] = [h("div.start-faces.is-loading"), h("h3", entry.title), h("small", entry.summary)];
    let preview: RecipePreview | undefined;
    const button = withProps(h("button.start-tile", faces, title, summary), { onclick: () => entry.onChoose(title.textContent, preview) });
    async function loadPreview(): Promise<void> {
      try {
        preview = await fetchPreview(entry.recipe, signal);
        const error = preview.diagnostics?.find(diagnostic => diagnostic.severity === "error");
        setChildren(faces, error ? h("p", h("strong", "Doesn’t suit this sheet"), error.message) : createFaceImages(preview));
        button.disabled = Boolean(error) && !preview.faces;
        button.classList.toggle("is-unsuitable", Boolean(error));
        if (entry.recipe.game) [title.textContent, summary.textContent] = [preview.title ?? entry.title, preview.summary ?? ""];
      } catch (error) {
        setChildren(faces, h("p", getErrorMessage(error)));
      }
      faces.classList.remove("is-loading");
    }
    lastLoad = lastLoad.then(loadPreview);
    return button;
  });
  return h("div.start-gallery", buttons);
}
