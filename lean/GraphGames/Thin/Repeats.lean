import GraphGames.Checker.Board

/-! # The arithmetic of Guy and Smith's argument -/

namespace GraphGames

/-- From `start` on, values repeat with the `period`. The period 0 says nothing. -/
structure Repeat where
  start : Nat
  period : Nat
deriving DecidableEq, Inhabited

namespace Repeat

@[inline] def reduce (r : Repeat) (a : Nat) : Nat := if a < r.start + r.period then a else r.start + (a - r.start) % r.period

def Alike (r : Repeat) (a b : Nat) : Prop := a = b ∨ (r.start ≤ a ∧ r.start ≤ b ∧ (r.period : Int) ∣ (a : Int) - b)

variable {r s : Repeat} {a b c d k : Nat}

theorem reduce_lt (pos : 0 < r.period) : r.reduce a < r.start + r.period := by
  have := Nat.mod_lt (a - r.start) pos
  unfold reduce
  split <;> omega

theorem reduce_zero (zero : r.period = 0) : r.reduce a = a := by
  simp only [reduce, zero, Nat.mod_zero]
  split <;> omega

theorem reduce_eq (le : r.start ≤ a) : r.reduce a = r.start + (a - r.start) % r.period := by
  unfold reduce
  split
  · rw [Nat.mod_eq_of_lt (by omega)]; omega
  · rfl

theorem alike_reduce : r.Alike a (r.reduce a) := by
  by_cases le : r.start ≤ a
  · rw [reduce_eq le]
    have := Nat.div_add_mod (a - r.start) r.period
    exact .inr ⟨le, by omega, ((a - r.start) / r.period : Nat), by rw [← Int.natCast_mul]; omega⟩
  · exact .inl (if_pos (by omega)).symm

namespace Alike

theorem symm (h : r.Alike a b) : r.Alike b a :=
  h.imp .symm fun ⟨one, two, dvd⟩ => ⟨two, one, Int.neg_sub .. ▸ Int.dvd_neg.2 dvd⟩

theorem dvd (h : r.Alike a b) : (r.period : Int) ∣ (a : Int) - b := h.elim (by rintro rfl; simp) (·.2.2)

theorem reduce (h : r.Alike a b) : r.reduce a = r.reduce b := by
  obtain rfl | ⟨one, two, dvd⟩ := h
  · rfl
  rw [reduce_eq one, reduce_eq two]
  congr 1
  refine Int.natCast_inj.1 ?_
  rw [Int.natCast_emod, Int.natCast_emod, Int.emod_eq_emod_iff_emod_sub_eq_zero]
  exact Int.emod_eq_zero_of_dvd (by rwa [show ((a - r.start : Nat) : Int) - (b - r.start : Nat) = a - b by omega])

theorem add (one : r.Alike a b) (two : r.Alike c d) : r.Alike (a + c) (b + d) := by
  have dvd := Int.dvd_add one.dvd two.dvd
  rw [show (a : Int) - b + (c - d) = (a + c : Nat) - (b + d : Nat) by omega] at dvd
  simp only [Alike, dvd, and_true] at one two ⊢
  omega

theorem sum {α : Type} {f g : α → Nat} {list : List α} (each : ∀ x ∈ list, r.Alike (f x) (g x)) :
    r.Alike (list.map f).sum (list.map g).sum := by
  induction list with
  | nil => exact .inl rfl
  | cons x rest ih => exact (each x List.mem_cons_self).add (ih fun x h => each x (List.mem_cons_of_mem _ h))

theorem mul (h : r.Alike a b) (k : Nat) : r.Alike (k * a) (k * b) := by
  induction k with
  | zero => exact .inl (by simp)
  | succ k ih => simpa only [Nat.add_one_mul] using ih.add h

theorem sub (h : r.Alike a b) (room : s.start + k ≤ r.start) (divides : s.period ∣ r.period) : s.Alike (a - k) (b - k) :=
  h.imp (congrArg (· - k)) fun ⟨_, _, dvd⟩ => ⟨by omega, by omega,
    by rw [show ((a - k : Nat) : Int) - (b - k : Nat) = a - b by omega]; exact Int.dvd_trans (Int.natCast_dvd_natCast.2 divides) dvd⟩

/-- Whatever two sides share of one great total, two sides that are alike share of another. -/
theorem split (h : Alike ⟨2 * r.start + r.period, r.period⟩ a b) (le : c ≤ a) : ∃ d ≤ b, r.Alike c d ∧ r.Alike (a - c) (b - d) := by
  by_cases same : a = b
  · exact ⟨c, by omega, .inl rfl, .inl (by omega)⟩
  obtain ⟨one, two, dvd⟩ : 2 * r.start + r.period ≤ a ∧ 2 * r.start + r.period ≤ b ∧ (r.period : Int) ∣ (a : Int) - b :=
    h.resolve_left same
  have pos : 0 < r.period := Nat.pos_of_ne_zero fun zero => by simp [zero] at dvd; omega
  by_cases short : a - c < r.start
  · exact ⟨b - (a - c), by omega, .inr ⟨by omega, by omega, by rwa [show (c : Int) - (b - (a - c) : Nat) = a - b by omega]⟩,
      .inl (by omega)⟩
  have := @reduce_lt r c pos
  refine ⟨r.reduce c, by omega, alike_reduce, .inr ⟨by omega, by omega, ?_⟩⟩
  rw [show ((a - c : Nat) : Int) - (b - r.reduce c : Nat) = a - b - (c - r.reduce c) by omega]
  exact Int.dvd_sub dvd alike_reduce.dvd

end Alike
end Repeat

/-- Tests each way to go on from `cell` with numbers below the extents. -/
@[specialize] def allCellsFrom (test : Array Nat → Bool) : List Nat → Array Nat → Bool
  | [], cell => test cell
  | extent :: rest, cell => allBelow (fun i => allCellsFrom test rest (cell.push i)) extent

@[inline] def allCells (extents : List Nat) (test : Array Nat → Bool) : Bool := allCellsFrom test extents #[]

theorem exists_cell {extents : List Nat} {test : Array Nat → Bool} (all : allCells extents test) (c : Nat → Nat)
    (inside : ∀ j < extents.length, c j < extents.getD j 0) : ∃ cell, test cell ∧ ∀ j < extents.length, cell.getD j 0 = c j := by
  suffices ∀ before, allCellsFrom test extents before → test (before ++ ((List.range extents.length).map c).toArray) from
    ⟨_, this _ all, fun j lt => by simp [lt]⟩
  clear all
  induction extents generalizing c with
  | nil => simp [allCellsFrom]
  | cons extent rest ih =>
    intro before all
    simpa [List.range_succ_eq_map, Function.comp_def] using
      ih (c <| · + 1) (fun j lt => inside (j + 1) (by simpa)) _ (allBelow_iff.1 all (c 0) (inside 0 (by simp)))

end GraphGames
