import { revealTarget } from "../../shell/navigation";
import { formatCount, type Matcher } from "../../text";
import { h, withProps } from "../../ui/dom";
import { createPieceLink, createReportCard, createReportTable, formatNumber } from "../../ui/report";

interface Outcome {
  id: string;
  name: string;
  actual: number;
  predicted: number;
  residual: number;
  outlier: boolean;
}

/** The JSON of report.Fit. */
export interface Fit {
  field: string;
  items: number;
  note?: string;
  r_squared: number;
  typical_error: number;
  terms: { name: string; coefficient: number; standard_error: number }[] | null;
  residuals: Outcome[] | null;
  omitted_terms?: string[];
  skipped_items?: string[];
}

const [maxPointCount, maxLabelCount, maxListedCount] = [1000, 4, 50];
const minLabelDistance = 0.06;

const formatSigned = (value: number): string => `${value <= -0.005 ? "−" : "+"}${Math.abs(value).toFixed(2)}`;

/** Plots each item's value against the formula's. outcomes are sorted by falling distance from the formula. */
function createScatterPlot(component: string, field: string, outcomes: readonly Outcome[]): HTMLElement {
  const stride = Math.ceil(outcomes.length / maxPointCount);
  const shown = outcomes.filter((outcome, index) => outcome.outlier || index % stride === 0);
  const values = shown.flatMap(({ actual, predicted }) => [actual, predicted]);
  const span = Math.max(...values) - Math.min(...values) || 1;
  const step = [1, 2, 5, 10].map(factor => factor * 10 ** Math.floor(Math.log10(span / 6))).find(size => span / size <= 6) ?? span;
  const [first, last] = [Math.floor(Math.min(...values) / step - 0.01), Math.ceil(Math.max(...values) / step + 0.01)];
  const toFraction = (value: number) => (value / step - first) / (last - first);
  const positionElement = (element: HTMLElement, x: number, y: number) =>
    Object.assign(element, { style: `left: ${100 * x}%; bottom: ${100 * y}%` });
  const ticks = Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step).map(value => [
    positionElement(h("small.scatter-x", formatNumber(value)), toFraction(value), 0),
    positionElement(h("small.scatter-y", formatNumber(value)), 0, toFraction(value)),
  ]);
  const labelHeights: number[] = []; // as fractions of the plot
  const points = shown.map(({ id, name, actual, predicted, outlier }) => {
    const height = toFraction(actual);
    const hasLabel =
      outlier && labelHeights.length < maxLabelCount && labelHeights.every(other => Math.abs(other - height) > minLabelDistance);
    if (hasLabel) labelHeights.push(height);
    const point = withProps(h("button.scatter-point", hasLabel && h("span", name)), {
      title: `${name}: ${formatNumber(actual)}, and the formula gives ${formatNumber(predicted)}`,
      tabIndex: -1,
      onclick: () => revealTarget({ piece: `${component}/${id}` }, "pieces"),
    });
    point.classList.toggle("outlier", outlier);
    point.classList.toggle("label-left", toFraction(predicted) > 0.6);
    return positionElement(point, toFraction(predicted), toFraction(actual));
  });
  return h(
    "div.scatter",
    h("small", field),
    h("div.scatter-plot", ticks, points.reverse()),
    h("small.scatter-title", "what the formula gives"),
  );
}

export function createFitCards(component: string, title: string, fit: Fit, matches: Matcher): HTMLElement[] {
  const outcomes = (fit.residuals ?? []).toSorted((a, b) => Math.abs(b.residual) - Math.abs(a.residual));
  const matching = outcomes.filter(({ name }) => matches(title, name));
  if (!fit.terms?.length) return matches(title) ? [createReportCard(title, formatCount(fit.items, "item"), h("p", fit.note))] : [];
  if (!matching.length) return [];
  const outcomeRows = matching
    .slice(0, maxListedCount)
    .map(({ id, name, actual, predicted, residual, outlier }) => [
      [createPieceLink(component, id, name), outlier && h("span.report-flag.warning", " outlier")],
      formatNumber(actual),
      predicted.toFixed(2),
      formatSigned(residual),
    ]);
  const termRows = fit.terms.map(({ name, coefficient, standard_error }) => [
    [name, Math.abs(coefficient) < 2 * standard_error && h("small", " within the noise")],
    formatSigned(coefficient),
    `± ${standard_error.toFixed(2)}`,
  ]);
  const outlierCount = outcomes.filter(({ outlier }) => outlier).length;
  return [
    createReportCard(
      title,
      formatCount(fit.items, "item"),
      createScatterPlot(component, fit.field, outcomes),
      fit.note && h("p.report-flag.warning", fit.note),
    ),
    createReportCard(
      "Furthest from the formula",
      formatCount(outlierCount, "outlier"),
      createReportTable(["Item", fit.field, "Formula", "Difference"], outcomeRows),
    ),
    createReportCard(
      `The formula for ${fit.field}`,
      title,
      createReportTable(["Term", "Adds", "Error"], termRows),
      h("p", `It explains ${Math.round(100 * fit.r_squared)}% of the variance, with a typical error of ${fit.typical_error.toFixed(2)}.`),
      fit.omitted_terms && h("p", `Omitted terms: ${fit.omitted_terms.join(", ")}.`),
      fit.skipped_items && h("p", `Skipped, as ${fit.field} is not a number: ${formatCount(fit.skipped_items.length, "item")}.`),
    ),
  ];
}
