import { Inbox, SearchX } from "lucide";
import type { GameState, Notice } from "../../api/types";
import { createRulebookButton } from "../../edit/starter_file";
import type { View } from "../../shell/view";
import { createEmptyState, createSearchInput, createToolbar } from "../../ui/controls";
import { type Child, h, renderIfChanged, withProps } from "../../ui/dom";

interface PageOptions {
  tools?: Child;
  content: Child;
  /** Updates content. Each of its sections gets an entry in the table of contents. */
  render(state: GameState, query: string): void;
}

export interface SearchablePage extends Required<Omit<View, "reveal">> {
  scroller: HTMLElement;
  refresh(): void;
  clearSearch(): void;
}

export function createSection(title: string, summary: Child, className: string, children: readonly HTMLElement[]): HTMLElement {
  const section = h("section", h("h2", h("span", title), h("small", summary)), h(`div.${className}`, children));
  section.hidden = children.length === 0;
  section.dataset.count = String(children.length);
  return section;
}

function renderNotice({ title, text, code }: Notice, isAlone: boolean): Child {
  const button = code?.includes("rulebook =") && createRulebookButton();
  const details = button
    ? [h("p", "Write the rules as text, and they are laid out as a booklet."), button]
    : [text && h("p", text), code && h("pre", code)];
  return isAlone ? createEmptyState(Inbox, title, details) : h("div.notice", h("h2", title), details);
}

const noBuildNotice: Notice = { title: "Nothing to show yet", text: "The game shows here once its errors are fixed." };

/** Creates a scrolling view with a search field and a table of contents. Its scroll position survives reloads and searches. */
export function createSearchablePage({ tools, content, render }: PageOptions): SearchablePage {
  const notice = withProps(h("div"), { id: "notice" });
  const noMatches = withProps(createEmptyState(SearchX, "Nothing matches that search"), { hidden: true });
  const contents = withProps(h("nav.contents"), { ariaLabel: "Contents" });
  const scroller = withProps(h("div.scroller", notice, content, noMatches), { tabIndex: -1 });
  const search = withProps(createSearchInput(applySearch), { id: "search" });
  let state: GameState | undefined;
  let query = "";
  let unfilteredScrollTop = 0;
  let shouldRestoreScroll = true;
  const getStorageKey = () => `scroll/${state?.game}/${state?.serverView}`;

  function applySearch(): void {
    if (!query) unfilteredScrollTop = scroller.scrollTop;
    query = search.value.trim();
    refresh();
    scroller.scrollTop = query ? 0 : unfilteredScrollTop;
  }

  function refresh(): void {
    if (!state) return;
    render(state, query);
    const isEmpty = !scroller.querySelector("section");
    const shownNotice = state.notice ?? (isEmpty && state.diagnostics.length > 0 ? noBuildNotice : undefined);
    renderIfChanged(notice, [shownNotice, isEmpty], () => shownNotice && renderNotice(shownNotice, isEmpty));
    const listSections = () => [...scroller.querySelectorAll<HTMLElement>("section:not([hidden])")];
    const entries = listSections().map(section => [section.querySelector("h2 span")?.textContent, section.dataset.count]);
    noMatches.hidden = isEmpty || entries.length > 0 || !query;
    contents.hidden = isEmpty;
    renderIfChanged(contents, entries, () =>
      entries.map(([title, count], index) =>
        withProps(h("button.list-item", h("span", title), h("small", count)), { onclick: () => listSections()[index]?.scrollIntoView() }),
      ),
    );
  }

  return {
    element: h("div.view", createToolbar(search, tools), h("div.view-body", contents, scroller)),
    scroller,
    refresh,
    clearSearch() {
      search.value = "";
      applySearch();
    },
    update(next) {
      state = next;
      refresh();
      if (!shouldRestoreScroll || !scroller.querySelector("section")) return;
      shouldRestoreScroll = false;
      scroller.scrollTop = query ? 0 : Number(sessionStorage.getItem(getStorageKey()));
    },
    onShow() {
      shouldRestoreScroll = true;
      if (document.activeElement === document.body) scroller.focus();
    },
    onHide() {
      if (!shouldRestoreScroll) sessionStorage.setItem(getStorageKey(), String(query ? unfilteredScrollTop : scroller.scrollTop));
    },
    handleKey(event) {
      if (event.key === "/") search.focus({ preventScroll: true });
      return event.key === "/";
    },
  };
}
