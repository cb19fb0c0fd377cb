import GraphGames.Definitions

/-! # Walks, and what the moves of all rules have in common -/

namespace GraphGames

variable {rule : Rule} {G H : Graph} {S T : Nat → Prop} {u v w : Nat} {X Y : List Nat}

namespace Graph

theorem Adjacent.symm (h : G.Adjacent u v) : G.Adjacent v u := ⟨h.2.1, h.1, h.2.2.1.symm, h.2.2.2.symm⟩

theorem Adjacent.left (h : G.Adjacent u v) : u ∈ G.vertices := h.1

theorem Adjacent.right (h : G.Adjacent u v) : v ∈ G.vertices := h.2.1

theorem Adjacent.ne (h : G.Adjacent u v) : u ≠ v := h.2.2.1

grind_pattern Adjacent.symm => G.Adjacent u v
grind_pattern Adjacent.left => G.Adjacent u v
grind_pattern Adjacent.ne => G.Adjacent u v

@[simp, grind =] theorem mem_neighbours : v ∈ G.neighbours u ↔ G.Adjacent u v := by
  simp only [neighbours]
  grind

theorem neighbours_distinct : (G.neighbours v).Nodup := G.distinct.filter _

/-- The subgraph induced by the vertices that pass a test. -/
def keep (G : Graph) (test : Nat → Bool) : Graph :=
  { vertices := G.vertices.filter test, edges := G.edges, distinct := G.distinct.filter _ }

@[simp, grind =] theorem mem_keep {test} : v ∈ (G.keep test).vertices ↔ v ∈ G.vertices ∧ test v := List.mem_filter

@[simp, grind =] theorem adjacent_keep {test} : (G.keep test).Adjacent u v ↔ G.Adjacent u v ∧ test u ∧ test v := by
  simp only [Adjacent, keep]
  grind

namespace Walk

theorem first (walk : G.Walk S u v) : S u := by induction walk <;> assumption

theorem last (walk : G.Walk S u v) : S v := by cases walk <;> assumption

theorem mono (walk : G.Walk S u v) (sub : ∀ v, S v → T v) : G.Walk T u v := by
  induction walk with
  | stay h => exact stay (sub _ h)
  | step _ edge h ih => exact step ih edge (sub _ h)

theorem trans (a : G.Walk S u v) (b : G.Walk S v w) : G.Walk S u w := by
  induction b with
  | stay => exact a
  | step _ edge h ih => exact step ih edge h

theorem symm (walk : G.Walk S u v) : G.Walk S v u := by
  induction walk with
  | stay h => exact stay h
  | step walk edge h ih => exact (step (stay h) edge.symm walk.last).trans ih

/-- A walk out of a set has an edge out of it. -/
theorem crosses (walk : G.Walk S u v) (inside : T u) (outside : ¬T v) : ∃ a b, T a ∧ ¬T b ∧ S b ∧ G.Adjacent a b := by
  induction walk <;> grind

end Walk

theorem connected_single : G.Connected (· ∈ [v]) := by
  intro a b ha hb
  obtain rfl : a = b := by grind
  exact .stay ha

theorem connected_pair : G.Connected (· ∈ [u, v]) ↔ u = v ∨ G.Adjacent u v := by
  refine ⟨fun connected => Classical.or_iff_not_imp_left.2 fun ne => ?_, fun h a b ha hb => ?_⟩
  · have := (connected u v (by simp) (by simp)).crosses (T := (· = u)) rfl (Ne.symm ne)
    grind
  · by_cases same : a = b
    · exact same ▸ .stay ha
    · exact .step (.stay ha) (by grind) hb

theorem permits_seven : G.Permits 7 S := by
  simp only [Permits]
  grind

end Graph

open Graph

namespace Rule

def Deletes (rule : Rule) (G : Graph) (X : List Nat) (v : Nat) : Prop :=
  v ∈ X ∨ (rule = nodeKayles ∧ ∃ x ∈ X, G.Adjacent x v)

