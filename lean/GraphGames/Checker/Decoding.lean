import GraphGames.Checker.Board

/-! # Reading bits, graphs and their places. Nothing is proved here, since whatever it yields is checked. -/

namespace GraphGames

def magic := "graphgames-proof\n".toUTF8

/-- The first and the last-plus-one byte of the record whose length is written at `start`. -/
def recordAt (file : ByteArray) (start : Nat) : Except String (Nat × Nat) := do
  let mut length := 0
  let mut unit := 1
  for place in [start:start + 5] do
    let some byte := file[place]? | throw "the proof is cut off"
    length := length + byte.toNat % 128 * unit
    unit := unit * 128
    if byte < 128 then
      if file.size < place + 1 + length then throw "the proof is cut off"
      return (place + 1, place + 1 + length)
  throw "the proof is damaged: a record's length takes more than five bytes"

/-- The whole file, and the bit at which the record in hand ends. -/
structure Record where
  file : ByteArray
  stop : Nat

/-- The state is the next bit of the file. -/
abbrev Reader := ReaderT Record (EStateM String Nat)

@[inline] def ensure {m} [Monad m] [MonadExcept String m] (p : Prop) [Decidable p] (reason : Unit → String) : m (PLift p) :=
  if h : p then pure ⟨h⟩ else throw (reason ())

/-- Goes on with a proof of the condition, or rejects the file for the reason given. -/
macro "ensure% " p:term " else " reason:term : term => `(ensure $p fun _ => $reason)

/-- Up to 32 bits. -/
def peek (file : @& ByteArray) (bit width : Nat) : Nat :=
  let byte (i : Nat) : UInt64 := (file.get! (bit / 8 + i)).toUInt64 <<< (8 * i.toUInt64)
  let word := if width ≤ 8 then byte 0 ||| byte 1 else byte 0 ||| byte 1 ||| byte 2 ||| byte 3 ||| byte 4
  (word >>> (bit % 8).toUInt64 &&& (1 <<< width.toUInt64 - 1)).toNat

@[inline] def take (width : Nat) : Reader Nat := fun record bit =>
  if bit + width ≤ record.stop then .ok (peek record.file bit width) (bit + width) else .error "it ends too soon" bit

@[inline] def flag : Reader Bool := return (← take 1) == 1

def number : Reader Nat := do
  let width ← take 5
  return ((1 : UInt64) <<< width.toUInt64).toNat + (← take width) - 1

@[inline] def below (bound : Nat) : Reader Nat := do
  let chosen ← take (if bound ≤ 1 then 0 else (bound - 1).toUInt64.log2.toNat + 1)
  if chosen < bound then return chosen else throw s!"it chooses number {chosen} of {bound}"

def finish : Reader Unit := do
  let left := (← read).stop - (← get)
  unless left < 8 && (← take (min left 8)) == 0 do throw "it has bits left over"

/-- A listed graph: a summand, or a whole position beside some heaps of 2. -/
structure Drawing where
  whole : Bool
  twos : Nat
  board : Board

def mostVertices := 4096

/-- `other` is the next vertex that may be a neighbour of `vertex`. Each call reads one bit. -/
def readEdges (order : Nat) : (fuel vertex other reached : Nat) → List (Nat × Nat) → Reader (List (Nat × Nat))
  | 0, _, _, _, edges => return edges
  | fuel + 1, vertex, other, reached, edges => do
    if order ≤ vertex then return edges
    let joined ← flag
    if other < reached then readEdges order fuel vertex (other + 1) reached (if joined then (vertex, other) :: edges else edges)
    else if !joined then readEdges order fuel (vertex + 1) (vertex + 2) (max reached (vertex + 2)) edges
    else if reached < order then readEdges order fuel vertex (other + 1) (reached + 1) ((vertex, other) :: edges)
    else throw s!"a graph reaches more than its {order} vertices"

def readDrawing : Reader Drawing := do
  let sort ← number
  let order ← number
  if mostVertices < order then throw s!"a graph has {order} vertices, and the limit is {mostVertices}"
  return ⟨sort != 0, sort - 1, .ofEdges order (← readEdges order (order * (order + 1)) 0 1 1 [])⟩

/-- Graphs are drawn afresh from the file at each use, which keeps memory small. -/
def drawingAt (file : ByteArray) (bit : Nat) : Drawing :=
  match readDrawing ⟨file, 8 * file.size⟩ bit with
  | .ok drawing _ => drawing
  | .error _ _ => ⟨false, 0, .ofEdges 0 []⟩

/-- For each vertex of a position, which term of a sum covers it, counting from 1, and with which of its vertices. -/
structure Labels where
  terms : Array Nat
  sources : Array Nat

@[inline] def Labels.term (labels : Labels) (v : Nat) : Nat := labels.terms.getD v 0

@[inline] def Labels.source (labels : Labels) (v : Nat) : Nat := labels.sources.getD v 0

@[specialize] def nthWith (test : Nat → Bool) : List Nat → Nat → Nat
  | [], _ => 0
  | v :: rest, n => if !test v then nthWith test rest n else if n = 0 then v else nthWith test rest (n - 1)

/-- Reads where the next so many vertices of a piece lie. -/
def readPlaces (host piece : Board) (term : Nat) : Nat → (images terms sources : Array Nat) → Reader (Array Nat × Labels)
  | 0, images, terms, sources => return (images, ⟨terms, sources⟩)
  | left + 1, images, terms, sources => do
    let vertex := images.size
    let parent := (piece.near vertex).headD vertex
    let image ← if vertex ≤ parent then below host.order else do
      let near := host.near (images.getD parent 0)
      let unused v := terms.getD v 0 != term
      pure (nthWith unused near (← below (near.foldl (fun count v => if unused v then count + 1 else count) 0)))
    readPlaces host piece term left (images.push image) (terms.setIfInBounds image term) (sources.setIfInBounds image vertex)

end GraphGames
