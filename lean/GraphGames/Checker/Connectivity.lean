import GraphGames.Checker.Board

/-! # Depth-first search, for the moves of octal games -/

namespace GraphGames
open Graph

@[inline] def marked (marks : Array Bool) (v : Nat) : Bool := marks.getD v false

private theorem marked_eq {marks : Array Bool} {v : Nat} : marked marks v = marks[v]?.getD false := by simp [marked]

def pushFresh (fresh : @& Array Bool) : @& List Nat → List Nat → List Nat
  | [], stack => stack
  | v :: rest, stack => pushFresh fresh rest (if marked fresh v then v :: stack else stack)

private theorem mem_pushFresh {fresh near stack v} : v ∈ pushFresh fresh near stack ↔ (v ∈ near ∧ marked fresh v) ∨ v ∈ stack := by
  induction near generalizing stack <;> grind [pushFresh]

/-- Clears what the stack reaches among the `fresh` vertices. `fuel` must be at least their number. -/
def explore (lists : Lists) : (fuel : Nat) → (stack : List Nat) → (fresh : Array Bool) → Array Bool
  | 0, _, fresh => fresh
  | fuel + 1, stack, fresh =>
    match stack.dropWhile (!marked fresh ·) with
    | [] => fresh
    | v :: rest => explore lists fuel (pushFresh fresh (lists.near v) rest) (fresh.setIfInBounds v false)

variable {lists : Lists} {G : Graph} {w : Nat}

private theorem walk_without (index : lists.Index G) {S : Nat → Prop} {v : Nat} {rest : List Nat} (inside : S v) :
    (∃ s ∈ v :: rest, G.Walk S s w) ↔ w = v ∨ ∃ s ∈ lists.near v ++ rest, G.Walk (fun u => S u ∧ u ≠ v) s w := by
  simp only [List.mem_append, index.mem]
  constructor
  · rintro ⟨s, mem, walk⟩
    induction walk with
    | stay h => exact Classical.or_iff_not_imp_left.2 fun ne => ⟨s, by grind, .stay ⟨h, ne⟩⟩
    | step _ edge h ih =>
      refine Classical.or_iff_not_imp_left.2 fun ne => ?_
      obtain rfl | ⟨s, mem, walk⟩ := ih
      · exact ⟨_, .inl edge, .stay ⟨h, ne⟩⟩
      · exact ⟨s, mem, .step walk edge ⟨h, ne⟩⟩
  · rintro (rfl | ⟨s, edge | mem, walk⟩)
    · exact ⟨w, by simp, .stay inside⟩
    · exact ⟨v, by simp, (Walk.step (.stay inside) edge walk.first.1).trans (walk.mono fun _ h => h.1)⟩
    · exact ⟨s, by simp [mem], walk.mono fun _ h => h.1⟩

theorem explore_spec (index : lists.Index G) {fuel stack} {fresh : Array Bool} (enough : fresh.count true ≤ fuel) :
    marked (explore lists fuel stack fresh) w ↔
      marked fresh w ∧ ¬∃ s ∈ stack, G.Walk (marked fresh ·) s w := by
  induction fuel generalizing stack fresh with
  | zero =>
    have := Array.count_eq_zero.1 (Nat.le_zero.1 enough)
    have none : marked fresh w = false := by rw [marked_eq]; grind
    simp [explore, none]
  | succ fuel ih =>
    induction stack with
    | nil => simp [explore]
    | cons v rest skip =>
      cases inside : marked fresh v
      · have : ¬G.Walk (marked fresh ·) v w := fun walk => by simpa [inside] using walk.first
        simpa [explore, inside, this] using skip
      · have lt : v < fresh.size := by rw [marked_eq] at inside; grind
        have cleared u : marked (fresh.setIfInBounds v false) u ↔ marked fresh u ∧ u ≠ v := by
          simp only [marked_eq]
          grind
        have fewer : (fresh.setIfInBounds v false).count true ≤ fuel := by
          have set : fresh[v] = true := by simpa [marked_eq, lt] using inside
          simpa [Array.setIfInBounds, lt, Array.count_set, set] using enough
        simp only [explore, List.dropWhile_cons, inside, Bool.not_true, Bool.false_eq_true, if_false, ih fewer, cleared,
          walk_without index (S := (marked fresh ·)) inside, not_or, and_assoc, mem_pushFresh, List.mem_append]
        exact and_congr_right fun _ => and_congr_right fun _ => not_congr <| exists_congr fun s => and_congr_left fun walk => by
          simp only [walk.first.1, and_true]

