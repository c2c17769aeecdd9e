import { ArrowUp, Dices, Folder, House } from "lucide";
import { getApi } from "../../edit/client";
import { getErrorMessage } from "../../text";
import { createIcon, createIconButton } from "../../ui/controls";
import { h, setChildren, withProps } from "../../ui/dom";
import { showFormDialog } from "../../ui/form_dialog";
import { enableArrowNavigation } from "../../ui/overlays";
import type { Listing } from "./api";

interface DirectoryDialogOptions {
  title: string;
  submitLabel: string;
  initialPath: string;
  /** A click on a game submits it. */
  selectsGame?: boolean;
  submit(path: string): Promise<void> | void;
}

/** Shows the server's directories, since a browser's own picker does not reveal paths. */
export function showDirectoryDialog({ initialPath, selectsGame, submit, ...options }: DirectoryDialogOptions): Promise<void> {
  const pathInput = withProps(h("input.input"), { id: "directory-path", ariaLabel: "Folder", spellcheck: false, autofocus: true });
  const list = h("div.start-directories");
  let parent: string | undefined;
  const upButton = createIconButton({ label: "Up one folder", icon: ArrowUp, kind: "secondary", onClick: () => void showPath(parent) });
  const homeButton = createIconButton({ label: "Home folder", icon: House, kind: "secondary", onClick: () => void showPath("") });

  async function showPath(path = ""): Promise<void> {
    const hadFocus = list.contains(document.activeElement);
    try {
      const listing = await getApi<Listing>("start/directories", { path });
      pathInput.value = listing.path;
      parent = listing.parent;
      upButton.disabled = !parent;
      const rows = listing.children?.map(child =>
        withProps(
          h("button.list-item", createIcon(child.isGame ? Dices : Folder), h("span", child.name), child.isGame && h("small", "Game")),
          {
            type: "button",
            onclick() {
              if (!(child.isGame && selectsGame)) return void showPath(child.path);
              pathInput.value = child.path;
              pathInput.form?.requestSubmit();
            },
          },
        ),
      );
      setChildren(list, rows ?? h("p", listing.isGame ? "This folder is a game." : "No folders in here."));
      if (hadFocus) (rows?.[0] ?? pathInput).focus();
    } catch (error) {
      setChildren(list, h("p", getErrorMessage(error)));
    }
  }

  enableArrowNavigation(list);
  void showPath(initialPath);
  return showFormDialog({
    ...options,
    className: "start-dialog",
    body: [h("div.start-path", upButton, homeButton, pathInput), list],
    submit: () =>
      Promise.resolve(submit(pathInput.value.trim())).catch(error => {
        void showPath(pathInput.value.trim());
        throw error;
      }),
  });
}
