// Gives a component a template of its own.
import { Pencil } from "lucide";
import { getApi } from "../../edit/client";
import type { Value } from "../../edit/types";
import { getErrorMessage } from "../../text";
import { createButton } from "../../ui/controls";
import { h } from "../../ui/dom";
import { showMenu, showToast } from "../../ui/overlays";
import { type Change, type DesignModel, getFaceQuery } from "./model";
import type { Design, Layer } from "./types";

const createAssignChange = (design: Design, sideKey: string, value: string): Change => ({
  label: `Set the ${sideKey} of ${design.component}`,
  operations: [{ type: "set", path: ["components", design.component, sideKey], value }],
  selectedPaths: [],
});

function createTemplateChange(design: Design, sideKey: string, value: Value): Change {
  const stem = `${design.component}_${sideKey}`;
  let name = stem;
  for (let number = 2; design.choices.templates?.includes(name); number++) name = `${stem}_${number}`;
  const change = createAssignChange(design, sideKey, name);
  // A box without a back key repeats its front there.
  const hasBuiltInBack = sideKey === "front" && design.templates?.some(root => root.sideKey === "back" && root.isBuiltIn);
  const keepBack = hasBuiltInBack ? createAssignChange(design, "back", "default").operations : [];
  return { ...change, operations: [{ type: "create", path: ["templates", name], value }, ...change.operations, ...keepBack] };
}

export function createBuiltInOffer(model: DesignModel, { template, sideKey = "front" }: Layer): HTMLElement {
  const blankTemplate = { fill: "white", layers: [] };
  async function copyBuiltIn(): Promise<void> {
    const { design } = model.state.get();
    const value = design && (await getApi<Value>("design/built-in", { ...getFaceQuery(design), template }));
    if (value) await model.applyChange(() => createTemplateChange(design, sideKey, value), design);
  }
  return h(
    "div.design-offer",
    h("h3", `This ${sideKey} has the built-in design`),
    h("p", "Make it a template of your own, and you can move, restyle and add layers. It starts out looking the same."),
    createButton({
      label: "Make it editable",
      icon: Pencil,
      kind: "primary",
      onClick: () => copyBuiltIn().catch(error => showToast(getErrorMessage(error), "error")),
    }),
    createButton({
      label: "Start from a blank one",
      onClick: () => model.applyChange(design => createTemplateChange(design, sideKey, blankTemplate)),
    }),
  );
}

export function showAddBackMenu(model: DesignModel, anchor: Element): void {
  function addBack(build: (design: Design) => Change): void {
    void model.applyChange(build);
    model.showFace({ face: "back" });
  }
  showMenu(anchor, [
    { label: "The built-in back", onSelect: () => addBack(design => createAssignChange(design, "back", "default")) },
    { label: "A blank back", onSelect: () => addBack(design => createTemplateChange(design, "back", { fill: "white", layers: [] })) },
  ]);
}
