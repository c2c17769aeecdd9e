// The JSON of GET /state. Go encodes an empty slice as null.

export interface Diagnostic {
  severity: "error" | "warning";
  code: string;
  file?: string;
  line?: number;
  column?: number;
  end_line?: number;
  end_column?: number;
  cell?: string;
  message: string;
  hint?: string;
  source?: string;
  /** Each is "component/id". */
  pieces?: string[];
}

export interface ImageRef {
  key: string;
  label?: string;
  /** In millimetres. */
  width: number;
  height: number;
}

/** A searchable piece or line of text on a page. Coordinates are fractions of the page's size. */
export interface Region {
  text: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Tile {
  group: string;
  id: string;
  name: string;
  badge?: string;
  note?: string;
  /** One line per field: name, tab, value. */
  fields?: string;
  images: ImageRef[];
  pieces?: Region[];
  lines?: Region[];
}

export interface Group {
  name: string;
  title: string;
  summary?: string;
}

export interface Notice {
  title: string;
  text?: string;
  code?: string;
}

export interface Rational {
  fraction: string;
  decimal: number;
  percent?: string;
}

export interface Distribution {
  title: string;
  outcomes?: { value: string; chance: Rational }[];
  mean?: Rational;
  figure?: Rational;
}

export interface Histogram {
  field: string;
  bars: { label: string; pieces: number }[];
  mean?: number;
}

export interface ShrunkText {
  component: string;
  id: string;
  name: string;
  side: string;
  text: string;
  font_size: number;
  size: number;
  font_size_group?: string;
}

export interface GameStats {
  shrunk_texts?: ShrunkText[];
  pieces: number;
  components: { title: string; pieces: number; different: number; spreads?: Histogram[] }[] | null;
}

export interface NoteSection {
  Title: string;
  Notes: { Subject: string; Detail: string; Lines: string[] | null }[];
}

/** A name that the game's source may refer to. */
export interface GameName {
  name: string;
  kind: "column" | "table" | "value" | "function" | "color" | "template" | "icon";
  detail?: string;
  imageKey?: string;
}

interface StateBase {
  revision: string;
  game: string;
  name: string;
  version: string;
  variant: string;
  language: string;
  /** The codes of the translation sheets. */
  languages?: string[];
  /** The content is from the last build without errors. */
  outdated: boolean;
  notice?: Notice;
  notes?: NoteSection[];
  names?: GameName[];
  box?: GameStats;
  odds?: Distribution[];
}

export interface StateResponse extends StateBase {
  variants: string[] | null;
  diagnostics: Diagnostic[] | null;
  viewDiagnostics?: Diagnostic[];
  groups: Group[] | null;
  tiles: Tile[] | null;
  keepFirst: number;
  keepLast: number;
}

/** One build of the game, with the content of one of the server's views. */
export interface GameState extends StateBase {
  /** The key of viewBuilders in views.go. */
  serverView: string;
  variants: string[];
  diagnostics: Diagnostic[];
  groups: Group[];
  tiles: Tile[];
}
