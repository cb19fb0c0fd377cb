import GraphGames.Checker.Header
import GraphGames.Thin.Families
import GraphGames.Thin.Laws
import GraphGames.Thin.Reading
import GraphGames.Thin.Tabulation

/-! # The proof of a period, in versions 2 and 4. Of the file, the theorem uses only the periods, and the shape if none is named. -/

namespace GraphGames.Period
open Lean

structure Header where
  shape : Shape
  names : List String
  firsts : List Nat
  lengths : List Affine
  repeats : List Repeat
  /-- Version 2 lists every type with its values, and version 4 has the family's own. -/
  listed : List (Shape × Array Nat) ⊕ Array Nat

private def records (file : ByteArray) (place : Nat) : Except String (List Json) := do
  let mut (all, place) := (#[], place)
  while place < file.size do
    let (start, stop) ← recordAt file place
    (all, place) := (all.push (← readJson (file.extract start stop)), stop)
  return all.toList

private def readFamily (json : Json) (records : List Json) : Except String Header := do
  let [values] := records | throw "the proof must have one record of values"
  let parameters ← field (List Json) json "parameters"
  return {
    shape := ← readShape (← field Json json "shape"), listed := .inr (← fromJson? values)
    names := ← parameters.mapM (field String · "name"), firsts := ← parameters.mapM (field Nat · "first")
    lengths := ← (← field (List Json) json "lengths").mapM fun length => return ⟨← field Int length "constant", ← field _ length "factors"⟩
    repeats := ← (← field (List Json) json "repeats").mapM readRepeat }

/-- Each end's numbering runs on into the links beside it, and a ring has no ends. -/
private def readEnds (link : Block) (json : Json) : Except String Shape := do
  let some (left, right) ← field (Option (Json × Json)) json "ends" | return ⟨⟨0, []⟩, [⟨link, [], [], true⟩]⟩
  let (left, right) := (← readBlock left 2048, ← readBlock right 2048)
  let own (block : Block) (before : Nat) : List (Nat × Nat) := (block.edges.filter (·.2 < block.order)).map fun (a, b) => (before + a, before + b)
  let onward (block : Block) (before : Nat) : List (Nat × Nat) := (block.edges.filter (block.order ≤ ·.2)).map fun (a, b) => (before + a, b - block.order)
  Shape.checked ⟨⟨left.order + right.order, own left 0 ++ own right left.order⟩, [⟨link, onward left 0, onward right left.order, false⟩]⟩

private def readStrip (rule : Rule) (json : Json) (records : List Json) : Except String Header := do
  let strip ← field Json json "strip"
  let (link, repeats) := (← readLink strip, ← readRepeat json)
  let shape ← readEnds link strip
  let types ← records.mapM fun type => return (← readEnds link type, ← field (Array Nat) type "values")
  let some (_, values) := types.head?.filter (·.1 = shape) | throw "the first type is not the family itself"
  let sample ← formatSample rule link
  if values.size < 2 * max repeats.start sample + 2 * repeats.period + sample then throw "it has too few terms"
  unless types.all (·.2.size == values.size) do throw "the types have different numbers of terms"
  return {
    shape, names := ["n"], firsts := [← field Nat strip "first"], lengths := [⟨-(← field Nat strip "offset" : Nat), [1]⟩]
    repeats := [repeats], listed := .inl types }

private def Header.check (header : Header) : Except String Unit := do
  let { shape, names, firsts, lengths, repeats, listed } := header
  unless lengths.length == shape.arms.length && repeats.length == shape.arms.length do throw "each arm must have a length and a period"
  if names.isEmpty || 3 < names.length then throw "a family must have from 1 to 3 parameters"
  unless names.Nodup && names.all fun name => !name.isEmpty && name.toList.all fun c => c.isAlpha || 127 < c.toNat do
    throw "a parameter must have letters of its own"
  unless firsts.all (· < 2 ^ 32) && lengths.all fun length => length.factors.length == names.length && length.factors.all (· < 2 ^ 16) &&
    length.constant.natAbs < 2 ^ 40 do throw "a length must have a small constant, and a factor for each parameter"
  let size := repeats.foldl (fun size r => size * (r.start + r.period)) 1
  if let .inr values := listed then
    if values.size != size then throw s!"it has {values.size} values, and its periods need {size}"

/-- With its core numbered from the hub, the shorter legs first. -/
private def normal (shape : Shape) : Shape := Id.run do
  let board := Board.ofEdges shape.core.order shape.core.edges
  let hub := (shape.arms[0]!.head.headD (0, 0)).1
  let (labels, _) := board.label (· != hub)
  let mut reached := #[hub]
  for next in [0:board.order] do
    let some v := reached[next]? | break
    for w in board.near v do if !reached.contains w then reached := reached.push w
  let key v := (if v == hub then 0 else labels.count labels[v]!) * (board.order + 1) + labels[v]!
  let order := (reached.toList ++ (List.range board.order).filter (!reached.contains ·)).filter (· < board.order) |>.mergeSort (key · ≤ key ·)
  let ports (all : List (Nat × Nat)) := sortedPairs (all.map fun (v, p) => (order.idxOf v, p))
  return ⟨board.part order.toArray order.idxOf?, shape.arms.map fun arm =>
    ⟨⟨arm.link.order, sortedPairs arm.link.edges⟩, ports arm.head, ports arm.tail, arm.ring⟩⟩

private def orders : Nat → List (List Nat)
  | 0 => [[]]
  | n + 1 => (orders n).flatMap fun order => (List.range (n + 1)).reverse.map (order.insertIdx · n)

/-- The file's parameter for each of the named family's, and its arm for each of the arms, which are all alike. -/
private def Header.match? (header : Header) (shape : Shape) (lengths : List Affine) : Option (List Nat × List Nat) := do
  guard (normal header.shape = normal shape)
  (orders header.names.length).findSome? fun parameters => (orders header.lengths.length).findSome? fun arms => do
    guard (lengths = arms.map fun j => { header.lengths[j]! with factors := parameters.map (header.lengths[j]!.factors[·]!) })
    return (parameters, arms)

/-- `arms` has the file's arm for each of the root's. -/
private def Header.compare {rule : Rule} (header : Header) (tables : Tables rule) (root : Layout) (arms : List Nat) : Except String Unit := do
  let agrees (layout : Layout) (values : Array Nat) := allBelow (fun links => layout.value tables.values (fun _ => links) == values[links]!) values.size
  match header.listed with
  | .inl types =>
    for ((shape, values), number) in types.zipIdx do
      unless agrees (← tables.find { root.fragment with shape }).1 values do throw s!"type {number} has other values than it lists"
    unless tables.layouts.all fun layout => layout.fragment.arms == 0 || types.any (agrees layout ·.2) do
      throw "a move leaves a type that is not listed"
  | .inr values =>
    let sizes := header.repeats.map fun r => r.start + r.period
    unless allCells sizes fun cell =>
      root.value tables.values (fun j => cell[arms[j]!]!) == values[(cell.toList.zip sizes).foldl (fun place (i, size) => place * size + i) 0]!
    do throw "the board has other values than the file lists"

/-- A law, and the names of its parameters. The records after the header start at the byte `stop`. -/
def certify (file : ByteArray) (json : Json) (stop : Nat) (named : Option (Family × List Affine)) :
    Except String ({ law : Law // law.Holds ∧ ∀ asked ∈ named, law.family = asked.1 ∧ law.lengths = asked.2 } × Array String) := do
  let (rule, records) := (← readRule (← field String json "game"), ← records file stop)
  discard (field String json "family")
  let header ← if (← field Nat json "version") == 2 then readStrip rule json records else readFamily json records
  header.check
  let asked := named.getD (.shape header.shape, header.lengths)
  let some (parameters, arms) := header.match? asked.1.asShape asked.2 | throw "it is about another family or spelling than that one"
  let root ← Fragment.make rule asked.1.asShape (arms.map (header.repeats[·]!))
  let others := header.listed.elim (·.map fun (shape, _) => { root with shape }) fun _ => []
  let tables ← Tables.make rule (← Types.scout rule (root :: others))
  let ⟨layout, _, right⟩ ← tables.find root
  header.compare tables layout arms
  let ⟨same⟩ ← ensure% (layout.fragment.shape = asked.1.asShape) else "the family has no table"
  let ⟨law, holds, about⟩ ← Law.prove asked.1 layout tables.values right (same ▸ asked.1.game_asShape) asked.2 (parameters.map (header.firsts[·]!))
  return (⟨law, holds, by rintro _ rfl; exact about⟩, (parameters.map (header.names[·]!)).toArray)

end GraphGames.Period
