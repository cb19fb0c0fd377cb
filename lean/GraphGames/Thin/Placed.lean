import GraphGames.Theory.Values
import GraphGames.Thin.Reading
import GraphGames.Thin.Tabulation

/-! # Proofs by tables: components that have a shape are valued by its tables, and the steps are about the others -/

namespace GraphGames
open Game Graph Lean

/-- Beside a heap of `shift`, a game has the `value`, or if that is `none` some value other than 0. -/
structure Worth where
  value : Option Nat
  shift : Nat

def Worth.Of (worth : Worth) (misere : Bool) (K : Game) : Prop :=
  match worth.value with
  | none => Lacks misere misere K worth.shift
  | some n => Has misere misere K (n ^^^ worth.shift)

variable {rule : Rule} {misere : Bool} {G : Graph} {A K : Game} {value : Option Nat} {n shift : Nat}

theorem Worth.evaluates (worth : Worth.Of ⟨value, 0⟩ misere (rule.game G)) : rule.Evaluates misere G value := by
  cases value
  · exact evaluates_none worth
  · exact evaluates_some (by simpa [Of] using worth)

theorem Worth.beside (known : Equal false A (nim n)) (worth : Worth.Of ⟨value, shift ^^^ n⟩ false K) :
    Worth.Of ⟨value, shift⟩ false (K + A) := by
  have back k : Equal false (nim (k ^^^ n) + A) (nim k) := by
    simpa only [xor_cancel] using (Equal.add .rfl known).trans (@nim_add false (k ^^^ n) n (by simp))
  cases value with
  | none => exact (Unlinked.add worth A).congr .rfl (back _)
  | some k => exact (Equal.add worth .rfl).trans (Nat.xor_assoc .. ▸ back _)

/-- A move, which is empty for the start itself, and the worth of what it leaves. -/
structure Demand extends Worth where
  move : List Nat

def Demand.Met (rule : Rule) (misere : Bool) (board : Board) (demand : Demand) : Prop :=
  demand.Of misere (rule.game (rule.after board.graph demand.move))

/-- What is still to be shown, of the vertices that no table has taken. -/
structure Remainder (rule : Rule) (misere : Bool) (Conclusion : Prop) where
  board : Board
  ids : Array String
  demands : List Demand
  conclude : (∀ demand ∈ demands, demand.Met rule misere board) → Conclusion

namespace Placed

private theorem split_of_copies {host piece rest : Board} {labels : Labels} {own others : Array Nat} (one :
    isCopy host piece labels own 1)
    (two : isCopy host rest labels others 2) (all : ∀ v < host.order, 0 < labels.term v ∧ labels.term v ≤ 2) :
    Split (own.getD · 0) (others.getD · 0) piece.graph rest.graph host.graph := by
  have inner := split_covered (t := 0) one
  have outer := split_covered (t := 1) two
  have whole : covered host labels 2 = host.graph := by
    unfold covered keep Board.graph
    congr 1
    exact List.filter_eq_self.2 fun v h => by simpa using all v (List.mem_range.1 h)
  rw [whole] at outer
  refine ⟨⟨fun v h => outer.right.maps _ (inner.left.maps v h), inner.left.injective, fun u v edge =>
    outer.right.forth _ _ (inner.left.forth u v edge),
    fun u h w edge => ?_⟩, outer.left, fun a ha b hb => (outer.apart b hb _ (inner.left.maps a ha)).symm, fun w h => ?_⟩
  · obtain ⟨_, inside, rfl⟩ := outer.right.back _ (inner.left.maps u h) w edge
    exact inner.left.back u h _ inside
  · refine (outer.cover w h).symm.imp_left ?_
    rintro ⟨v, inside, rfl⟩
    exact (inner.cover v inside).resolve_right (by grind [covered])

private theorem stretch_nil : Stretch [] (fun _ => 0) G G := ⟨.nil, by simp, by simp, by simp, by simp⟩

