import { BookOpen, ChartColumn, CodeXml, Dices, Files, GitCompareArrows, LayoutGrid, PenTool, Shapes, Table2 } from "lucide";
import type { ViewDefinition } from "../shell/view";

/** All views, in the navigation rail's order. The first that is available, outside the start section, is the default. */
export const viewDefinitions: readonly ViewDefinition[] = [
  {
    name: "design",
    title: "Design",
    icon: PenTool,
    section: "edit",
    isEditOnly: true,
    serverView: "design",
    load: () => import("./design/design"),
  },
  {
    name: "data",
    title: "Data",
    icon: Table2,
    section: "edit",
    isEditOnly: true,
    serverView: "pieces",
    canReveal: target => /\.(csv|tsv|xlsx|xlsm|ods)$/i.test(target.file ?? ""),
    load: () => import("./data/data"),
  },
  {
    name: "source",
    title: "Source",
    icon: CodeXml,
    section: "edit",
    isEditOnly: true,
    serverView: "source",
    canReveal: target => /\.(toml|md|markdown|star)$/i.test(target.file ?? ""),
    load: () => import("./source/source"),
  },
  {
    name: "pieces",
    title: "Pieces",
    icon: LayoutGrid,
    section: "review",
    serverView: "pieces",
    canReveal: target => target.piece !== undefined,
    load: () => import("./pieces"),
  },
  { name: "sheets", title: "Sheets", icon: Files, section: "review", serverView: "sheets", load: () => import("./pages") },
  { name: "rulebook", title: "Rulebook", icon: BookOpen, section: "review", serverView: "rulebook", load: () => import("./pages") },
  { name: "changes", title: "Changes", icon: GitCompareArrows, section: "review", serverView: "changes", load: () => import("./changes") },
  { name: "numbers", title: "Numbers", icon: ChartColumn, section: "review", serverView: "numbers", load: () => import("./numbers") },
  { name: "simulate", title: "Simulate", icon: Dices, section: "review", serverView: "pieces", load: () => import("./simulate/simulate") },
  { name: "icons", title: "Icons", icon: Shapes, section: "review", serverView: "icons", load: () => import("./icons") },
];
