import GraphGames.Definitions

/-! # How lengths and named boards depend on their parameters -/

namespace GraphGames

theorem mem_each {n : Nat} {edges} {edge : Nat × Nat} : edge ∈ each n edges ↔ ∃ i < n, edge ∈ edges i := by simp [each]

variable {length : Affine} {first x y : Nat → Nat}

namespace Affine

def terms (length : Affine) (x : Nat → Nat) : Nat := (length.factors.zipIdx.map fun (factor, i) => factor * x i).sum

theorem terms_eq (le : ∀ i, first i ≤ x i) : length.terms x = length.terms first + length.terms fun i => x i - first i := by
  unfold terms
  induction length.factors.zipIdx with
  | nil => rfl
  | cons term rest ih =>
    have := Nat.mul_add term.1 (first term.2) (x term.2 - first term.2)
    rw [Nat.add_sub_cancel' (le _)] at this
    simp only [List.map_cons, List.sum_cons] at ih ⊢
    omega

theorem at_terms : length.at x = (length.constant + length.terms x).toNat := rfl

theorem at_eq (possible : 0 ≤ length.constant + length.terms first) (le : ∀ i, first i ≤ x i) :
    length.at x = length.at first + length.terms fun i => x i - first i := by
  rw [at_terms, at_terms, terms_eq le]
  omega

theorem at_le (le : ∀ i, first i ≤ x i) : length.at first ≤ length.at x := by
  rw [at_terms, at_terms, terms_eq (x := x) le]
  omega

def pred (length : Affine) : Affine := { length with constant := length.constant - 1 }

theorem at_pred : length.pred.at x = length.at x - 1 := by
  simp only [Affine.at, pred]
  omega

def IsFixed (length : Affine) : Prop := ∀ factor ∈ length.factors, factor = 0
deriving Decidable

theorem IsFixed.at_eq (fixed : length.IsFixed) : length.at x = length.constant.toNat := by
  rw [at_terms, terms, List.sum_eq_zero_iff_forall_eq_nat.2, Int.natCast_zero, Int.add_zero]
  exact List.forall_mem_map.2 fun (factor, i) mem => by simp [fixed factor (List.fst_mem_of_mem_zipIdx mem)]

end Affine

def Named.lengths : Named → List Affine
  | path n | cycle n | petersen n _ | toeplitz n _ => [n]
  | grid rows columns => [rows, columns]
  | spider all | theta all => all
  | queens .. | hex .. | bridgit _ | listed .. => []
  | bridge left _ right _ n => n :: (left.lengths ++ right.lengths)

def Named.IsFixed (named : Named) : Prop := ∀ length ∈ named.lengths, length.IsFixed
deriving Decidable

theorem Named.IsFixed.graph_eq {named : Named} (fixed : named.IsFixed) : named.graph x = named.graph y := by
  have same length (mem : length ∈ named.lengths) : length.at x = length.at y := (fixed _ mem).at_eq.trans (fixed _ mem).at_eq.symm
  have folds (f : Graph → Nat → Graph) (all : List Affine) (same : ∀ n ∈ all, n.at x = n.at y) G :
      all.foldl (f · <| ·.at x) G = all.foldl (f · <| ·.at y) G := by
    rw [← List.foldl_map, List.map_congr_left same, List.foldl_map]
  clear fixed
  induction named with
  | spider all => exact folds (fun G n => G.grow 0 n none) all same _
  | theta all => exact folds (fun G n => G.grow 0 (n - 1) (some 1)) all same _
  | bridge _ _ _ _ n left right => rw [graph, graph, left (by grind [lengths]), right (by grind [lengths]), same n (by simp [lengths])]
  | _ => clear folds; simp_all [lengths, graph]

end GraphGames
