// What the page stores. Later releases must read it: tests/browser/data has a sample of each version.

/** A change that the editor asks of the server. crates/graphgames-workbench/src/app/edit.rs has their fields. */
type Edit = { do: string } & Record<string, unknown>;

/** What the editor's Undo and Redo return to. */
interface Revision {
  /** The game, as the server last wrote it. */
  code: string;
  /** Stays the same for as long as the moves do, so that a node's number keeps its meaning. */
  tree: string;
  /** How many moves the tree has. */
  moves: number;
  /** The ruleset's name. */
  game: string;
  /** What has been done since `code`, and has yet to reach the server. */
  edits: Edit[];
}

/** A graph, and all that has been done on it. */
interface Work extends Revision {
  id: string;
  title: string;
  undo: Revision[];
  redo: Revision[];
  /** The parameters that each view had last. */
  places: Record<string, string[]>;
  /** What views keep about this graph. */
  kept: Record<string, unknown>;
  savedAt: number;
  /** The `savedAt` of the work that this one continues, in another tab. */
  continues: number | null;
}

/** The latest review, under the name `review` in `kept`. */
interface KeptReview {
  tree: string;
  line: number[];
  found: Review;
  mistakes: number[];
}

/** Enough of a stored work to list it. */
interface Summary extends Pick<Work, "id" | "title" | "moves" | "savedAt" | "continues"> {
  version: number;
  tab: string;
  /** Equal for equal games. */
  digest: string;
}

/** What an entry of the browser's history holds. */
interface Bookmark extends Pick<Work, "id" | "tree" | "savedAt"> {
  version: number;
  tab: string;
  /** The node on the board, in Play. */
  node?: number;
}
