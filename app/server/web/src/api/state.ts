import { route } from "../route";
import { createStore } from "../store";
import { getJson, HttpError, sleep } from "./http";
import type { GameState, StateResponse, Tile } from "./types";

export type Connection = { status: "starting" | "connected" } | { status: "stopped" | "notFound"; message: string };

export const gameState = createStore<GameState | undefined>(undefined);
export const connection = createStore<Connection>({ status: "starting" });
export const gameNames = createStore<readonly string[]>([]);

const retryInterval = 1000;
const gameListInterval = 2000;
const lastValidStates = new Map<string, GameState>(); // by game and server view
let activePoll: AbortController | undefined;

/** Returns the state to show. A restarted server or a new variant may have no valid build; the last that was received stands in. */
function resolveState(response: StateResponse, tiles: Tile[], serverView: string): GameState {
  const diagnostics = [...(response.diagnostics ?? []), ...(response.viewDiagnostics ?? [])];
  const state: GameState = {
    ...response,
    serverView,
    tiles,
    diagnostics,
    groups: response.groups ?? [],
    variants: response.variants ?? [],
  };
  const key = `${state.game}/${serverView}`;
  if (state.outdated || !response.diagnostics?.some(diagnostic => diagnostic.severity === "error")) {
    lastValidStates.set(key, state);
    return state;
  }
  const lastValid = lastValidStates.get(key);
  if (lastValid) return { ...lastValid, diagnostics, revision: state.revision, variant: state.variant, outdated: true };
  const previous = gameState.get();
  return previous?.game === state.game && !state.name ? { ...state, name: previous.name, variants: previous.variants } : state;
}

/** Long-polls serverView into gameState, until the next call. */
export async function pollState(serverView: string): Promise<void> {
  activePoll?.abort();
  activePoll = new AbortController();
  const { signal } = activePoll;
  let after = "";
  let tiles: Tile[] = [];
  // Browsers allow few connections to one server, so a hidden tab releases its own.
  while (!signal.aborted && !(document.hidden && gameState.get())) {
    let response: StateResponse;
    try {
      response = await getJson<StateResponse>("state", { view: serverView, after }, signal);
    } catch (error) {
      if (signal.aborted) return;
      const isHttpError = error instanceof HttpError;
      connection.set({ status: isHttpError && error.status === 404 ? "notFound" : "stopped", message: isHttpError ? error.message : "" });
      after = "";
      await sleep(retryInterval);
      continue;
    }
    if (signal.aborted) return;
    tiles = [...tiles.slice(0, response.keepFirst), ...(response.tiles ?? []), ...tiles.slice(tiles.length - response.keepLast)];
    after = response.revision;
    if (connection.get().status !== "connected") connection.set({ status: "connected" });
    gameState.set(resolveState(response, tiles, serverView));
  }
}

export async function pollGameNames(): Promise<never> {
  for (; ; await sleep(gameListInterval)) {
    if (document.hidden) continue;
    const names = await getJson<string[]>("games").catch(gameNames.get);
    if (names.join("/") !== gameNames.get().join("/")) gameNames.set(names);
  }
}

/** Returns the name of the open game's directory. */
export const getGameName = (): string | undefined => route.get().game ?? gameState.get()?.game;
