import GraphGames.Thin.Sweeps
import GraphGames.Theory.Equality

/-! # A recurrence as lookups in the tables: what it offers repeats, and is the values of the moves -/

namespace GraphGames
open Game Repeat

/-- Where a fragment's table lies in the array. -/
structure Layout where
  fragment : Fragment
  offset : Nat
  rulers : Array Ruler
  gauged : fragment.gauges.length = fragment.arms
  ruled : ∀ j < fragment.arms, rulers[j]!.repeats = (fragment.gauge j).repeats

instance : Inhabited Layout := ⟨⟨⟨default, []⟩, 0, #[], rfl, nofun⟩⟩

@[inline] def Layout.place (layout : Layout) (links : Nat → Nat) : Nat :=
  layout.fragment.arms.fold (fun j _ place => place + layout.rulers[j]!.at (links j)) layout.offset

@[inline] def Layout.value (layout : Layout) (values : Values) (links : Nat → Nat) : Nat := values.at (layout.place links)

/-- A length with no amount goes into the offset. -/
def Layout.probe (layout : Layout) (lengths : List Length) : Nat → Probe
  | 0 => ⟨layout.offset, []⟩
  | j + 1 =>
    let ⟨offset, axes⟩ := layout.probe lengths j
    if lengths[j]!.amounts.isEmpty then ⟨offset + layout.rulers[j]!.at lengths[j]!.links, axes⟩
      else ⟨offset, ⟨layout.rulers[j]!, lengths[j]!⟩ :: axes⟩

theorem Layout.place_eq {layout : Layout} {links : Nat → Nat} :
    layout.place links = layout.offset + ((List.range layout.fragment.arms).map fun j => layout.rulers[j]!.at (links j)).sum := by
  unfold place
  induction layout.fragment.arms <;> simp [List.range_succ, Nat.add_assoc, *]

namespace Gauge

/-- From here on the options repeat too. -/
def bound (gauge : Gauge) : Repeat := ⟨2 * gauge.repeats.start + gauge.repeats.period + max gauge.sample gauge.least,
    gauge.repeats.period⟩

def extent (gauge : Gauge) : Nat := if gauge.repeats.period = 0 then gauge.repeats.start else gauge.bound.start + gauge.bound.period

end Gauge

namespace Fragment

/-- The table of an arm without a period ends at its `start`. -/
def Tabled (fragment : Fragment) (links : Nat → Nat) : Prop :=
  ∀ j < fragment.arms, (fragment.gauge j).repeats.period = 0 → links j < (fragment.gauge j).repeats.start
deriving Decidable

/-- The arm that an amount goes to. -/
def armOf (cut : Option Nat) : Nat → Nat
  | 0 => cut.getD 0
  | j + 1 => j

/-- The summand's arms repeat as those that they come from, and stay within their tables. -/
def Suits (fragment : Fragment) (cut : Option Nat) (summand : Summand) : Prop :=
  ∀ j < summand.fragment.arms, let (repeats, length) := ((summand.fragment.gauge j).repeats, summand.lengths[j]!)
    length.amounts.Nodup ∧ (∀ x ∈ length.amounts, (fragment.gauge (armOf cut x)).repeats = repeats) ∧
    (repeats.period = 0 → length.at (fun x => let gauge := fragment.gauge (armOf cut x)
      repeats.start - 1 - if cut = some (armOf cut x) then gauge.least else gauge.sample) < repeats.start)
deriving Decidable

end Fragment

def Remnant.lookup (locate : Fragment → Layout) (remnant : Remnant) : Lookup :=
  ⟨remnant.cut, remnant.summands.map fun summand =>
    let layout := locate summand.fragment; layout.probe summand.lengths layout.fragment.arms⟩

/-- A recurrence, as places in the array. -/
structure Formula (rule : Rule) (layouts : Array Layout) (view : View) where
  regime : List Nat
  plans : List Plan
  derived : ∃ (recurrence : Recurrence rule) (locate : Fragment → Layout), recurrence.view = view ∧ recurrence.regime = regime ∧
    plans = (recurrence.remnants.map (Remnant.lookup locate)).map (Lookup.plan view.toFragment) ∧ ∀ remnant ∈ recurrence.remnants,
      ∀ summand ∈ remnant.summands,
      locate summand.fragment ∈ layouts ∧ (locate summand.fragment).fragment = summand.fragment ∧ view.Suits remnant.cut summand

