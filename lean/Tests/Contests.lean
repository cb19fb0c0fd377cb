import Tests.Examples

/-! # The definitions of the Shannon game and of Maker–Breaker games, played out by the kernel on known boards -/

namespace GraphGames

/-! ## Deciding the definitions -/

def decideWalk (G : Graph) (S : Nat → Prop) [DecidablePred S] (u v : Nat) : Decidable (G.Walk S u v) :=
  let inside w : Bool := S w ∧ w ∈ G.vertices
  decidable_of_iff (S u ∧ u = v ∨ inside v ∧ !marked (unreached (lists G) inside [u]) v) <| by
    have far := unreached_spec (w := v) (seeds := [u]) (inside := inside) (lists_index G) fun w h => (lists_index G).bound (by grind)
    have same : G.Walk S u v ↔ S u ∧ u = v ∨ G.Walk (inside ·) u v := by
      refine ⟨fun walk => ?_, fun | .inl ⟨h, eq⟩ => eq ▸ .stay h | .inr walk => walk.mono (by grind)⟩
      clear far
      induction walk with
      | stay h => exact .inl ⟨h, rfl⟩
      | step _ edge h ih => exact .inr (.step (ih.elim (fun ⟨h, eq⟩ => eq ▸ .stay (by grind)) id) edge (by grind))
    have := @Graph.Walk.last G (inside ·) u v
    grind

def decideJoined (edges : List (Nat × Nat)) (u v : Nat) : Decidable (Joined (fun a b => (a, b) ∈ edges) u v) :=
  let G := numbered ((edges.map fun edge => edge.1 + edge.2).sum + 1) edges
  have := decideWalk G (fun _ => True) u v
  decidable_of_iff (G.Walk (fun _ => True) u v) <| by
    have small {a b} (h : (a, b) ∈ edges) : a + b ≤ (edges.map fun edge => edge.1 + edge.2).sum := by
      clear this
      induction edges <;> grind
    clear this
    constructor <;> intro walk <;> induction walk
    · exact .stay
    next edge _ ih => exact .step ih edge.2.2.2
    · exact .stay trivial
    next a b _ edge ih =>
      by_cases loop : a = b
      · exact loop ▸ ih
      · exact .step ih (by simp only [Graph.Adjacent, G, numbered, List.mem_range]; grind) trivial

instance {aim : Aim} {G : Graph} {x : Nat} : Decidable ((aim.contest G).Claimable x) := by
  cases aim <;> unfold Aim.contest <;> infer_instance

instance {aim : Aim} {G : Graph} {X : Nat → Prop} [DecidablePred X] : Decidable ((aim.contest G).Complete X) :=
  match aim with
  | .shannon terminals =>
    let edges := (G.edges.zipIdx.filter (X ·.2)).map (·.1)
    have := decideJoined edges
    decidable_of_iff (∀ s ∈ terminals, ∀ t ∈ terminals, Joined (fun a b => (a, b) ∈ edges) s t) <| by
      simp [Aim.contest, edges, List.mem_zipIdx_iff_getElem?, and_comm]
  | .vertexShannon .. => decideWalk ..
  | .domination => decidable_of_iff (∃ v ∈ G.vertices, X v ∧ ∀ w ∈ G.neighbours v, X w) (by simp [Aim.contest])
  | .sets all => inferInstanceAs (Decidable (∃ set ∈ all, ∀ v ∈ set, X v))

section
variable {aim : Aim} {G : Graph} {side : Bool} {own theirs : List Nat}

instance : Decidable ((aim.contest G).HasWon side own) := by unfold Contest.HasWon; infer_instance

def free (aim : Aim) (G : Graph) (own theirs : List Nat) : List Nat :=
  (if aim matches .shannon _ then .range G.edges.length else G.vertices).filter fun x =>
    (aim.contest G).Claimable x ∧ x ∉ own ∧ x ∉ theirs

theorem mem_free {x : Nat} : x ∈ free aim G own theirs ↔ (aim.contest G).Free own theirs x := by
  simp only [free, List.mem_filter, decide_eq_true_eq]
  exact and_iff_right_of_imp fun h => by have := h.1; cases aim <;> simp_all [Aim.contest]

instance {Then : List Nat → List Nat → Prop} [DecidableRel Then] : Decidable ((aim.contest G).Withstands side Then own theirs) :=
  decidable_of_iff ((aim.contest G).HasWon side own ∨ (∃ x ∈ free aim G own theirs, True) ∧ ∀ x ∈ free aim G own theirs,
    Then own (x :: theirs))
    (by simp only [Contest.Withstands, mem_free, and_true])

instance decideFirst : (n : Nat) → DecidableRel ((aim.contest G).WinsFirst side n)
  | 0, own, _ => inferInstanceAs (Decidable ((aim.contest G).HasWon side own))
  | n + 1, own, theirs =>
    have := decideFirst n
    decidable_of_iff ((aim.contest G).HasWon side own ∨
      ∃ x ∈ free aim G own theirs, (aim.contest G).Withstands side ((aim.contest G).WinsFirst side n) (x :: own) theirs)
      (by simp only [Contest.WinsFirst, mem_free])

instance {starter claimed n} : Decidable ((aim.contest G).WinsWithin side starter claimed n) := by
    unfold Contest.WinsWithin; infer_instance

end

/-- From the empty position the winner needs just so many moves, and the other side does not win in one more. -/
abbrev Takes (aim : Aim) (G : Graph) (starter winner : Bool) (n : Nat) : Prop :=
  let Within side := (aim.contest G).WinsWithin side starter fun _ => []
  Within winner n ∧ ¬Within winner (n - 1) ∧ ¬Within (!winner) (n + 1)

/-! ## Values -/

-- The Shannon game: whoever starts takes one edge, Short has one of two parallel edges, and Cut one of two in a row.
example : ∀ starter, Takes (.shannon [0, 1]) (path 2) starter starter 1 := by decide +kernel
example : Takes (.shannon [0, 1]) (cycle 2) false true 1 := by decide +kernel
example : Takes (.shannon [0, 2]) (path 3) true false 1 := by decide +kernel

-- Whoever starts takes two edges of a triangle, which join or part its three corners.
example : ∀ starter, Takes (.shannon [0, 1, 2]) (cycle 3) starter starter 2 := by decide +kernel

-- The first player wins Hex and Bridg-It.
example : ∀ starter, Takes (.vertexShannon 4 5) (Named.hex 2 2).fixed starter starter 2 := by decide +kernel
example : Takes (.shannon [0, 1]) (Named.bridgit 2).fixed true true 3 := by decide +kernel

-- Domination: whoever starts takes the middle of three vertices, and Dominator has a pairing on four.
example : Takes .domination (path 3) false false 1 ∧ Takes .domination (path 3) true true 2 := by decide +kernel
example : Takes .domination (path 4) true false 2 := by decide +kernel

-- Maker wins by a fork if she starts.
example : Takes (.sets [[0, 1], [0, 2]]) (path 3) true true 2 ∧ Takes (.sets [[0, 1], [0, 2]]) (path 3) false false 1 := by
    decide +kernel

end GraphGames
