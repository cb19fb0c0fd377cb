import GraphGames.Thin.Templates

/-!
# The definitions, evaluated on known boards

A wrong definition could hide behind a true theorem. Here Lean's kernel plays out whole game trees from
`Definitions.lean`, and must find the published values. Nothing of the rules of inference is used.
-/

namespace GraphGames

/-! ## Deciding the definitions -/

def lists (G : Graph) : Lists := ((List.range (G.vertices.sum + 1)).map G.neighbours).toArray

theorem lists_index (G : Graph) : (lists G).Index G := by
  have bound {v} {list : List Nat} (h : v ∈ list) : v < list.sum + 1 := by induction list <;> grind
  refine ⟨fun {u v} => ?_, fun h => by simpa [lists] using bound h⟩
  by_cases lt : u < G.vertices.sum + 1
  · simp [lists, Lists.near, lt]
  · simpa [lists, Lists.near, lt] using fun edge : G.Adjacent u v => lt (bound edge.left)

/-- The sublists of at most so many members. -/
def subsets : Nat → List Nat → List (List Nat)
  | 0, _ | _, [] => [[]]
  | most + 1, v :: rest => (subsets most rest).map (v :: ·) ++ subsets (most + 1) rest
termination_by structural _ list => list

theorem mem_subsets {most} {X list : List Nat} : X ∈ subsets most list ↔ X.Sublist list ∧ X.length ≤ most := by
  fun_induction subsets most list generalizing X <;> simp [List.sublist_cons_iff, *] <;> grind

def options (rule : Rule) (G : Graph) : List Graph :=
  ((subsets rule.most G.vertices).filter (isMove rule (lists G))).map (rule.after G)

theorem mem_options {rule : Rule} (G H : Graph) : H ∈ options rule G ↔ rule.Move G H := by
  simp only [options, List.mem_map, List.mem_filter, mem_subsets]
  constructor
  · rintro ⟨X, ⟨⟨sub, _⟩, move⟩, rfl⟩
    exact ⟨X, (isMove_iff (lists_index G) fun _ h => sub.subset h).1 move, rfl⟩
  · rintro ⟨X, allowed, rfl⟩
    have same : X.Perm (G.vertices.filter (· ∈ X)) :=
      (List.perm_ext_iff_of_nodup allowed.patch.distinct (G.distinct.filter _)).2 (by simpa using allowed.patch.subset)
    have sorted := allowed.perm same
    exact ⟨_, ⟨⟨List.filter_sublist, sorted.length_le⟩, (isMove_iff (lists_index G) sorted.patch.subset).2 sorted⟩,
      (Rule.after_perm same).symm⟩

def wins {α : Type} (misere : Bool) (next : α → List α) : Nat → α → Bool
  | 0, _ => misere
  | rounds + 1, p => (misere && (next p).isEmpty) || (next p).any (!wins misere next rounds ·)

theorem wins_eq {α : Type} {misere} {Move : α → α → Prop} (next : α → List α) (listed : ∀ p q, q ∈ next p ↔ Move p q)
    {rounds p} : wins misere next rounds p ↔ WinsWithin misere Move rounds p := by
  induction rounds generalizing p with
  | zero => rfl
  | succ _ ih => simp [wins, WinsWithin, ← ih, ← listed, List.eq_nil_iff_forall_not_mem]

instance {rule : Rule} {misere G} : Decidable (rule.Winning misere G) := decidable_of_iff _ (wins_eq _ mem_options)

instance {rule : Rule} {misere G n} : Decidable (rule.HasValue misere G n) :=
  decidable_of_iff _ <| not_congr <| wins_eq
    (fun (p : Graph × Nat) => (options rule p.1).map (·, p.2) ++ (List.range p.2).map (p.1, ·))
    (by simp [Rule.MoveBesideHeap, mem_options]; grind)

/-! ## Boards -/

instance : Coe Nat Affine := ⟨fun n => { constant := n }⟩

def Named.fixed (named : Named) : Graph := named.graph fun _ => 0

def path (n : Nat) := (Named.path n).fixed

def cycle (n : Nat) := (Named.cycle n).fixed