/-- What each move leaves of the piece, as fragments. -/
private abbrev Left (rule : Rule) (piece : Board) (X : List Nat) :=
  { summands : List Summand // rule.game (rule.after piece.graph X) = (summands.map fun s => rule.game (s.graph fun _ => 0)).sum }

private def leave (rule : Rule) (types : Types) (root : Fragment) (links : Nat → Nat) (piece : Board) (X : List Nat) :
    Except String (Left rule piece X) := do
  let dissection ← dissect types.known root ⟨root.shape, links, []⟩ piece (deleted rule piece X)
  let ⟨checked⟩ ← ensure% (dissection.Holds rule piece [] X) else "a move leaves a piece that is no core with arms"
  return ⟨dissection.pieces.map (·.summand), by
    simpa only [lift_none, List.map_id, List.map_map, Function.comp_def] using
      (Dissection.sums checked stretch_nil (by simp [Clear])).1⟩

private def valueOf (tables : Tables rule) : (summands : List Summand) →
    Except String { n // Equal false (summands.map fun s => rule.game (s.graph fun _ => 0)).sum (nim n) }
  | [] => return ⟨0, .of_eq nim_zero.symm⟩
  | summand :: rest => do
    let ⟨layout, same, right⟩ ← tables.find summand.fragment
    let ⟨tabled⟩ ← ensure% (layout.fragment.Tabled (summand.lengths[·]!.at fun _ => 0)) else "a piece is longer than its table"
    let ⟨_, others⟩ ← valueOf tables rest
    return ⟨_, (Equal.add (show Equal _ (rule.game (summand.fragment.shape.graph _)) _ from same ▸ right _ tabled) others).trans
      (nim_add (by simp))⟩

private def read (rule : Rule) (json : Json) : Except String (Fragment × List Nat) := do
  let (shape, lengths, repeats) := (← readShape (← field Json json "shape"), ← field (List Nat) json "lengths",
    ← field (List Json) json "repeats")
  unless lengths.length == shape.arms.length && repeats.length == shape.arms.length && !(shape.arm 0).ring do
    throw "each arm must be no ring, and have a length, and a period or null"
  for (arm, links) in shape.arms.zip lengths do
    if links < (← formatSample rule arm.link) then throw "an arm is shorter than its sample"
  let repeats ← (repeats.zip lengths).mapM fun (json, links) => if json.isNull then pure ⟨links + 1, 0⟩ else readRepeat json
  return (← Fragment.make rule shape repeats, lengths)

private def take {Conclusion : Prop} (before : Remainder rule false Conclusion) (json : Json) :
    Except String (Remainder rule false Conclusion) := do
  let (root, lengths) ← read rule json
  let own ← (← field (Array String) json "vertices").mapM (find (numbering before.ids))
  if root.shape.order (lengths.getD · 0) != own.size then throw "a shape has other vertices than it lists"
  let terms := own.foldl (·.set! · 1) (.replicate before.board.order 2)
  let others := (Array.range before.board.order).filter (terms[·]! == 2)
  let labels : Labels := ⟨terms, (own.zipIdx ++ others.zipIdx).foldl (fun all (v, i) => all.set! v i) terms⟩
  let piece := root.shape.board (lengths.getD · 0)
  let rest := Board.ofEdges others.size <| before.board.edges.filterMap fun (u, v) =>
    if labels.term u == 2 && labels.term v == 2 then some (labels.source u, labels.source v) else none
  let ⟨copies⟩ ← ensure% (isCopy before.board piece labels own 1 ∧ isCopy before.board rest labels others 2 ∧
    ∀ v < before.board.order, 0 < labels.term v ∧ labels.term v ≤ 2) else "a shape is not a whole component of the graph, edge for edge"
  have split := split_of_copies copies.1 copies.2.1 copies.2.2
  let within (part : Board) (images : Array Nat) (X : List Nat) :
    Option { Y : List Nat // (∀ v ∈ Y, v ∈ part.graph.vertices) ∧ Y.map (images.getD · 0) = X } :=
    let Y := X.map labels.source
    if h : (∀ v ∈ Y, v < part.order) ∧ Y.map (images.getD · 0) = X then some ⟨Y, by simpa using h.1, h.2⟩ else none
  let scouted ← Types.scout rule [root]
  let ⟨whole, all⟩ ← leave rule scouted root (lengths.getD · 0) piece []
  -- Each demand goes to the rest, beside what its move leaves of the piece.
  let ⟨parted, _, each⟩ ← before.demands |> mapProved (R := fun demand (next : Demand × List Summand) =>
    next.1.toWorth = demand.toWorth ∧
      rule.game (rule.after before.board.graph demand.move) =
        rule.game (rule.after rest.graph next.1.move) + (next.2.map fun s => rule.game (s.graph fun _ => 0)).sum) fun demand => do
    if let some ⟨Y, sub, same⟩ := within rest others demand.move then
      return ⟨({ demand with move := Y }, whole), rfl, by rw [← same, (split.symm.after sub).game, ← all, Rule.after_nil]⟩
    let some ⟨Y, sub, same⟩ := within piece own demand.move | throw "a move is in two components"
    let ⟨summands, sum⟩ ← leave rule scouted root (lengths.getD · 0) piece Y
    return ⟨({ demand with move := [] }, summands), rfl, by rw [← same, (split.after sub).game, sum, Rule.after_nil, Game.add_comm]⟩
  let tables ← Tables.make rule (← parted.foldlM (fun types next => next.2.foldlM (·.add ·.fragment) types) scouted)
  let ⟨demands, _, valued⟩ ← parted |> mapProved (R := fun next (demand : Demand) => demand.Met rule false rest →
      next.1.Of false (rule.game (rule.after rest.graph next.1.move) + (next.2.map fun s => rule.game (s.graph fun _ => 0)).sum))
        fun next => do
    let ⟨n, known⟩ ← valueOf tables next.2
    return ⟨{ next.1 with shift := next.1.shift ^^^ n }, Worth.beside known⟩
  return ⟨rest, others.map (before.ids[·]!), demands, fun met => before.conclude fun demand mem => by
    obtain ⟨next, listed, same, sum⟩ := each demand mem
    obtain ⟨last, listed, implies⟩ := valued next listed
    rw [Demand.Met, sum, ← same]
    exact implies (met last listed)⟩

/-- Version 1 has no tables, whatever its header holds. -/
def reduce {Conclusion : Prop} (rule : Rule) (misere : Bool) (header : Json) (all : Remainder rule misere Conclusion) :
    Except String (Remainder rule misere Conclusion) := do
  if (← field Nat header "version") == 1 then return all
  let ⟨normal⟩ ← ensure% (misere = false) else "tables are for normal play"
  return normal ▸ (← (← field (List Json) header "tables").foldlM take (normal ▸ all))

end Placed
end GraphGames
