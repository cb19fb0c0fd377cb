import GraphGames.Thin.Probes

/-! # The mex of a cell's options. Along a cut most of each probe stands still, which is worked out once for all cells. -/

namespace GraphGames

/-- An axis that gains or loses a link with each that goes to the left side. -/
structure Moving where
  axis : Axis
  gains : Bool

@[inline] def Moving.at (moving : Moving) (links left : Nat) : Nat :=
    moving.axis.ruler.at (if moving.gains then links + left else links - left)

structure Line where
  still : Probe
  moving : List Moving

/-- `e` has nothing on the left side. -/
def Line.value (values : Values) (e : Array Nat) (left : Nat) (line : Line) : Nat :=
  values.at (line.still.place e + (line.moving.map fun moving => moving.at (moving.axis.links e) left).sum)

/-- `right` is the amount of the right side. -/
def Probe.line (right : Nat) (probe : Probe) : Line :=
  let stands (axis : Axis) : Bool := 0 ∈ axis.length.amounts ↔ right ∈ axis.length.amounts
  ⟨⟨probe.offset, probe.axes.filter stands⟩, (probe.axes.filter (!stands ·)).map fun axis => ⟨axis, 0 ∈ axis.length.amounts⟩⟩

private theorem value_line {values : Values} {e d : List Nat} {j left : Nat} {probe : Probe}
    (moved : ∀ x, d.getD x 0 + (if x = j + 1 then left else 0) = e.getD x 0 + if x = 0 then left else 0)
    (distinct : ∀ axis ∈ probe.axes, axis.length.amounts.Nodup) :
    (probe.line (j + 1)).value values e.toArray left = probe.value values d.toArray := by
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
  simp only [Line.value, Probe.value, Probe.place, Probe.line, addAxes_eq, Axis.links_eq, Length.at, Moving.at, List.map_map]
  congr 1
  induction axes with
  | nil => rfl
  | cons axis rest ih =>
    have ih := ih fun axis h => distinct axis (List.mem_cons_of_mem _ h)
    have sum := sum _ (distinct axis List.mem_cons_self)
    by_cases left : 0 ∈ axis.length.amounts <;> by_cases right : j + 1 ∈ axis.length.amounts <;>
      simp only [left, right, List.filter_cons, List.map_cons, List.sum_cons, Function.comp_apply, if_true, if_false, decide_true,
        decide_false, Bool.not_true, Bool.not_false, Bool.false_eq_true, iff_true, iff_false, not_true] at sum ⊢ <;>
      generalize (List.map (e.getD · 0) _).sum = a, (List.map (d.getD · 0) axis.length.amounts).sum = b at sum ⊢
    · rw [show a = b by omega]; omega
    · rw [Nat.add_assoc axis.length.links, ← sum, Nat.add_zero b]; omega
    · rw [show axis.length.links + a - _ = axis.length.links + b by omega]; omega
    · rw [show a = b by omega]; omega

inductive Plan
  | plain (probes : Chain)
  | cut (arm least : Nat) (still : Chain) (lines : List Line)

def Lookup.plan (fragment : Fragment) : Lookup → Plan
  | ⟨none, probes⟩ => .plain (.of probes)
  | ⟨some j, probes⟩ =>
    let lines := probes.map (Probe.line (j + 1))
    .cut j (fragment.gauge j).least (.of ((lines.filter (·.moving.isEmpty)).map (·.still))) (lines.filter (!·.moving.isEmpty))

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
def sweepLines (values : @& Values) (e : @& Array Nat) (shift : Nat) (lines : @& List Line) (count : Nat) (marks : Array Bool) :
    Array Bool :=
  match lines with
  | [⟨one, [a]⟩, ⟨two, [b]⟩] =>
    let (one, two, x, y) := (one.place e, two.place e, a.axis.links e, b.axis.links e)
    sweep (fun left => shift ^^^ (values.at (one + a.at x left) ^^^ values.at (two + b.at y left))) count marks
  | [⟨one, [a, b]⟩] =>
    let (one, x, y) := (one.place e, a.axis.links e, b.axis.links e)
    sweep (fun left => shift ^^^ values.at (one + (a.at x left + b.at y left))) count marks
  | lines => sweep (fun left => shift ^^^ nimSum (Line.value values e left) lines) count marks

