import { Box, Circle, Dice5, Grid3x3, Hexagon, type IconNode, PersonStanding, RectangleVertical, Tent } from "lucide";
import type { Value } from "../../edit/types";

export interface Starter {
  kind: string;
  title: string;
  icon: IconNode;
  name: string;
  /** The first is the default. Each has the keys that it sets. */
  forms: Record<string, Record<string, Value>>;
  /** The CSV of a new spreadsheet. A kind without it takes no spreadsheet. */
  sampleRows?: string;
}

const createBoard = (grid: string, columnCount: number, rowCount: number, cell: number): Record<string, Value> => ({
  grid,
  cell,
  margin: 8,
  map: `${Array(columnCount).fill(".").join(" ")}\n`.repeat(rowCount),
  legend: { ".": "meadow", F: "forest", W: "water" },
});

export const starters: readonly [Starter, ...Starter[]] = [
  {
    kind: "card",
    title: "Cards",
    icon: RectangleVertical,
    name: "cards",
    forms: Object.fromEntries(["Poker", "Bridge", "Tarot", "Mini"].map(size => [size, { size: size.toLowerCase(), back: "default" }])),
    sampleRows:
      "name,count,cost,type,text\nSword,2,1,Item,Deal 2 damage.\nWolf,2,3,Creature,Draw a card.\nFire,1,2,Spell,Each player discards a card.\n",
  },
  {
    kind: "tile",
    title: "Tiles",
    icon: Hexagon,
    name: "tiles",
    forms: { "Hexagon, 50 mm": { shape: "hex", size: 50 }, "Square, 50 mm": { size: 50 }, "Square, 30 mm": { size: 30 } },
    sampleRows: "name,count,icon,color\nForest,4,pine-tree,seagreen\nPeak,2,mountains,slategray\n",
  },
  {
    kind: "token",
    title: "Tokens",
    icon: Circle,
    name: "tokens",
    forms: { "Round, 20 mm": { shape: "circle", size: 20 }, "Round, 30 mm": { shape: "circle", size: 30 }, "Square, 20 mm": { size: 20 } },
    sampleRows: "name,count,color\n1,10,silver\n5,4,gold\n",
  },
  {
    kind: "board",
    title: "Board",
    icon: Grid3x3,
    name: "board",
    forms: {
      "6 × 6 squares": createBoard("square", 6, 6, 28),
      "8 × 8 squares": createBoard("square", 8, 8, 21),
      Hexagons: createBoard("hex", 6, 6, 34),
    },
  },
  {
    kind: "standee",
    title: "Standees",
    icon: PersonStanding,
    name: "standees",
    forms: { "24 × 36 mm": { size: [24, 36] }, "32 × 48 mm": { size: [32, 48] } },
    sampleRows: "name,count,icon,color\nBlue,1,mounted-knight,steelblue\nRed,1,mounted-knight,firebrick\n",
  },
  {
    kind: "die",
    title: "Die",
    icon: Dice5,
    name: "die",
    forms: { "To fold and glue": { form: "net" }, "Stickers for a blank die": { form: "stickers" } },
  },
  { kind: "box", title: "Tuck box", icon: Box, name: "box", forms: { "Poker cards, 20 mm deep": { size: "poker", depth: 20 } } },
  {
    kind: "model",
    title: "Model",
    icon: Tent,
    name: "tent",
    forms: {
      "A tent, to fold and glue": {
        outline: "M0 0 H40 V90 H0 Z",
        folds: [30, 60].map(y => ({ from: [0, y], to: [40, y] })),
        tabs: [{ from: [0, 90], to: [40, 90], depth: 8 }],
      },
    },
  },
];
