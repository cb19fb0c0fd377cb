import GraphGames.Theory.Game
import GraphGames.Theory.Locality

/-! # The game of a graph: isomorphic graphs have the same, and a disjoint union has the sum -/

namespace GraphGames
open Graph Rule Game

@[irreducible] noncomputable def Rule.game (rule : Rule) : Graph → Game :=
  (exists_tree rule.Move (·.vertices.length) fun _ _ => Move.smaller).choose

variable {rule : Rule} {f g : Nat → Nat} {A B G H : Graph} {X : List Nat} {K : Game}

theorem mem_game_move : K ∈ rule.game G ↔ ∃ H, rule.Move G H ∧ rule.game H = K := by
  unfold Rule.game
  exact (exists_tree rule.Move (·.vertices.length) fun _ _ => Move.smaller).choose_spec G K

theorem mem_game : K ∈ rule.game G ↔ ∃ X, rule.Allows G X ∧ rule.game (rule.after G X) = K := by
  simp only [mem_game_move, Move]
  grind

theorem after_mem (allowed : rule.Allows G X) : rule.game (rule.after G X) ∈ rule.game G := mem_game.2 ⟨X, allowed, rfl⟩

theorem game_empty (empty : ∀ v, v ∉ G.vertices) : rule.game G = 0 := by
  refine eq_zero.2 fun K option => ?_
  obtain ⟨X, allowed, _⟩ := mem_game.1 option
  obtain ⟨v, h⟩ := List.exists_mem_of_ne_nil X allowed.patch.nonempty
  exact empty v (allowed.patch.subset v h)

/-- `G` is a copy of `A` beside a copy of `B`. -/
structure Split (f g : Nat → Nat) (A B G : Graph) : Prop where
  left : Part f A G
  right : Part g B G
  apart : ∀ a ∈ A.vertices, ∀ b ∈ B.vertices, f a ≠ g b
  cover : ∀ w ∈ G.vertices, (∃ a ∈ A.vertices, f a = w) ∨ ∃ b ∈ B.vertices, g b = w

theorem Split.symm (split : Split f g A B G) : Split g f B A G :=
  ⟨split.right, split.left, fun b hb a ha => (split.apart a ha b hb).symm, fun w h => (split.cover w h).symm⟩

theorem Split.after (split : Split f g A B G) (sub : ∀ v ∈ X, v ∈ A.vertices) :
    Split f g (rule.after A X) B (rule.after G (X.map f)) := by
  have spared b (hb : b ∈ B.vertices) : ¬rule.Deletes G (X.map f) (g b) := fun gone => by
    obtain ⟨a, ha, same, _⟩ := (split.left.deletes sub).1 gone
    exact split.apart a ha b hb same
  refine ⟨split.left.after sub, ⟨?_, split.right.injective, ?_, ?_⟩, fun a ha => split.apart a (mem_after.1 ha).1, ?_⟩
  · exact fun b hb => mem_after.2 ⟨split.right.maps b hb, spared b hb⟩
  · exact fun a b edge => adjacent_after.2 ⟨split.right.forth a b edge, spared a edge.left, spared b edge.right⟩
  · exact fun b hb w edge => split.right.back b hb w (adjacent_after.1 edge).1
  · refine fun w h => (split.cover w (mem_after.1 h).1).imp_left ?_
    rintro ⟨a, ha, rfl⟩
    exact ⟨a, mem_after.2 ⟨ha, mt (split.left.deletes_image sub ha).2 (mem_after.1 h).2⟩, rfl⟩

theorem Split.game (split : Split f g A B G) : rule.game G = rule.game A + rule.game B := by
  induction G using Graph.induction rule generalizing f g A B with | step G ih
  have play {f g A B X} (split : Split f g A B G) (allowed : rule.Allows A X) : rule.Allows G (X.map f) ∧
      rule.game (rule.after G (X.map f)) = rule.game (rule.after A X) + rule.game B :=
    have there := (split.left.allows allowed.patch.subset).2 allowed
    ⟨there, ih _ there (split.after allowed.patch.subset)⟩
  ext K
  constructor
  · intro option
    obtain ⟨Y, there, rfl⟩ := mem_game.1 option
    obtain ⟨w, h⟩ := List.exists_mem_of_ne_nil Y there.patch.nonempty
    obtain ⟨a, ha, rfl⟩ | ⟨b, hb, rfl⟩ := split.cover w (there.patch.subset w h)
    · obtain ⟨X, allowed, rfl⟩ := split.left.lift there ha h
      exact (play split allowed).2 ▸ add_mem_left (after_mem allowed) _
    · obtain ⟨X, allowed, rfl⟩ := split.right.lift there hb h
      rw [(play split.symm allowed).2, add_comm (rule.game A)]
      exact add_mem_left (after_mem allowed) _
  · intro option
    obtain ⟨_, inner, rfl⟩ | ⟨_, inner, rfl⟩ := mem_add.1 option <;> obtain ⟨X, allowed, rfl⟩ := mem_game.1 inner
    · exact mem_game.2 ⟨_, play split allowed⟩
    · exact add_comm _ _ ▸ mem_game.2 ⟨_, play split.symm allowed⟩

/-- Invariance under isomorphism. -/
theorem Part.game (part : Part f H G) (onto : ∀ w ∈ G.vertices, ∃ v ∈ H.vertices, f v = w) : rule.game G = rule.game H := by
  have split : Split f id H (G.keep fun _ => false) G :=
    ⟨part, ⟨by simp, by simp, by simp, by simp⟩, by simp, fun w h => .inl (onto w h)⟩
  rw [split.game, game_empty (G := G.keep _) (by simp), add_zero]

end GraphGames