@[grind =] theorem mem_after : v ∈ (rule.after G X).vertices ↔ v ∈ G.vertices ∧ ¬rule.Deletes G X v := by
  simp only [after, delete, Deletes]
  split <;> simp [*]

@[grind =] theorem adjacent_after :
    (rule.after G X).Adjacent u v ↔ G.Adjacent u v ∧ ¬rule.Deletes G X u ∧ ¬rule.Deletes G X v := by
  have : (rule.after G X).edges = G.edges := rfl
  simp only [Adjacent, mem_after, this]
  grind

@[simp] theorem after_nil : rule.after G [] = G := by
  cases G
  simp [after, delete]

theorem after_perm (same : X.Perm Y) : rule.after G X = rule.after G Y := by
  unfold after delete
  congr 1
  exact List.filter_congr fun v _ => by split <;> simp [same.mem_iff]

/-- Every move is a connected set of vertices. -/
structure Patch (G : Graph) (X : List Nat) : Prop where
  nonempty : X ≠ []
  distinct : X.Nodup
  subset : ∀ v ∈ X, v ∈ G.vertices
  connected : G.Connected (· ∈ X)

theorem Allows.patch (allowed : rule.Allows G X) : Patch G X := by
  cases rule with
  | arcKayles =>
    obtain ⟨u, v, rfl, edge⟩ := allowed
    exact ⟨by simp, by grind, by grind, connected_pair.2 (.inr edge)⟩
  | nodeKayles | oddDeletion =>
    obtain ⟨v, h, rfl⟩ : ∃ v ∈ G.vertices, X = [v] := by simp only [Allows] at allowed; grind
    exact ⟨by simp, by simp, by simpa, connected_single⟩
  | octal => exact ⟨allowed.1, allowed.2.1, allowed.2.2.1, allowed.2.2.2.1⟩

theorem Allows.perm (allowed : rule.Allows G X) (same : X.Perm Y) : rule.Allows G Y := by
  cases rule with
  | arcKayles =>
    obtain ⟨u, v, rfl, edge⟩ := allowed
    match Y, same.length_eq with
    | [a, b], _ => exact ⟨a, b, rfl, by have := @same.mem_iff _ u; have := @same.mem_iff _ v; grind⟩
  | nodeKayles | oddDeletion =>
    simp only [Allows] at allowed ⊢
    grind [List.singleton_perm]
  | octal =>
    have rest : G.Rest X = G.Rest Y := by funext v; simp only [Rest, same.mem_iff]
    have empty : X = [] ↔ Y = [] := by simp only [← List.length_eq_zero_iff, same.length_eq]
    simpa only [Allows, rest, ne_eq, empty, same.nodup_iff, List.subset_def, same.mem_iff, same.length_eq] using allowed

theorem Move.smaller (move : rule.Move G H) : H.vertices.length < G.vertices.length := by
  obtain ⟨X, allowed, rfl⟩ := move
  obtain ⟨v, h⟩ := List.exists_mem_of_ne_nil X allowed.patch.nonempty
  exact List.length_filter_lt_length_iff_exists.2 ⟨v, allowed.patch.subset v h, by split <;> simp [h]⟩

/-- The octal game 0.07 is Arc Kayles, so a header may give it either name. -/
theorem octal_arcKayles : (octal [0, 7]).Allows G X ↔ arcKayles.Allows G X := by
  match X with
  | [] | [_] | _ :: _ :: _ :: _ => simp [Allows, Permits]
  | [u, v] =>
    have : G.Permits ([0, 7].getD ([u, v].length - 1) 0) (G.Rest [u, v]) := permits_seven
    simp only [Allows, connected_pair, this]
    grind

end Rule

/-- Induction over the moves of a rule. -/
theorem Graph.induction (rule : Rule) {P : Graph → Prop}
    (step : ∀ G, (∀ X, rule.Allows G X → P (rule.after G X)) → P G) (G : Graph) : P G :=
  step G fun X _ => induction rule step (rule.after G X)
termination_by G.vertices.length
decreasing_by exact Rule.Move.smaller ⟨X, ‹_›, rfl⟩

end GraphGames
