import type { ImageRef } from "../../api/types";
import { submitEdit } from "../../edit/queue";
import type { CellEdit, Value, Versions } from "../../edit/types";
import { h, setChildren, withProps } from "../../ui/dom";
import { sampleLetterColors } from "./map_colors";
import { clamp } from "./selection";

export interface BoardSource {
  map?: string | string[];
  legend?: Record<string, Value>;
  grid?: string;
}

const stripVariationSelectors = (text: string): string => text.replaceAll("\ufe0f", "");

function parseMap({ map = [], legend = {} }: BoardSource): string[][] {
  const lines = stripVariationSelectors([map].flat().join("\n")).split("\n");
  return lines.map(line => [...line].filter(letter => letter.trim() || (letter === " " && " " in legend))).filter(row => row.length);
}

function describeEntry(entry: Value | undefined): string {
  if (entry === false) return "no space";
  if (typeof entry !== "object" || Array.isArray(entry)) return String(entry);
  const words = Object.entries(entry).flatMap(([key, value]) => (value === true ? key : typeof value === "string" ? value : []));
  return String(entry.name ?? words.slice(0, 2).join(", "));
}

/** The distance between cells, the offset of odd rows and columns, and the height, each in cell widths or heights. */
const geometries: Record<string, { step: [number, number]; shift: [number, number]; aspect: number }> = {
  hex: { step: [0.75, 1], shift: [0, 0.5], aspect: Math.sqrt(3) / 2 },
  "pointy-hex": { step: [1, 0.75], shift: [0.5, 0], aspect: 2 / Math.sqrt(3) },
};

const keySteps: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Paints the letters of a board's legend onto its map. Each stroke is one undo step. */
export class MapPainter {
  private readonly palette = withProps(h("div.map-palette"), { role: "group", ariaLabel: "Legend" });
  private readonly canvas = withProps(h("div.map-canvas"), { tabIndex: 0, role: "application" });
  readonly element = h("div.map-painter", this.palette, h("div.map-area", this.canvas));
  private rows: string[][] = [];
  private cells: HTMLElement[][] = [];
  private legend = new Map<string, { key: string; hue: number; description: string; isHole: boolean }>(); // by letter
  private brush = "";
  private cursor = { row: 0, column: 0 };
  private stroke: CellEdit[] | undefined;
  private pendingEditCount = 0;
  private versions: Versions = {};
  private renderedSource = "";
  private sampledKey = "";

