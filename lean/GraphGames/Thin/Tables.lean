import GraphGames.Thin.Formulas

/-!
# Guy and Smith's theorem, in any number of arms

A table is read with its periods, so it gives a value at every length. If those values obey the recurrences up to the bound,
they obey them for ever, and are then the Grundy values.
-/

namespace GraphGames
open Game Repeat

/-- The view has the fragment's shape and periods, and its options repeat no later. -/
def View.Serves (view : View) (fragment : Fragment) : Prop :=
  view.shape = fragment.shape ∧ view.gauges.length = view.arms ∧ ∀ j < view.arms,
    (view.gauge j).repeats = (fragment.gauge j).repeats ∧ (view.gauge j).bound.start ≤ (fragment.gauge j).bound.start
deriving Decidable

/-- One view's formulas, by their regimes' numbers. -/
structure Sheet (rule : Rule) (layouts : Array Layout) (fragment : Fragment) where
  view : View
  formulas : Array (Option (Formula rule layouts view))
  serves : view.Serves fragment

/-- The cell's regime, as a number. -/
def regimeNumber (cell : @& Array Nat) : @& List Gauge → (j number : Nat) → Nat
  | [], _, number => number
  | gauge :: rest, j, number => regimeNumber cell rest (j + 1) (number * (gauge.sample + 1) + min (cell.getD j 0) gauge.sample)

def isInRegime (cell : @& Array Nat) : @& List Gauge → @& List Nat → Nat → Bool
  | gauge :: gauges, links :: regime, j => links == min (cell.getD j 0) gauge.sample && isInRegime cell gauges regime (j + 1)
  | gauges, _, _ => gauges.isEmpty

private theorem of_isInRegime {cell : Array Nat} {gauges : List Gauge} {regime : List Nat} {i : Nat} (fits : isInRegime cell gauges regime i) :
    ∀ j < gauges.length, regime.getD j 0 = min (cell.getD (i + j) 0) gauges[j]!.sample := by
  induction gauges generalizing regime i with
  | nil => simp
  | cons gauge rest ih =>
    obtain _ | ⟨links, regime⟩ := regime <;> simp only [isInRegime, Bool.and_eq_true, beq_iff_eq, List.isEmpty_cons, Bool.false_eq_true] at fits
    exact fun | 0, _ => by simpa using fits.1 | j + 1, lt => by simpa [Nat.add_right_comm, Nat.add_assoc] using ih fits.2 j (by simpa using lt)

variable {rule : Rule} {layouts : Array Layout} {values : Values} {fragment : Fragment} {layout : Layout} {c : Nat → Nat}

@[inline] def Sheet.formula (sheet : Sheet rule layouts fragment) (cell : Array Nat) : Option (Formula rule layouts sheet.view) :=
  sheet.formulas.getD (regimeNumber cell sheet.view.gauges 0 0) none

/-- The least value below `top` that no option of the cell has, or else `top`. -/
def mexAt (values : @& Values) (sheets : @& List (Sheet rule layouts fragment)) (cell : @& Array Nat) (top : Nat) : Nat :=
  mexBelow (top := top) (parts := sheets) fun marks sheet =>
    match sheet.formula cell with
    | some formula => markCell values sheet.view.toFragment formula.plans cell marks
    | none => marks

def Layout.obeys (layout : Layout) (sheets : List (Sheet rule layouts layout.fragment)) (values : Values) : Bool :=
  sheets.map (·.view.focus) == none :: (List.range layout.fragment.arms).map some &&
  allCells ((List.range layout.fragment.arms).map (layout.fragment.gauge · |>.extent)) fun cell =>
    let value := layout.value values (cell.getD · 0)
    sheets.all (fun sheet => (sheet.formula cell).any (isInRegime cell sheet.view.gauges ·.regime 0)) &&
      mexAt values sheets cell (value + 1) == value

