import GraphGames.Theory.Values
import GraphGames.Thin.Names
import GraphGames.Thin.Tables

/-! # What a table that is right says of a family, in the family's own parameters -/

namespace GraphGames
open Game Repeat

variable {rule : Rule}

/-- Where every arm that a parameter lengthens repeats. -/
private def repeatOf (fragment : Fragment) (lengths : List Affine) (first : Nat → Nat) (i : Nat) : Repeat :=
  let own := ((List.range fragment.arms).filter (0 < lengths[·]!.factors.getD i 0)).map (fragment.gauge · |>.repeats)
  ⟨first i + own.foldl (max · ·.start) 0, own.foldl (·.lcm ·.period) 1⟩

private def bump (x : Nat → Nat) (i step : Nat) (k : Nat) : Nat := if k = i then x k + step else x k

/-- The least period of a parameter that the values show, and its least start. -/
private def least (value : (Nat → Nat) → Nat) (first : Nat → Nat) (repeats : List Repeat) (i : Nat) : Repeat :=
  let { start, period } := repeats[i]!
  let repeatsAt step at_ := allCells (repeats.mapIdx fun k r => if k = i then 1 else r.start + r.period - first k) fun cell =>
    let x k := if k = i then at_ else first k + cell.getD k 0
    value (bump x i step) == value x
  let step := ((List.range' 1 period).find? fun step => period % step == 0 && allBelow (repeatsAt step <| start + ·) period).getD period
  ⟨((List.range' (first i) (start - first i)).reverse.find? (!repeatsAt step ·)).elim (first i) (· + 1), step⟩

/-- `firsts` has the least value of each parameter. -/
def Law.prove (family : Family) (layout : Layout) (values : Values) (right : layout.Right rule values)
    (lengths : List Affine) (firsts : List Nat)
    (same : ∀ x, (∀ i, firsts.getD i 0 ≤ x i) → rule.game (family.graph x) =
      rule.game (layout.fragment.shape.graph (lengths[·]!.at x))) :
    Except String { law : Law // law.Holds ∧ law.family = family } := do
  let first i := firsts.getD i 0
  let value x := layout.value values (lengths[·]!.at x)
  let repeats := (List.range firsts.length).map (repeatOf layout.fragment lengths first)
  let ⟨arms⟩ ← ensure% (∀ j < layout.fragment.arms, let own := (layout.fragment.gauge j).repeats
    own.period ≠ 0 ∧ 0 ≤ lengths[j]!.constant + lengths[j]!.terms first ∧ ∀ term ∈ lengths[j]!.factors.zipIdx, term.1 = 0 ∨
      (term.2 < repeats.length ∧ own.start + first term.2 ≤ repeats[term.2]!.start ∧ own.period ∣ repeats[term.2]!.period))
    else "the first member has fewer than no links"
  let extents := (List.range repeats.length).map fun k => repeats[k]!.start + repeats[k]!.period - first k
  if 2 ^ 31 < extents.foldl (· * ·) 1 then throw "the parameters repeat too late"
  let found := (List.range firsts.length).map (least value first repeats)
  let ⟨checked⟩ ← ensure% (∀ i < repeats.length, 0 < repeats[i]!.period ∧ first i ≤ repeats[i]!.start ∧
    found[i]!.start ≤ repeats[i]!.start ∧
    allCells extents fun cell => let x k := first k + cell.getD k 0; x i < found[i]!.start ||
      value (bump x i found[i]!.period) == value x)
    else "a parameter does not repeat"
  have alike {x y} (hx : ∀ i, first i ≤ x i) (hy : ∀ i, first i ≤ y i) (close : ∀ i < repeats.length, repeats[i]!.Alike (x i) (y i)) :
      value x = value y := layout.value_alike fun j lt => by
    obtain ⟨_, possible, terms⟩ := arms j lt
    rw [Affine.at_eq possible hx, Affine.at_eq possible hy]
    refine .add (.inl rfl) (.sum fun term mem => ?_)
    obtain zero | ⟨lt, room, divides⟩ := terms term mem
    · exact .inl (by simp [zero])
    · exact ((close _ lt).sub room divides).mul _
  return ⟨⟨rule, family, value, first, (found[·]!.start), (found[·]!.period)⟩, fun x le => ⟨?_, fun i late => ?_⟩, rfl⟩
where finally
  · rw [hasValue_iff, ← equal_nim_iff]
    exact (same x le).symm ▸ right _ fun j lt zero => ((arms j lt).1 zero).elim
  · show value (bump x i found[i]!.period) = value x
    by_cases lt : i < repeats.length
    case neg =>
      rw [show found[i]!.period = 0 by rw [getElem!_neg found i (by simpa [found, repeats] using lt)]; rfl]
      exact congrArg value (funext fun k => by simp [bump])
    have le : ∀ k, first k ≤ x k := le
    have late : found[i]!.start ≤ x i := late
    have reduced k (lt : k < repeats.length) : first k ≤ repeats[k]!.reduce (x k) := by
      have := (checked k lt).2.1; have := le k
      obtain _ | _ := @alike_reduce repeats[k]! (x k) <;> omega
    obtain ⟨_, _, early, all⟩ := checked i lt
    obtain ⟨cell, passes, eq⟩ := exists_cell all (fun k => repeats[k]!.reduce (x k) - first k) fun k lt => by
      have lt : k < repeats.length := by simpa [extents] using lt
      have := @reduce_lt repeats[k]! (x k) (checked k lt).1
      have := reduced k lt
      simp only [extents, List.getD_eq_getElem?_getD, List.getElem?_map, List.getElem?_range lt, Option.map, Option.getD]
      omega
    have close k (lt : k < repeats.length) : repeats[k]!.Alike (x k) (first k + cell.getD k 0) := by
      simp only [eq k (by simpa [extents]), Nat.add_sub_cancel' (reduced k lt)]
      exact alike_reduce
    simp only [Bool.or_eq_true, decide_eq_true_eq, beq_iff_eq] at passes
    have step := passes.resolve_left (by obtain _ | _ := close i lt <;> omega)
    rw [alike le (fun k => Nat.le_add_right _ _) close, ← step]
    refine alike (fun k => by have := le k; unfold bump; split <;> omega) (fun k => by simp only [bump]; split <;> omega) fun k lt => ?_
    unfold bump
    split
    · exact (close k lt).add (.inl rfl)
    · exact close k lt

end GraphGames
