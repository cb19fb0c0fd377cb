import GraphGames.Checker.Board
import Lean.Data.Json.FromToJson
import Lean.Data.Json.Parser
import Std.Data.HashMap

/-! # The header. Nothing is proved here: it only says which claim is checked, and that claim is printed in full. -/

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

def field (α : Type) [FromJson α] (json : Json) (name : String) : Except String α :=
  (json.getObjValAs? α name).mapError (s!"the header's {name} is wrong: {·}")

def numbering (ids : Array String) : Std.HashMap String Nat := .ofList ids.toList.zipIdx

/-- Lean's JSON parser would overflow its stack on deep nesting, and work out any power of ten. No header has either. -/
def isModest (text : String) : Bool := Id.run do
  let mut (depth, quoted, last) := (0, false, ' ')
  for c in text.toList do
    if quoted then quoted := c != '"' || last == '\\'
    else if c == '"' then quoted := true
    else if c == '[' || c == '{' then depth := depth + 1
    else if c == ']' || c == '}' then depth := depth - 1
    else if last.isDigit && c.toLower == 'e' then return false
    if 128 < depth then return false
    last := if last == '\\' then ' ' else c
  return true

def readHeader (bytes : ByteArray) : Except String Header := do
  let some text := String.fromUTF8? bytes | throw "the header is not text"
  unless isModest text do throw "the header nests too deeply, or has a number with an exponent"
  let json ← (Json.parse text).mapError (s!"the header is not JSON: {·}")
  let version ← field Nat json "version"
  if (field String json "kind").toOption == some "period" && version != 1 then
    throw "it is the proof of a period, which this checker does not read; check it with `graphgames verify`"
  if version != 1 then throw s!"the proof has version {version}, and this release reads 1"
  let graph := json.getObjValD "graph"
  let all ← field (Array String) graph "vertices"
  let places := numbering all
  if places.size != all.size then throw "a vertex is listed twice"
  if (← field (Option (Array String)) graph "names").any (·.size != all.size) then throw "there is not one name a vertex"
  let find (places : Std.HashMap String Nat) (id : String) : Except String Nat :=
    places[id]?.elim (throw s!"the position has no vertex {id.quote}") pure

  let removed ← field (Array String) json "removed"
  let order := (← removed.mapM (find places)).toList
  unless (order.zip order.tail).all fun (a, b) => a < b do throw "the removed vertices are not in the graph's order, once each"
  let gone := numbering removed
  let ids := all.filter (· ∉ gone)
  let alive := numbering ids
  let edges ← (← field (Array (String × String)) graph "edges").filterMapM fun (a, b) => do
    discard (find places a *> find places b)
    return do
      let (u, v) := (← alive[a]?, ← alive[b]?)
      guard (u != v)
      return (min u v, max u v)
  let edges := (edges.toList.mergeSort fun e f => f.1 < e.1 || (f.1 == e.1 && f.2 ≤ e.2)).eraseReps
  let moves ← (← field (List (List String × Option Nat)) json "moves").mapM fun (move, value) =>
    return (← move.mapM (find alive), value)
  return {
    rule := ← readRule (← field String json "game"), misere := ← field Bool json "misere"
    ids, board := .ofEdges ids.size edges, moves
    value := ← field (Option Nat) json "grundy", allMoves := ← field Bool json "all_moves" }

end GraphGames
