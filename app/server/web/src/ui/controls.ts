import { createElement, type IconNode } from "lucide";
import { type Child, h, withProps } from "./dom";

export const createIcon = (icon: IconNode): SVGElement => createElement(icon, { class: "icon", "aria-hidden": "true" });

export const modifierKey = navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl+";

export interface ButtonOptions {
  label: string;
  icon?: IconNode;
  kind?: "primary" | "secondary" | "ghost" | "danger";
  shortcut?: string;
  onClick: (event: MouseEvent) => void;
}

const formatTooltip = ({ label, shortcut }: ButtonOptions): string => (shortcut ? `${label} (${shortcut})` : label);

export function createButton(options: ButtonOptions): HTMLButtonElement {
  const { label, icon, kind = "secondary", shortcut, onClick } = options;
  const button = h(`button.button.${kind}`, icon && createIcon(icon), h("span", label));
  return withProps(button, { type: "button", onclick: onClick, title: shortcut ? formatTooltip(options) : "" });
}

/** Creates a button that shows only its icon. The label is its tooltip and accessible name. */
export function createIconButton(options: ButtonOptions & { icon: IconNode }): HTMLButtonElement {
  const button = h(`button.button.icon-only.${options.kind ?? "ghost"}`, createIcon(options.icon));
  return withProps(button, { type: "button", onclick: options.onClick, ariaLabel: options.label, title: formatTooltip(options) });
}

export interface Choice<T extends string> {
  value: T;
  label: string;
  icon?: IconNode;
}

export interface Control<T> {
  element: HTMLElement;
  setValue(value: T): void;
}

/** Creates a row of mutually exclusive buttons. A choice with an icon shows only the icon. */
export function createSegmentedControl<T extends string>(
  label: string,
  choices: readonly Choice<T>[],
  onChange: (value: T) => void,
): Control<T> {
  const buttons = choices.map(choice => {
    const button = h("button", choice.icon ? createIcon(choice.icon) : choice.label);
    if (choice.icon) withProps(button, { title: choice.label, ariaLabel: choice.label });
    button.onclick = () => {
      setValue(choice.value);
      onChange(choice.value);
    };
    return withProps(button, { type: "button", value: choice.value });
  });
  function setValue(value: T): void {
    for (const button of buttons) button.ariaPressed = String(button.value === value);
  }
  return { element: withProps(h("div.segments", buttons), { role: "group", ariaLabel: label }), setValue };
}

export function createSelect<T extends string>(choices: readonly Choice<T>[], value: T, onChange: (value: T) => void): HTMLSelectElement {
  const select = h(
    "select.input",
    choices.map(choice => new Option(choice.label, choice.value, false, choice.value === value)),
  );
  select.onchange = () => {
    const choice = choices[select.selectedIndex];
    if (choice) onChange(choice.value);
  };
  return select;
}

/** Creates a text input that calls onCommit on Enter or blur. Escape restores the last committed value. */
export function createTextInput(value: string, onCommit: (value: string) => void, placeholder = ""): HTMLInputElement {
  const input = withProps(h("input.input"), { type: "text", defaultValue: value, placeholder, autocomplete: "off", spellcheck: false });
  input.onchange = () => {
    input.defaultValue = input.value;
    onCommit(input.value);
  };
  input.onkeydown = event => {
    if (event.key === "Escape") input.value = input.defaultValue;
  };
  return input;
}

export function createSearchInput(onInput: (query: string) => void, placeholder = "Search"): HTMLInputElement {
  const input = withProps(h("input.input.search"), {
    type: "search",
    placeholder,
    ariaLabel: placeholder,
    autocomplete: "off",
    spellcheck: false,
  });
  input.oninput = () => onInput(input.value);
  return input;
}

export function createCheckbox(label: string, checked: boolean, onChange: (checked: boolean) => void): HTMLLabelElement {
  const input = withProps(h("input"), { type: "checkbox", checked });
  input.onchange = () => onChange(input.checked);
  return h("label.checkbox", input, label);
}

export const createField = (label: string, control: HTMLElement, hint?: string): HTMLLabelElement =>
  h("label.field", h("span", label), control, hint && h("small", hint));

/** Creates a titled side panel whose body scrolls. */
export const createPanel = (title: string, body: Child, actions?: Child): HTMLElement =>
  withProps(h("aside.panel", h("header", h("h2", title), actions), h("div.panel-body", body)), { ariaLabel: title });

export const createToolbar = (...children: Child[]): HTMLElement => h("div.toolbar", children);

export const createEmptyState = (icon: IconNode, title: string, ...details: Child[]): HTMLElement =>
  h("div.empty-state", createIcon(icon), h("h2", title), details);
