import GraphGames.Theory.Game

/-!
# Who wins, and when games are equal

The mex rule and the addition of nim heaps are proved once for both conventions. The misère parts follow Conway,
*On Numbers and Games*, chapter 12.
-/

namespace GraphGames.Game

/-- Whether the mover wins. -/
def Wins (misere : Bool) (G : Game) : Prop :=
  (misere ∧ G = 0) ∨ ∃ H, ∃ _ : H ∈ G, ¬Wins misere H
termination_by G.code
decreasing_by exact code_lt ‹_›

variable {m : Bool} {G G' H H' X : Game} {a b n : Nat}

theorem wins_iff : Wins m G ↔ (m ∧ G = 0) ∨ ∃ H ∈ G, ¬Wins m H := by
  rw [Wins]
  simp only [exists_prop]

theorem wins_of_mem (option : H ∈ G) (lost : ¬Wins m H) : Wins m G := wins_iff.2 (.inr ⟨H, option, lost⟩)

@[simp] theorem wins_zero : Wins m 0 ↔ m := by
  rw [wins_iff]
  simp

theorem wins_add : Wins m (G + X) ↔
    (m ∧ G = 0 ∧ X = 0) ∨ (∃ G' ∈ G, ¬Wins m (G' + X)) ∨ ∃ X' ∈ X, ¬Wins m (G + X') := by
  rw [wins_iff]
  simp only [add_eq_zero, mem_add]
  grind

/-- Either game can replace the other in any sum. -/
def Equal (m : Bool) (G H : Game) : Prop := ∀ X, Wins m (G + X) ↔ Wins m (H + X)

/-- Beside no game does the mover lose both. -/
def Unlinked (m : Bool) (G H : Game) : Prop := ∀ X, Wins m (G + X) ∨ Wins m (H + X)

theorem Equal.of_eq (eq : G = H) : Equal m G H := eq ▸ fun _ => .rfl

theorem Equal.rfl : Equal m G G := fun _ => .rfl

theorem Equal.symm (h : Equal m G H) : Equal m H G := fun X => (h X).symm

theorem Equal.trans (h : Equal m G H) (k : Equal m H X) : Equal m G X := fun Y => (h Y).trans (k Y)

theorem Equal.wins (h : Equal m G H) : Wins m G ↔ Wins m H := by simpa using h 0

theorem Equal.add (g : Equal m G G') (h : Equal m H H') : Equal m (G + H) (G' + H') := fun X => by
  rw [add_assoc, g, show G' + (H + X) = H + (G' + X) by ac_rfl, h, show H' + (G' + X) = G' + H' + X by ac_rfl]

theorem Unlinked.symm (h : Unlinked m G H) : Unlinked m H G := fun X => (h X).symm

theorem Unlinked.congr (h : Unlinked m G H) (left : Equal m G G') (right : Equal m H H') : Unlinked m G' H' :=
  fun X => (h X).imp (left X).1 (right X).1

theorem Unlinked.add (h : Unlinked m G H) (X : Game) : Unlinked m (G + X) (H + X) := fun Y => by
  simpa only [add_assoc] using h (X + Y)

theorem unlinked_of_mem (option : H ∈ G) : Unlinked m G H := fun X =>
  Classical.or_iff_not_imp_right.2 (wins_of_mem (add_mem_left option X))

theorem unlinked_nim (ne : a ≠ b) : Unlinked m (nim a) (nim b) :=
  (Nat.lt_or_gt_of_ne ne).elim (fun lt => (unlinked_of_mem (nim_mem lt)).symm) fun gt => unlinked_of_mem (nim_mem gt)