/-- `plain` has the amounts without a cut. -/
def markOffered (values : @& Values) (cell plain : @& Array Nat) : @& List Plan → Array Bool → Array Bool
  | [], marks => marks
  | .plain probes :: rest, marks => markOffered values cell plain rest (marks.setIfInBounds (probes.run values plain 0 0) true)
  | .cut j least still lines :: rest, marks =>
    let room := cell.getD j 0 - least
    let e := plain.setIfInBounds (j + 1) room
    markOffered values cell plain rest (sweepLines values e (still.run values e 0 0) lines (room + 1) marks)

def Lookup.Plain (fragment : Fragment) (lookup : Lookup) : Prop :=
  (∀ j ∈ lookup.cut, j < fragment.arms) ∧ ∀ probe ∈ lookup.probes, ∀ axis ∈ probe.axes, axis.length.amounts.Nodup

variable {values : Values} {fragment : Fragment} {cell : Array Nat} {lookups : List Lookup}

local notation "links" => fun j => Array.getD cell j 0

private theorem gains_mark {marks : Array Bool} (plain : ∀ lookup ∈ lookups, lookup.Plain fragment) :
    Gains marks (markOffered values cell (fragment.amounts links none 0).toArray (lookups.map (Lookup.plan fragment)) marks)
      (Offered values fragment lookups links) := by
  induction lookups generalizing marks with
  | nil => simp [Gains, markOffered, Offered]
  | cons lookup rest ih =>
    suffices ∃ value : Nat → Nat, (∀ left ≤ fragment.room links lookup.cut, value left =
      optionValue values (fragment.amounts links lookup.cut left).toArray lookup.probes) ∧
        markOffered values cell (fragment.amounts links none 0).toArray ((lookup :: rest).map (Lookup.plan fragment)) marks =
        markOffered values cell (fragment.amounts links none 0).toArray (rest.map (Lookup.plan fragment))
          (sweep value (fragment.room links lookup.cut + 1) marks) by
      obtain ⟨value, same, step⟩ := this
      obtain ⟨size, bits⟩ := @ih (sweep value (fragment.room links lookup.cut + 1) marks) fun l h => plain l (List.mem_cons_of_mem _ h)
      obtain ⟨size', bits'⟩ := @gains_sweep value (fragment.room links lookup.cut + 1) marks
      refine step ▸ ⟨by omega, fun n lt => ?_⟩
      rw [bits n (by omega), bits' n lt, or_assoc]
      simp only [Offered, List.mem_cons, exists_eq_or_imp, Nat.lt_succ_iff]
      exact or_congr_right (or_congr_left (exists_congr fun left => and_congr_right fun le => by rw [same left le]))
    obtain ⟨arm, distinct⟩ := plain lookup List.mem_cons_self
    obtain ⟨_ | j, probes⟩ := lookup
    · exact ⟨_, fun _ _ => rfl, by simp only [List.map_cons, Lookup.plan, markOffered, Chain.run_of, Nat.zero_xor]; rfl⟩
    have fast e shift lines count : sweepLines values e shift lines count marks =
        sweep (fun left => shift ^^^ nimSum (Line.value values e left) lines) count marks := by
      unfold sweepLines
      split <;> simp [nimSum, Line.value]
    have cut : (fragment.amounts links none 0).toArray.setIfInBounds (j + 1) (cell.getD j 0 - (fragment.gauge j).least) =
        (fragment.amounts links (some j) 0).toArray := by
      simp only [List.setIfInBounds_toArray, Fragment.amounts, Fragment.room, List.set_cons_succ]
      congr 2
      exact List.ext_getElem (by simp) fun i _ _ => by simp [List.getElem_set]
    refine ⟨_, fun left le => ?_, by simp only [List.map_cons, Lookup.plan, markOffered, fast, cut, Chain.run_of, Nat.zero_xor]; rfl⟩
    have moved x : (fragment.amounts links (some j) left).getD x 0 + (if x = j + 1 then left else 0) =
        (fragment.amounts links (some j) 0).getD x 0 + if x = 0 then left else 0 := by
      have := arm j rfl
      obtain _ | i := x
      · simp [Fragment.amounts]
      by_cases lt : i < fragment.arms
      · simp only [Fragment.amounts_succ lt] at le ⊢; grind
      · simp [Fragment.amounts, lt]; omega
    clear ih fast plain arm le cut
    induction probes with
    | nil => simp [nimSum, optionValue]
    | cons probe rest ih =>
      have ih := ih fun p h => distinct p (List.mem_cons_of_mem _ h)
      simp only [optionValue, nimSum, List.map_cons] at ih ⊢
      rw [← ih, ← value_line moved (distinct probe List.mem_cons_self)]
      obtain ⟨still, _ | _⟩ := probe.line (j + 1) <;> simp [nimSum, Line.value, Probe.value] <;> ac_rfl

def spare (cell : @& Array Nat) : @& List Gauge → Nat → Array Nat → Array Nat
  | [], _, all => all
  | gauge :: rest, j, all => spare cell rest (j + 1) (all.push (cell.getD j 0 - gauge.sample))

private theorem spare_eq (gauged : fragment.gauges.length = fragment.arms) :
    spare cell fragment.gauges 0 ((Array.emptyWithCapacity 5).push 0) = (fragment.amounts links none 0).toArray := by
  have all gauges j before : (spare cell gauges j before).toList = before.toList ++ (gauges.zipIdx j).map fun (gauge, j) =>
    cell.getD j 0 - gauge.sample := by
    induction gauges generalizing j before <;> simp [spare, *]
  refine Array.toList_inj.1 ((all ..).trans (congrArg (0 :: ·) (List.ext_getElem (by simpa) fun i lt _ => ?_)))
  have : i < fragment.gauges.length := by simpa using lt
  simp [Fragment.gauge, this]

def markCell (values : @& Values) (fragment : @& Fragment) (plans : @& List Plan) (cell : @& Array Nat) (marks : Array Bool) : Array Bool :=
  markOffered values cell (spare cell fragment.gauges 0 ((Array.emptyWithCapacity 5).push 0)) plans marks

theorem gains_markCell {marks : Array Bool} (gauged : fragment.gauges.length = fragment.arms) (plain : ∀ lookup ∈ lookups, lookup.Plain fragment) :
    Gains marks (markCell values fragment (lookups.map (Lookup.plan fragment)) cell marks) (Offered values fragment lookups links) := by
  rw [markCell, spare_eq gauged]
  exact gains_mark plain

/-- The least value below `top` that no part marks, or else `top`. -/
@[inline] def mexBelow {α : Type} (mark : Array Bool → α → Array Bool) (parts : List α) (top : Nat) : Nat :=
  (parts.foldl mark (.replicate top false)).findIdx (!·)

theorem mexBelow_spec {α : Type} {mark : Array Bool → α → Array Bool} {parts : List α} {P : α → Nat → Prop} {n : Nat}
    (gains : ∀ part marks, Gains marks (mark marks part) (P part)) (found : mexBelow mark parts (n + 1) = n) :
    (∀ part ∈ parts, ¬P part n) ∧ ∀ k < n, ∃ part ∈ parts, P part k := by
  have all marks : Gains marks (parts.foldl mark marks) fun k => ∃ part ∈ parts, P part k := by
    clear found
    induction parts generalizing marks with
    | nil => simp [Gains]
    | cons part rest ih =>
      obtain ⟨⟨size, bits⟩, size', bits'⟩ := And.intro (gains part marks) (ih (mark marks part))
      exact ⟨size'.trans size, fun k lt => by rw [List.foldl, bits' k (by omega), bits k lt]; simp [or_assoc]⟩
  obtain ⟨size, bits⟩ := all (.replicate (n + 1) false)
  rw [mexBelow] at found
  generalize parts.foldl mark _ = marks at *
  rw [Array.size_replicate] at size bits
  have offered k (le : k ≤ n) : marks[k] ↔ ∃ part ∈ parts, P part k := by
    simpa [show k < marks.size by omega, show k < n + 1 by omega] using bits k (by omega)
  obtain ⟨here, before⟩ := (Array.findIdx_eq (by omega)).1 found
  exact ⟨fun part mem h => absurd ((offered n (Nat.le_refl _)).2 ⟨part, mem, h⟩) (by simpa using here),
    fun k lt => (offered k (by omega)).1 (by simpa using before k lt)⟩

end GraphGames
