/-!
# Impartial games and their sums

A game is the finite set of its options. Ackermann's coding makes each such set one number, so games with the same
options are equal, and sums obey real equations. The numbers are far too large to compute, and occur only in proofs.
-/

namespace GraphGames

structure Game where
  code : Nat

namespace Game

instance : Membership Game Game := ⟨fun G H => G.code.testBit H.code⟩
instance : Zero Game := ⟨⟨0⟩⟩

variable {G H X : Game}

@[simp] theorem not_mem_zero : ¬X ∈ (0 : Game) := by
  show ¬Nat.testBit 0 _ = true
  simp

@[ext] theorem ext (same : ∀ X, X ∈ G ↔ X ∈ H) : G = H :=
  congrArg mk (Nat.eq_of_testBit_eq fun i => Bool.eq_iff_iff.2 (same ⟨i⟩))

theorem eq_zero : G = 0 ↔ ∀ X, ¬X ∈ G := by simp [Game.ext_iff]

theorem code_lt (option : H ∈ G) : H.code < G.code :=
  Nat.lt_of_lt_of_le Nat.lt_two_pow_self (Nat.ge_two_pow_of_testBit option)

@[induction_eliminator]
theorem induction {P : Game → Prop} (step : ∀ G, (∀ H ∈ G, P H) → P G) (G : Game) : P G :=
  step G fun H _ => induction step H
termination_by G.code
decreasing_by exact code_lt ‹_›

/-! ## The game tree of a position -/

private theorem exists_code (P : Nat → Prop) (n : Nat) : ∃ c < 2 ^ n, ∀ i, c.testBit i ↔ i < n ∧ P i := by
  induction n with
  | zero => exact ⟨0, by simp⟩
  | succ n ih =>
    obtain ⟨c, small, bits⟩ := ih
    by_cases P n
    · exact ⟨c ||| 2 ^ n, Nat.or_lt_two_pow (by omega) (by omega), by simp [bits, Nat.testBit_two_pow]; grind⟩
    · exact ⟨c, by omega, by grind⟩

private def tower : Nat → Nat
  | 0 => 0
  | n + 1 => 2 ^ tower n

private theorem tower_mono {a b : Nat} (le : a ≤ b) : tower a ≤ tower b := by
  induction le with
  | refl => exact Nat.le_refl _
  | step _ ih => exact Nat.le_trans ih (Nat.le_of_lt Nat.lt_two_pow_self)

private noncomputable def tree {α : Type} (Move : α → α → Prop) (size : α → Nat) (p : α) : Game :=
  ⟨(exists_code (fun i => ∃ q, ∃ _ : size q < size p, Move p q ∧ tree Move size q = ⟨i⟩) (tower (size p))).choose⟩
termination_by size p

/-- Positions have game trees, if every move makes them smaller. -/
theorem exists_tree {α : Type} (Move : α → α → Prop) (size : α → Nat) (ends : ∀ p q, Move p q → size q < size p) :
    ∃ game : α → Game, ∀ p X, X ∈ game p ↔ ∃ q, Move p q ∧ game q = X := by
  have spec p : (tree Move size p).code < tower (size p + 1) ∧ ∀ i, (tree Move size p).code.testBit i ↔
      i < tower (size p) ∧ ∃ q, ∃ _ : size q < size p, Move p q ∧ tree Move size q = ⟨i⟩ := by
    rw [tree]
    exact (exists_code _ _).choose_spec
  refine ⟨tree Move size, fun p X => ((spec p).2 X.code).trans ⟨fun ⟨_, q, _, found⟩ => ⟨q, found⟩, ?_⟩⟩
  rintro ⟨q, move, rfl⟩
  exact ⟨Nat.lt_of_lt_of_le (spec q).1 (tower_mono (ends p q move)), q, ends p q move, move, rfl⟩

/-! ## Sums and nim heaps -/

private theorem exists_add : ∃ add : Game → Game → Game,
    ∀ G H X, X ∈ add G H ↔ (∃ G' ∈ G, add G' H = X) ∨ ∃ H' ∈ H, add G H' = X := by
  obtain ⟨game, options⟩ := exists_tree (α := Game × Game)
    (fun p q => (q.1 ∈ p.1 ∧ q.2 = p.2) ∨ (q.1 = p.1 ∧ q.2 ∈ p.2)) (fun p => p.1.code + p.2.code)
    (by grind [→ code_lt])
  exact ⟨fun G H => game (G, H), by simp only [options, Prod.exists]; grind⟩

@[irreducible] noncomputable def add : Game → Game → Game := exists_add.choose

noncomputable instance : Add Game := ⟨add⟩

theorem mem_add : X ∈ G + H ↔ (∃ G' ∈ G, G' + H = X) ∨ ∃ H' ∈ H, G + H' = X := by
  simp only [HAdd.hAdd, Add.add, add]
  exact exists_add.choose_spec G H X

