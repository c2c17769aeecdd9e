import { ArrowLeft, Dices, Play, Square } from "lucide";
import { type AnalysisResult, fetchAnalysis, type Progress } from "../../api/analysis";
import { buildUrl, type Query } from "../../api/http";
import type { Diagnostic, GameState, Tile } from "../../api/types";
import { saveAllEdits } from "../../edit/queue";
import type { View } from "../../shell/view";
import { formatCount, getErrorMessage } from "../../text";
import { createButton, createEmptyState } from "../../ui/controls";
import { type Child, h, renderIfChanged, setChildren, withProps } from "../../ui/dom";
import { showToast } from "../../ui/overlays";
import { createDiagnosticList } from "../../ui/report";
import { createNoScriptState } from "./no_script";
import { createIntegerInput, createOption, createOptionFields } from "./options";
import { createReplayPlayer, type TileFinder } from "./replay";
import { createRunCards } from "./run_report";
import type { Replay, Report, Run, Settings } from "./types";

/** Removes the command line from the hint of a script's error, since the page has a button for it. */
const omitReplayCommand = (diagnostic: Diagnostic): Diagnostic => ({
  ...diagnostic,
  hint: diagnostic.hint?.replace(/; `punchboard .*` shows it/, ""),
});

const toDiagnostics = (error: unknown): { diagnostics: Diagnostic[] } => ({
  diagnostics: [{ severity: "error", code: "", message: getErrorMessage(error) }],
});

