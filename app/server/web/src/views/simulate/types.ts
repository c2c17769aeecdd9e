// The JSON of app/simulation and components/simulate. Go encodes an empty slice or map as null.

export interface Settings {
  hasScript: boolean;
  minPlayers: number;
  maxPlayers: number;
  bots: string[] | null;
}

export interface ItemRef {
  component: string;
  id?: string;
  name: string;
}

export interface Figure {
  mean: number;
  min: number;
  max: number;
  count: number;
}

export interface Choice {
  prompt: string;
  asked: number;
  pass_rate: number;
  options: { label: string; item?: ItemRef; offered: number; rate: number }[] | null;
}

export interface Run {
  players: number;
  games: number;
  bots: string[];
  seats: { win_rate: number; interval: [number, number]; mean_score: number; min_score: number; max_score: number }[];
  seats_differ: boolean;
  table_win_rate?: number;
  table_interval?: [number, number];
  tie_rate: number;
  unfinished_rate: number;
  turns: Figure & { median: number; histogram: { from: number; to: number; rate: number }[] | null };
  metrics: Record<string, Figure> | null;
  choices: Choice[] | null;
  never_played: ItemRef[] | null;
  pieces: (ItemRef & { printed: number; max_used: number; short_rate: number; empty_rate: number })[] | null;
  against_random: { bot: string; before: number; after: number; is_noise: boolean }[] | null;
}

export interface Report {
  seed: number;
  runs: Run[];
  is_interrupted?: boolean;
}

export interface Move {
  turn: number;
  seat: number;
  kind: string;
  text: string;
  line: number;
  pieces?: (ItemRef & { is_space?: boolean })[];
  prompt?: string;
  options?: string[];
}

export interface Replay {
  game: number;
  players: number;
  bots: string[] | null;
  moves: Move[] | null;
  turns: number;
  is_finished: boolean;
  scores: number[] | null;
  winners: number[] | null;
}