def Formula.make {rule : Rule} (layouts : Array Layout) (number : Fragment → Nat) (view : View) (recurrence : Recurrence rule) :
    Except String (Formula rule layouts view) := do
  let ⟨checked⟩ ← ensure% (recurrence.view = view ∧ ∀ remnant ∈ recurrence.remnants, ∀ summand ∈ remnant.summands,
    (layouts[number summand.fragment]?.any (·.fragment = summand.fragment)) ∧ view.Suits remnant.cut summand)
    else "a move leaves a type that has no table"
  return ⟨recurrence.regime, _, recurrence, (layouts[number ·]!), checked.1, rfl, rfl, fun remnant h summand k => by
    obtain ⟨found, suits⟩ := checked.2 remnant h summand k
    obtain ⟨layout, listed, same⟩ := (Option.any_eq_true _ _).1 found
    simp only [Array.getElem!_eq_getD, Array.getD_eq_getD_getElem?, listed, Option.getD_some]
    exact ⟨Array.mem_of_getElem? listed, by simpa using same, suits⟩⟩

variable {rule : Rule} {layouts : Array Layout} {values : Values} {fragment : Fragment} {view : View} {layout : Layout} {c d : Nat → Nat}
  {cut : Option Nat} {summand : Summand} {left n : Nat}

theorem Layout.value_alike (alike : ∀ j < layout.fragment.arms, (layout.fragment.gauge j).repeats.Alike (c j) (d j)) :
    layout.value values c = layout.value values d := by
  simp only [value, place_eq, Ruler.at_eq]
  congr 3
  exact List.map_congr_left fun j h => by rw [layout.ruled j (List.mem_range.1 h), (alike j (List.mem_range.1 h)).reduce]

private theorem value_probe {e : List Nat} {lengths : List Length} :
    (layout.probe lengths layout.fragment.arms).value values e.toArray = layout.value values (lengths[·]!.at (e.getD · 0)) := by
  simp only [Probe.value, Probe.place, Layout.value, Layout.place_eq, Axis.links_eq, addAxes_eq]
  congr 1
  induction layout.fragment.arms with
  | zero => rfl
  | succ j ih =>
    simp only [Layout.probe, List.range_succ, List.map_append, List.sum_append, List.isEmpty_iff, List.map_cons, List.map_nil,
      List.sum_cons, List.sum_nil]
    split
    next none => simp only [show lengths[j]!.at (e.getD · 0) = lengths[j]!.links by simp only [Length.at, none]; rfl]; omega
    next => simp only [List.map_cons, List.sum_cons]; omega

private theorem mem_probe {lengths : List Length} {axis : Axis} (mem : axis ∈ (layout.probe lengths n).axes) :
    ∃ j < n, axis.length = lengths[j]! := by
  induction n <;> grind [Layout.probe]

private theorem nimSum_map {α β : Type} {f : β → Nat} {g : α → β} {list : List α} :
    nimSum f (list.map g) = nimSum (fun x => f (g x)) list := by
  induction list <;> simp [nimSum, *]

private theorem nimSum_congr {α : Type} {f g : α → Nat} {list : List α} (same : ∀ x ∈ list, f x = g x) :
    nimSum f list = nimSum g list := by
  induction list <;> grind [nimSum]

theorem equal_nimSum {α : Type} {game : α → Game} {f : α → Nat} {list : List α} (each : ∀ x ∈ list, Equal false (game x) (nim (f x))) :
    Equal false (list.map game).sum (nim (nimSum f list)) := by
  induction list with
  | nil => exact .of_eq nim_zero.symm
  | cons x rest ih => exact ((each x List.mem_cons_self).add (ih fun x h => each x (List.mem_cons_of_mem _ h))).trans (nim_add
      (by simp))

private theorem amounts_past {j : Nat} (past : ¬j < fragment.arms) : (fragment.amounts c cut left).getD (j + 1) 0 = 0 := by
  simp [Fragment.amounts, past]

