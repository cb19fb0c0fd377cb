import GraphGames.Checker.Json
import GraphGames.Thin.Dissection

/-! # Shapes in a header, within the format's limits. Nothing is proved here. -/

namespace GraphGames
open Lean

private def largest := 1024

def readBlock (json : Json) (ahead : Nat) : Except String Block := do
  let (order, edges) := (← field Nat json "order", ← field (List (Nat × Nat)) json "edges")
  if largest < order then throw s!"a link or a core has more than {largest} vertices"
  unless edges.all fun (a, b) => a < b && a < order && b < order + ahead do
    throw "a link or a core has an edge that is backwards or reaches too far"
  unless sortedPairs edges == edges do throw "the edges of a link or a core are out of order"
  return ⟨order, edges⟩

def readLink (json : Json) : Except String Block := do
  let link ← readBlock (← field Json json "link") largest
  if link.order == 0 then throw "a link has no vertex"
  return link

/-- The format's d: the most links ahead that an edge goes. -/
private def ahead (link : Block) : Nat := link.edges.foldl (max · <| ·.2 / link.order) 1

def Shape.checked (shape : Shape) : Except String Shape := do
  if shape.arms.isEmpty || mostArms < shape.arms.length then throw s!"a shape must have from 1 to {mostArms} arms"
  for arm in shape.arms do
    unless (arm.head ++ arm.tail).all fun (v, p) => v < shape.core.order && p < ahead arm.link * arm.link.order do
      throw "an edge from the core reaches too far"
    if arm.ring && (1 < shape.arms.length || 0 < shape.core.order) then throw "a ring must be the whole shape"
  return shape

def readShape (json : Json) : Except String Shape := do
  let arms ← (← field (List Json) json "arms").mapM fun arm =>
    return ⟨← readLink arm, ← field _ arm "head", ← field _ arm "tail", ← field Bool arm "ring"⟩
  Shape.checked ⟨← readBlock (← field Json json "core") 0, arms⟩

def readRepeat (json : Json) : Except String Repeat := do
  let repeats : Repeat := ⟨← field Nat json "start", ← field Nat json "period"⟩
  if repeats.period == 0 then throw "the period is 0"
  return repeats

/-- The format's N, on which its limits rest. Our own samples are longer. -/
def formatSample (rule : Rule) (link : Block) : Except String Nat := do
  let connects radius :=
    let (labels, _) := (Shape.board ⟨⟨0, []⟩, [⟨link, [], [], false⟩]⟩ fun _ => 2 * radius + 2).label fun _ => true
    allBelow (labels[radius * link.order + ·]! == labels[radius * link.order]!) (2 * link.order)
  let some radius := (List.range 17).find? fun radius => 2 * radius * link.order ≤ largest && connects radius
    | throw "the links do not form one connected strip"
  return 2 * (2 * radius + ahead link + 1) + ahead link * (if rule = .nodeKayles then 2 else rule.most - 1) + 1

def Fragment.make (rule : Rule) (shape : Shape) (repeats : List Repeat) : Except String Fragment := do
  let samples ← shape.arms.mapM (formatSample rule ·.link)
  if largest < shape.order (samples.getD · 0) then throw s!"a sample of a fragment has more than {largest} vertices"
  return ⟨shape, ← shape.arms.zipIdx.mapM fun (arm, j) => Gauge.make rule j arm.link repeats[j]!⟩

end GraphGames
