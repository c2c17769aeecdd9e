import { route, updateRoute } from "../route";
import { createIcon } from "../ui/controls";
import { h, isTextInput, withProps } from "../ui/dom";
import { enableArrowNavigation } from "../ui/overlays";
import { availableViews, getActiveDefinition } from "./navigation";

/** Creates the navigation rail, with a button for each available view. */
export function createRail(): HTMLElement {
  const buttons = availableViews.get().map(({ name, title, icon, section }, index, views) => {
    const button = withProps(h("button", createIcon(icon), h("span", title)), { value: name, onclick: () => updateRoute({ view: name }) });
    button.classList.toggle("section-start", index > 0 && views[index - 1]?.section !== section);
    if (index < 9) button.title = `${title} (Alt+${index + 1})`;
    return button;
  });
  const rail = withProps(h("nav", buttons), { id: "tabs", ariaLabel: "Views" });
  enableArrowNavigation(rail);
  route.subscribe(() => {
    for (const button of buttons) button.ariaCurrent = button.value === getActiveDefinition()?.name ? "page" : null;
  });
  addEventListener("keydown", event => {
    const digit = event.code.match(/^Digit([1-9])$/)?.[1];
    // On macOS, Option with a digit types a character, such as # or [.
    const typesCharacter = event.key !== digit && isTextInput(event.target);
    if (!digit || !event.altKey || event.ctrlKey || typesCharacter || document.querySelector("dialog:modal")) return;
    event.preventDefault();
    buttons[Number(digit) - 1]?.click();
  });
  return rail;
}
