import GraphGames.Theory.Equality
import GraphGames.Theory.Sums

/-! # The rule Pairing: in normal play, the second player mirrors every move -/

namespace GraphGames
open Graph Rule Game

def Rule.hasPairing : Rule → Bool
  | octal digits => digits.length ≤ 2 && digits.all fun digit => digit == 0 || digit == 7
  | _ => true

/-- An automorphism of order two that sends no vertex to itself or to a neighbour. -/
structure Pairing (G : Graph) (f : Nat → Nat) : Prop where
  pairs : ∀ v ∈ G.vertices, f v ∈ G.vertices ∧ f (f v) = v ∧ f v ≠ v ∧ ¬G.Adjacent v (f v)
  forth : ∀ u v, G.Adjacent u v → G.Adjacent (f u) (f v)

namespace Pairing

variable {rule : Rule} {G : Graph} {f : Nat → Nat} {X : List Nat}

private theorem part (pairing : Pairing G f) : Part f G G := by
  refine ⟨fun v h => (pairing.pairs v h).1, fun u hu v hv same => ?_, pairing.forth, fun u hu w edge => ?_⟩
  · rw [← (pairing.pairs u hu).2.1, same, (pairing.pairs v hv).2.1]
  · exact ⟨f w, by simpa only [(pairing.pairs u hu).2.1] using pairing.forth _ _ edge, (pairing.pairs w edge.right).2.1⟩

private theorem octal_move {digits} (has : (octal digits).hasPairing) (allowed : (octal digits).Allows G X) :
    digits.getD (X.length - 1) 0 = 7 ∧ X.length ≤ 2 := by
  have : digits.getD (X.length - 1) 0 ≠ 0 := fun zero => by simpa [zero, Permits, -List.getD_eq_getElem?_getD] using allowed.2.2.2.2
  simp only [hasPairing, Bool.and_eq_true, List.all_eq_true] at has
  have lt : X.length - 1 < digits.length := by grind
  have := has.2 _ (List.getElem_mem lt)
  grind

/-- A move leaves its image legal. -/
private theorem reply (pairing : Pairing G f) (has : rule.hasPairing) (allowed : rule.Allows G X) :
    rule.Allows (rule.after G X) (X.map f) := by
  have vertex {v} (h : v ∈ G.vertices) : f v ∈ (rule.after G [v]).vertices := by
    have := pairing.pairs v h
    grind [Deletes]
  have edge {u v} (no : rule ≠ nodeKayles) (h : G.Adjacent u v) : (rule.after G [u, v]).Adjacent (f u) (f v) := by
    have := pairing.pairs u h.left; have := pairing.pairs v h.right; have := pairing.forth u v h
    grind [Deletes]
  cases rule with
  | arcKayles =>
    obtain ⟨u, v, rfl, h⟩ := allowed
    exact ⟨f u, f v, rfl, edge (by simp) h⟩
  | nodeKayles =>
    obtain ⟨v, h, rfl⟩ := allowed
    exact ⟨f v, vertex h, rfl⟩
  | oddDeletion =>
    obtain ⟨v, h, rfl, odd⟩ := allowed
    have same : ((oddDeletion.after G [v]).neighbours (f v)).Perm (G.neighbours (f v)) :=
      (List.perm_ext_iff_of_nodup neighbours_distinct neighbours_distinct).2
        (by have := pairing.pairs v h; grind [Deletes])
    exact ⟨f v, vertex h, rfl, by rwa [same.length_eq, pairing.part.degree h]⟩
  | octal digits =>
    obtain ⟨seven, short⟩ := octal_move has allowed
    suffices patch : Patch ((octal digits).after G X) (X.map f) from
      ⟨patch.nonempty, patch.distinct, patch.subset, patch.connected, by rw [List.length_map, seven]; exact permits_seven⟩
    match X, allowed.patch with
    | [], patch => exact (patch.nonempty rfl).elim
    | [v], patch => exact Allows.patch (rule := nodeKayles) ⟨f v, vertex (patch.subset v (by simp)), rfl⟩
    | [u, v], patch =>
      have h := (connected_pair.1 patch.connected).resolve_left (by simpa using patch.distinct)
      exact Allows.patch (rule := arcKayles) ⟨f u, f v, rfl, edge (by simp) h⟩
    | _ :: _ :: _ :: _, _ => simp at short

private theorem after (pairing : Pairing G f) (sub : ∀ v ∈ X, v ∈ G.vertices)
    (spared : ∀ v ∈ X.map f, v ∈ (rule.after G X).vertices) : Pairing (rule.after (rule.after G X) (X.map f)) f := by
  have left v (h : v ∈ G.vertices) :
      v ∈ (rule.after (rule.after G X) (X.map f)).vertices ↔ ¬rule.Deletes G X v ∧ ¬rule.Deletes G X (f v) := by
    rw [← pairing.part.deletes_image sub (pairing.pairs v h).1, (pairing.pairs v h).2.1, mem_after, mem_after]
    generalize X.map f = Y at *
    have : ¬rule.Deletes G X v → (rule.Deletes (rule.after G X) Y v ↔ rule.Deletes G Y v) := fun alive => by
      rw [Deletes, Deletes]
      grind
    grind
  have closed v (h : v ∈ (rule.after (rule.after G X) (X.map f)).vertices) :
      f v ∈ (rule.after (rule.after G X) (X.map f)).vertices := by
    have mem := (mem_after.1 (mem_after.1 h).1).1
    rw [left _ (pairing.pairs v mem).1, (pairing.pairs v mem).2.1]
    exact ((left v mem).1 h).symm
  refine ⟨fun v h => ⟨closed v h, ?_⟩, fun u v edge => ?_⟩
  · have := pairing.pairs v (mem_after.1 (mem_after.1 h).1).1
    exact ⟨this.2.1, this.2.2.1, fun edge => this.2.2.2 (adjacent_after.1 (adjacent_after.1 edge).1).1⟩
  · have := pairing.forth u v (adjacent_after.1 (adjacent_after.1 edge).1).1
    exact ⟨closed u edge.left, closed v edge.right, this.2.2⟩

theorem loses {G : Graph} (pairing : Pairing G f) (has : rule.hasPairing) : ¬Wins false (rule.game G) := by
  intro wins
  obtain ⟨_, option, lost⟩ := (wins_iff.1 wins).resolve_left (by simp)
  obtain ⟨X, allowed, rfl⟩ := mem_game.1 option
  have reply := pairing.reply has allowed
  have _smaller := Nat.lt_trans (Move.smaller ⟨_, reply, rfl⟩) (Move.smaller ⟨_, allowed, rfl⟩)
  exact lost (wins_of_mem (after_mem reply) (loses (pairing.after allowed.patch.subset reply.patch.subset) has))
termination_by G.vertices.length

end Pairing
end GraphGames
