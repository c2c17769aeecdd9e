import { h } from "./dom";

export interface Bar {
  label: string;
  size: number;
  text: string;
  /** The tooltip's value, if it is more precise than text. */
  exactText?: string;
}

const maxColumnCount = 14;
const maxAxisLength = 40;
const fixedPointScale = 1000;

const computeGcd = (a: number, b: number): number => (b === 0 ? a : computeGcd(b, a % b));

/**
 * Returns bars on a linear axis, with an empty bar at each missing step. If that would exceed maxAxisLength bars,
 * each run of missing steps becomes one empty bar that is labelled with its range. Bars with other labels follow.
 */
function fillAxisGaps(bars: readonly Bar[]): Bar[] {
  const isNumeric = (bar: Bar) => /^-?\d+(\.\d{1,3})?$/.test(bar.label);
  const points = bars
    .filter(isNumeric)
    .map(bar => ({ bar, value: Math.round(Number(bar.label) * fixedPointScale) }))
    .sort((a, b) => a.value - b.value);
  const min = points[0]?.value ?? 0;
  const span = (points.at(-1)?.value ?? 0) - min;
  const commonStep = points.reduce((step, point) => computeGcd(point.value - min, step), 0);
  const unitStep = computeGcd(commonStep, fixedPointScale);
  const step = span / unitStep < maxColumnCount ? unitStep : commonStep;
  const formatValue = (value: number) => String(value / fixedPointScale);
  const createGap = (label: string): Bar => ({ label, size: 0, text: "", exactText: "0" });
  const axis = points.flatMap(({ bar, value }, index) => {
    const next = points[index + 1]?.value ?? value;
    const missingCount = next > value ? (next - value) / step - 1 : 0;
    if (span / step >= maxAxisLength && missingCount > 1)
      return [bar, createGap(`${formatValue(value + step)}–${formatValue(next - step)}`)];
    return [bar, ...Array.from({ length: missingCount }, (_, offset) => createGap(formatValue(value + (offset + 1) * step)))];
  });
  return [...axis, ...bars.filter(bar => !isNumeric(bar))];
}

/** Creates a bar chart. Numeric labels are on a continuous axis, drawn as columns if they fit; other labels are drawn as rows. */
export function createBarChart(title: string, summary: string | undefined, data: readonly Bar[], isNumeric = false): HTMLElement {
  const isBinned = data.some(bar => /\d to -?\d/.test(bar.label)); // bins are already in order, and cover the axis
  const bars = isNumeric && !isBinned ? fillAxisGaps(data) : data;
  const maxSize = Math.max(...bars.map(bar => bar.size));
  const maxTextLength = Math.max(...bars.map(bar => Math.max(bar.text.length, bar.label.length)));
  const hasColumns = isNumeric && bars.length <= maxColumnCount && bars.length * maxTextLength <= 42;
  const items = bars.map(bar => {
    const item = h("li", h("span.label", bar.label), h("span.length"), h("span.figure", bar.text));
    item.style.setProperty("--fraction", String(maxSize ? bar.size / maxSize : 0));
    item.title = `${bar.label}: ${bar.exactText ?? bar.text}`;
    return item;
  });
  return h("article.card.chart", h("h3", h("span", title), h("small", summary)), h(hasColumns ? "ol.columns" : "ol.rows", items));
}
