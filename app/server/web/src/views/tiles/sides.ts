import { type Control, createSegmentedControl } from "../../ui/controls";

export type Sides = "fronts" | "backs" | "both";

export const parseSides = (text: string | undefined): Sides => (text === "backs" || text === "both" ? text : "fronts");

export const flipSides = (sides: Sides): Sides => (sides === "backs" ? "fronts" : "backs");

export function createSidesControl(onChange: (sides: Sides) => void): Control<Sides> {
  const choices = [
    { value: "fronts", label: "Fronts" },
    { value: "backs", label: "Backs" },
    { value: "both", label: "Both" },
  ] as const;
  return createSegmentedControl("Sides", choices, onChange);
}
