import { type AnalysisResult, fetchAnalysis } from "../../api/analysis";
import type { GameState } from "../../api/types";
import { route, updateRoute } from "../../route";
import { formatCount, getErrorMessage, type Matcher } from "../../text";
import { createSelect, createTextInput } from "../../ui/controls";
import { h, renderIfChanged, withProps } from "../../ui/dom";
import { createDiagnosticList, createMeter, createPieceLink, createReportCard, createReportTable, formatNumber } from "../../ui/report";
import { createSection } from "../tiles/page";
import { createFitCards, type Fit } from "./fit";

interface Ranking {
  expression: string;
  items: { rank: number; id: string; name: string; text: string; value?: number }[] | null;
  unranked?: string[];
}

interface Balance {
  components: { name: string; title: string; ranking?: Ranking; fit?: Fit }[] | null;
}

const maxRowCount = 500;

function createRankingCard(component: string, title: string, ranking: Ranking, matches: Matcher): HTMLElement | false {
  const values = (ranking.items ?? []).map(item => item.value ?? 0);
  const [min, max] = [values.reduce((a, b) => Math.min(a, b), 0), values.reduce((a, b) => Math.max(a, b), 0)];
  const toFraction = (value: number) => (value - min) / (max - min || 1);
  const items = (ranking.items ?? []).filter(item => matches(title, item.name));
  const rows = items
    .slice(0, maxRowCount)
    .map(({ rank, id, name, text, value }) => [
      [h("small.balance-rank", rank), createPieceLink(component, id, name)],
      value !== undefined && createMeter(toFraction(value), undefined, toFraction(0)),
      value === undefined ? text : formatNumber(value),
    ]);
  return (
    rows.length > 0 &&
    createReportCard(
      title,
      formatCount(items.length, "item"),
      createReportTable(["Item", "", "Value"], rows),
      items.length > rows.length && h("p", `These are the first ${maxRowCount}. Search to find another.`),
      ranking.unranked && h("p", `Not ranked, as the expression has no value for them: ${formatCount(ranking.unranked.length, "item")}.`),
    )
  );
}

function createShrunkTextSection({ box }: GameState, matches: Matcher): HTMLElement {
  const texts = (box?.shrunk_texts ?? []).filter(({ name, component, text }) => matches("text that shrank", name, component, text));
  const rows = texts
    .slice(0, maxRowCount)
    .map(({ component, id, name, side, text, font_size, size, font_size_group }) => [
      [
        createPieceLink(component, id, name),
        " ",
        h(
          "small",
          [component, side === "back" && side, text.slice(0, 40), font_size_group && `limits the group ${font_size_group}`]
            .filter(Boolean)
            .join(" · "),
        ),
      ],
      createMeter(size / font_size),
      `${formatNumber(font_size)} → ${formatNumber(size)} pt`,
      `−${Math.round(100 - (100 * size) / font_size)}%`,
    ]);
  const card = createReportCard(
    "Most reduced first",
    texts.length > rows.length && `the first ${maxRowCount}`,
    createReportTable(["Piece", "", "Size", "Change"], rows),
  );
  card.classList.add("wide");
  const section = createSection("Text that shrank", formatCount(texts.length, "text"), "reports", rows.length ? [card] : []);
  section.dataset.count = String(texts.length);
  return section;
}

/** Creates the controls and sections for the route's rank and fit, which are as the flags of `stats`. onResult gets the section that answers a new question. */
export function createBalanceReport(onResult: (sectionId?: string) => void) {
  const [questions, shrunkTexts, fitMenu] = [h("div"), h("div"), h("span")];
  const rankInput = withProps(
    createTextInput(route.get().rank ?? "", text => setQuestion("rank", text), "such as attack / cost"),
    { id: "rank" },
  );
  const results: Partial<Record<"rank" | "fit", AnalysisResult<{ balance: Balance }>>> = {};
  const requests: Partial<Record<"rank" | "fit", { key: string; controller: AbortController }>> = {};
  let revision = "";

  function setQuestion(name: "rank" | "fit", text: string): void {
    updateRoute({ [name]: text.trim() || undefined });
    void loadAnswer(name, true);
  }

  async function loadAnswer(name: "rank" | "fit", isNewQuestion: boolean): Promise<void> {
    const question = route.get()[name];
    const [key, controller] = [`${revision}/${question}`, new AbortController()];
    if (requests[name]?.key === key || (!question && !requests[name])) return;
    requests[name]?.controller.abort();
    requests[name] = { key, controller };
    const result = !question
      ? undefined
      : await fetchAnalysis<{ balance: Balance }>("balance", { [name]: question }, controller.signal).catch(error => ({
          diagnostics: [{ severity: "error" as const, code: "", message: getErrorMessage(error) }],
        }));
    if (controller.signal.aborted) return;
    results[name] = result;
    queueMicrotask(() => onResult(isNewQuestion ? `${name}-section` : undefined));
  }

  function createAnswerSections(matches: Matcher): HTMLElement[] {
    const { rank, fit } = results;
    const rankings =
      rank?.balance?.components?.map(({ name, title, ranking }) => ranking && createRankingCard(name, title, ranking, matches)) ?? [];
    const fits = fit?.balance?.components?.flatMap(({ name, title, fit }) => (fit ? createFitCards(name, title, fit, matches) : [])) ?? [];
    return [
      createSection(
        "Ranking",
        route.get().rank,
        "reports",
        [createDiagnosticList(rank?.diagnostics), ...rankings].flatMap(card => card || []),
      ),
      createSection(
        "Fit",
        route.get().fit,
        "reports",
        [createDiagnosticList(fit?.diagnostics), ...fits].flatMap(card => card || []),
      ),
    ].map((section, index) => withProps(section, { id: index ? "fit-section" : "rank-section" }));
  }

  return {
    tools: [h("span.spacer"), h("label.balance-tool", "Rank by", rankInput), h("label.balance-tool", "Fit a formula to", fitMenu)],
    questions,
    shrunkTexts,
    render(state: GameState, query: string, matches: Matcher): void {
      revision = state.revision;
      const { fit = "" } = route.get();
      const numericFields = state.box?.components?.flatMap(({ spreads = [] }) =>
        spreads.filter(({ mean }) => mean !== undefined).map(({ field }) => field),
      );
      const choices = [...new Set(["", ...(numericFields ?? []), fit])].map(value => ({ value, label: value || "no column" }));
      renderIfChanged(fitMenu, choices, () =>
        withProps(
          createSelect(choices, fit, field => setQuestion("fit", field)),
          { id: "fit" },
        ),
      );
      renderIfChanged(questions, [results, query], () => state.box && createAnswerSections(matches).filter(section => !section.hidden));
      renderIfChanged(
        shrunkTexts,
        [state.box?.shrunk_texts, query],
        () => state.box?.shrunk_texts && createShrunkTextSection(state, matches),
      );
      for (const name of ["rank", "fit"] as const) void loadAnswer(name, false);
    },
  };
}
