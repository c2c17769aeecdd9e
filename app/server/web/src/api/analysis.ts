import { buildUrl, fetchResponse, type Query } from "./http";
import type { Diagnostic } from "./types";

export interface Progress {
  players: number;
  phase: string;
  done: number;
  total: number;
}

/** The last line of a response of analysis_routes.go. Its other members are absent if the game has errors. */
export type AnalysisResult<T> = Partial<T> & { diagnostics?: Diagnostic[] };

/** Requests a route of analysis_routes.go, and passes each line but the last to onProgress. */
export async function fetchAnalysis<T>(
  path: string,
  query: Query,
  signal?: AbortSignal,
  onProgress?: (progress: Progress) => void,
): Promise<AnalysisResult<T>> {
  const reader = (await fetchResponse(buildUrl(path, query), { signal })).body?.pipeThrough(new TextDecoderStream()).getReader();
  let partialLine = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (partialLine + chunk.value).split("\n");
    partialLine = lines.pop() ?? "";
    for (const line of lines) {
      const event = JSON.parse(line) as AnalysisResult<T> & { progress?: Progress };
      if (!event.progress) return event;
      onProgress?.(event.progress);
    }
  }
  throw new Error("Punchboard stopped before it had a result.");
}
