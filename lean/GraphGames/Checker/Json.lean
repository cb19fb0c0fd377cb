import Lean.Data.Json.FromToJson
import Lean.Data.Json.Parser
import Std.Data.HashMap

/-! # Headers and their graphs. Nothing is proved here: they only say which claim is checked, and that claim is printed. -/

namespace GraphGames
open Lean

def field (α : Type) [FromJson α] (json : Json) (name : String) : Except String α :=
  (json.getObjValAs? α name).mapError (s!"the header's {name} is wrong: {·}")

def numbering (ids : Array String) : Std.HashMap String Nat := .ofList ids.toList.zipIdx

def find (places : Std.HashMap String Nat) (id : String) : Except String Nat :=
  match places[id]? with
  | some place => pure place
  | none => throw s!"the position has no vertex {id.quote}"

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

def readJson (bytes : ByteArray) : Except String Json := do
  let some text := String.fromUTF8? bytes | throw "the header is not text"
  unless isModest text do throw "the header nests too deeply, or has a number with an exponent"
  (Json.parse text).mapError (s!"the header is not JSON: {·}")

structure Written where
  ids : Array String
  names : Array String
  places : Std.HashMap String Nat
  edges : Array (Nat × Nat)

def readGraph (json : Json) : Except String Written := do
  let graph := json.getObjValD "graph"
  let ids ← field (Array String) graph "vertices"
  let places := numbering ids
  if places.size != ids.size then throw "a vertex is listed twice"
  let names := (← field (Option (Array String)) graph "names").getD ids
  if names.size != ids.size then throw "there is not one name a vertex"
  let edges ← (← field (Array (String × String)) graph "edges").mapM fun (a, b) => return (← find places a, ← find places b)
  return { ids, names, places, edges }

end GraphGames