/-- `Array.ofFn`, with the test compiled in. -/
@[specialize] def tested (test : Nat → Bool) (size : Nat) : Array Bool := size.fold (fun v _ all => all.push (test v)) (.emptyWithCapacity size)

private theorem tested_eq {test : Nat → Bool} {size : Nat} : tested test size = .ofFn fun v : Fin size => test v := by
  simp only [tested, Array.emptyWithCapacity_eq]
  induction size <;> simp [Array.ofFn_succ, *]

/-- The vertices that are `inside`, and that no walk inside reaches from the seeds. -/
@[inline] def unreached (lists : Lists) (inside : Nat → Bool) (seeds : List Nat) : Array Bool :=
  explore lists lists.size seeds (tested inside lists.size)

theorem unreached_spec (index : lists.Index G) {inside : Nat → Bool} {seeds : List Nat} (small : ∀ v, inside v → v < lists.size) :
    marked (unreached lists inside seeds) w ↔ inside w ∧ ¬∃ s ∈ seeds, G.Walk (inside ·) s w := by
  have same v : marked (Array.ofFn fun v : Fin lists.size => inside v) v = inside v := by
    rw [marked_eq, Array.getElem?_ofFn]
    grind
  rw [unreached, tested_eq, explore_spec index (Nat.le_trans Array.count_le_size (by simp))]
  simp only [same]

@[specialize] def lastBelow (test : Nat → Bool) : Nat → Option Nat
  | 0 => none
  | n + 1 => if test n then some n else lastBelow test n

private theorem lastBelow_eq {test : Nat → Bool} {n : Nat} : lastBelow test n = (List.range n).reverse.find? test := by
  induction n <;> simp [lastBelow, List.range_succ, List.find?_cons, *]
  split <;> simp [*]

@[specialize] def isConnected (lists : Lists) (inside : Nat → Bool) : Bool :=
  match lastBelow inside lists.size with
  | none => true
  | some seed => let far := unreached lists inside [seed]; allBelow (!marked far ·) lists.size

theorem isConnected_iff (index : lists.Index G) {inside : Nat → Bool} (small : ∀ v, inside v → v < lists.size) :
    isConnected lists inside ↔ G.Connected (inside ·) := by
  rw [isConnected, lastBelow_eq]
  split
  next none => exact ⟨fun _ u _ hu _ => by grind, fun _ => rfl⟩
  next seed found =>
    have start := List.find?_some found
    simp only [allBelow_iff, Bool.not_eq_true', ← Bool.not_eq_true, unreached_spec index small]
    refine ⟨fun all u v hu hv => ?_, fun connected v _ ⟨h, far⟩ => far ⟨seed, by simp, connected _ _ start h⟩⟩
    have reach v (h : inside v) : G.Walk (inside ·) seed v := by simpa [h] using all v (small v h)
    exact (reach u hu).symm.trans (reach v hv)

/-- A test for the components that hold the seeds. -/
structure Components where
  far : Array Bool
  order : Nat

def Lists.components (lists : Lists) (seeds : List Nat) : Components :=
  ⟨unreached lists (· < lists.size) seeds, lists.size⟩

@[inline] def Components.contains (found : Components) (v : Nat) : Bool := v < found.order && !marked found.far v

theorem components_spec (index : lists.Index G) {seeds : List Nat} (sub : ∀ s ∈ seeds, s ∈ G.vertices) :
    (lists.components seeds).contains w ↔ ∃ s ∈ seeds, G.Walk (· ∈ G.vertices) s w := by
  have same s (h : s ∈ seeds) : G.Walk (fun v => decide (v < lists.size)) s w ↔ G.Walk (· ∈ G.vertices) s w := by
    refine ⟨fun walk => ?_, fun walk => walk.mono fun v h => by simpa using index.bound h⟩
    induction walk with
    | stay => exact .stay (sub s h)
    | step _ edge _ ih => exact .step ih edge edge.right
  have far := unreached_spec (w := w) (seeds := seeds) (inside := (· < lists.size)) index (by simp)
  have small s (walk : G.Walk (· ∈ G.vertices) s w) : w < lists.size := index.bound walk.last
  simp only [Components.contains, Lists.components]
  generalize marked (unreached _ _ _) w = bit at *
  grind

end GraphGames