/-- The mex rule. To equal 0 in misère play, a game must also be won by the mover. -/
theorem equal_nim (lacks : ∀ H ∈ G, Unlinked m H (nim n)) (lower : ∀ k < n, ∃ H ∈ G, Equal m H (nim k))
    (proviso : m → n = 0 → Wins m G) : Equal m G (nim n) := by
  intro X
  induction X with | step X ih
  constructor
  · intro wins
    obtain ⟨misere, rfl, rfl⟩ | ⟨H, option, lost⟩ | ⟨X', option, lost⟩ := wins_add.1 wins
    · have : n = 0 := Nat.eq_zero_of_not_pos fun pos => by simpa using lower 0 pos
      simp [this, misere]
    · exact (lacks H option X).resolve_left lost
    · exact wins_of_mem (add_mem_right _ option) (by rwa [← ih X' option])
  · intro wins
    obtain ⟨misere, zero, rfl⟩ | ⟨H, option, lost⟩ | ⟨X', option, lost⟩ := wins_add.1 wins
    · simpa using proviso misere (nim_eq_zero.1 zero)
    · obtain ⟨k, lt, rfl⟩ := mem_nim.1 option
      obtain ⟨H, option, equal⟩ := lower k lt
      exact wins_of_mem (add_mem_left option X) (by rwa [equal X])
    · exact wins_of_mem (add_mem_right _ option) (by rwa [ih X' option])

theorem loses_nim_one : ¬Wins true (nim 1) := by
  rw [wins_iff]
  simp [mem_nim]

/-! ## Adding nim heaps -/

theorem xor_cancel (a b : Nat) : a ^^^ b ^^^ b = a := by simp [Nat.xor_assoc]

private theorem lt_xor_cases {c : Nat} (lt : c < a ^^^ b) : c ^^^ b < a ∨ c ^^^ a < b := by
  induction c using Nat.strongRecOn generalizing a b with | ind c ih
  by_cases zero : c = 0
  · have : a ≠ b := by rintro rfl; simp at lt
    simp only [zero, Nat.zero_xor]
    omega
  have half (x y : Nat) := @Nat.xor_div_two x y
  have odd (x y : Nat) := @Nat.xor_mod_two_eq_one x y
  have := half a b; have := half c b; have := half c a
  by_cases high : c / 2 < a / 2 ^^^ b / 2
  · have := ih (c / 2) (by omega) high
    omega
  · have same : c / 2 = a / 2 ^^^ b / 2 := by omega
    have : c / 2 ^^^ b / 2 = a / 2 := by rw [same, xor_cancel]
    have : c / 2 ^^^ a / 2 = b / 2 := by rw [same, Nat.xor_comm (a / 2), xor_cancel]
    have := odd a b; have := odd c b; have := odd c a
    omega

/-- Heaps add by XOR, in misère play only if at most one is above 1. -/
theorem nim_add {a b : Nat} (small : m → a < 2 ∨ b < 2) : Equal m (nim a + nim b) (nim (a ^^^ b)) := by
  have left k (lt : k < a) := @nim_add k b (by grind)
  have right k (lt : k < b) := @nim_add a k (by grind)
  have cancel (x y : Nat) : x ^^^ (y ^^^ x) = y := by rw [Nat.xor_comm, xor_cancel]
  refine equal_nim (fun H option => ?_) (fun k lt => ?_) fun misere zero => ?_
  · obtain ⟨_, heap, rfl⟩ | ⟨_, heap, rfl⟩ := mem_add.1 option <;> obtain ⟨k, lt, rfl⟩ := mem_nim.1 heap
    · exact (unlinked_nim fun eq => Nat.ne_of_lt lt (by rw [← xor_cancel k b, eq, xor_cancel])).congr (left k lt).symm .rfl
    · refine (unlinked_nim fun eq => Nat.ne_of_lt lt ?_).congr (right k lt).symm .rfl
      rw [← cancel a k, Nat.xor_comm k, eq, Nat.xor_comm a b, cancel]
  · obtain lt | lt := lt_xor_cases lt
    · exact ⟨_, add_mem_left (nim_mem lt) _, by simpa only [xor_cancel] using left _ lt⟩
    · exact ⟨_, add_mem_right _ (nim_mem lt), by simpa only [cancel] using right _ lt⟩
  · have : a = b := by rw [← xor_cancel a b, zero, Nat.zero_xor]
    subst misere this
    obtain rfl | rfl : a = 0 ∨ a = 1 := by have := small rfl; omega
    · simp
    · exact wins_of_mem (add_mem_left (nim_mem Nat.one_pos) _) (by simpa using loses_nim_one)
termination_by a + b

/-! ## Normal play -/

theorem equal_zero (lost : ¬Wins false G) : Equal false G 0 := by
  suffices (¬Wins false G → Equal false G (nim 0)) ∧ (Wins false G → Unlinked false G (nim 0)) by
    simpa using this.1 lost
  clear lost
  induction G with | step G ih
  refine ⟨fun lost => equal_nim (fun H option => (ih H option).2 ?_) (by simp) (by simp), fun wins => ?_⟩
  · exact Classical.byContradiction fun h => lost (wins_of_mem option h)
  · obtain ⟨H, option, lost⟩ := (wins_iff.1 wins).resolve_left (by simp)
    exact (unlinked_of_mem option).congr .rfl ((ih H option).1 lost)

/-- The second player answers each move in one copy with the same move in the other. -/
theorem loses_double (G : Game) : ¬Wins false (G + G) := by
  induction G with | step G ih
  intro wins
  obtain ⟨no, _⟩ | ⟨H, option, lost⟩ | ⟨H, option, lost⟩ := wins_add.1 wins
  · cases no
  · exact lost (wins_of_mem (add_mem_right H option) (ih H option))
  · exact lost (wins_of_mem (add_mem_left option H) (ih H option))

theorem cancel_double (G : Game) : Equal false (G + G) 0 := equal_zero (loses_double G)

theorem equal_nim_iff : Equal false G (nim n) ↔ ¬Wins false (G + nim n) := by
  refine ⟨fun equal => mt (equal _).1 (loses_double _), fun lost => ?_⟩
  have twice : Equal false (G + nim n + nim n) G := by
    simpa [add_assoc] using Equal.add (.rfl (G := G)) (cancel_double (nim n))
  simpa using twice.symm.trans ((equal_zero lost).add .rfl)

end GraphGames.Game
