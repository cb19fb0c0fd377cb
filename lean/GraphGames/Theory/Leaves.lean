import GraphGames.Theory.Sums

/-! # The rule Leaves, for Arc Kayles in both conventions -/

namespace GraphGames
open Graph Rule

/-- `H` is an induced subgraph of `G`, and every neighbour of a vertex that it leaves out has a leaf of `G` in `H`. -/
structure Pruned (H G : Graph) : Prop where
  subset : ∀ v ∈ H.vertices, v ∈ G.vertices
  induced : ∀ u v, H.Adjacent u v ↔ G.Adjacent u v ∧ u ∈ H.vertices ∧ v ∈ H.vertices
  leaf : ∀ v c, G.Adjacent v c → v ∉ H.vertices → ∃ l ∈ H.vertices, G.Adjacent c l ∧ ∀ w, G.Adjacent l w → w = c

variable {G H : Graph} {rule : Rule} {a b l : Nat}

private theorem deletes_iff {X : List Nat} {v : Nat} : arcKayles.Deletes G X v ↔ v ∈ X := by simp [Deletes]

/-- The edge from `a` to `b` is answered by the one from `a` to `l`, which is `b` or else a leaf. -/
private theorem Pruned.after (pruned : Pruned H G)
    (answer : l = b ∨ (b ∉ H.vertices ∧ ∀ w, G.Adjacent l w → w = a)) (edge : G.Adjacent a b) :
    Pruned (arcKayles.after H [a, l]) (arcKayles.after G [a, b]) := by
  obtain ⟨subset, induced, leaf⟩ := pruned
  refine ⟨?_, ?_, ?_⟩ <;> simp only [mem_after, adjacent_after, deletes_iff, induced, List.mem_cons, List.not_mem_nil]
  · grind
  · clear leaf; grind
  · intro v c ⟨near, _⟩ out
    obtain ⟨k, kept, joined, only⟩ := leaf v c near (by clear leaf; grind)
    exact ⟨k, by clear leaf; grind⟩

theorem Pruned.game (pruned : Pruned H G) : arcKayles.game G = arcKayles.game H := by
  induction G using Graph.induction arcKayles generalizing H with | step G ih
  have same {a b} (edge : G.Adjacent a b) := ih [a, b] ⟨a, b, rfl, edge⟩ (pruned.after (.inl rfl) edge)
  have pruning {a b} (edge : G.Adjacent a b) (out : b ∉ H.vertices) :
      arcKayles.game (arcKayles.after G [a, b]) ∈ arcKayles.game H := by
    obtain ⟨l, kept, joined, only⟩ := pruned.leaf b a edge.symm out
    have : a ∈ H.vertices := Classical.byContradiction fun out => by
      obtain ⟨k, kept, near, _⟩ := pruned.leaf a l joined out
      exact out (only k near ▸ kept)
    rw [ih [a, b] ⟨a, b, rfl, edge⟩ (pruned.after (.inr ⟨out, only⟩) edge)]
    exact after_mem ⟨a, l, rfl, (pruned.induced a l).2 ⟨joined, this, kept⟩⟩
  ext K
  constructor <;> intro option <;> obtain ⟨_, ⟨a, b, rfl, edge⟩, rfl⟩ := mem_game.1 option
  · by_cases hb : b ∈ H.vertices
    · by_cases ha : a ∈ H.vertices
      · exact same edge ▸ after_mem ⟨a, b, rfl, (pruned.induced a b).2 ⟨edge, ha, hb⟩⟩
      · exact after_perm (List.Perm.swap a b []) ▸ pruning edge.symm ha
    · exact pruning edge hb
  · have edge := ((pruned.induced a b).1 edge).1
    exact same edge ▸ after_mem ⟨a, b, rfl, edge⟩

/-- The other rules may leave no vertex out. -/
theorem Pruned.game_of (pruned : Pruned H G) (all : rule ≠ arcKayles → ∀ v ∈ G.vertices, v ∈ H.vertices) :
    rule.game G = rule.game H := by
  by_cases arc : rule = arcKayles
  · exact arc ▸ pruned.game
  · have := all arc
    have := pruned.induced
    exact Part.game (f := id) ⟨pruned.subset, by simp, by grind, by grind⟩ (by grind)

end GraphGames
