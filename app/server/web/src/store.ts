/** An observable value. */
export interface Store<T> {
  get(): T;
  set(value: T): void;
  /** Calls listener now and after every change. Returns the function that unsubscribes it. */
  subscribe(listener: (value: T) => void): () => void;
}

export function createStore<T>(initialValue: T): Store<T> {
  let value = initialValue;
  const listeners = new Set<(value: T) => void>();
  return {
    get: () => value,
    set(next) {
      if (Object.is(next, value)) return;
      value = next;
      for (const listener of [...listeners]) listener(value);
    },
    subscribe(listener) {
      listeners.add(listener);
      listener(value);
      return () => listeners.delete(listener);
    },
  };
}
