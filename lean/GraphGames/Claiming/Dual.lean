import GraphGames.Claiming.Cells
import Std.Data.HashSet

/-!
# A path of Breaker's in the dual graph blocks every path of Maker's

Each cell has a *ray*: the edges that a curve from beside the terminals crosses on its way there. Two neighbours' rays
make a closed curve, which has an inside. Those insides add up along Breaker's path to one that parts the terminals. The
rays and insides are found by code that is not proved, and then checked, so no theory of the plane is needed.
-/

namespace GraphGames.Dual

abbrev Ray := Nat → Nat → Bool

/-- Off the cells `skip`, the curve crosses exactly the edges that leave some set. That parts the terminals if `parts`. -/
def Bounds (web : Web) (s t : Nat) (curve : Ray) (skip : Region) (parts : Bool) : Prop :=
  ∃ inside : Nat → Bool, (inside s != inside t) = parts ∧
    ∀ a b, b ∈ web.near a → ¬skip a → ¬skip b → curve a b = (inside a != inside b)

def darts (web : Web) : List (Nat × Nat) := (List.range web.masks.size).flatMap fun a => (web.near a).members.map (a, ·)

theorem mem_darts {web : Web} {a b} : (a, b) ∈ darts web ↔ b ∈ web.near a := by
  have : b ∈ web.near a → a < web.masks.size := by by_cases a < web.masks.size <;> simp [Web.near, *]
  simp [darts]; grind

/-- Colours outwards from each vertex in turn, as if an edge joined the terminals. -/
def colour (lists : Lists) (s t : Nat) (curve : Ray) (skip : Nat → Bool) (parts : Bool) : Array (Option Bool) := Id.run do
  let mut colours := Array.replicate lists.size none
  let mut stack := List.range lists.size
  for _ in [:2 * lists.size] do
    let a :: rest := stack | break
    stack := rest
    if skip a then continue
    let own := colours[a]!.getD false
    colours := colours.set! a (some own)
    let across := if a == s then [(t, parts)] else if a == t then [(s, parts)] else []
    for (b, crossed) in across ++ (lists.near a).map fun b => (b, curve a b) do
      if colours[b]!.isNone && !skip b then
        colours := colours.set! b (some (own != crossed))
        stack := b :: stack
  return colours

