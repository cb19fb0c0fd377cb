import GraphGames.Thin.Recurrence

/-! # Looking up the values of a fragment's options in one array, and doing it fast along a cut -/

namespace GraphGames

structure Axis where
  repeats : Repeat
  stride : Nat
  length : Length

/-- Where a summand's value is kept, by the amounts. -/
structure Probe where
  offset : Nat
  axes : List Axis

structure Lookup where
  cut : Option Nat
  probes : List Probe

/-- The sum of a function over a list, without the list between. -/
@[specialize] def sumOf {α : Type} (f : α → Nat) : List α → Nat → Nat
  | [], sum => sum
  | x :: rest, sum => sumOf f rest (sum + f x)

@[simp] theorem sumOf_eq {α : Type} {f : α → Nat} {list : List α} {sum : Nat} : sumOf f list sum = sum + (list.map f).sum := by
  induction list generalizing sum <;> simp [sumOf, Nat.add_assoc, *]

@[specialize] def nimSum {α : Type} (f : α → Nat) : List α → Nat
  | [] => 0
  | x :: rest => f x ^^^ nimSum f rest

def amountAt : @& List Nat → Nat → Nat
  | [], _ => 0
  | first :: rest, x => if x = 0 then first else amountAt rest (x - 1)

@[simp] theorem amountAt_eq : amountAt = fun list x => list.getD x 0 := by
  funext list x
  induction list generalizing x with
  | nil => rfl
  | cons _ _ ih => cases x <;> simp [amountAt, ih]

@[inline] def Axis.links (axis : Axis) (e : List Nat) : Nat := sumOf (amountAt e) axis.length.amounts axis.length.links

@[inline] def Probe.value (values : Array Nat) (e : List Nat) (probe : Probe) : Nat :=
  values.getD (sumOf (fun axis => axis.repeats.reduce (axis.links e) * axis.stride) probe.axes probe.offset) 0

def optionValue (values : @& Array Nat) (e : @& List Nat) (probes : @& List Probe) : Nat := nimSum (Probe.value values e) probes

/-- Some option has the value `n`. -/
def Offered (values : Array Nat) (fragment : Fragment) (lookups : List Lookup) (links : Nat → Nat) (n : Nat) : Prop :=
  ∃ lookup ∈ lookups, ∃ left ≤ fragment.room links lookup.cut, optionValue values (fragment.amounts links lookup.cut left) lookup.probes = n

/-! ## Along a cut, most of a probe stands still -/

/-- An axis that gains or loses a link with each that goes to the left side. -/
structure Moving where
  repeats : Repeat
  stride : Nat
  links : Nat
  gains : Bool

@[inline] def Moving.at (axis : Moving) (left : Nat) : Nat :=
  axis.repeats.reduce (if axis.gains then axis.links + left else axis.links - left) * axis.stride

structure Line where
  offset : Nat
  moving : List Moving

def Line.value (values : Array Nat) (left : Nat) (line : Line) : Nat := values.getD (line.offset + (line.moving.map (·.at left)).sum) 0

/-- `e` has nothing on the left, and `right` is the amount of the other side. -/
def line (e : @& List Nat) (right : Nat) (offset : Nat) : @& List Axis → Line
  | [] => ⟨offset, []⟩
  | axis :: rest =>
    let ⟨offset, moving⟩ := line e right offset rest
    if holds axis.length.amounts 0 = holds axis.length.amounts right then ⟨offset + axis.repeats.reduce (axis.links e) * axis.stride, moving⟩
    else ⟨offset, ⟨axis.repeats, axis.stride, axis.links e, holds axis.length.amounts 0⟩ :: moving⟩

