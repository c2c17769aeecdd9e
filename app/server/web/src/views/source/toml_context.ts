/** What is being typed at the end of a TOML text. */
export interface TomlContext {
  position: "header" | "key" | "value" | "string" | "comment";
  /** The keys, without list indexes, of the table that is being named or filled, or of the value that is being typed. */
  path: string[];
}

// A string's closing quotes are optional, since the text may end inside it.
const tokenPattern = /#.*|"""(?:\\[\s\S]|[^\\])*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|[\w-]+|[^ \t]/g;

const isClosedString = (token: string): boolean => /^(?:"""[\s\S]*"""|'''[\s\S]*'''|"(?:\\.|[^"\\])*"|'[^']*')$/.test(token);

/** Scans text, which may be invalid, and returns the context at its end. A key that text ends in is not part of the path. */
export function findTomlContext(text: string): TomlContext {
  let tablePath: string[] = [];
  let keys: string[] = [];
  let position: "header" | "key" | "value" = "key";
  let lastToken = "";
  const containers: { isList: boolean; path: string[] }[] = [];
  const getPath = () => (position === "header" ? keys : [...(containers.at(-1)?.path ?? tablePath), ...keys]);

  for (const [token] of text.replace(/[\w-]{1,80}$/, "").matchAll(tokenPattern)) {
    lastToken = token;
    if (token === "\n" && containers.length === 0) [position, keys] = ["key", []];
    else if (/^[\w"'-]/.test(token) && position !== "value") keys.push(token.replace(/^["']|["']$/g, ""));
    else if (token === "=") position = "value";
    else if (token === "[" && position !== "value") position = "header";
    else if (token === "]" && position === "header") tablePath = keys;
    else if (token === "[" || token === "{") {
      containers.push({ isList: token === "[", path: getPath() });
      [position, keys] = [token === "[" ? "value" : "key", []];
    } else if (token === "]" || token === "}") {
      containers.pop();
      [position, keys] = ["value", []];
    } else if (token === ",") [position, keys] = [containers.at(-1)?.isList ? "value" : "key", []];
  }
  if (lastToken.startsWith("#")) return { position: "comment", path: [] };
  return { position: /^["']/.test(lastToken) && !isClosedString(lastToken) ? "string" : position, path: getPath() };
}
