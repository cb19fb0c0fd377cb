import GraphGames.Theory.Facts
import GraphGames.Theory.Sums

/-! # From game trees back to the definitions, which count rounds -/

namespace GraphGames
open Game

variable {rule : Rule} {m : Bool} {G A B : Graph} {a b n : Nat}

/-- Rounds to spare change nothing. -/
theorem winsWithin_iff {α : Type} {Move : α → α → Prop} (game : α → Game) (size : α → Nat)
    (options : ∀ p K, K ∈ game p ↔ ∃ q, Move p q ∧ game q = K) (ends : ∀ p q, Move p q → size q < size p)
    (rounds : Nat) (p : α) (enough : size p ≤ rounds) : WinsWithin m Move rounds p ↔ Wins m (game p) := by
  have stuck p : game p = 0 ↔ ∀ q, ¬Move p q := by simp only [eq_zero, options]; grind
  induction rounds generalizing p with
  | zero => simp [WinsWithin, (stuck p).2 (by grind)]
  | succ rounds ih =>
    rw [WinsWithin, wins_iff, stuck]
    simp only [options]
    grind

theorem winning_iff : rule.Winning m G ↔ Wins m (rule.game G) :=
  winsWithin_iff rule.game (·.vertices.length) (fun _ _ => mem_game_move) (fun _ _ => Rule.Move.smaller) _ G (Nat.le_refl _)

theorem hasValue_iff : rule.HasValue m G n ↔ ¬Wins m (rule.game G + nim n) := by
  refine not_congr (winsWithin_iff (fun p => rule.game p.1 + nim p.2) (fun p => p.1.vertices.length + p.2) ?_ ?_ _ (G, n)
    (Nat.le_refl _))
  · simp only [mem_add, mem_game_move, mem_nim, Rule.MoveBesideHeap, Prod.exists]
    grind
  · simp only [Rule.MoveBesideHeap]
    grind [→ Rule.Move.smaller]

/-- The Sprague-Grundy theorem: in normal play, the value of a disjoint union is the XOR of the values. -/
theorem sprague_grundy {f g : Nat → Nat} (split : Split f g A B G) (left : rule.HasValue false A a)
    (right : rule.HasValue false B b) : rule.HasValue false G (a ^^^ b) := by
  rw [hasValue_iff, ← equal_nim_iff] at *
  exact split.game ▸ (left.add right).trans (nim_add (by simp))

/-- A claim is about a summand in normal play, and about a whole position in misère play. -/
theorem evaluates_none (lacks : Lacks m m (rule.game G) 0) : rule.Evaluates m G none := by
  suffices Wins m (rule.game G) by simpa [Rule.Evaluates, winning_iff]
  cases m
  · simpa using lacks 0
  · simpa [Lacks] using lacks

theorem evaluates_some (has : Has m m (rule.game G) n) : rule.Evaluates m G (some n) := by
  have lost : ¬Wins m (rule.game G + nim n) := by
    cases m
    · exact equal_nim_iff.1 has
    · exact has
  refine ⟨?_, by simpa [hasValue_iff]⟩
  by_cases zero : n = 0
  · simpa [zero, winning_iff] using lost
  · simpa [zero] using (evaluates_none (has.lacks zero)).1

theorem winsArcKaylesWithin_iff {rounds : Nat} :
    WinsArcKaylesWithin rounds G ↔ WinsWithin false Rule.arcKayles.Move rounds G := by
  induction rounds generalizing G with
  | zero => simp [WinsArcKaylesWithin, WinsWithin]
  | succ rounds ih =>
    have after X : Rule.arcKayles.after G X = G.delete X := rfl
    simp only [WinsArcKaylesWithin, WinsWithin, ih, Rule.Move, Rule.Allows, after]
    grind

end GraphGames
