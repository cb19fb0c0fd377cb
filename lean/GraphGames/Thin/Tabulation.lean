import GraphGames.Thin.Dissection
import GraphGames.Thin.Tables
import Std.Data.HashMap

/-! # Finding every type of fragment and filling in the tables, which are then checked -/

namespace GraphGames

/-- The types that have been met. -/
structure Types where
  fragments : Array Fragment := #[]
  numbers : Std.HashMap Fragment Nat := {}

def Types.known (types : Types) (fragment : Fragment) : Option Fragment := types.numbers[fragment]?.map (types.fragments[·]!)

def Types.add (types : Types) (fragment : Fragment) : Except String Types := do
  if types.numbers.contains fragment then return types
  if 4096 < fragment.shape.order (fragment.gauge · |>.sample) then throw "a sample of a fragment has more than 4096 vertices"
  if 1000000 ≤ types.fragments.size then throw "there are more than a million types of fragment"
  let ⟨fragments, numbers⟩ := types
  let number := fragments.size
  return ⟨fragments.push fragment, numbers.insert fragment number⟩

def Types.learn {rule : Rule} (types : Types) (fragment : Fragment) (view : View) (regime : List Nat) :
    Except String (Recurrence rule × Types) := do
  let recurrence ← Recurrence.derive rule (dissect types.known fragment) view regime
  return (recurrence, ← recurrence.remnants.foldlM (fun types remnant => remnant.summands.foldlM (·.add ·.fragment) types) types)

/-- The most links that a regime gives the arm. -/
def Gauge.longest (gauge : Gauge) : Nat := min gauge.sample (gauge.extent - 1)

/-- Meets the types that long arms leave, so that short pieces can be read as those. -/
def Types.scout (rule : Rule) (roots : List Fragment) : Except String Types := do
  let mut types ← roots.foldlM Types.add {}
  let mut next := 0
  repeat
    let some fragment := types.fragments[next]? | break
    if 0 < fragment.arms then
      for view in fragment.views do types := (← types.learn (rule := rule) fragment view (view.gauges.map (·.longest))).2
    next := next + 1
  return types

private def regimes : List Gauge → List (List Nat)
  | [] => [[]]
  | gauge :: rest => (List.range (gauge.longest + 1)).flatMap fun links => (regimes rest).map (links :: ·)

/-- The links that a table holds. -/
def Gauge.kept (gauge : Gauge) : Nat := gauge.repeats.start + gauge.repeats.period

/-- Visits each way to go on from `cell` in which the other arms have so many vertices. -/
@[specialize] private def foldCells {σ : Type} (visit : σ → Array Nat → σ) (state : σ) (cell : Array Nat) : List Gauge → Nat → σ
  | [], order => if order = 0 then visit state cell else state
  | gauge :: rest, order => Id.run do
    let (step, most) := (gauge.strip.link.order, rest.foldl (fun sum other => sum + (other.kept - 1) * other.strip.link.order) 0)
    let mut state := state
    for links in [(order - most) / step:min gauge.kept (order / step + 1)] do state := foldCells visit state (cell.push links) rest (order - links * step)
    return state

private def Sheet.make {rule : Rule} (layouts : Array Layout) (number : Fragment → Nat) (fragment : Fragment)
    (recurrences : Array (Recurrence rule)) (view : View) : Except String (Sheet rule layouts fragment) := do
  let ⟨serves⟩ ← ensure% view.Serves fragment else "a view has other periods than its type"
  let mut formulas := Array.replicate (view.gauges.foldl (· * ·.sample.succ) 1) none
  for recurrence in recurrences.filter (·.view.focus == view.focus) do
    formulas := formulas.setIfInBounds (regimeNumber recurrence.regime.toArray view.gauges 0 0)
      (some (← Formula.make layouts number view recurrence))
  return ⟨view, formulas, serves⟩

private structure Entry (rule : Rule) (layouts : Array Layout) where
  layout : Layout
  sheets : List (Sheet rule layouts layout.fragment)

