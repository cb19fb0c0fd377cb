// The server's replies about files, networks and distances. crates/graphgames-workbench/src/app writes them.

interface Catalogue {
  reading: ReadingControl[];
}

/** One with no values is typed. */
interface ReadingControl {
  flag: string;
  label: string;
  values: string[];
  /** Only a control that is typed has one. */
  hint: string;
  /** The kinds of file that it applies to. */
  graph: boolean;
  candidates: boolean;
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
  sheets: string[];
  /** For a table: its header if it has one, its first rows with their lines, and the columns of its ends. */
  header: string[];
  rows: [number, string[]][];
  ends: [number, number] | null;
  remedies: Remedy[];
  refusal?: string;
  summary?: string;
  /** The first edges, or the first candidates with their costs. */
  first?: (string | number)[][];
  notices?: string[];
}

/** One way to read a file. */
interface Remedy {
  label: string;
  effect: string;
  choices: Record<string, string>;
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
  picture: Picture;
  /** How many shells the centre has. */
  shells?: number;
}

interface NetworkReport extends GraphReport {
  lines: string[];
  proved: boolean;
  /** Exports are made from this. Only the server reads it. */
  plan: { links: unknown[] } | null;
  /** What the plan keeps down. */
  cost: number;
  notices?: string[];
  /** Whether a longer search might do better. */
  stopped?: boolean;
  /** Whether the search had all the time that a request may take. */
  longest?: boolean;
}

/** What is on the screen, for an export to match. */
interface Shown {
  /** If it is not the work. */
  game?: Game;
  screen: { view: "play"; overlay: string | null } | { view: "edit" } | { view: "report"; report: object };
}
