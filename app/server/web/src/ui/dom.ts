export type Child = Node | string | number | false | null | undefined | readonly Child[];

type Tag = keyof HTMLElementTagNameMap;
type ElementOf<Selector> = Selector extends `${infer T extends Tag}.${string}`
  ? HTMLElementTagNameMap[T]
  : HTMLElementTagNameMap[Selector & Tag];

function toNodes(child: Child): (Node | string)[] {
  if (child instanceof Node) return [child];
  if (typeof child === "object") return child?.flatMap(toNodes) ?? [];
  return child || child === 0 ? [String(child)] : [];
}

/** Creates an element from "tag.class.class". Strings become text nodes, so a game's text is never parsed as markup. */
export function h<Selector extends Tag | `${Tag}.${string}`>(selector: Selector, ...children: Child[]): ElementOf<Selector> {
  const [tag = "div", ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const node of toNodes(children)) element.append(node);
  return element as ElementOf<Selector>;
}

export const withProps = <E extends Element>(element: E, props: Partial<NoInfer<E>>): E => Object.assign(element, props);

export function setChildren(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...toNodes(children));
}

/** Sets the children of parent with the fewest moves, which preserves focus and the scroll position. */
export function reconcileChildren(parent: Element, children: readonly Element[]): void {
  const retained = new Set(children);
  for (const child of [...parent.children]) if (!retained.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

const renderedInputs = new WeakMap<Element, string>();

/** Replaces the children of element with render(), unless inputs equals, as JSON, that of the last call. */
export function renderIfChanged(element: Element, inputs: unknown, render: () => Child): void {
  const json = JSON.stringify(inputs ?? null);
  if (renderedInputs.get(element) === json) return;
  renderedInputs.set(element, json);
  setChildren(element, render());
}

/** Reports whether target consumes typed characters. */
export const isTextInput = (target: EventTarget | null): boolean =>
  target instanceof HTMLElement &&
  (target.isContentEditable || target.matches("textarea, select, input:not([type=range], [type=checkbox], [type=radio], [type=color])"));
