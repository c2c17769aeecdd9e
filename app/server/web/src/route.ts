import { createStore } from "./store";

/** The parameters of the URL's fragment, which reloads and bookmarks preserve. */
export type Route = Readonly<Record<string, string | undefined>>;

const parseFragment = (): Route => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export const route = createStore(parseFragment());

/** Merges changes into the route. An undefined value removes its parameter. */
export function updateRoute(changes: Route): void {
  const entries = Object.entries({ ...route.get(), ...changes }).filter((entry): entry is [string, string] => entry[1] !== undefined);
  history.replaceState(null, "", `#${new URLSearchParams(entries)}`);
  route.set(Object.fromEntries(entries));
}

addEventListener("hashchange", () => route.set(parseFragment()));
