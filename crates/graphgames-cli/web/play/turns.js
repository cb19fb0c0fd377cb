// The one place that decides whose turn it is. Every move and step goes through it, whatever control asked for it.

import { act } from "../core/api.js";
import { isEmbedded } from "../core/form.js";
import { tied } from "../core/requests.js";
import * as workspace from "../core/workspace.js";
import { isAgainstProof, proofReply } from "./proof.js";

/** How long an opponent may think, in seconds. */
export const THINKING = 2;
/** A reply that came at once would be easy to miss. In milliseconds. */
const PAUSE = 300;

/**
 * `paused` is the computer's turn at a position that the user has stepped to, and that it has answered before. An
 * embedded board has no way to go on from there, and never pauses.
 * @typedef {"person" | "thinking" | "paused" | "over"} Turn
 * @typedef {"move" | "reply" | "step"} Cause
 */

export class Turns {
  /** Whether the position was reached by a move, and not by a step within the tree. */
  #isLive = false;
  /** How many moves the user has asked the computer to make. */
  #owed = 0;
  /** The code of the position that the computer is thinking about. */
  #pondered = "";
  /** How many moves and steps have failed. */
  #failures = 0;
  #reply;

  /**
   * @param {Game} game
   * @param {AbortSignal} signal
   * @param {object} display
   * @param {(cause: Cause) => void} display.onPosition
   * @param {(failure?: HTMLElement) => void} display.onTurn
   */
  constructor(game, signal, { onPosition, onTurn }) {
    this.game = game;
    this.signal = signal;
    this.onPosition = onPosition;
    this.onTurn = onTurn;
    const onFail = (/** @type {HTMLElement} */ notice) => {
      [this.#owed, this.#pondered] = [0, ""];
      onTurn(notice);
    };
    this.#reply = tied(signal, { onWait: onTurn, onAnswer: () => {}, onFail });
  }

  get turn() {
    return this.#turnIn(this.game);
  }

  /**
   * @param {Game} game
   * @returns {Turn}
   */
  #turnIn({ winner, seats, mover, nodes, current }) {
    if (winner !== null) return "over";
    if (this.#owed) return "thinking";
    if (!seats[mover]) return "person";
    return this.#isLive || isEmbedded || !nodes[current].children.length ? "thinking" : "paused";
  }

  /** Sets the computer thinking exactly if the position calls for it. */
  settle() {
    const from = this.game;
    if (this.turn !== "thinking") {
      this.#pondered = "";
      this.#reply.drop();
      this.onTurn();
    } else if (this.#pondered !== from.code) {
      this.#pondered = from.code;
      this.#reply.ask(async (signal) => {
        const pause = new Promise((resolve) => setTimeout(resolve, PAUSE));
        const asked =
          isAgainstProof() && from.seats[from.mover]
            ? proofReply(from.code, signal)
            : act(from.code, { do: "reply" }, { signal, seconds: THINKING });
        const [reply] = await Promise.all([asked, pause]);
        await this.#change("reply", (game) => (signal.aborted || game.code !== from.code ? game : reply));
      });
    }
  }

  /**
   * @param {Cause} cause
   * @param {Parameters<typeof workspace.change>[0]} step
   */
  async #change(cause, step) {
    const failures = this.#failures;
    const game = await workspace.change(async (game, signal) => {
      // What the user asked for behind a change that failed was meant for a position that never came.
      if (cause !== "reply" && failures !== this.#failures) return game;
      try {
        return await step(game, signal);
      } catch (error) {
        this.#failures++;
        throw error;
      }
    });
    const before = this.game;
    if (game === before) return;
    // A reply in the computer's own turn is not one of those that were asked for, unless it had paused.
    const isOwed = cause === "reply" && !(this.#isLive && before.seats[before.mover]);
    this.#owed = cause === "step" || game.winner !== null ? 0 : Math.max(0, this.#owed - Number(isOwed));
    [this.game, this.#isLive] = [game, cause !== "step"];
    if (this.signal.aborted) return;
    this.onPosition(cause);
    this.settle();
  }

  /**
   * Makes a person's move. Its turn is judged once the moves before it are made.
   * @param {{do: "play", number: MoveNumber} | {do: "type", text: string}} action
   */
  move(action) {
    return this.#change("move", (game, signal) => {
      // The second tap of a double tap finds its move already made.
      if (action.do === "play" && !game.legal.some(([move]) => String(move) === String(action.number))) return game;
      const turn = this.#turnIn(game);
      if (turn === "person") return act(game.code, action, { signal });
      const side = game.ruleset.sides[game.mover];
      throw new Error(turn === "over" ? "the game is over" : `it is not your turn: the computer moves for ${side}`);
    });
  }

  /**
   * Goes to another node of the tree.
   * @param {(game: Game) => number | null} choose It is asked once the steps before it are made.
   */
  step(choose) {
    return this.#change("step", (game, signal) => {
      const node = choose(game);
      return node === null || node === game.current ? game : act(game.code, { do: "goTo", node }, { signal });
    });
  }

  /** Whether the computer can be asked for a move that it would not make anyway. */
  get canDelegate() {
    return this.turn !== "over" && !(this.turn === "thinking" && this.game.seats[this.game.mover]);
  }

  /** Lets the computer make the next move. */
  async delegate() {
    await workspace.game();
    if (!this.canDelegate) return;
    this.#owed++;
    this.settle();
  }
}
