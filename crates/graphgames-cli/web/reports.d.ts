// The server's replies about files, networks and distances. crates/graphgames/src/app writes them.

interface Catalogue {
  reading: ReadingControl[];
}

/** One with no values is typed. */
interface ReadingControl {
  flag: string;
  label: string;
  values: string[];
  hint: string;
}

interface Upload {
  name: string;
  base64: string;
  choices?: Record<string, string>;
}

/** The top of a file, with either the refusal or the graph that the choices make of it. */
interface Preview {
  lines: [number, string][];
  fault: number | null;
  /** The controls that the messages name, each with its value if they give one. */
  advice: [string, string | null][];
  refusal?: string;
  vertices?: number;
  edges?: number;
  first?: [string, string][];
  notices?: string[];
}

interface Table {
  name: string;
  title: string;
  about: string;
  columns: string[];
  rows: (string | string[])[][];
  csv: string;
}

interface GraphReport {
  tables: Table[];
  /** Empty if the graph is too large to draw. */
  names: string[];
  picture: Picture;
  /** How many shells the centre has. */
  shells?: number;
}

interface NetworkReport extends GraphReport {
  lines: string[];
  proved: boolean;
  /** Exports are made from this. Only the server reads it. */
  plan: { links: unknown[] } | null;
  pairNames?: [string, string] | null;
  /** How many candidates their file has. */
  candidates?: number | null;
  notices?: string[];
  /** Whether a longer search might do better. */
  stopped?: boolean;
}

/** What is on the screen, for an export to match. */
interface Shown {
  /** If it is not the work. */
  game?: Game;
  overlay?: string | null;
  report?: object;
  plan?: NetworkReport["plan"];
}