private theorem amounts_alike (alike : ∀ j < fragment.arms, (fragment.gauge j).bound.Alike (c j) (d j)) (arm :
    ∀ j ∈ cut, j < fragment.arms)
    (le : left ≤ fragment.room c cut) : ∃ other ≤ fragment.room d cut, ∀ x, (fragment.gauge (Fragment.armOf cut x)).repeats.Alike
      ((fragment.amounts c cut left).getD x 0) ((fragment.amounts d cut other).getD x 0) := by
  obtain ⟨other, le, one, two⟩ : ∃ other ≤ fragment.room d cut, (fragment.gauge (cut.getD 0)).repeats.Alike left other ∧
      (fragment.gauge (cut.getD 0)).repeats.Alike (fragment.room c cut - left) (fragment.room d cut - other) := by
    cases cut with
    | none => exact ⟨left, le, .inl rfl, .inl rfl⟩
    | some j =>
      exact Alike.split (r := (fragment.gauge j).repeats)
        ((alike j (arm j rfl)).sub (k := (fragment.gauge j).least) (by simp only [Gauge.bound]; omega) (Nat.dvd_refl _)) le
  refine ⟨other, le, fun | 0 => one | j + 1 => ?_⟩
  by_cases lt : j < fragment.arms
  · rw [Fragment.amounts_succ lt, Fragment.amounts_succ lt]
    split
    next same => subst same; exact two
    next => exact (alike j lt).sub (by simp only [Gauge.bound, Fragment.armOf]; omega) (Nat.dvd_refl _)
  · rw [amounts_past lt, amounts_past lt]
    exact .inl rfl

private theorem tabled_summand (suits : fragment.Suits cut summand) (tabled : fragment.Tabled c) (arm : ∀ j ∈ cut, j < fragment.arms)
    (le : left ≤ fragment.room c cut) : summand.fragment.Tabled (summand.lengths[·]!.at ((fragment.amounts c cut left).getD · 0)) := by
  intro j lt zero
  obtain ⟨_, same, room⟩ := suits j lt
  refine Nat.lt_of_le_of_lt (Nat.add_le_add_left ?_ _) (room zero)
  have mono (f g : Nat → Nat) (list : List Nat) (each : ∀ x ∈ list, f x ≤ g x) : (list.map f).sum ≤ (list.map g).sum := by
    induction list <;> grind
  refine mono _ _ _ fun x mem => ?_
  have same : _ = (summand.fragment.gauge j).repeats := same x mem
  rw [← same] at zero ⊢
  obtain _ | i := x
  · cases cut with
    | none => exact Nat.le_trans le (Nat.zero_le _)
    | some i =>
      have := tabled i (arm i rfl) zero
      simp only [Fragment.armOf, Fragment.room, Fragment.amounts, Option.getD, if_true, List.getD_cons_zero] at le ⊢
      omega
  by_cases lt : i < fragment.arms
  · have := tabled i lt zero
    simp only [Fragment.amounts_succ lt, Fragment.armOf]
    split
    next same => simp only [same, Fragment.room, if_true]; omega
    next other => simp only [other, if_false]; omega
  · rw [amounts_past lt]; omega

namespace Formula

noncomputable def lookups (formula : Formula rule layouts view) : List Lookup :=
  formula.derived.choose.remnants.map (Remnant.lookup formula.derived.choose_spec.choose)

theorem plans_eq (formula : Formula rule layouts view) : formula.plans = formula.lookups.map (Lookup.plan view.toFragment) :=
  formula.derived.choose_spec.choose_spec.2.2.1

theorem source (formula : Formula rule layouts view) : ∃ (recurrence : Recurrence rule) (locate : Fragment → Layout),
    recurrence.view = view ∧ recurrence.regime = formula.regime ∧ formula.lookups =
      recurrence.remnants.map (Remnant.lookup locate) ∧
    ∀ remnant ∈ recurrence.remnants, ∀ summand ∈ remnant.summands,
      locate summand.fragment ∈ layouts ∧ (locate summand.fragment).fragment = summand.fragment ∧ view.Suits remnant.cut summand :=
  have ⟨own, regime, _, each⟩ := formula.derived.choose_spec.choose_spec
  ⟨_, _, own, regime, rfl, each⟩

theorem plain (formula : Formula rule layouts view) : ∀ lookup ∈ formula.lookups, lookup.Plain view.toFragment := by
  obtain ⟨recurrence, locate, rfl, _, same, each⟩ := formula.source
  simp only [same, List.forall_mem_map, Lookup.Plain, Remnant.lookup]
  refine fun remnant mem => ⟨fun j (cut : _ = _) =>
    (View.mem_cuts.1 (cut ▸ recurrence.cuts remnant mem)).1, fun summand h axis own => ?_⟩
  obtain ⟨_, same, suits⟩ := each remnant mem summand h
  obtain ⟨j, lt, length⟩ := mem_probe own
  exact length ▸ (suits j (same ▸ lt)).1

