export const formatCount = (count: number, noun: string): string => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const getErrorMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error));

const normalizeText = (text: string): string => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();

export type Matcher = (...texts: (string | undefined)[]) => boolean;

/** Returns a predicate that is true for texts that contain every word of query. A number matches whole, so 7 doesn't match 17. */
export function createMatcher(query: string): Matcher {
  const patterns = normalizeText(query)
    .split(/\s+/)
    .filter(Boolean)
    .map(word => new RegExp(/^\d+$/.test(word) ? `(?<!\\d)0*${word}(?!\\d)` : word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")));
  return (...texts) => {
    const text = patterns.length ? normalizeText(texts.join(" ")) : "";
    return patterns.every(pattern => pattern.test(text));
  };
}
