import GraphGames.Checker.Board
import GraphGames.Checker.Json

/-! # The header of an impartial position. Nothing is proved here: it only says which claim is checked, and that claim is printed in full. -/

namespace GraphGames
open Lean

structure Header where
  rule : Rule
  misere : Bool
  /-- The ids of the board's vertices. -/
  ids : Array String
  board : Board
  value : Option Nat
  moves : List (List Nat × Option Nat)
  allMoves : Bool

def readRule : String → Except String Rule
  | "arc-kayles" | "octal:0.07" => return .arcKayles
  | "node-kayles" => return .nodeKayles
  | "odd-deletion" => return .oddDeletion
  | name =>
    let digits := (name.toList.drop 8).map fun digit => if '0' ≤ digit then digit.toNat - '0'.toNat else 8
    if name.startsWith "octal:0." && 1 ≤ digits.length && digits.length ≤ 32 && digits.all (· < 8) then return .octal digits
    else throw s!"there are no proofs for the game {name.quote}"

/-- The ids of the vertices that survive, and their graph. -/
def Written.without (written : Written) (removed : Array String) : Except String (Array String × Board) := do
  let { ids := all, places, edges, .. } := written
  let _ ← removed.mapM (find places)
  let gone := numbering removed
  if gone.size != removed.size then throw "a vertex is removed twice"
  let ids := all.filter (· ∉ gone)
  let alive := numbering ids
  let edges := edges.filterMap fun (a, b) => do
    let (u, v) := (← alive[all[a]!]?, ← alive[all[b]!]?)
    guard (u != v)
    return (min u v, max u v)
  return (ids, .ofEdges ids.size (edges.toList.mergeSort fun e f => f.1 < e.1 || (f.1 == e.1 && f.2 ≤ e.2)).eraseReps)

def readHeader (json : Json) : Except String Header := do
  let (written, removed) := (← readGraph json, ← field (Array String) json "removed")
  let order := (← removed.mapM (find written.places)).toList
  unless (order.zip order.tail).all fun (a, b) => a < b do throw "the removed vertices are not in the graph's order, once each"
  let (ids, board) ← written.without removed
  let alive := numbering ids
  let moves ← (← field (List (List String × Option Nat)) json "moves").mapM fun (move, value) =>
    return (← move.mapM (find alive), value)
  return {
    rule := ← readRule (← field String json "game"), misere := ← field Bool json "misere"
    ids, board, moves
    value := ← field (Option Nat) json "grundy", allMoves := ← field Bool json "all_moves" }

end GraphGames
