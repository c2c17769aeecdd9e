import { Check, CircleAlert, CircleCheck, type IconNode, X } from "lucide";
import { type ButtonOptions, createButton, createIcon, createIconButton } from "./controls";
import { type Child, h, withProps } from "./dom";

export interface DialogOptions<T extends string> {
  title: string;
  body: Child;
  actions: readonly { value: T; label: string; kind?: ButtonOptions["kind"] }[];
  isWide?: boolean;
}

/** Shows a modal dialog. Resolves to the chosen action's value, or undefined if it is dismissed. Enter in a field submits the primary action. */
export function showDialog<T extends string>({ title, body, actions, isWide = false }: DialogOptions<T>): Promise<T | undefined> {
  const buttons = actions.map(({ value, label, kind = "secondary" }) =>
    kind === "primary"
      ? withProps(h("button.button.primary", label), { value })
      : withProps(createButton({ label, kind, onClick: () => dialog.close(value) }), { value }),
  );
  const closeButton = createIconButton({ label: "Close", icon: X, onClick: () => dialog.close() });
  const form = withProps(h("form", h("h2", title), h("div.dialog-body", body), h("footer", buttons), closeButton), { method: "dialog" });
  const dialog: HTMLDialogElement = withProps(h("dialog.dialog", form), { ariaLabel: title });
  dialog.classList.toggle("wide", isWide);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise(resolve => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(actions.find(action => action.value === dialog.returnValue)?.value);
    };
  });
}

const viewportMargin = 8;

/** Shows content below anchor, or at a point, until Escape, a click outside or hidePopover(). */
export function showPopover(anchor: Element | { x: number; y: number }, content: Child): HTMLElement {
  const popover = withProps(h("div.popover", content), { popover: "auto" });
  const rect = anchor instanceof Element ? anchor.getBoundingClientRect() : new DOMRect(anchor.x, anchor.y);
  (document.querySelector("dialog:modal") ?? document.body).append(popover);
  popover.addEventListener("toggle", () => popover.matches(":popover-open") || popover.remove());
  popover.showPopover();
  const { offsetWidth, offsetHeight } = popover;
  const fitsBelow = rect.bottom + offsetHeight + viewportMargin < innerHeight;
  popover.style.left = `${Math.max(viewportMargin, Math.min(rect.left, innerWidth - offsetWidth - viewportMargin))}px`;
  popover.style.top = `${fitsBelow ? rect.bottom + 4 : Math.max(viewportMargin, rect.top - offsetHeight - 4)}px`;
  return popover;
}

export interface MenuItem {
  label: string;
  icon?: IconNode;
  shortcut?: string;
  isChecked?: boolean;
  isDisabled?: boolean;
  onSelect: () => void;
}

export function showMenu(anchor: Element | { x: number; y: number }, items: readonly (MenuItem | "separator")[]): void {
  const previousFocus = document.activeElement;
  const createItem = ({ label, icon, shortcut, isChecked, isDisabled = false, onSelect }: MenuItem) =>
    withProps(
      h("button.list-item", icon && createIcon(icon), h("span", label), shortcut && h("small", shortcut), isChecked && createIcon(Check)),
      {
        type: "button",
        role: "menuitem",
        disabled: isDisabled,
        onclick() {
          popover.hidePopover();
          onSelect();
        },
      },
    );
  const menu = withProps(
    h(
      "div.menu",
      items.map(item => (item === "separator" ? h("hr") : createItem(item))),
    ),
    { role: "menu" },
  );
  const popover = showPopover(anchor, menu);
  popover.addEventListener("beforetoggle", () => previousFocus instanceof HTMLElement && previousFocus.focus({ preventScroll: true }));
  enableArrowNavigation(menu);
  menu.querySelector<HTMLElement>("button:enabled")?.focus();
}

/** Makes the up and down arrow keys move the focus among the buttons of list. */
export function enableArrowNavigation(list: HTMLElement): void {
  list.addEventListener("keydown", event => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    event.stopPropagation();
    const buttons = [...list.querySelectorAll<HTMLElement>("button:enabled")];
    buttons.at((buttons.findIndex(button => button.matches(":focus")) + step) % buttons.length)?.focus();
  });
}

const toastTimeouts = { success: 3000, error: 10000 };
const toastList = withProps(h("div.toasts"), { role: "status" });

export function showToast(message: string, severity: keyof typeof toastTimeouts = "success", action?: ButtonOptions): void {
  const icon = createIcon(severity === "error" ? CircleAlert : CircleCheck);
  const toast = h(`div.toast.${severity}`, icon, h("span", message), action && createButton(action));
  toast.onclick = () => toast.remove();
  if (!toastList.isConnected) document.body.append(toastList);
  toastList.append(toast);
  setTimeout(() => toast.remove(), toastTimeouts[severity]);
}