  constructor(
    private readonly name: string,
    private readonly onSettle: () => void,
  ) {
    const { canvas } = this;
    canvas.onpointerdown = event => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      let previous = event;
      this.stroke = [];
      this.paintPoint(event.clientX, event.clientY);
      canvas.onpointermove = next => {
        // A fast pointer skips cells, so the segment is sampled every few pixels.
        const [dx, dy] = [next.clientX - previous.clientX, next.clientY - previous.clientY];
        const stepCount = Math.ceil(Math.hypot(dx, dy) / 8);
        for (let step = 1; step <= stepCount; step++)
          this.paintPoint(previous.clientX + (dx * step) / stepCount, previous.clientY + (dy * step) / stepCount);
        previous = next;
      };
    };
    canvas.onpointerup = canvas.onpointercancel = () => this.submitStroke();
    canvas.onkeydown = event => this.handleKey(event);
  }

  setSource(source: BoardSource, versions: Versions): void {
    if (this.stroke || this.pendingEditCount) return;
    this.versions = versions;
    if (this.renderedSource === JSON.stringify(source)) return;
    this.renderedSource = JSON.stringify(source);
    this.rows = parseMap(source);
    const goldenAngle = 137.5;
    this.legend = new Map(
      Object.entries(source.legend ?? {}).map(([key, entry], index) => [
        stripVariationSelectors(key),
        { key, hue: 90 + index * goldenAngle, description: describeEntry(entry), isHole: entry === false },
      ]),
    );
    const grid = String(source.grid).toLowerCase();
    const { step, shift, aspect } = geometries[grid] ?? { step: [1, 1], shift: [0, 0], aspect: 1 };
    const width = 1 + step[0] * (Math.max(...this.rows.map(row => row.length)) - 1) + shift[0];
    const height = 1 + step[1] * (this.rows.length - 1) + shift[1];
    this.canvas.dataset.grid = grid;
    this.canvas.style.cssText = `--columns: ${width}; --rows: ${height}; --aspect-ratio: ${width / (height * aspect)}`;
    this.cells = this.rows.map((letters, row) =>
      letters.map((letter, column) => {
        const cell = this.styleCell(h("span.map-cell"), letter);
        Object.assign(cell.dataset, { row, column });
        cell.style.left = `${(100 * (column * step[0] + (row % 2) * shift[0])) / width}%`;
        cell.style.top = `${(100 * (row * step[1] + (column % 2) * shift[1])) / height}%`;
        return cell;
      }),
    );
    setChildren(this.canvas, this.cells);
    const buttons = [...this.legend].map(([letter, { description }]) =>
      withProps(h("button.button.secondary", this.styleCell(h("span.map-cell"), letter), description), {
        value: letter,
        onclick: () => this.selectBrush(letter),
      }),
    );
    setChildren(this.palette, buttons);
    this.selectBrush(this.legend.has(this.brush) ? this.brush : (buttons[0]?.value ?? ""));
    this.moveCursor(this.cursor.row, this.cursor.column);
  }

  /** Gives each letter the colour of its spaces on image. A letter that has no space keeps its arbitrary hue. */
  async adoptColors(image: ImageRef): Promise<void> {
    if (image.key === this.sampledKey) return;
    this.sampledKey = image.key;
    const colors = await sampleLetterColors(this.name, image).catch(() => []);
    if (image.key !== this.sampledKey) return;
    for (const [letter, color] of colors) this.element.style.setProperty(`--letter-${letter.codePointAt(0)}`, color);
  }

  private styleCell(cell: HTMLElement, letter: string): HTMLElement {
    const entry = this.legend.get(letter);
    cell.style.setProperty("--color", `var(--letter-${letter.codePointAt(0)}, oklch(75% 0.14 ${entry?.hue ?? 0}))`);
    cell.classList.toggle("hole", entry?.isHole ?? true);
    return withProps(cell, { textContent: letter, title: entry?.description ?? "Not in the legend" });
  }

  private selectBrush(letter: string): void {
    this.brush = letter;
    for (const button of this.palette.querySelectorAll("button")) button.ariaPressed = String(button.value === letter);
  }

  private moveCursor(targetRow: number, targetColumn: number): void {
    const row = clamp(targetRow, 0, this.rows.length - 1);
    const column = clamp(targetColumn, 0, (this.rows[row]?.length ?? 0) - 1);
    this.canvas.querySelector(".active")?.classList.remove("active");
    this.cursor = { row, column };
    this.cells[row]?.[column]?.classList.add("active");
    this.canvas.ariaLabel = `Map, row ${row + 1}, column ${column + 1}: ${this.cells[row]?.[column]?.title}`;
  }

  private paintPoint(x: number, y: number): void {
    const cell = document.elementFromPoint(x, y);
    if (!(cell instanceof HTMLElement) || cell.parentElement !== this.canvas) return;
    this.moveCursor(Number(cell.dataset.row), Number(cell.dataset.column));
    this.paintCursor();
  }

  private paintCursor(): void {
    const { row, column } = this.cursor;
    const [letters, cell, entry] = [this.rows[row], this.cells[row]?.[column], this.legend.get(this.brush)];
    if (!letters || !cell || !entry || letters[column] === this.brush) return;
    letters[column] = this.brush;
    this.styleCell(cell, this.brush);
    this.stroke?.push({ row, column, text: entry.key });
  }

  private submitStroke(): void {
    const cells = this.stroke;
    [this.stroke, this.canvas.onpointermove] = [undefined, null];
    if (!cells?.length) {
      this.onSettle();
      return;
    }
    this.renderedSource = "";
    this.pendingEditCount++;
    void submitEdit({ label: "Paint the map", versions: this.versions, operations: [{ type: "paintMap", table: this.name, cells }] }).then(
      () => {
        this.pendingEditCount--;
        this.onSettle();
      },
    );
  }

  private handleKey(event: KeyboardEvent): void {
    const { key } = event;
    const step = keySteps[key];
    if (event.ctrlKey || event.metaKey || event.altKey || this.stroke || !(step || this.legend.has(key) || key === " " || key === "Enter"))
      return;
    event.preventDefault();
    if (step) {
      this.moveCursor(this.cursor.row + step[0], this.cursor.column + step[1]);
      return;
    }
    if (this.legend.has(key)) this.selectBrush(key);
    this.stroke = [];
    this.paintCursor();
    this.submitStroke();
  }
}