def star (leaves : Nat) := (Named.spider (.replicate leaves (1 : Nat))).fixed

def grid (rows columns : Nat) := (Named.grid rows columns).fixed

/-- The values of the paths on 0, 1, 2, … vertices, which are those of the heap game. -/
abbrev Heaps (rule : Rule) (misere : Bool) (values : List Nat) : Prop :=
  ∀ pair ∈ values.zipIdx, rule.HasValue misere (path pair.2) pair.1

open Rule

/-! ## Values. The heap games are from Berlekamp, Conway and Guy, *Winning Ways*, chapters 4 and 13. -/

-- Dawson's Kayles, Dawson's Chess, Kayles and Treblecross
example : Heaps arcKayles false [0, 0, 1, 1, 2, 0, 3] := by decide +kernel
example : Heaps nodeKayles false [0, 1, 1, 2, 0, 3] := by decide +kernel
example : Heaps (octal [1, 3, 7]) false [0, 1, 1, 2, 0] := by decide +kernel
example : Heaps (octal [7, 7]) false [0, 1, 2, 3, 1] := by decide +kernel
example : Heaps (octal [0, 0, 7]) false [0, 0, 0, 1, 1, 1, 2] := by decide +kernel

-- Each part of a digit alone: only a whole heap, only from an end, only from the middle.
example : Heaps (octal [1]) false [0, 1, 0, 0] := by decide +kernel
example : Heaps (octal [2]) false [0, 0, 1, 0, 1] := by decide +kernel
example : Heaps (octal [4]) false [0, 0, 0, 1, 1, 2] := by decide +kernel

-- In misère play, having no move wins.
example : Heaps arcKayles true [1, 1, 0, 0, 2, 1] := by decide +kernel
example : arcKayles.Winning true (path 1) ∧ ¬arcKayles.Winning false (path 1) := by decide +kernel

-- A position has one value only.
example : ∀ n < 4, arcKayles.HasValue false (path 4) n ↔ n = 2 := by decide +kernel

-- Cram: the second player wins on an even square board, and the first on 2 by 3.
example : ¬arcKayles.Winning false (grid 2 2) ∧ arcKayles.HasValue false (grid 2 3) 1 := by decide +kernel

-- The hub of a star ends Node Kayles at once, and a leaf leaves the other leaves.
example : nodeKayles.HasValue false (star 3) 1 ∧ nodeKayles.HasValue false (star 4) 2 := by decide +kernel

-- Odd vertex deletion: a cycle has no move, and a tree has the parity of its edges.
example : ¬oddDeletion.Winning false (cycle 5) ∧ oddDeletion.Winning true (cycle 5) := by decide +kernel
example : oddDeletion.HasValue false (star 3) 1 ∧ oddDeletion.HasValue false (path 5) 0 := by decide +kernel

-- Deleting an edge of a square leaves one piece.
example : (octal [0, 2]).Winning false (cycle 4) ∧ ¬(octal [0, 5]).Winning false (cycle 4) := by decide +kernel

/-! ## Shapes and lengths -/

-- A cycle through the core's one vertex, and a tail of two.
example : (Shape.graph ⟨⟨1, []⟩, [⟨⟨1, [(0, 1)]⟩, [(0, 0)], [(0, 0)], false⟩, ⟨⟨1, [(0, 1)]⟩, [(0, 0)], [], false⟩]⟩ (3 - ·)).edges =
  [(1, 2), (2, 3), (0, 1), (0, 3), (4, 5), (0, 4)] := by decide +kernel

-- A ring of three rungs is the prism.
example : (Shape.graph ⟨⟨0, []⟩, [⟨⟨2, [(0, 1), (0, 2), (1, 3)]⟩, [], [], true⟩]⟩ fun _ => 3).edges =
  [(0, 1), (0, 2), (1, 3), (2, 3), (2, 4), (3, 5), (4, 5), (4, 0), (5, 1)] := by decide +kernel

example : Affine.at ⟨-1, [2, 0, 1]⟩ (· + 5) = 2 * 5 + 7 - 1 := by decide +kernel

end GraphGames
