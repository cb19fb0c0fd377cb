import GraphGames.Theory.Sums

/-! # Twins spare moves, under every rule and in both conventions -/

namespace GraphGames
open Graph Rule

variable {rule : Rule} {G : Graph} {a b : Nat}

/-- Two vertices, the lower first, with the same neighbours apart from each other. -/
structure Twins (G : Graph) (a b : Nat) : Prop where
  lower : a < b
  mem : a ∈ G.vertices ∧ b ∈ G.vertices
  same : ∀ w, w ≠ a → w ≠ b → (G.Adjacent a w ↔ G.Adjacent b w)

private def swap (a b v : Nat) : Nat := if v = a then b else if v = b then a else v

private theorem swap_swap (v : Nat) : swap a b (swap a b v) = v := by grind [swap]

private theorem Twins.part (twins : Twins G a b) : Part (swap a b) G G := by
  obtain ⟨lower, mem, same⟩ := twins
  have forth u v (edge : G.Adjacent u v) : G.Adjacent (swap a b u) (swap a b v) := by
    have := same u; have := same v
    grind [swap]
  refine ⟨by grind [swap], by grind [swap], forth, fun u _ w edge => ⟨swap a b w, ?_, swap_swap w⟩⟩
  simpa only [swap_swap] using forth _ _ edge

private theorem sum_swap (lower : a < b) (X : List Nat) (spare : a ∉ X) :
    (X.map (swap a b)).sum ≤ X.sum ∧ (b ∈ X → (X.map (swap a b)).sum < X.sum) := by
  induction X <;> grind [swap]

/-- Every option is left by a move that never holds the higher of two twins without the lower. -/
theorem exists_unspared {X : List Nat} (allowed : rule.Allows G X) : ∃ Y, rule.Allows G Y ∧
    rule.game (rule.after G Y) = rule.game (rule.after G X) ∧ ∀ a b, Twins G a b → b ∈ Y → a ∈ Y := by
  by_cases done : ∀ a b, Twins G a b → b ∈ X → a ∈ X
  · exact ⟨X, allowed, rfl, done⟩
  obtain ⟨a, b, twins, held, spare⟩ : ∃ a b, Twins G a b ∧ b ∈ X ∧ a ∉ X := by grind
  have sub := allowed.patch.subset
  have _smaller := (sum_swap twins.lower X spare).2 held
  obtain ⟨Y, allowed, same, done⟩ := exists_unspared ((twins.part.allows sub).2 allowed)
  refine ⟨Y, allowed, same.trans ((twins.part.after sub).game fun w h => ⟨swap a b w, ?_, swap_swap w⟩), done⟩
  have mem := twins.part.maps w (mem_after.1 h).1
  rw [mem_after, ← twins.part.deletes_image sub mem, swap_swap]
  exact ⟨mem, (mem_after.1 h).2⟩
termination_by X.sum

end GraphGames