private theorem value_line {values : Array Nat} {e d : List Nat} {j left : Nat} {probe : Probe}
    (moved : ∀ x, d.getD x 0 + (if x = j + 1 then left else 0) = e.getD x 0 + if x = 0 then left else 0)
    (distinct : ∀ axis ∈ probe.axes, axis.length.amounts.Nodup) :
    (line e (j + 1) probe.offset probe.axes).value values left = probe.value values d := by
  have sum (amounts : List Nat) (distinct : amounts.Nodup) : (amounts.map (d.getD · 0)).sum + (if j + 1 ∈ amounts then left else 0) =
      (amounts.map (e.getD · 0)).sum + if 0 ∈ amounts then left else 0 := by
    induction amounts with
    | nil => rfl
    | cons x rest ih =>
      have := moved x
      have := ih (List.nodup_cons.1 distinct).2
      have := (List.nodup_cons.1 distinct).1
      simp only [List.map_cons, List.sum_cons, List.mem_cons]
      clear moved ih distinct
      grind
  obtain ⟨offset, axes⟩ := probe
  simp only [Line.value, Probe.value, sumOf_eq]
  congr 1
  induction axes with
  | nil => rfl
  | cons axis rest ih =>
    have ih := ih fun axis h => distinct axis (List.mem_cons_of_mem _ h)
    have sum := sum _ (distinct axis List.mem_cons_self)
    have links e : axis.links e = axis.length.links + (axis.length.amounts.map (e.getD · 0)).sum := by simp [Axis.links]
    simp only [line, holds_eq, decide_eq_decide]
    split
    next same =>
      simp only [List.map_cons, List.sum_cons, show axis.links d = axis.links e by simp only [links, same] at sum ⊢; omega]
      omega
    next differ =>
      have : (if decide (0 ∈ axis.length.amounts) then axis.links e + left else axis.links e - left) = axis.links d := by
        simp only [links]; grind
      simp only [List.map_cons, List.sum_cons, Moving.at, this] at ih ⊢
      omega

@[specialize] def sweep (value : Nat → Nat) : Nat → Array Bool → Array Bool
  | 0, marks => marks
  | left + 1, marks => sweep value left (marks.setIfInBounds (value left) true)

/-- `marks` has gained the values that satisfy `P`, as far as it goes. -/
def Gains (before marks : Array Bool) (P : Nat → Prop) : Prop :=
  marks.size = before.size ∧ ∀ n < before.size, marks.getD n false ↔ before.getD n false ∨ P n

private theorem gains_sweep {value : Nat → Nat} {count : Nat} {marks : Array Bool} :
    Gains marks (sweep value count marks) fun n => ∃ left < count, value left = n := by
  induction count generalizing marks with
  | zero => simp [Gains, sweep]
  | succ count ih =>
    obtain ⟨size, bits⟩ := @ih (marks.setIfInBounds (value count) true)
    refine ⟨by simpa [sweep] using size, fun n lt => (bits n (by simpa)).trans ?_⟩
    simp only [Nat.exists_lt_succ_right, Array.getD_eq_getD_getElem?]
    grind

/-- The two usual cases have loops of their own. -/
def sweepLines (values : @& Array Nat) (shift : Nat) (lines : @& List Line) (count : Nat) (marks : Array Bool) : Array Bool :=
  match lines with
  | [⟨one, [a]⟩, ⟨two, [b]⟩] =>
    sweep (fun left => shift ^^^ (values.getD (one + a.at left) 0 ^^^ values.getD (two + b.at left) 0)) count marks
  | [⟨one, [a, b]⟩] => sweep (fun left => shift ^^^ values.getD (one + (a.at left + b.at left)) 0) count marks
  | lines => sweep (fun left => shift ^^^ nimSum (Line.value values left) lines) count marks

def markOffered (values : @& Array Nat) (fragment : @& Fragment) (links : Nat → Nat) (plain : @& List Nat) : @& List Lookup → Array Bool → Array Bool
  | [], marks => marks
  | ⟨none, probes⟩ :: rest, marks => markOffered values fragment links plain rest (marks.setIfInBounds (optionValue values plain probes) true)
  | ⟨some j, probes⟩ :: rest, marks =>
    let e := fragment.amounts links (some j) 0
    let lines := probes.map fun probe => line e (j + 1) probe.offset probe.axes
    let shift := nimSum (fun line => if line.moving.isEmpty then values.getD line.offset 0 else 0) lines
    markOffered values fragment links plain rest
      (sweepLines values shift (lines.filter (!·.moving.isEmpty)) (fragment.room links (some j) + 1) marks)

def Lookup.Plain (fragment : Fragment) (lookup : Lookup) : Prop :=
  (∀ j ∈ lookup.cut, j < fragment.arms) ∧ ∀ probe ∈ lookup.probes, ∀ axis ∈ probe.axes, axis.length.amounts.Nodup

variable {values : Array Nat} {fragment : Fragment} {links : Nat → Nat} {lookups : List Lookup}

