import { formatCount } from "../../text";
import { createBarChart } from "../../ui/chart";
import { type Child, h } from "../../ui/dom";
import { createMeter, createPieceLink, createReportCard, createReportTable, formatNumber } from "../../ui/report";
import type { Choice, ItemRef, Run } from "./types";

const maxRowCount = 300;

const formatRate = (rate: number): string => (rate > 0 && rate < 0.001 ? "<0.1%" : `${(100 * rate).toFixed(1)}%`);

export type ItemPredicate = (item: ItemRef) => boolean;

const createItemLabel = (item: ItemRef, hasPiece: ItemPredicate, label = item.name): Child =>
  hasPiece(item) ? createPieceLink(item.component, item.id ?? "", label) : label;

function createWinsCard(run: Run): HTMLElement {
  const isCooperative = run.table_win_rate !== undefined;
  const hasMixedBots = new Set(run.bots).size > 1;
  const createRow = (label: string, rate: number, interval?: [number, number]) => [
    label,
    createMeter(rate, interval),
    h("strong", formatRate(rate)),
    interval && h("small", `${(100 * interval[0]).toFixed(1)}–${formatRate(interval[1])}`),
  ];
  const rows = isCooperative
    ? [createRow("The table", run.table_win_rate ?? 0, run.table_interval)]
    : [
        ...run.seats.map((seat, index) =>
          createRow(`Seat ${index + 1}${hasMixedBots ? ` (${run.bots[index]})` : ""}`, seat.win_rate, seat.interval),
        ),
        createRow("Ties", run.tie_rate),
      ];
  return createReportCard(
    "Wins",
    !isCooperative &&
      (run.seats_differ ? h("span.report-flag.warning", "The seats differ") : "The seats' differences are within the noise"),
    createReportTable(["", "", "Rate", "95% interval"], [...rows, createRow("Unfinished", run.unfinished_rate)]),
    run.against_random?.map(({ bot, before, after }) =>
      h(
        "p",
        isCooperative
          ? `A ${bot} table wins ${formatRate(after)}, and a random one ${formatRate(before)}.`
          : `Against random rivals, ${bot} wins ${formatRate(after)}, where random wins ${formatRate(before)}.`,
      ),
    ),
  );
}

function createScoresCard({ seats }: Run): HTMLElement {
  const [min, max] = [Math.min(0, ...seats.map(seat => seat.min_score)), Math.max(0, ...seats.map(seat => seat.max_score))];
  const toFraction = (score: number) => (score - min) / (max - min || 1);
  const rows = seats.map(({ mean_score, min_score, max_score }, index) => [
    `Seat ${index + 1}`,
    createMeter(toFraction(mean_score), [toFraction(min_score), toFraction(max_score)], toFraction(0)),
    h("strong", formatNumber(mean_score)),
    h("small", `${formatNumber(min_score)} to ${formatNumber(max_score)}`),
  ]);
  return createReportCard("Scores", "", createReportTable(["", "", "Mean", "Range"], rows));
}

function createLengthCard({ turns }: Run): HTMLElement {
  const bars = (turns.histogram ?? []).map(({ from, to, rate }) => ({
    label: to > from ? `${from}–${to}` : String(from),
    size: rate,
    text: formatRate(rate),
  }));
  return createBarChart("Length in turns", `mean ${formatNumber(turns.mean)} · median ${turns.median}`, bars);
}

function createPiecesCard({ pieces }: Run, hasPiece: ItemPredicate): Child {
  const sorted = (pieces ?? []).toSorted((a, b) => b.short_rate - a.short_rate || b.empty_rate - a.empty_rate);
  const rows = sorted
    .slice(0, maxRowCount)
    .map(usage => [
      createItemLabel(usage, hasPiece),
      usage.printed,
      usage.max_used,
      usage.short_rate > 0
        ? h("span.report-flag.error", `ran out in ${formatRate(usage.short_rate)} of games`)
        : h("small", usage.empty_rate > 0 ? `none left after ${formatRate(usage.empty_rate)} of games` : "enough"),
    ]);
  const shortCount = sorted.filter(usage => usage.short_rate > 0).length;
  return (
    rows.length > 0 &&
    createReportCard("Pieces", `${shortCount || "none"} ran out`, createReportTable(["", "Printed", "Most used", ""], rows))
  );
}

function createMetricsCard({ metrics }: Run): Child {
  const rows = Object.entries(metrics ?? {}).map(([name, { mean, min, max, count }]) => [
    name,
    h("strong", formatNumber(mean)),
    `${formatNumber(min)} to ${formatNumber(max)}`,
    count.toLocaleString("en"),
  ]);
  return rows.length > 0 && createReportCard("Metrics", "", createReportTable(["", "Mean", "Range", "Recorded"], rows));
}

function createChoiceCard({ prompt, asked, pass_rate, options }: Choice, hasPiece: ItemPredicate): Child {
  const passes = pass_rate > 0 ? [{ label: "(pass)", item: undefined, offered: asked, rate: pass_rate }] : [];
  const rows = [...(options ?? []).slice(0, maxRowCount), ...passes].map(({ label, item, offered, rate }) => [
    item ? createItemLabel(item, hasPiece, label) : label,
    createMeter(rate),
    formatRate(rate),
    h("small", offered.toLocaleString("en")),
  ]);
  return (
    rows.length > 0 && createReportCard(`Choice: ${prompt}`, "taken when offered", createReportTable(["", "", "Taken", "Offered"], rows))
  );
}

export function createRunCards(run: Run, hasPiece: ItemPredicate): Child {
  const unchosen = run.never_played ?? [];
  return [
    createWinsCard(run),
    createScoresCard(run),
    createLengthCard(run),
    createPiecesCard(run, hasPiece),
    createMetricsCard(run),
    run.choices?.map(choice => createChoiceCard(choice, hasPiece)),
    unchosen.length > 0 &&
      createReportCard(
        "Never chosen",
        formatCount(unchosen.length, "item"),
        h(
          "p",
          unchosen.map((item, index) => [index > 0 && ", ", createItemLabel(item, hasPiece)]),
        ),
      ),
  ];
}
