// The JSON of /api/design, which app/server/design_face.go documents. Lengths are in millimetres.
import type { Path, Value, Versions } from "../../edit/types";

export interface Box {
  X: number;
  Y: number;
  W: number;
  H: number;
}

export interface Instance {
  LayerID: string;
  DrawIndex: number;
  Box: Box;
  ParentBox: Box;
  ToFace: Record<"A" | "B" | "C" | "D" | "E" | "F", number>;
  Rotation: number;
  HasAspect: boolean;
  Align: string;
  Valign: string;
  Font: string;
  Color: Record<"R" | "G" | "B" | "A", number>;
  IsBold: boolean;
  IsItalic: boolean;
  FontSize: number;
  ShrunkFontSize: number;
}

export interface Layer {
  id: string;
  kind: string;
  path: Path;
  values: Record<string, Value | undefined>;
  owners?: Record<string, Path>;
  children?: Layer[];
  template?: string;
  sideKey?: string;
  isBuiltIn?: boolean;
  // Added by loadDesign.
  parent?: Layer;
  instances: Instance[];
}

export interface ShrunkText {
  id: string;
  name: string;
  side: string;
  text: string;
  font_size: number;
  size: number;
}

export interface PaletteColor {
  name: string;
  value: string;
  path: Path;
}

export interface Design {
  component: string;
  id: string;
  name: string;
  isBack: boolean;
  hasBack: boolean;
  isFolded: boolean;
  size: { W: number; H: number };
  bleed: number;
  safe: number;
  image: string;
  guides: Record<"bleed" | "cut" | "safe" | "folds" | "slots", string>;
  error?: string;
  versions: Versions;
  templates?: Layer[];
  instances?: Instance[];
  dependents: Record<string, string[] | undefined>;
  kindsByKey: Record<string, string[] | undefined>;
  palette?: PaletteColor[];
  shrunkTexts?: ShrunkText[];
  choices: Partial<Record<"columns" | "colors" | "fonts" | "styles" | "templates" | "pieces", string[]>> & {
    swatches: Record<string, string | undefined>;
  };
  /** Added by loadDesign: all layers and templates by id, parents first. */
  layers: Map<string, Layer>;
}

/** A selected layer, and the instance that has the handles. A layer that this piece doesn't draw has none. */
export interface Selected {
  layer: Layer;
  instance?: Instance;
}
