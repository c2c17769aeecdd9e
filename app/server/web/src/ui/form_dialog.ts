import { getErrorMessage } from "../text";
import { type Child, h, withProps } from "./dom";
import { showDialog } from "./overlays";

export interface FormDialogOptions {
  title: string;
  body: Child;
  submitLabel: string;
  className?: string;
  /** If it throws, the dialog stays open and shows the message. */
  submit(): Promise<void> | void;
}

/** Shows a dialog that closes once submit has succeeded. */
export async function showFormDialog({ title, body, submitLabel, className, submit }: FormDialogOptions): Promise<void> {
  const message = withProps(h("p.form-error"), { role: "alert" });
  const closed = showDialog({
    title,
    body: [body, message],
    actions: [
      { value: "cancel", label: "Cancel" },
      { value: "submit", label: submitLabel, kind: "primary" },
    ],
  });
  const dialog = message.closest("dialog");
  const button = dialog?.querySelector<HTMLButtonElement>("footer .primary");
  if (!dialog || !button) return;
  if (className) dialog.classList.add(className);
  dialog.addEventListener("input", () => message.replaceChildren());
  dialog.addEventListener("submit", async event => {
    event.preventDefault();
    button.disabled = true;
    try {
      await submit();
      dialog.close();
    } catch (error) {
      message.textContent = getErrorMessage(error).replace(/^[a-z](?=[a-z]* )/, letter => letter.toUpperCase());
      message.scrollIntoView({ block: "nearest" });
    }
    button.disabled = false;
  });
  await closed;
}
