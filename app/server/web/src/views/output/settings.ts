import { submitEdit } from "../../edit/queue";
import { readValue } from "../../edit/read";
import type { Path, Value, Versions } from "../../edit/types";
import { type Choice, createCheckbox, createField, createSelect, createTextInput } from "../../ui/controls";
import { h, withProps } from "../../ui/dom";

/** A key of a TOML table. An empty value, or a checkbox at its default, removes the key. */
export interface Setting {
  key: string;
  label: string;
  hint?: string;
  placeholder?: string;
  choices?: readonly Choice<string>[];
  /** Makes it a checkbox. */
  defaultChecked?: boolean;
  /** Numbers are written without quotes. */
  isNumber?: boolean;
}

export interface SettingsForm {
  element: HTMLElement;
  /** Reads the table again, and shows its values. */
  refresh(): Promise<void>;
}

const formatValue = (key: string, value: Value | undefined): string =>
  Array.isArray(value) ? value.join(key === "paper" ? "x" : ",") : String(value ?? "");

function parseValue(setting: Setting, text: string): Value | undefined {
  if (text === "") return undefined;
  if (text === "true" || text === "false") return text === "true";
  return setting.isNumber && Number.isFinite(Number(text)) ? Number(text) : text;
}

/** Creates a form that edits the table at path. */
export function createSettingsForm(path: Path, settings: readonly Setting[]): SettingsForm {
  let versions: Versions = {};
  let pendingCount = 0;

  async function saveValue({ key, label }: Setting, value: Value | undefined): Promise<void> {
    const operation =
      value === undefined ? ({ type: "delete", path: [...path, key] } as const) : ({ type: "set", path: [...path, key], value } as const);
    pendingCount++;
    await submitEdit({ label: `Change ${label.toLowerCase()}`, versions, operations: [operation] });
    pendingCount--;
  }

  function createControl(setting: Setting): { element: HTMLElement; show(value: Value | undefined): void } {
    const { key, label, hint, choices, defaultChecked } = setting;
    const saveText = (text: string) => void saveValue(setting, parseValue(setting, text.trim()));
    if (defaultChecked !== undefined) {
      const checkbox = createCheckbox(
        label,
        defaultChecked,
        checked => void saveValue(setting, checked === defaultChecked ? undefined : checked),
      );
      const input = withProps(checkbox.querySelector("input") ?? h("input"), { name: key });
      return {
        element: h("div.field", checkbox, hint && h("small", hint)),
        show: value => withProps(input, { checked: Boolean(value ?? defaultChecked) }),
      };
    }
    const control = choices ? createSelect(choices, "", saveText) : createTextInput("", saveText, setting.placeholder);
    control.name = key;
    return {
      element: createField(label, control, hint),
      show(value) {
        const text = formatValue(key, value);
        if (control instanceof HTMLSelectElement) {
          if (![...control.options].some(option => option.value === text)) control.add(new Option(text, text));
          control.value = text;
          control.onchange = () => saveText(control.value);
        } else if (control.value === control.defaultValue) withProps(control, { defaultValue: text, value: text }); // keeps uncommitted text
      },
    };
  }

  const controls = settings.map(setting => ({ key: setting.key, ...createControl(setting) }));
  const element = withProps(
    h(
      "fieldset.output-settings",
      controls.map(control => control.element),
    ),
    { disabled: true },
  );
  return {
    element,
    async refresh() {
      const result = await readValue(path).catch(() => undefined); // the problems panel reports an unreadable file
      if (pendingCount) return;
      element.disabled = !result;
      if (!result) return;
      versions = result.versions;
      const table = typeof result.value === "object" && !Array.isArray(result.value) ? result.value : {};
      for (const control of controls) control.show(table[control.key]);
    },
  };
}
