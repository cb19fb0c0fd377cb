import GraphGames.Theory.Equality

/-!
# What a proof's facts mean, and the rules Option, Value and Sums

A *summand* has the value n if it equals a heap of n. A *whole* position has it if the mover loses beside that heap.
-/

namespace GraphGames
open Game

def Has (m whole : Bool) (G : Game) (n : Nat) : Prop :=
  if whole then ¬Wins m (G + nim n) else Equal m G (nim n)

def Lacks (m whole : Bool) (G : Game) (n : Nat) : Prop :=
  if whole then Wins m (G + nim n) else Unlinked m G (nim n)

variable {m whole : Bool} {G H : Game} {k n s : Nat}

theorem Has.lacks (has : Has m whole G k) (ne : k ≠ n) : Lacks m whole G n := by
  cases whole
  · exact (unlinked_nim ne).congr (Equal.symm has) .rfl
  · have := unlinked_nim (m := m) ne G
    simp only [add_comm _ G] at this
    exact this.resolve_left has

/-- The rule Option. -/
theorem lacks_of_option (option : H ∈ G) (has : Has m whole H n) : Lacks m whole G n := by
  cases whole
  · exact (unlinked_of_mem option).congr .rfl has
  · exact wins_of_mem (add_mem_left option _) has

/-- The rule Value, for a position with no move. -/
theorem has_zero : Has m whole 0 (m && whole).toNat := by
  cases m <;> cases whole <;> simp [Has, Equal.rfl, loses_nim_one]

/-- The rule Value, for a position with a move. -/
theorem has_of_options (moves : G ≠ 0) (lacks : ∀ H ∈ G, Lacks m whole H n) (lower : ∀ k < n, ∃ H ∈ G, Has m whole H k)
    (proviso : m → whole = false → n = 0 → ∃ H ∈ G, Has m whole H 1) : Has m whole G n := by
  cases whole
  · refine equal_nim lacks lower fun misere zero => ?_
    obtain ⟨H, option, one⟩ := proviso misere rfl zero
    exact wins_of_mem option (by rw [Equal.wins one, misere]; exact loses_nim_one)
  · intro wins
    obtain ⟨_, zero, _⟩ | ⟨H, option, lost⟩ | ⟨_, heap, lost⟩ := wins_add.1 wins
    · exact moves zero
    · exact lost (lacks H option)
    · obtain ⟨k, lt, rfl⟩ := mem_nim.1 heap
      obtain ⟨H, option, has⟩ := lower k lt
      exact lost (lacks_of_option option has)

/-- The rule Sums: a heap beside a position shifts its facts. -/
theorem beside_heap (equal : Equal m H (G + nim s)) (small : m → s < 2 ∨ (whole = false ∧ n < 2)) :
    (Has m whole G n → Has m whole H (n ^^^ s)) ∧ (Lacks m whole G n → Lacks m whole H (n ^^^ s)) := by
  cases whole
  · have sum := @nim_add m n s (by grind)
    exact ⟨fun has => equal.trans ((Equal.add has .rfl).trans sum),
      fun lacks => (Unlinked.add lacks _).congr equal.symm sum⟩
  · have sum := @nim_add m (n ^^^ s) s (by grind)
    rw [xor_cancel, add_comm] at sum
    have : Wins m (H + nim (n ^^^ s)) ↔ Wins m (G + nim n) := by
      rw [equal, add_assoc]
      exact (Equal.add .rfl sum).wins
    simp [Has, Lacks, this]

/-- In misère play a heap of 3 is a heap of 2 and a heap of 1. -/
theorem split_heap (small : n < 4) : Equal true (nim n) (twos (n / 2) + nim (n % 2)) := by
  obtain rfl | rfl | rfl | rfl : n = 0 ∨ n = 1 ∨ n = 2 ∨ n = 3 := by omega
  iterate 3 simp [twos, Equal.rfl]
  simpa [twos] using (@nim_add true 2 1 (by simp)).symm

/-! ## What is known of a position -/

inductive Facts
  | value (n : Nat)
  /-- It has none of these values. -/
  | lacking (values : List Nat)

namespace Facts

def Hold (m whole : Bool) (G : Game) : Facts → Prop
  | value n => Has m whole G n
  | lacking values => ∀ n ∈ values, Lacks m whole G n

def lacks (n : Nat) : Facts → Bool
  | value own => own != n
  | lacking values => values.contains n

def withOption (n : Nat) : Facts → Facts
  | value own => value own
  | lacking values => lacking (values.insert n)

def shift (s : Nat) : Facts → Facts
  | value n => value (n ^^^ s)
  | lacking values => lacking (values.map (· ^^^ s))

/-- The facts about the values 0 and 1. -/
def low : Facts → Facts
  | value n => if n < 2 then value n else lacking [0, 1]
  | lacking values => lacking (values.filter (· < 2))

variable {facts : Facts}

theorem Hold.lacks (hold : facts.Hold m whole G) (h : facts.lacks n) : Lacks m whole G n := by
  cases facts with
  | value own => exact Has.lacks hold (by simpa [Facts.lacks] using h)
  | lacking values => exact hold n (by simpa [Facts.lacks] using h)

theorem Hold.withOption (hold : facts.Hold m whole G) (option : H ∈ G) (has : Has m whole H n) :
    (facts.withOption n).Hold m whole G := by
  cases facts with
  | value own => exact hold
  | lacking values => exact fun k h => (List.mem_insert_iff.1 h).elim (· ▸ lacks_of_option option has) (hold k)

theorem Hold.shift (hold : facts.Hold m whole G) (equal : Equal m H (G + nim s)) (small : m → s < 2) :
    (facts.shift s).Hold m whole H := by
  cases facts with
  | value n => exact (beside_heap equal (.inl ∘ small)).1 hold
  | lacking values => exact List.forall_mem_map.2 fun n h => (beside_heap equal (.inl ∘ small)).2 (hold n h)

theorem Hold.shift_low (hold : facts.Hold m false G) (equal : Equal m H (G + nim s)) :
    (facts.low.shift s).Hold m false H := by
  have beside {n} (small : n < 2) := beside_heap (whole := false) (n := n) equal fun _ => .inr ⟨rfl, small⟩
  cases facts with
  | value n =>
    simp only [low]
    split
    · exact (beside ‹_›).1 hold
    · exact List.forall_mem_map.2 fun k h => (beside (by grind)).2 (Has.lacks hold (by grind))
  | lacking values => exact List.forall_mem_map.2 fun n h => (beside (by grind)).2 (hold n (by grind))

end Facts
end GraphGames