export function createView(): View {
  const fields = createOptionFields();
  const runButton = withProps(createButton({ label: "Simulate", icon: Play, kind: "primary", onClick: () => undefined }), {
    type: "submit",
  });
  const stopButton = createButton({ label: "Stop", icon: Square, onClick: stopRun });
  const [progressBar, progressLabel] = [withProps(h("progress"), { ariaLabel: "Progress" }), h("small")];
  const progress = h("div.simulate-progress", progressBar, progressLabel, stopButton);
  const toolbar = h("form.toolbar.simulate-toolbar", fields.elements, runButton, progress);
  const [reportPane, replayPane] = [withProps(h("div.scroller.simulate-report"), { tabIndex: -1 }), h("div.simulate-replay")];
  const staleNotice = h("p.simulate-notice", "The game has changed since this report. Simulate again to see the effect.");
  let state: GameState | undefined;
  let tiles = new Map<string, Tile>();
  let setup: AnalysisResult<{ settings: Settings }> | undefined;
  let last: { result: AnalysisResult<{ report: Report }>; query: Query; revision?: string } | undefined;
  let activeRun: { id: string; controller: AbortController } | undefined;
  let player: ReturnType<typeof createReplayPlayer> | undefined;
  const findTile: TileFinder = item => tiles.get(`${item.component}/${item.id}`);

  function showProgress({ players, phase, done, total }: Progress): void {
    progressBar.value = done / (total || 1);
    progressLabel.textContent = `${formatCount(players, "player")}, ${phase || `game ${done.toLocaleString("en")} of ${total.toLocaleString("en")}`}`;
  }

  async function requestRun<T>(query: Query): Promise<AnalysisResult<T> | { diagnostics: Diagnostic[] } | undefined> {
    if (activeRun) return undefined;
    const run = { id: crypto.randomUUID(), controller: new AbortController() };
    activeRun = run;
    progressBar.removeAttribute("value");
    progressLabel.textContent = "Starting";
    render();
    const isSaved = await saveAllEdits();
    if (!isSaved) showToast("Save or discard the unsaved edit first.", "error");
    const result = isSaved
      ? await fetchAnalysis<T>("simulation", { ...query, id: run.id }, run.controller.signal, showProgress).catch(toDiagnostics)
      : undefined;
    activeRun = undefined;
    render();
    return run.controller.signal.aborted ? undefined : result;
  }

  async function stopRun(): Promise<void> {
    const run = activeRun;
    const response = run && (await fetch(buildUrl("simulation/stop", { id: run.id }), { method: "POST" }).catch(() => undefined));
    if (!response?.ok) run?.controller.abort();
  }

  toolbar.onsubmit = async event => {
    event.preventDefault();
    const [query, revision] = [fields.getQuery(), state?.revision];
    const result = await requestRun<{ report: Report }>(query);
    if (result) [last, player] = [{ result, query, revision }, undefined];
    render();
  };

  function closeReplay(): void {
    player = undefined;
    render();
  }

  async function openReplay(players: string | undefined, game: string): Promise<void> {
    const result: AnalysisResult<{ replay: Replay }> | undefined = await requestRun<{ replay: Replay }>({
      ...last?.query,
      games: undefined,
      players,
      replay: game,
    });
    const errors = result?.diagnostics?.filter(({ severity }) => severity === "error");
    if (!result?.replay) {
      if (errors?.[0]) showToast(errors[0].message, "error");
      return;
    }
    player = createReplayPlayer(result.replay, findTile);
    const title = h("h2", `Game ${result.replay.game}, ${formatCount(result.replay.players, "player")}`);
    const back = createButton({ label: "Report", icon: ArrowLeft, kind: "ghost", shortcut: "Esc", onClick: closeReplay });
    setChildren(replayPane, h("header", back, title), createDiagnosticList(errors?.map(omitReplayCommand)), player.element);
    render();
    player.refresh();
    back.focus();
  }

  function createReplayForm(players: string | undefined, game = "1"): HTMLElement {
    const input = createIntegerInput("replay", 1, game);
    const form = h("form.simulate-replay-form", createOption("Game", input), h("button.button.secondary", "Replay"));
    form.onsubmit = event => {
      event.preventDefault();
      void openReplay(players, input.value);
    };
    return form;
  }

  function createRunSection(run: Run, seed: number): HTMLElement {
    const summary = `${formatCount(run.games, "game")} · ${[...new Set(run.bots)].join(", ")} bots · seed ${seed}`;
    return h(
      "section",
      h("header", h("h2", formatCount(run.players, "player")), h("small", summary), createReplayForm(String(run.players))),
      h(
        "div.reports",
        createRunCards(run, item => findTile(item) !== undefined),
      ),
    );
  }

  function createReport(): Child {
    if (setup && !setup.settings) return createDiagnosticList(setup.diagnostics);
    if (!setup?.settings?.hasScript) return setup && createNoScriptState();
    if (!last)
      return createEmptyState(
        Dices,
        "Ready to play",
        h("p", "Choose Simulate, and bots play the game's script with its present data. The same seed gives the same report."),
      );
    const { report, diagnostics } = last.result;
    // A script's error names the game that shows it.
    const failure = diagnostics?.map(({ hint }) => hint?.match(/--players (\d+).*--replay (\d+)/)).find(Boolean);
    const stopNotice = report?.runs.length
      ? "Stopped: this covers only the games that were finished."
      : "Stopped before any game was finished.";
    return [
      staleNotice,
      (report ? report.is_interrupted : !diagnostics) && h("p.simulate-notice", stopNotice),
      createDiagnosticList(diagnostics?.map(omitReplayCommand)),
      failure && createReplayForm(failure[1], failure[2]),
      report?.runs.map(run => createRunSection(run, report.seed)),
    ];
  }

  function render(): void {
    toolbar.hidden = !setup?.settings?.hasScript && !activeRun;
    [runButton.disabled, progress.hidden] = [activeRun !== undefined, !activeRun];
    [reportPane.hidden, replayPane.hidden] = [player !== undefined, !player];
    staleNotice.hidden = last?.revision === state?.revision;
    renderIfChanged(reportPane, [setup, last], createReport);
  }

  async function loadSettings(revision: string): Promise<void> {
    const result = await fetchAnalysis<{ settings: Settings }>("simulation/settings", {}).catch(toDiagnostics);
    if (state?.revision !== revision) return;
    setup = result;
    if (setup.settings?.hasScript) fields.setSettings(setup.settings);
    render();
  }

  render();
  return {
    element: h("div.view", toolbar, reportPane, replayPane),
    update(next) {
      state = next;
      tiles = new Map(next.tiles.map(tile => [`${tile.group}/${tile.id}`, tile]));
      player?.refresh();
      void loadSettings(next.revision);
    },
    handleKey(event) {
      if (player && event.key === "Escape") closeReplay();
      return !event.altKey && (player?.handleKey(event) ?? false);
    },
  };
}
