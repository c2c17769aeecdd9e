import { route } from "../route";

export type Query = Readonly<Record<string, string | undefined>>;

/** A response whose status is not 2xx. The message is its body. */
export class HttpError extends Error {
  constructor(
    readonly status: number,
    body: string,
  ) {
    super(body.trim());
  }
}

/** Returns path with query, and with the route's game, variant and language. */
export function buildUrl(path: string, query: Query = {}): string {
  const { game, variant, language } = route.get();
  const entries = Object.entries({ game, variant, language, ...query }).filter(
    (entry): entry is [string, string] => entry[1] !== undefined,
  );
  return `${path}?${new URLSearchParams(entries)}`;
}

/** Fetches url. Throws HttpError for an error status, and TypeError if the server is unreachable. */
export async function fetchResponse(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init);
  if (!response.ok) throw new HttpError(response.status, await response.text());
  return response;
}

export async function getJson<T>(path: string, query?: Query, signal?: AbortSignal): Promise<T> {
  return (await fetchResponse(buildUrl(path, query), { signal })).json() as Promise<T>;
}

export const sleep = (milliseconds: number): Promise<void> => new Promise(resolve => setTimeout(resolve, milliseconds));