theorem add_mem_left (option : X ∈ G) (H : Game) : X + H ∈ G + H := mem_add.2 (.inl ⟨X, option, rfl⟩)

theorem add_mem_right (G : Game) (option : X ∈ H) : G + X ∈ G + H := mem_add.2 (.inr ⟨X, option, rfl⟩)

theorem add_comm (G H : Game) : G + H = H + G := by
  induction G generalizing H with | step G ihG
  induction H with | step H ihH
  ext X
  simp only [mem_add]
  grind

@[simp] theorem add_zero (G : Game) : G + 0 = G := by
  induction G with | step G ih
  ext X
  simp only [mem_add, not_mem_zero]
  grind

@[simp] theorem zero_add (G : Game) : 0 + G = G := by rw [add_comm, add_zero]

theorem add_assoc (A B C : Game) : A + B + C = A + (B + C) := by
  induction A generalizing B C with | step A ihA
  induction B generalizing C with | step B ihB
  induction C with | step C ihC
  ext X
  simp only [mem_add]
  constructor
  · rintro (⟨_, ⟨A', h, rfl⟩ | ⟨B', h, rfl⟩, rfl⟩ | ⟨C', h, rfl⟩)
    · exact .inl ⟨A', h, (ihA A' h B C).symm⟩
    · exact .inr ⟨_, .inl ⟨B', h, rfl⟩, (ihB B' h C).symm⟩
    · exact .inr ⟨_, .inr ⟨C', h, rfl⟩, (ihC C' h).symm⟩
  · rintro (⟨A', h, rfl⟩ | ⟨_, ⟨B', h, rfl⟩ | ⟨C', h, rfl⟩, rfl⟩)
    · exact .inl ⟨_, .inl ⟨A', h, rfl⟩, ihA A' h B C⟩
    · exact .inl ⟨_, .inr ⟨B', h, rfl⟩, ihB B' h C⟩
    · exact .inr ⟨C', h, ihC C' h⟩

instance : Std.Commutative (α := Game) (· + ·) := ⟨add_comm⟩
instance : Std.Associative (α := Game) (· + ·) := ⟨add_assoc⟩

theorem add_eq_zero : G + H = 0 ↔ G = 0 ∧ H = 0 := by
  refine ⟨fun sum => ?_, by simp +contextual⟩
  simp only [eq_zero] at sum ⊢
  exact ⟨fun _ option => sum _ (add_mem_left option H), fun _ option => sum _ (add_mem_right G option)⟩

@[irreducible] noncomputable def nim : Nat → Game := (exists_tree (fun n k : Nat => k < n) id fun _ _ => id).choose

theorem mem_nim {n : Nat} : X ∈ nim n ↔ ∃ k < n, nim k = X := by
  unfold nim
  exact (exists_tree (fun n k : Nat => k < n) id fun _ _ => id).choose_spec n X

theorem nim_mem {k n : Nat} (lt : k < n) : nim k ∈ nim n := mem_nim.2 ⟨k, lt, rfl⟩

@[simp] theorem nim_eq_zero {n : Nat} : nim n = 0 ↔ n = 0 :=
  ⟨fun h => Nat.eq_zero_of_not_pos fun pos => eq_zero.1 h _ (nim_mem pos), by simp +contextual [eq_zero, mem_nim]⟩

@[simp] theorem nim_zero : nim 0 = 0 := nim_eq_zero.2 rfl

/-- So many nim heaps of 2. -/
noncomputable def twos : Nat → Game
  | 0 => 0
  | k + 1 => twos k + nim 2

theorem twos_add (j k : Nat) : twos (j + k) = twos j + twos k := by
  induction k with
  | zero => simp [twos]
  | succ k ih => rw [← Nat.add_assoc, twos, twos, ih, add_assoc]

theorem mem_twos {k : Nat} : X ∈ twos k ↔ 0 < k ∧ ∃ size < 2, twos (k - 1) + nim size = X := by
  induction k generalizing X with
  | zero => simp [twos]
  | succ k ih =>
    refine ⟨fun option => ?_, fun ⟨_, size, small, eq⟩ => eq ▸ add_mem_right _ (nim_mem small)⟩
    obtain ⟨_, h, rfl⟩ | ⟨_, h, rfl⟩ := mem_add.1 option
    · obtain ⟨pos, size, small, rfl⟩ := ih.1 h
      obtain ⟨j, rfl⟩ := Nat.exists_eq_add_one.2 pos
      exact ⟨by omega, size, small, by simp only [Nat.add_sub_cancel, twos]; ac_rfl⟩
    · obtain ⟨size, small, rfl⟩ := mem_nim.1 h
      exact ⟨by omega, size, small, rfl⟩

end Game
end GraphGames
