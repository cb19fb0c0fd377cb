import GraphGames.Claiming.Strategy

/-! # Lehman's strategy, for any closure with exchange: a graph's for Short, and its dual for Cut -/

namespace GraphGames

/-- A matroid, by the elements that each set spans. -/
structure Closure where
  Spans : Region → Nat → Prop
  mono : ∀ {X Y : Region} {e}, Spans X e → (∀ v, X v → Y v) → Spans Y e
  self : ∀ {X : Region} {e}, X e → Spans X e
  drop : ∀ {X : Region} {x e}, Spans X x → Spans (fun v => X v ∨ v = x) e → Spans X e
  exchange : ∀ {X : Region} {x e}, Spans (fun v => X v ∨ v = x) e → ¬Spans X e → Spans (fun v => X v ∨ v = e) x

namespace Closure
variable (M : Closure)

theorem drop_all {X : Region} {B : List Nat} {e} (all : ∀ b ∈ B, M.Spans X b) (h : M.Spans (fun v => X v ∨ v ∈ B) e) : M.Spans X e := by
  induction B with
  | nil => exact M.mono h (by simp)
  | cons b B ih =>
    exact ih (by grind) (M.drop (x := b) (M.mono (all b (by simp)) (by grind)) (M.mono h (by grind)))

/-- Two disjoint sets that span each other win going second, for a target that depends only on the span. -/
theorem lehman {W : Target} (spanned : ∀ {X : Region} {x}, M.Spans X x → W.Met (fun v => X v ∨ v = x) → W.Met X)
    (n : Nat) (S : Region) (A B : List Nat) (size : A.length + B.length ≤ n) (apart : ∀ v ∈ A, v ∉ B)
    (first : W.Met (fun v => S v ∨ v ∈ A) ∧ ∀ e ∈ B, M.Spans (fun v => S v ∨ v ∈ A) e)
    (second : W.Met (fun v => S v ∨ v ∈ B) ∧ ∀ e ∈ A, M.Spans (fun v => S v ∨ v ∈ B) e) :
    Second W n S fun v => v ∈ A ∨ v ∈ B := by
  induction n generalizing S A B with
  | zero => exact .met (W.mono first.1 (by simp [List.length_eq_zero_iff.1 (show A.length = 0 by omega)]))
  | succ n ih =>
    have key (A B : List Nat) (size : A.length + B.length ≤ n + 1) (apart : ∀ v ∈ A, v ∉ B)
        (first : W.Met (fun v => S v ∨ v ∈ A) ∧ ∀ e ∈ B, M.Spans (fun v => S v ∨ v ∈ A) e)
        (second : W.Met (fun v => S v ∨ v ∈ B) ∧ ∀ e ∈ A, M.Spans (fun v => S v ∨ v ∈ B) e) (x) (cut : x ∈ A) :
        First W (n + 1) S fun v => (v ∈ A ∨ v ∈ B) ∧ v ≠ x := by
      have shorter : (A.filter (· ≠ x)).length < A.length := List.length_filter_lt_length_iff_exists.2 ⟨x, cut, by simp⟩
      have rest v : v ∈ A.filter (· ≠ x) ↔ v ∈ A ∧ v ≠ x := by simp
      generalize A.filter (· ≠ x) = A' at shorter rest
      have mended {S' : Region} (more : ∀ v, S v → S' v) (spans : M.Spans (fun v => S' v ∨ v ∈ A') x) :
          W.Met (fun v => S' v ∨ v ∈ A') ∧ ∀ e ∈ B, M.Spans (fun v => S' v ∨ v ∈ A') e :=
        ⟨spanned spans (W.mono first.1 (by grind)), fun e mem => M.drop spans (M.mono (first.2 e mem) (by grind))⟩
      by_cases whole : ∀ y ∈ B, M.Spans (fun v => S v ∨ v ∈ A') y
      · have spans := M.drop_all whole (M.mono (second.2 x cut) (by grind))
        exact (ih S A' B (by omega) (by grind) (mended (by simp) spans) ⟨second.1, by grind⟩).first.mono (by omega) (by simp) (by grind)
      · obtain ⟨y, mem, lost⟩ : ∃ y ∈ B, ¬M.Spans (fun v => S v ∨ v ∈ A') y := by simpa using whole
        have spans := M.exchange (x := x) (M.mono (first.2 y mem) (by grind)) lost
        have := ih (fun v => S v ∨ v = y) A' B (by omega) (by grind) (mended (by grind) (M.mono spans (by grind)))
          ⟨W.mono second.1 (by grind), fun e mem => M.mono (second.2 e (by grind)) (by grind)⟩
        exact this.after (y := y) (by simp) (by grind) (by grind)
    intro x
    by_cases inA : x ∈ A
    · exact key A B size apart first second x inA
    by_cases inB : x ∈ B
    · exact (key B A (by omega) (by grind) second first x inB).mono (Nat.le_refl _) (by simp) (by grind)
    cases same : A with
    | nil => exact .met (W.mono first.1 (by simp [same]))
    | cons a _ => exact (key A B size apart first second a (by simp [same])).mono (Nat.le_refl _) (by simp) (by grind)

/-- An element is spanned here if the elements outside the set do not span it there. -/
def dual : Closure where
  Spans X e := X e ∨ ¬M.Spans (fun v => ¬X v ∧ v ≠ e) e
  mono h sub := h.imp (sub _) fun lost spans => lost (M.mono spans (by grind))
  self := .inl
  drop {X x e} known h := by
    by_cases same : e = x
    · exact same ▸ known
    refine Classical.or_iff_not_imp_left.2 fun out spans => h.elim (by grind) fun lost => ?_
    refine known.elim (fun has => lost (M.mono spans (by grind))) fun bridge => bridge ?_
    exact M.mono (M.exchange (x := x) (M.mono spans (by grind)) lost) (by grind)
  exchange {X x e} h fresh := by
    by_cases same : e = x
    · exact .inl (.inr same.symm)
    refine .inr fun spans => h.elim (by grind) fun lost => fresh (.inr fun other => lost ?_)
    exact M.drop (x := x) (M.mono spans (by grind)) (M.mono other (by grind))

/-- No member of the list is spanned by the others and `K`. -/
def Independent (K : Region) (F : List Nat) : Prop := ∀ e ∈ F, ¬M.Spans (fun v => K v ∨ v ∈ F ∧ v ≠ e) e

theorem independent_cons {K : Region} {F y} (h : M.Independent K F) (fresh : ¬M.Spans (fun v => K v ∨ v ∈ F) y) :
    M.Independent K (y :: F) := fun e mem spans => by
  by_cases same : e = y
  · exact fresh (same ▸ M.mono spans (by grind))
  · exact fresh (M.mono (M.exchange (x := y) (M.mono spans (by grind)) (h e (by grind))) (by grind))

end Closure

/-! ## Graphs -/

namespace Joined
variable {R R' : Nat → Nat → Prop} {u v w : Nat}

theorem trans (one : Joined R u v) (two : Joined R v w) : Joined R u w := by
  induction two with
  | stay => exact one
  | step _ edge ih => exact ih.step edge

theorem symm (h : Joined R u v) : Joined R v u := by
  induction h with
  | stay => exact stay
  | step _ edge ih => exact (stay.step edge.symm).trans ih

theorem mono (h : Joined R u v) (sub : ∀ a b, R a b → R' a b) : Joined R' u v := by
  induction h with
  | stay => exact stay
  | step _ edge ih => exact ih.step (by grind)

end Joined

/-- Joined by the edges in `X`. -/
def Linked (ends : Nat → Nat × Nat) (X : Region) := Joined fun u v => ∃ e, X e ∧ ends e = (u, v)

namespace Linked
variable {ends : Nat → Nat × Nat} {X Y : Region} {u v x : Nat}

theorem mono (h : Linked ends X u v) (sub : ∀ e, X e → Y e) : Linked ends Y u v := Joined.mono h (by grind)

theorem edge (h : X x) : Linked ends X (ends x).1 (ends x).2 := Joined.stay.step (.inl ⟨x, h, rfl⟩)

theorem insert : Linked ends (fun e => X e ∨ e = x) u v ↔ Linked ends X u v ∨
    (Linked ends X u (ends x).1 ∧ Linked ends X (ends x).2 v) ∨ (Linked ends X u (ends x).2 ∧ Linked ends X (ends x).1 v) := by
  constructor
  · intro h
    induction h with
    | stay => exact .inl .stay
    | @step a b _ edge ih =>
      have stay v : Linked ends X v v := .stay
      by_cases old : (∃ e, X e ∧ ends e = (a, b)) ∨ ∃ e, X e ∧ ends e = (b, a)
      · exact ih.imp (·.step old) (.imp (.imp_right (·.step old)) (.imp_right (·.step old)))
      · have := stay a
        have := stay b
        obtain same | same : ends x = (a, b) ∨ ends x = (b, a) := by grind
        all_goals simp only [same] at ih ⊢; grind
  · have up {a b} (h : Linked ends X a b) : Linked ends (fun e => X e ∨ e = x) a b := h.mono fun _ => .inl
    have new : Linked ends (fun e => X e ∨ e = x) _ _ := edge (.inr rfl)
    rintro (h | ⟨one, two⟩ | ⟨one, two⟩)
    · exact up h
    · exact ((up one).trans new).trans (up two)
    · exact ((up one).trans new.symm).trans (up two)

theorem drop (known : Linked ends X (ends x).1 (ends x).2) (h : Linked ends (fun e => X e ∨ e = x) u v) : Linked ends X u v := by
  obtain h | ⟨one, two⟩ | ⟨one, two⟩ := insert.1 h
  · exact h
  · exact (one.trans known).trans two
  · exact (one.trans known.symm).trans two

end Linked

def graphic (ends : Nat → Nat × Nat) : Closure where
  Spans X e := Linked ends X (ends e).1 (ends e).2
  mono := Linked.mono
  self := Linked.edge
  drop := Linked.drop
  exchange h fresh := by
    obtain h | ⟨one, two⟩ | ⟨one, two⟩ := Linked.insert.1 h
    · exact absurd h fresh
    · exact Linked.insert.2 (.inr (.inl ⟨one.symm, two.symm⟩))
    · exact Linked.insert.2 (.inr (.inr ⟨two, one⟩))

end GraphGames