/-- Graphs with fewer vertices come first. -/
private def fill {rule : Rule} {layouts : Array Layout} (entries : List (Entry rule layouts)) (size : Nat) : Values := Id.run do
  let mut (values, top, order) := (Values.zeros size, 1, 0)
  let mut open? := entries.map fun entry => (entry, entry.layout.fragment.shape.order (entry.layout.fragment.gauge · |>.kept))
  while !open?.isEmpty do
    for ({ layout, sheets }, _) in open? do
      if order < layout.fragment.shape.core.order then continue
      let visit := fun (values, top) cell => Id.run do
        let value := mexAt values sheets cell top
        return (values.set (layout.place (cell.getD · 0)) value, if value == top then 2 * top else top)
      (values, top) := foldCells visit (values, top) #[] layout.fragment.gauges (order - layout.fragment.shape.core.order)
    order := order + 1
    open? := open?.filter (order ≤ ·.2)
  return values

structure Tables (rule : Rule) where
  types : Types
  layouts : Array Layout
  values : Values
  right : ∀ layout ∈ layouts, layout.Right rule values

def Tables.make (rule : Rule) (types : Types) : Except String (Tables rule) := do
  let mut (types, recurrences, found, size) := (types, #[], (#[] : Array Layout), (0 : Nat))
  repeat
    let some fragment := types.fragments[found.size]? | break
    let strides : List Nat := fragment.gauges.foldr (fun gauge strides => gauge.kept * strides.headD 1 :: strides) [1]
    if 2 ^ 31 < size + strides.headD 1 then throw "the tables need more than two billion values"
    let rulers := ((fragment.gauges.zip strides.tail).map fun (gauge, stride) =>
      Ruler.make gauge.repeats stride (min gauge.extent (2 ^ 20))).toArray
    let ⟨ruled⟩ ← ensure% (fragment.gauges.length = fragment.arms ∧ ∀ j < fragment.arms, rulers[j]!.repeats =
      (fragment.gauge j).repeats)
      else "each arm must have a period"
    (found, size) := (found.push ⟨fragment, size, rulers, ruled.1, ruled.2⟩, size + strides.headD 1)
    let mut own : Array (Recurrence rule) := #[]
    for view in fragment.views do
      for regime in regimes view.gauges do
        let (recurrence, more) ← types.learn fragment view regime
        (own, types) := (own.push recurrence, more)
    recurrences := recurrences.push own
  let (layouts, all, derived) : Array Layout × _ × _ := (found, types, recurrences)
  let ⟨entries, _, each⟩ ← layouts.toList |> mapProved (R := fun layout (entry : Entry rule layouts) => entry.layout = layout)
    fun layout => do
    let own := derived.getD (all.numbers.getD layout.fragment 0) #[]
    return ⟨⟨layout, ← layout.fragment.views.mapM (Sheet.make layouts (all.numbers.getD · 0) layout.fragment own)⟩, rfl⟩
  let values := fill entries size
  let ⟨checked⟩ ← ensure% (∀ entry ∈ entries, entry.layout.obeys entry.sheets values)
    else "a type does not repeat with the period from the start that is given"
  return ⟨all, layouts, values, right_of_obeys fun layout mem => by
    obtain ⟨entry, listed, rfl⟩ := each layout (Array.mem_toList_iff.2 mem)
    exact ⟨entry.sheets, checked entry listed⟩⟩

def Tables.find {rule : Rule} (tables : Tables rule) (fragment : Fragment) :
    Except String { layout : Layout // layout.fragment = fragment ∧ layout.Right rule tables.values } := do
  let number := tables.types.numbers.getD fragment 0
  let ⟨listed⟩ ← ensure% (number < tables.layouts.size) else "a type has no table"
  let ⟨same⟩ ← ensure% (tables.layouts[number].fragment = fragment) else "a type has no table"
  return ⟨_, same, tables.right _ (Array.getElem_mem listed)⟩

end GraphGames
