import { submitEdit } from "../../edit/queue";
import { readAfterEdits } from "../../edit/read";
import type { Operation, Path } from "../../edit/types";
import { route, updateRoute } from "../../route";
import { createStore } from "../../store";
import { getErrorMessage } from "../../text";
import { isSamePath } from "./layers";
import type { Design, Layer, Selected } from "./types";

export interface Change {
  label: string;
  operations: Operation[];
  mergeKey?: string;
  /** The paths of the layers to select afterwards. */
  selectedPaths?: Path[];
}

export const getFaceQuery = (design: Design) => ({ component: design.component, id: design.id, side: design.isBack ? "back" : "front" });

async function loadDesign(): Promise<Design> {
  const { component, item, face } = route.get();
  const design = await readAfterEdits<Design>("design", { component, id: item, side: face }, result => result.versions);
  design.layers = new Map();
  function indexLayer(layer: Layer, parent?: Layer): void {
    design.layers.set(layer.id, Object.assign(layer, { parent, instances: [] }));
    for (const child of layer.children ?? []) indexLayer(child, layer);
  }
  for (const template of design.templates ?? []) indexLayer(template);
  for (const instance of design.instances ?? []) design.layers.get(instance.LayerID)?.instances.push(instance);
  return design;
}

/** The shown face and its selection. Reads and edits run one at a time, so each edit is computed from the result of the last. */
export class DesignModel {
  readonly state = createStore<{ design?: Design; selection: readonly Selected[]; failure?: string }>({ selection: [] });
  /** The number of edits whose result is not yet shown. */
  readonly pendingEditCount = createStore(0);
  private lastTask = Promise.resolve();
  private isReloadQueued = false;

  select(selection: readonly Selected[]): void {
    this.state.set({ ...this.state.get(), selection });
  }

  /** Selects layer alone or, if isToggle, adds it to the selection or removes it. */
  selectLayer(layer: Layer, isToggle = false, instance = layer.instances[0]): void {
    const { selection } = this.state.get();
    const others = isToggle && layer.kind !== "template" ? selection.filter(other => other.layer.kind !== "template") : [];
    const rest = others.filter(other => other.layer !== layer);
    this.select(rest.length < others.length ? rest : [...rest, { layer, instance }]);
  }

  showFace(changes: Partial<Record<"component" | "item" | "face", string>>): void {
    updateRoute(changes);
    this.reload();
  }

  reload(): void {
    if (this.isReloadQueued) return;
    this.isReloadQueued = true;
    this.lastTask = this.lastTask.then(() => {
      this.isReloadQueued = false;
      return this.readDesign();
    });
  }

  /** Saves the change that build returns for the selection of this moment. Resolves when its result is in state. */
  applyChange(build: (design: Design, selection: readonly Selected[]) => Change | undefined, source?: Design): Promise<void> {
    const requested = this.state.get();
    const isQueuedBehindEdit = this.pendingEditCount.get() > 0;
    this.pendingEditCount.set(this.pendingEditCount.get() + 1);
    const saveChange = async () => {
      const current = this.state.get();
      const design = source ?? current.design;
      const change = design && build(design, isQueuedBehindEdit ? current.selection : remapSelection(requested.selection, design));
      if (!design || !change?.operations.length) return;
      const { label, operations, mergeKey, selectedPaths } = change;
      const result = await submitEdit({ label, operations, mergeKey, versions: design.versions });
      await this.readDesign(result && selectedPaths);
    };
    this.lastTask = this.lastTask
      .then(saveChange)
      .catch(reportError)
      .finally(() => this.pendingEditCount.set(this.pendingEditCount.get() - 1));
    return this.lastTask;
  }

  private async readDesign(selectedPaths?: Path[]): Promise<void> {
    try {
      const design = await loadDesign();
      const layers = [...design.layers.values()].sort((a, b) => Number(b.instances.length > 0) - Number(a.instances.length > 0));
      const selection = selectedPaths
        ?.flatMap(path => layers.find(layer => isSamePath(layer.path, path)) ?? [])
        .map(layer => ({ layer, instance: layer.instances[0] }));
      this.state.set({ design, selection: selection ?? remapSelection(this.state.get().selection, design) });
    } catch (error) {
      this.state.set({ ...this.state.get(), failure: getErrorMessage(error) });
    }
  }
}

function remapSelection(selection: readonly Selected[], design: Design): Selected[] {
  return selection.flatMap(previous => {
    const layer = design.layers.get(previous.layer.id);
    const instanceIndex = previous.instance ? previous.layer.instances.indexOf(previous.instance) : 0;
    return layer ? { layer, instance: layer.instances[instanceIndex] ?? layer.instances[0] } : [];
  });
}
