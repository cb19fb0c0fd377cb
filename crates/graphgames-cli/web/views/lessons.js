// The script of the guided lesson. The server checks every move, and computes every value that is shown.

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {string} text
 * @property {object} [setup] The game, if it is not the chapter's.
 * @property {number[]} [moves] The moves made before the step.
 * @property {[number[], number[]]} [pair] The free edges of the green and the purple tree or forest. Both also use
 *   every secured edge.
 * @property {string} [overlay]
 * @property {boolean} [hidesWinner] Whether that is shown without the winning move.
 * @property {{edges: number[], role: string}} [find] Edges that the reader must all pick.
 * @property {number[]} [play] Moves of which the reader must make one.
 * @property {string} [result] The overlay to show after that move.
 * @property {number} [answer] The number that the reader must choose.
 * @property {string} wrong
 * @property {string} done
 */

/**
 * A board from its vertices' places, and its edges as words of two letters.
 * @param {Record<string, number[]>} places
 * @param {string} edges
 */
function drawn(places, edges, geometry = "plane") {
  const vertices = Object.keys(places);
  const ends = edges.split(" ").map((word) => [...word].map((name) => vertices.indexOf(name)));
  return { vertices, points: Object.values(places), geometry, edges: ends };
}

/** @type {{title: string, noun?: string, taken?: string, setup: object, steps: Step[]}[]} */
export const CHAPTERS = [
  {
    title: "Rules",
    setup: { game: "shannon", board: "lesson", secondStarts: true },
    steps: [
      {
        title: "Short joins",
        text: "Two players take edges in turn. Short secures an edge, which turns blue and can never be deleted. Cut deletes a free edge, which turns red and dashed. Short wins once secured edges join the terminals, s and t. Be Short, and win now.",
        moves: [2, 5, 1],
        play: [3],
        wrong: "That edge does not complete a blue path from s to t.",
        done: "Secured edges lead from s through v to t, so Short has won.",
      },
      {
        title: "Cut separates",
        text: "Cut wins once no path is left from s to t, by free or secured edges. Nobody may pass, so one of the two always wins. Be Cut, and win now.",
        moves: [3, 1],
        play: [6],
        wrong: "Then s could still reach t, through u.",
        done: "Nothing reaches t any more, so Cut has won. Next: how to tell the winner before the game starts.",
      },
    ],
  },
  {
    title: "Short",
    noun: "tree",
    setup: { game: "shannon", board: "lesson", secondStarts: true },
    steps: [
      {
        title: "Two trees",
        text: "The green edges are a tree: they connect s, u, v and t, with no cycle. Pick three other edges that do the same.",
        pair: [[1, 2, 3], []],
        find: { edges: [4, 5, 6], role: "second-tree" },
        wrong: "That edge is in the first tree. The two trees must share nothing.",
        done: "Two trees on the same vertices, with no edge in common. That is all Short needs, even when Cut starts.",
      },
      {
        title: "A cut",
        text: "Be Cut for a moment. Delete e2, in the middle of the green tree.",
        pair: [
          [1, 2, 3],
          [4, 5, 6],
        ],
        play: [2],
        wrong: "Any edge would do, but take e2 this time.",
        done: "The green tree is now in two pieces: s and u on one side, v and t on the other.",
      },
      {
        title: "The crossing edges",
        text: "The purple tree is still whole, so it must cross the gap. Pick both purple edges that lead from s or u to v or t.",
        moves: [2],
        pair: [
          [1, 3],
          [4, 5, 6],
        ],
        find: { edges: [5, 6], role: "suggested" },
        wrong: "Both ends of that edge are on the same side.",
        done: "e5 and e6 cross. Either would mend the green tree.",
      },
      {
        title: "The exchange",
        text: "Now be Short. Secure e5.",
        moves: [2],
        pair: [
          [1, 3],
          [4, 5, 6],
        ],
        play: [5],
        wrong: "Take e5 this time.",
        done: "A secured edge can never be deleted, so both trees may use it, and it shows both colours. Both trees are whole again.",
      },
      {
        title: "Your own repair",
        text: "Cut has deleted e1, and the green tree has lost u. Secure an edge that brings u back.",
        moves: [2, 5, 1],
        pair: [[3], [4, 6]],
        play: [4, 6],
        wrong: "That would win at once here, but it does not reach u. Try the repair, which always works.",
        done: "Yes. Whatever Cut breaks in one tree, the other has a spare.",
      },
      {
        title: "The finish",
        text: "Say you took e4, and Cut deleted e3. Finish the game.",
        moves: [2, 5, 1, 4, 3],
        pair: [[], [6]],
        play: [6],
        wrong: "Only one edge is left.",
        done: "Short wins: after each repair the trees share one more secured edge, until those alone join s to t.",
      },
      {
        title: "Not every vertex",
        text: "The trees need not reach every vertex. Here no two trees could, because w has only one edge. Pick the edge that Short can do without.",
        setup: {
          game: "shannon",
          secondStarts: true,
          graph: drawn(
            { s: [0, 100], u: [160, 0], v: [160, 200], t: [320, 100], w: [320, 260] },
            "su uv vt su sv ut vw",
          ),
        },
        pair: [
          [1, 2, 3],
          [4, 5, 6],
        ],
        find: { edges: [7], role: "suggested" },
        wrong: "That edge is in one of the trees.",
        done: "Lehman's theorem: Short wins going second exactly when some set of vertices that holds s and t has two trees of its own, which both connect the whole set and share no edge.",
      },
    ],
  },
  {
    title: "Cut",
    noun: "forest",
    setup: {
      game: "shannon",
      graph: drawn({ s: [0, 130], a: [200, 0], b: [200, 260], c: [200, 130], t: [400, 130] }, "sa sb ac bc at bt"),
    },
    steps: [
      {
        title: "Two forests",
        text: "Cut has the mirror image of that plan. The green edges are a forest: they hold no cycle, and no path from s to t. Pick the other three, which are one too.",
        pair: [[1, 3, 6], []],
        find: { edges: [2, 4, 5], role: "second-tree" },
        wrong: "That edge is in the first forest.",
        done: "Every edge is in one of two forests, and neither joins s to t. That is all Cut needs, even when Short starts.",
      },
      {
        title: "A threat",
        text: "Short has secured e3, so both forests must count it. With its help, the purple forest now leads from s to t. Pick the free edges of that path.",
        moves: [3],
        pair: [
          [1, 6],
          [2, 4, 5],
        ],
        find: { edges: [2, 4, 5], role: "suggested" },
        wrong: "That edge is green. Follow purple from s.",
        done: "Deleting any of the three would break the path.",
      },
      {
        title: "The answer",
        text: "Be Cut. Delete e4.",
        moves: [3],
        pair: [
          [1, 6],
          [2, 4, 5],
        ],
        play: [4],
        wrong: "Take e4 this time.",
        done: "Once more neither forest joins s to t, even with the secured edge.",
      },
      {
        title: "Your own answer",
        text: "Short has secured e1, from the green forest, so the purple one counts it too. Break the path from s to t that the purple forest now has.",
        moves: [3, 4, 1],
        pair: [[6], [2, 5]],
        play: [5],
        wrong: "Then Short would secure e5 and win.",
        done: "Yes. Short takes from one forest, and Cut answers in the other.",
      },
      {
        title: "The finish",
        text: "Short has secured e6. Finish the game.",
        moves: [3, 4, 1, 5, 6],
        pair: [[], [2]],
        play: [2],
        wrong: "Only one edge is left.",
        done: "Cut wins. On any board, first shrink to a point each set of vertices that has two trees of its own. If s and t end up in one point, Short wins. If not, and the edges that are left make two such forests, Cut wins. Otherwise whoever starts wins.",
      },
    ],
  },
  {
    title: "Hex",
    taken: "Pick a free cell.",
    setup: { game: "vertex-shannon", board: "hex:3" },
    steps: [
      {
        title: "From Bridg-It to Hex",
        text: "Bridg-It is the Shannon game on a grid: the players take edges. Let them take vertices instead, and draw each vertex as a hexagon that touches its neighbours. That is Hex. Short's blue stones must join the top to the bottom, and Cut stops that only by joining left to right. Be Short, and win now.",
        moves: [1, 3, 4, 6],
        play: [7],
        wrong: "That cell does not join the blue stones to the bottom row.",
        done: "b1, b2 and b3 lead from top to bottom, so Short has won.",
      },
      {
        title: "Two ways through",
        text: "Short's stone on b2 touches two cells of the top row and two of the bottom row. Like two trees, each pair gives two ways, and Cut can take only one. Cut has just taken b1. Keep b2 joined to the top.",
        moves: [4, 1],
        play: [2],
        result: "carrier",
        wrong: "Then Cut takes c1, and b2 has no way left to the top.",
        done: "Short now needs only the two marked cells, and gets one whatever Cut does. The free cells that a win needs are its carrier.",
      },
      {
        title: "Where you must play",
        text: "No two trees settle Hex, so it has to be searched, and carriers keep the search short: a move outside the carrier of a threat loses. Cut threatens to win here, and only the marked cells can stop that. One of them wins for Short. Which?",
        setup: { game: "vertex-shannon", board: "hex:4", secondStarts: true },
        moves: [5],
        overlay: "mustplay",
        hidesWinner: true,
        play: [6],
        result: "carrier",
        wrong: "Cut wins after that.",
        done: "Short wins, within the marked cells. Switch on Analyse in a game of Hex to see carriers at work.",
      },
    ],
  },
  {
    title: "Grundy values",
    taken: "No domino fits there.",
    setup: { game: "arc-kayles", board: "grid:2x3" },
    steps: [
      {
        title: "The missing number",
        text: "Another game: in Cram two players take turns to lay a domino on two free squares, and whoever cannot move loses. Each possible move here shows, after an arrow, the value of the position that it leaves. A position's Grundy value is the least of 0, 1, 2, … that none of its moves leaves. What is this board's?",
        overlay: "moves",
        answer: 1,
        wrong: "Count up from 0, and stop at the first number that follows no arrow.",
        done: "The moves leave 0 and 2, so the value is 1. From 0 no move leaves 0, and from any other value some move does.",
      },
      {
        title: "Leave a 0",
        text: "A board with no move has the value 0, so you win by always leaving 0. Several moves do so here. Lay the one that cuts the board in two: click its two squares, or drag from one to the other.",
        overlay: "moves",
        play: [4],
        result: "components",
        wrong: "That leaves the board in one piece.",
        done: "Each piece has the value 1, and the two together have 0: equal values cancel.",
      },
      {
        title: "Back to 0",
        text: "Your opponent has filled one piece, so the value is 1 again. Bring it back to 0.",
        moves: [4, 2],
        overlay: "components",
        play: [5],
        wrong: "Only one domino fits.",
        done: "You win. Whatever your opponent does to a 0, you can bring it back.",
      },
      {
        title: "Adding pieces: XOR",
        text: "Two pieces combine by XOR, “exclusive or”: split each value into different powers of two, cross out those in both, and add the rest. 5 is 4 + 1 and 6 is 4 + 2, so 5 XOR 6 is 1 + 2. What is this board's value, 3 XOR 1?",
        setup: {
          game: "arc-kayles",
          graph: drawn(
            { a: [3, 0], b: [2, 0], c: [1, 0], d: [0, 0], e: [0, 1], f: [0, 2], g: [2, 2], h: [3, 2] },
            "ab bc cd de ef gh",
            "squares",
          ),
        },
        overlay: "components",
        answer: 2,
        wrong: "The powers of two are 1, 2, 4 and so on. 3 is 2 + 1; cross out the 1 that both values have.",
        done: "3 XOR 1 is 2. It is not 0, so whoever moves wins. The least missing number and XOR solve Arc Kayles and Node Kayles on any graph: switch on Analyse in a game to see them at work.",
      },
    ],
  },
];