private theorem exists_formulas {sheets : List (Sheet rule layouts layout.fragment)} (obeys : layout.obeys sheets values)
    (tabled : layout.fragment.Tabled c) :
    (∀ sheet ∈ sheets, ∃ formula : Formula rule layouts sheet.view, sheet.view.InRegime (formula.regime.getD · 0) c ∧
      ¬Offered values sheet.view.toFragment formula.lookups c (layout.value values c)) ∧
    ∀ k < layout.value values c, ∃ sheet ∈ sheets, ∃ formula : Formula rule layouts sheet.view,
      sheet.view.InRegime (formula.regime.getD · 0) c ∧ Offered values sheet.view.toFragment formula.lookups c k := by
  obtain ⟨cell, passes, same⟩ := exists_cell (Bool.and_eq_true_iff.1 obeys).2 (fun j => (layout.fragment.gauge j).bound.reduce (c j)) fun j lt => by
    rw [List.length_map, List.length_range] at lt
    simp only [List.getD_eq_getElem?_getD, List.getElem?_map, List.getElem?_range lt, Option.map, Option.getD, Gauge.extent]
    split
    next zero => exact (reduce_zero (r := (layout.fragment.gauge j).bound) zero).symm ▸ tabled j lt zero
    next pos => exact reduce_lt (Nat.pos_of_ne_zero pos)
  have alike j (lt : j < layout.fragment.arms) : (layout.fragment.gauge j).bound.Alike (c j) (cell.getD j 0) :=
    same j (by simpa) ▸ alike_reduce
  have close (sheet : Sheet rule layouts layout.fragment) j (lt : j < sheet.view.arms) : (sheet.view.gauge j).bound.Alike (c j) (cell.getD j 0) :=
    have ⟨repeats, sooner⟩ := sheet.serves.2.2 j lt
    (alike j (by rwa [Fragment.arms, ← sheet.serves.1])).sub (k := 0) sooner (by simp [Gauge.bound, repeats])
  simp only [Bool.and_eq_true, List.all_eq_true, Option.any_eq_true, beq_iff_eq] at passes
  have within sheet (mem : sheet ∈ sheets) : ∃ formula, sheet.formula cell = some formula ∧ sheet.view.InRegime (formula.regime.getD · 0) c :=
    (passes.1 sheet mem).imp fun formula ⟨found, fits⟩ => ⟨found, fun j lt => (of_isInRegime fits j (sheet.serves.2.1 ▸ lt)).trans <| by
      have := close sheet j lt
      simp only [Alike, Gauge.bound, Nat.zero_add, Fragment.gauge] at this ⊢
      omega⟩
  obtain ⟨lacks, has⟩ := mexBelow_spec (found := passes.2)
    (P := fun sheet k => ∃ formula, sheet.formula cell = some formula ∧ Offered values sheet.view.toFragment formula.lookups (cell.getD · 0) k)
    fun sheet marks => by
      cases sheet.formula cell with
      | none => simp [Gains]
      | some formula => simpa only [formula.plans_eq, Option.some.injEq, exists_eq_left'] using gains_markCell sheet.serves.2.1 formula.plain
  rw [layout.value_alike (c := c) (d := (cell.getD · 0)) fun j lt => (alike j lt).sub (k := 0) (by simp only [Gauge.bound]; omega) (Nat.dvd_refl _)]
  refine ⟨fun sheet mem => (within sheet mem).imp fun formula ⟨found, fits⟩ =>
    ⟨fits, fun offered => lacks sheet mem ⟨formula, found, formula.offered_alike (close sheet) offered⟩⟩, fun k lt => ?_⟩
  obtain ⟨sheet, mem, formula, found, offered⟩ := has k lt
  obtain ⟨_, again, fits⟩ := within sheet mem
  cases found.symm.trans again
  exact ⟨sheet, mem, formula, fits, formula.offered_alike (fun j lt => (close sheet j lt).symm) offered⟩

/-- The table has the Grundy value at every length. -/
def Layout.Right (layout : Layout) (rule : Rule) (values : Values) : Prop :=
  ∀ links, layout.fragment.Tabled links → Equal false (rule.game (layout.fragment.shape.graph links)) (nim (layout.value values links))

theorem right_of_obeys (all : ∀ layout ∈ layouts, ∃ sheets : List (Sheet rule layouts layout.fragment), layout.obeys sheets values) :
    ∀ layout ∈ layouts, layout.Right rule values := by
  intro layout mem c tabled
  induction order : (layout.fragment.shape.graph c).vertices.length using Nat.strongRecOn generalizing layout c with | ind n ih
  obtain ⟨sheets, obeys⟩ := all layout mem
  obtain ⟨lacks, has⟩ := exists_formulas obeys tabled
  have options (sheet : Sheet rule layouts layout.fragment) (formula : Formula rule layouts sheet.view) within :=
    formula.options (c := c) (values := values) (within := within)
      (fun j lt => (sheet.serves.2.2 j lt).1 ▸ tabled j (by rwa [Fragment.arms, ← sheet.serves.1]))
      fun other listed d tabled fewer => ih _ (by rwa [← order, ← sheet.serves.1]) other listed d tabled rfl
  refine equal_nim (fun K option => ?_) (fun k lt => ?_) (by simp)
  · obtain ⟨X, allowed, rfl⟩ := mem_game.1 option
    obtain ⟨focus, listed, seen⟩ : ∃ focus ∈ sheets.map (·.view.focus), layout.fragment.shape.Sees c X focus := by
      rw [eq_of_beq (Bool.and_eq_true_iff.1 obeys).1]
      by_cases none : layout.fragment.shape.Sees c X none
      · exact ⟨_, List.mem_cons_self, none⟩
      · obtain ⟨j, lt, inside⟩ : ∃ j < layout.fragment.arms, layout.fragment.shape.Within c X j := by simpa [Shape.Sees, Fragment.arms] using none
        exact ⟨some j, by simpa, inside⟩
    obtain ⟨sheet, mem, rfl⟩ := List.mem_map.1 listed
    obtain ⟨formula, within, lacks⟩ := lacks sheet mem
    obtain ⟨k, offered, equal⟩ := (sheet.serves.1 ▸ (options sheet formula within).1) X allowed seen
    exact (unlinked_nim fun (same : k = layout.value values c) => lacks (same ▸ offered)).congr equal.symm .rfl
  · obtain ⟨sheet, _, formula, within, offered⟩ := has k lt
    exact sheet.serves.1 ▸ (options sheet formula within).2 k offered

end GraphGames
