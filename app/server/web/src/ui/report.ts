import type { Diagnostic } from "../api/types";
import { createDiagnosticItem } from "../shell/diagnostics";
import { revealTarget } from "../shell/navigation";
import { type Child, h, withProps } from "./dom";

export const formatNumber = (value: number): string =>
  value.toLocaleString("en", Math.abs(value) < 0.1 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 2 });

export const createReportCard = (title: string, summary: Child, ...children: Child[]): HTMLElement =>
  h("article.card.chart.report", h("h3", h("span", title), h("small", summary)), children);

/** Creates a table that scrolls if it is long. Its first column is text, and the others are aligned as numbers. */
export function createReportTable(headers: readonly string[], rows: readonly Child[][]): HTMLElement {
  const head = h(
    "thead",
    h(
      "tr",
      headers.map(header => h("th", header)),
    ),
  );
  return h(
    "div.report-table",
    h(
      "table",
      head,
      h(
        "tbody",
        rows.map(cells =>
          h(
            "tr",
            cells.map(cell => h("td", cell)),
          ),
        ),
      ),
    ),
  );
}

/** Creates a horizontal bar, with a mark for interval. All values are fractions of the full width. */
export function createMeter(fraction: number, interval?: readonly [low: number, high: number], start = 0): HTMLElement {
  const createSpan = (className: string, low: number, high: number) =>
    Object.assign(h(`span.${className}`), { style: `left: ${100 * Math.min(low, high)}%; width: ${100 * Math.abs(high - low)}%` });
  return h("span.meter", createSpan("meter-bar", start, fraction), interval && createSpan("meter-interval", ...interval));
}

export const createPieceLink = (component: string, id: string, name: string): HTMLElement =>
  withProps(h("button.link", name || id), { onclick: () => revealTarget({ piece: `${component}/${id}` }, "pieces") });

export const createDiagnosticList = (diagnostics: readonly Diagnostic[] = []): HTMLElement | false =>
  diagnostics.length > 0 &&
  h(
    "ul.card.report-diagnostics",
    diagnostics.map(diagnostic => createDiagnosticItem(diagnostic)),
  );