theorem offered_alike (formula : Formula rule layouts view) (alike : ∀ j < view.arms,
    (view.gauge j).bound.Alike (c j) (d j)) :
    Offered values view.toFragment formula.lookups c n → Offered values view.toFragment formula.lookups d n := by
  rintro ⟨lookup, mem, left, le, rfl⟩
  obtain ⟨other, le', close⟩ := amounts_alike alike (formula.plain lookup mem).1 le
  refine ⟨lookup, mem, other, le', ?_⟩
  obtain ⟨recurrence, locate, _, _, same, each⟩ := formula.source
  obtain ⟨remnant, listed, rfl⟩ := List.mem_map.1 (same ▸ mem)
  simp only [optionValue, Remnant.lookup, nimSum_map, value_probe] at close ⊢
  refine nimSum_congr fun summand h => Layout.value_alike fun j lt => ?_
  obtain ⟨_, same, suits⟩ := each remnant listed summand h
  rw [same] at lt ⊢
  exact .add (.inl rfl) (.sum fun x mem => ((suits j lt).2.1 x mem : _ = (summand.fragment.gauge j).repeats) ▸ (close x).symm)

/-- If the tables are right about smaller graphs, the formula offers the values of the view's moves. -/
theorem options (formula : Formula rule layouts view) (tabled : view.Tabled c) (within : view.InRegime (formula.regime.getD · 0) c)
    (smaller : ∀ layout ∈ layouts, ∀ d, layout.fragment.Tabled d →
      (layout.fragment.shape.graph d).vertices.length < (view.shape.graph c).vertices.length →
      Equal false (rule.game (layout.fragment.shape.graph d)) (nim (layout.value values d))) :
    (∀ X, rule.Allows (view.shape.graph c) X → view.shape.Sees c X view.focus →
      ∃ k, Offered values view.toFragment formula.lookups c k ∧ Equal false (rule.game (rule.after (view.shape.graph c) X)) (nim k)) ∧
    ∀ k, Offered values view.toFragment formula.lookups c k → ∃ K ∈ rule.game (view.shape.graph c), Equal false K (nim k) := by
  have plain := formula.plain
  obtain ⟨recurrence, locate, rfl, regime, lookups, each⟩ := formula.source
  rw [lookups] at plain ⊢
  rw [← regime] at within
  have worth {remnant left X} (listed : remnant ∈ recurrence.remnants) (le : left ≤ recurrence.view.room c remnant.cut)
      (made : remnant.Made rule recurrence.view.toFragment c left X) : Equal false (rule.game (rule.after (recurrence.view.shape.graph c) X))
        (nim (optionValue values (recurrence.view.amounts c remnant.cut left).toArray (remnant.lookup locate).probes)) := by
    obtain ⟨allowed, sum, sizes⟩ := made
    simp only [sum, optionValue, Remnant.lookup, nimSum_map, value_probe, List.map_map]
    refine equal_nimSum fun summand h => ?_
    obtain ⟨there, same, suits⟩ := each remnant listed summand h
    have fewer := Nat.lt_of_le_of_lt (sizes _ (List.mem_map_of_mem h)) (Rule.Move.smaller ⟨X, allowed, rfl⟩)
    have := smaller _ there _ (same.symm ▸ tabled_summand suits tabled (plain _ (List.mem_map_of_mem listed)).1 le) (by rw [same]; exact fewer)
    rwa [same] at this
  refine ⟨fun X allowed seen => ?_, ?_⟩
  · obtain ⟨remnant, listed, left, le, made⟩ := recurrence.complete c within X allowed seen
    exact ⟨_, ⟨_, List.mem_map_of_mem listed, left, le, rfl⟩, worth listed le made⟩
  · rintro _ ⟨_, mem, left, le, rfl⟩
    obtain ⟨remnant, listed, rfl⟩ := List.mem_map.1 mem
    obtain ⟨X, made⟩ := recurrence.sound c within remnant listed left le
    exact ⟨_, after_mem made.1, worth listed le made⟩

end Formula

end GraphGames
