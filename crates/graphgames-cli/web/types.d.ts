// The server's replies. crates/graphgames-workbench/src/app writes them.

interface Ruleset {
  name: string;
  title: string;
  rules: string;
  sides: [string, string];
  /** What it may be given or asked for, such as `terminals`, `starter` and `misere`. */
  features: string[];
  playsEdges: boolean;
  /** Whether a move is a set of vertices. */
  playsSets: boolean;
  /** In the catalogue, a game that stands for every `family:CODE`. */
  family?: string;
  levels: { name: string; alias: string | null; about: string }[];
  boards: string[];
  overlays: { name: string; title: string }[];
}

interface Catalogue {
  games: Ruleset[];
  /** Each writable format's name and extension. */
  formats: [string, string][];
  mapCredit: string;
}

/** One shape of a large board: its kind and number, its place, whether it should be seen from afar, and its markup. */
type Part = [Target["kind"], number, Point, boolean, string];

interface Picture {
  /** Null if the graph is too large to draw. The caption then says so. */
  svg: string | null;
  /** Empty unless the board is large. */
  parts: Part[];
  caption: string;
  legend: { sample: string; meaning: string }[];
  isMap: boolean;
}

/** An edge's number, a vertex's place, or the ascending places of a set of vertices. */
type MoveNumber = number | number[];

interface MoveNode {
  parent: number | null;
  children: number[];
  ahead: number | null;
  ply: number;
  label: string | null;
  name: string | null;
  number: MoveNumber | null;
  player: number;
}

interface Game {
  code: string;
  game: string;
  ruleset: Ruleset;
  board: string;
  picture: Picture;
  vertices: number;
  edges: number;
  hasSgf: boolean;
  terminals: string[] | null;
  terminalPlaces: number[] | null;
  seats: (string | null)[];
  first: number;
  mover: number;
  winner: number | null;
  status: string;
  nodes: MoveNode[];
  current: number;
  legal: [MoveNumber, string][];
  reason?: { text: string; proved: boolean };
  /** What was read, if the graph has just come from a file. */
  summary?: string | null;
  notices?: string[];
}

interface Analysis {
  certainty: "proved" | "heuristic" | "unknown";
  winner: number | null;
  lines: string[];
  winning: MoveNumber[];
  picture: Picture | null;
}

interface Progress {
  seconds: number;
  positions: number;
  atLeast: number;
  proofBytes: number;
}

interface Review {
  summary: string;
  mistakes: { node: number; text: string }[];
}

type Point = [number, number];

/** An edge by its number, or a vertex by its place. */
interface Target {
  kind: "edge" | "vertex";
  id: number;
}

/** A key, what it does in words, and the doing of it. */
type Shortcut = [string, string, () => unknown];

/** What a view is given. The signal ends when the view is left, or another work is opened. */
interface Visit {
  params: string[];
  catalogue: Catalogue;
  signal: AbortSignal;
  panel: HTMLElement;
  keys: Shortcut[];
}