private theorem gains_mark {marks : Array Bool} (plain : ∀ lookup ∈ lookups, lookup.Plain fragment) :
    Gains marks (markOffered values fragment links (fragment.amounts links none 0) lookups marks) (Offered values fragment lookups links) := by
  induction lookups generalizing marks with
  | nil => simp [Gains, markOffered, Offered]
  | cons lookup rest ih =>
    suffices ∃ value : Nat → Nat, (∀ left ≤ fragment.room links lookup.cut, value left = optionValue values (fragment.amounts links lookup.cut left) lookup.probes) ∧
        markOffered values fragment links (fragment.amounts links none 0) (lookup :: rest) marks =
        markOffered values fragment links (fragment.amounts links none 0) rest (sweep value (fragment.room links lookup.cut + 1) marks) by
      obtain ⟨value, same, step⟩ := this
      obtain ⟨size, bits⟩ := @ih (sweep value (fragment.room links lookup.cut + 1) marks) fun l h => plain l (List.mem_cons_of_mem _ h)
      obtain ⟨size', bits'⟩ := @gains_sweep value (fragment.room links lookup.cut + 1) marks
      refine step ▸ ⟨by omega, fun n lt => ?_⟩
      rw [bits n (by omega), bits' n lt, or_assoc]
      simp only [Offered, List.mem_cons, exists_eq_or_imp, Nat.lt_succ_iff]
      exact or_congr_right (or_congr_left (exists_congr fun left => and_congr_right fun le => by rw [same left le]))
    obtain ⟨arm, distinct⟩ := plain lookup List.mem_cons_self
    obtain ⟨_ | j, probes⟩ := lookup
    · exact ⟨_, fun _ _ => rfl, rfl⟩
    have fast shift lines count : sweepLines values shift lines count marks =
        sweep (fun left => shift ^^^ nimSum (Line.value values left) lines) count marks := by
      unfold sweepLines
      split <;> simp [nimSum, Line.value]
    refine ⟨_, fun left le => ?_, by rw [markOffered, fast]⟩
    have moved x : (fragment.amounts links (some j) left).getD x 0 + (if x = j + 1 then left else 0) =
        (fragment.amounts links (some j) 0).getD x 0 + if x = 0 then left else 0 := by
      have := arm j rfl
      obtain _ | i := x
      · simp [Fragment.amounts]
      by_cases lt : i < fragment.arms
      · simp only [Fragment.amounts_succ lt] at le ⊢; grind
      · simp [Fragment.amounts, lt]; omega
    clear ih fast plain arm le
    induction probes with
    | nil => simp [nimSum, optionValue]
    | cons probe rest ih =>
      have ih := ih fun p h => distinct p (List.mem_cons_of_mem _ h)
      simp only [optionValue, nimSum, List.map_cons] at ih ⊢
      rw [← ih, ← value_line moved (distinct probe List.mem_cons_self)]
      obtain ⟨offset, _ | _⟩ := line _ _ probe.offset probe.axes <;> simp [nimSum, Line.value] <;> ac_rfl

/-- The least value below `top` that no option has, or else `top`. -/
def mexBelow (values : @& Array Nat) (fragment : @& Fragment) (lookups : @& List Lookup) (links : Nat → Nat) (top : Nat) : Nat :=
  (markOffered values fragment links (fragment.amounts links none 0) lookups (.replicate top false)).findIdx (!·)

theorem mexBelow_spec {n : Nat} (plain : ∀ lookup ∈ lookups, lookup.Plain fragment) (found : mexBelow values fragment lookups links (n + 1) = n) :
    ¬Offered values fragment lookups links n ∧ ∀ k < n, Offered values fragment lookups links k := by
  obtain ⟨size, bits⟩ := gains_mark (values := values) (links := links) (marks := .replicate (n + 1) false) plain
  unfold mexBelow at found
  generalize markOffered _ _ _ _ _ _ = marks at *
  rw [Array.size_replicate] at size bits
  have offered k (le : k ≤ n) : marks[k] ↔ Offered values fragment lookups links k := by
    simpa [show k < marks.size by omega, show k < n + 1 by omega] using bits k (by omega)
  obtain ⟨here, before⟩ := (Array.findIdx_eq (by omega)).1 found
  exact ⟨by simpa [← offered n (Nat.le_refl _)] using here, fun k lt => (offered k (by omega)).1 (by simpa using before k lt)⟩

end GraphGames