def bounds (web : Web) (lists : Lists) (all : { all // all = darts web }) (s t : Nat) (curve : Ray) (skip : Cells) (parts : Bool) :
    Except String (PLift (Bounds web s t curve (· ∈ skip) parts)) := do
  let colours := colour lists s t curve (· ∈ skip) parts
  let inside (v : Nat) : Bool := colours.getD v none == some true
  let ⟨holds⟩ ← ensure% ((inside s != inside t) = parts ∧ ∀ dart ∈ all.1, curve dart.1 dart.2 = (inside dart.1 != inside dart.2) ∨ dart.1 ∈ skip ∨ dart.2 ∈ skip)
    else "the faces do not make a sphere"
  return ⟨inside, holds.1, fun a b edge ha hb => by simpa [ha, hb] using holds.2 (a, b) (by rw [all.2]; exact mem_darts.2 edge)⟩

theorem blocks {web dual : Web} {s t} {ray : Nat → Ray} {cells X : Region}
    (step : ∀ x y, y ∈ dual.near x → Bounds web s t (fun a b => ray x a b != ray y a b) (fun v => (v = x ∨ v = y) ∧ v ≠ s ∧ v ≠ t) false)
    (whole : Bounds web s t (fun a b => ray s a b != ray t a b) (fun _ => False) true)
    (path : dual.Joins X s t) : ¬web.Joins (fun v => cells v ∧ ¬X v) s t := by
  have along {x} (h : dual.Joins X s x) : x = s ∨ x = t ∨ X x →
      Bounds web s t (fun a b => ray s a b != ray x a b) (fun v => X v ∧ v ≠ s ∧ v ≠ t) false := by
    clear whole path
    induction h with
    | start h => exact fun _ => ⟨fun _ => false, rfl, by simp [h]⟩
    | @step x y _ through edge ih =>
      intro last
      obtain ⟨one, same, first⟩ := ih (by grind)
      obtain ⟨two, also, second⟩ := step x y edge
      refine ⟨fun v => one v != two v, by clear first second step ih; grind, fun a b edge ha hb => ?_⟩
      have first := first a b edge ha hb
      have second := second a b edge (by clear step ih second; grind) (by clear step ih second; grind)
      dsimp only at first second ⊢
      revert first second
      cases ray s a b <;> cases ray x a b <;> cases ray y a b <;> cases one a <;> cases one b <;> cases two a <;> cases two b <;> simp
  obtain ⟨one, same, first⟩ := along path (.inr (.inl rfl))
  obtain ⟨two, differ, second⟩ := whole
  have stays {v} (h : web.Joins (fun v => cells v ∧ ¬X v) s v) : ¬(X v ∧ v ≠ s ∧ v ≠ t) → (one v != two v) = (one s != two s) := by
    clear along step
    induction h with
    | start h => simp [h]
    | @step a b _ through edge ih =>
      intro free
      have outer : ¬(X a ∧ a ≠ s ∧ a ≠ t) := by clear first second; grind
      have := (first a b edge outer free).symm.trans (second a b edge id id)
      rw [← ih outer]
      revert this
      cases one a <;> cases one b <;> cases two a <;> cases two b <;> simp
  intro h
  have := stays h (by simp)
  revert this same differ
  cases one s <;> cases one t <;> cases two s <;> cases two t <;> simp

/-- The dual's edges and each cell's ray, if the faces are those of a sphere. -/
def draw (board : Board) (s t : Nat) (faces : Array (Array Nat)) :
    Except String (List (Nat × Nat) × Array (Std.HashSet (Nat × Nat))) := do
  if (board.near s).contains t then throw "the terminals are neighbours"
  let web := Web.of (.ofEdges board.order ((s, t) :: board.edges))
  if (← web.reachFrom s (.of (List.range board.order))).1.count != board.order then throw "the graph is not connected"
  let mut next : Std.HashMap (Nat × Nat) (Nat × Nat) := {}
  let mut edges := []
  for face in faces, number in [:faces.size] do
    if face.isEmpty || face.any (board.order ≤ ·) then throw "a face is not one of the graph"
    let mut side := none
    for place in [:face.size] do
      let corner step := face[(place + step) % face.size]!
      if corner 1 ∉ web.near (corner 0) || next.contains (corner 0, corner 1) then throw "a face has no such edge, or shares it"
      next := next.insert (corner 0, corner 1) (corner 2, number)
      if [(s, t), (t, s)].contains (corner 0, corner 1) then side := some (corner 0)
    let cells := (Cells.of face.toList \ .of [s, t]).members
    edges := cells.flatMap (fun a => (side.elim cells ([·])).map (a, ·)) ++ edges
  if next.size != (darts web).length then throw "the faces miss an edge"
  for v in [:board.order] do
    let near := (web.near v).members
    let turn := near.foldl (fun seen _ => (next.getD (seen.headD 0, v) (0, 0)).1 :: seen) (near.take 1)
    unless (web.near v).within (.of turn) do throw "the faces do not go once round a vertex"
  if board.order + faces.size != next.size / 2 + 2 then throw "the faces do not make a sphere"
  let faceOf dart := (next.getD dart (0, 0)).2
  let mut rays := (Array.replicate faces.size none).set! (faceOf (s, t)) (some ({} : Std.HashSet (Nat × Nat)))
  let mut queue := #[faceOf (s, t)]
  for done in [:faces.size] do
    let some number := queue[done]? | break
    let face := faces[number]!
    for place in [:face.size] do
      let (a, b) := (face[place]!, face[(place + 1) % face.size]!)
      if rays[faceOf (b, a)]!.isNone && (a, b) != (s, t) && (a, b) != (t, s) then
        rays := rays.set! (faceOf (b, a)) (rays[number]!.map (·.insert (min a b, max a b)))
        queue := queue.push (faceOf (b, a))
  let onward v := if v == s then t else if v == t then s else (board.near v).headD 0
  return (edges, (Array.range board.order).map fun v => rays[faceOf (v, onward v)]!.getD {})

/-- Breaker's graph. Without faces it has no vertex. -/
def of (board : Board) (s t : Nat) (faces : Option (Array (Array Nat))) : Except String { dual : Web //
    ∀ {cells X : Region}, dual.Joins X s t → ¬(Web.of board).Joins (fun v => cells v ∧ ¬X v) s t } := do
  let (dual, ray) : Web × (Nat → Ray) ← match faces with
    | none => pure (Web.of (.ofEdges 0 []), fun x a b => x == t && (a == s) != (b == s))
    | some faces => do
      let (edges, rays) ← draw board s t faces
      pure (Web.of (.ofEdges board.order edges), fun x a b => (rays.getD x {}).contains (min a b, max a b))
  let web := Web.of board
  let bounds := bounds web board.lists ⟨darts web, rfl⟩ s t
  let closes (x y : Nat) := bounds (fun a b => ray x a b != ray y a b) (.of [x, y] \ .of [s, t]) false
  let ⟨steps⟩ ← ensure% (∀ dart ∈ darts dual, (closes dart.1 dart.2).isOk) else "the faces do not make a sphere"
  let ⟨whole⟩ ← bounds (fun a b => ray s a b != ray t a b) ∅ true
  return ⟨dual, blocks (ray := ray) (fun x y edge => by
    have ok := steps (x, y) (mem_darts.2 edge)
    cases h : closes x y with
    | error _ => simp [h, Except.isOk, Except.toBool] at ok
    | ok proof => simpa using proof.down) (by simpa using whole)⟩

end GraphGames.Dual
