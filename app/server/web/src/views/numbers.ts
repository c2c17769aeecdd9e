import type { Distribution, GameStats, Histogram, Rational } from "../api/types";
import type { View } from "../shell/view";
import { createMatcher, formatCount, type Matcher } from "../text";
import { createBarChart } from "../ui/chart";
import { h, renderIfChanged } from "../ui/dom";
import { formatNumber } from "../ui/report";
import { createBalanceReport } from "./balance/balance";
import { createSearchablePage, createSection } from "./tiles/page";

const formatRational = ({ percent, decimal }: Rational): string => percent?.replace(".0%", "%") ?? formatNumber(decimal);

function createOddsChart({ title, outcomes = [], mean, figure }: Distribution): HTMLElement {
  if (figure && !outcomes.length) {
    const text = formatRational(figure);
    const hasShortFraction = figure.fraction !== text && figure.fraction.length < 20;
    return h("article.card.chart.single", h("h3", title), h("p", text, hasShortFraction && h("small", figure.fraction)));
  }
  const bars = outcomes.map(({ value, chance }) => ({
    label: value,
    size: chance.decimal,
    text: formatRational(chance),
    exactText: chance.fraction,
  }));
  return createBarChart(title, mean && `mean ${formatNumber(mean.decimal)}`, bars, mean !== undefined);
}

const createCountBar = (label: string, count: number) => ({ label, size: count, text: String(count) });

function createHistogramChart({ field, bars, mean }: Histogram): HTMLElement {
  const summary = mean === undefined ? undefined : `mean ${formatNumber(mean)}`;
  return createBarChart(
    field,
    summary,
    bars.map(bar => createCountBar(bar.label, bar.pieces)),
    mean !== undefined,
  );
}

function createSections(stats: GameStats, odds: readonly Distribution[], matches: Matcher): HTMLElement[] {
  const components = stats.components ?? [];
  const totals = components.map(({ title, pieces }) => createCountBar(title, pieces));
  const matchingOdds = odds.filter(entry => matches("odds", entry.title)).sort((a, b) => Number(!a.outcomes) - Number(!b.outcomes));
  return [
    ...components.map(({ title, pieces, different, spreads = [] }) =>
      createSection(
        title,
        `${formatCount(pieces, "piece")} · ${different} different`,
        "charts",
        spreads.filter(histogram => matches(title, histogram.field)).map(createHistogramChart),
      ),
    ),
    createSection("Odds", "exact", "charts", matchingOdds.map(createOddsChart)),
    createSection(
      "In the box",
      formatCount(stats.pieces, "piece"),
      "charts",
      matches("in the box") && totals.length ? [createBarChart("Pieces", "", totals)] : [],
    ),
  ];
}

export function createView(): View {
  const content = h("div");
  const balance = createBalanceReport(sectionId => {
    page.refresh();
    if (sectionId) document.getElementById(sectionId)?.scrollIntoView();
  });
  const page = createSearchablePage({
    tools: balance.tools,
    content: [balance.questions, content, balance.shrunkTexts],
    render(state, query) {
      const { box, odds = [] } = state;
      const matches = createMatcher(query);
      renderIfChanged(content, [box, odds, query], () => box && createSections(box, odds, matches));
      balance.render(state, query, matches);
    },
  });
  return page;
}
