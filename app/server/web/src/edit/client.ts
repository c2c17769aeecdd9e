import { buildUrl, type Query } from "../api/http";
import { route, updateRoute } from "../route";
import { createStore } from "../store";
import type { Conflict, ErrorCode, Session } from "./types";

export class ApiError extends Error {
  constructor(
    readonly code: ErrorCode | "unreachable",
    message: string,
    readonly conflicts: readonly Conflict[] = [],
  ) {
    super(message);
  }
}

/** Undefined under `preview`. */
export const session = createStore<Session | undefined>(undefined);

// The token moves from the URL to storage, so it stays out of bookmarks, and other tabs get that of a restarted server.
route.subscribe(({ token }) => {
  if (token === undefined) return;
  localStorage.setItem("token", token);
  updateRoute({ token: undefined });
});

/** Requests /api/path with the token. Throws ApiError unless the status is 2xx. */
export async function fetchApi(path: string, query?: Query, init?: RequestInit): Promise<Response> {
  const headers = new Headers(init?.headers);
  headers.set("X-Punchboard-Token", localStorage.getItem("token") ?? "");
  // Under the page's no-referrer policy, a POST's Origin header may be "null".
  const response = await fetch(buildUrl(`api/${path}`, query), { ...init, headers, referrerPolicy: "same-origin" }).catch(() => {
    throw new ApiError("unreachable", "Punchboard has stopped. Start it again.");
  });
  if (response.ok) return response;
  if (!response.headers.get("Content-Type")?.includes("json")) {
    throw new ApiError(response.status === 404 ? "notFound" : "system", (await response.text()).trim());
  }
  const { code, message, conflicts } = (await response.json()) as { code: ErrorCode; message: string; conflicts?: Conflict[] };
  throw new ApiError(code, message, conflicts);
}

export const getApi = async <T>(path: string, query?: Query): Promise<T> => (await fetchApi(path, query)).json() as Promise<T>;

/** Posts a Blob as it is, and any other body as JSON. */
export async function postApi<T>(path: string, body: object, query?: Query): Promise<T> {
  const init = body instanceof Blob ? { body } : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  return (await fetchApi(path, query, { ...init, method: "POST" })).json() as Promise<T>;
}

export async function refreshSession(): Promise<void> {
  session.set(await getApi<Session>("session"));
}
