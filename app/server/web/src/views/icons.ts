import { getJson } from "../api/http";
import type { View } from "../shell/view";
import { createMatcher, formatCount } from "../text";
import { h, renderIfChanged, setChildren, withProps } from "../ui/dom";
import { getImageUrl, loadImage, reloadFailedImages } from "../ui/images";
import { showToast } from "../ui/overlays";
import { createSearchablePage, createSection } from "./tiles/page";

const batchSize = 240;

function createIconTile(name: string, url: string): HTMLElement {
  const img = withProps(h("img"), { alt: "" });
  loadImage(img, url);
  return withProps(h("button", img, h("span", name)), {
    title: `Copy :${name}:`,
    onclick: () =>
      navigator.clipboard.writeText(`:${name}:`).then(
        () => showToast(`Copied :${name}:`),
        () => showToast(`The browser refused to copy :${name}:`, "error"),
      ),
  });
}

/** Appends a batch of the built-in icons called names to list, and the next batch when its end nears the viewport. */
function appendIconBatches(list: Element, names: readonly string[], root: Element): void {
  list.append(...names.slice(0, batchSize).map(name => createIconTile(name, `icons/${encodeURIComponent(name)}`)));
  if (names.length <= batchSize || !list.lastElementChild) return;
  const observer = new IntersectionObserver(
    entries => {
      if (!entries.some(entry => entry.isIntersecting)) return;
      observer.disconnect();
      appendIconBatches(list, names.slice(batchSize), root);
    },
    { root, rootMargin: "600px" },
  );
  observer.observe(list.lastElementChild);
}

export function createView(): View {
  const gameIcons = h("div");
  const builtInIcons = h("div");
  let requestedQuery: string | undefined;

  async function searchBuiltInIcons(query: string): Promise<void> {
    requestedQuery = query;
    const names = await getJson<string[] | null>("icons", { search: query }).catch(() => undefined);
    if (requestedQuery !== query) return;
    if (names === undefined) {
      requestedQuery = undefined; // the old list stays, and the update after reconnecting retries
      return;
    }
    const count = names?.length ?? 0;
    const section = createSection(
      "Built in",
      `${formatCount(count, "icon")} from game-icons.net, CC BY 3.0 · click one to copy its :name:`,
      "icons",
      [],
    );
    section.hidden = count === 0;
    section.dataset.count = String(count);
    setChildren(builtInIcons, section);
    appendIconBatches(section.lastElementChild ?? section, names ?? [], page.scroller);
    page.refresh();
  }

  const page = createSearchablePage({
    content: [gameIcons, builtInIcons],
    render({ tiles }, query) {
      const matches = createMatcher(query);
      const icons = tiles.filter(tile => matches(tile.name));
      renderIfChanged(gameIcons, icons, () =>
        createSection(
          "Your own",
          "from the game's icons directory",
          "icons",
          icons.flatMap(tile => tile.images.map(image => createIconTile(tile.name, getImageUrl(image)))),
        ),
      );
      reloadFailedImages(page.scroller);
      if (query !== requestedQuery) void searchBuiltInIcons(query);
    },
  });
  return page;
}
