import GraphGames.Checker.Header
import GraphGames.Thin.Laws
import GraphGames.Thin.Matching
import GraphGames.Thin.Reading
import GraphGames.Thin.Tabulation

/-! # The proof of a period, in versions 2 and 4. Of the file, the theorem uses only the shape and its periods. -/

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
    lengths := ← (← field (List Json) json "lengths").mapM fun length =>
      return ⟨← field Int length "constant", ← field _ length "factors"⟩
    repeats := ← (← field (List Json) json "repeats").mapM readRepeat }

/-- Each end's numbering runs on into the links beside it, and a ring has no ends. -/
private def readEnds (link : Block) (json : Json) : Except String Shape := do
  let some (left, right) ← field (Option (Json × Json)) json "ends" | return ⟨⟨0, []⟩, [⟨link, [], [], true⟩]⟩
  let (left, right) := (← readBlock left 2048, ← readBlock right 2048)
  let own (block : Block) (before : Nat) : List (Nat × Nat) := (block.edges.filter (·.2 < block.order)).map fun (a, b) =>
    (before + a, before + b)
  let onward (block : Block) (before : Nat) : List (Nat × Nat) := (block.edges.filter (block.order ≤ ·.2)).map fun (a, b) =>
    (before + a, b - block.order)
  Shape.checked ⟨⟨left.order + right.order, own left 0 ++ own right left.order⟩,
    [⟨link, onward left 0, onward right left.order, false⟩]⟩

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
  unless firsts.all (· < 2 ^ 32) && lengths.all fun length =>
    length.factors.length == names.length && length.factors.all (· < 2 ^ 16) &&
    length.constant.natAbs < 2 ^ 40 do throw "a length must have a small constant, and a factor for each parameter"
  let size := repeats.foldl (fun size r => size * (r.start + r.period)) 1
  if let .inr values := listed then
    if values.size != size then throw s!"it has {values.size} values, and its periods need {size}"

private def orders : Nat → List (List Nat)
  | 0 => [[]]
  | n + 1 => (orders n).flatMap fun order => (List.range (n + 1)).reverse.map (order.insertIdx · n)

/-- The same with its parameters in this order. -/
private def Header.reordered (header : Header) (order : List Nat) : Header :=
  { header with
    names := order.map (header.names[·]!), firsts := order.map (header.firsts[·]!)
    lengths := header.lengths.map fun length => { length with factors := order.map (length.factors[·]!) } }

/-- The header's family, under the name that was asked for. -/
private structure Reading (rule : Rule) (named : Option Named) where
  header : Header
  family : Family
  about : ∀ asked ∈ named, family = .named asked
  same : ∀ x, (∀ i, header.firsts.getD i 0 ≤ x i) → rule.game (family.graph x) =
    rule.game (header.shape.graph (header.lengths[·]!.at x))

private def Header.read (rule : Rule) (header : Header) : (named : Option Named) → Option (Reading rule named)
  | none => some ⟨header, .shape header.shape header.lengths, nofun, fun _ _ => rfl⟩
  | some named => (orders header.names.length).findSome? fun order => do
    let header := header.reordered order
    let ⟨same⟩ ← named.match? rule (header.firsts.getD · 0) header.shape header.lengths
    return ⟨header, .named named, by simp, same⟩

private def Header.compare {rule : Rule} (header : Header) (tables : Tables rule) (root : Layout) : Except String Unit := do
  let agrees (layout : Layout) (values : Array Nat) :=
    allBelow (fun links => layout.value tables.values (fun _ => links) == values[links]!) values.size
  match header.listed with
  | .inl types =>
    for ((shape, values), number) in types.zipIdx do
      unless agrees (← tables.find { root.fragment with shape }).1 values do throw s!"type {number} has other values than it lists"
    unless tables.layouts.all fun layout => layout.fragment.arms == 0 || types.any (agrees layout ·.2) do
      throw "a move leaves a type that is not listed"
  | .inr values =>
    let sizes := header.repeats.map fun r => r.start + r.period
    unless allCells sizes fun cell =>
      root.value tables.values (cell[·]!) == values[(cell.toList.zip sizes).foldl (fun place (i, size) => place * size + i) 0]!
    do throw "the board has other values than the file lists"

/-- A law, and the names of its parameters. The records after the header start at the byte `stop`. -/
def certify (file : ByteArray) (json : Json) (stop : Nat) (named : Option Named) :
    Except String ({ law : Law // law.Holds ∧ ∀ asked ∈ named, law.family = .named asked } × Array String) := do
  let (rule, records) := (← readRule (← field String json "game"), ← records file stop)
  discard (field String json "family")
  let written ← if (← field Nat json "version") == 2 then readStrip rule json records else readFamily json records
  written.check
  let some { header, family, about, same } := written.read rule named | throw "it is about another family or spelling than that one"
  let root ← Fragment.make rule header.shape header.repeats
  let others := header.listed.elim (·.map fun (shape, _) => { root with shape }) fun _ => []
  let tables ← Tables.make rule (← Types.scout rule (root :: others))
  let ⟨layout, _, right⟩ ← tables.find root
  header.compare tables layout
  let ⟨own⟩ ← ensure% (layout.fragment.shape = header.shape) else "the family has no table"
  let ⟨law, holds, its⟩ ← Law.prove family layout tables.values right header.lengths header.firsts (own ▸ same)
  return (⟨law, holds, its ▸ about⟩, header.names.toArray)

end GraphGames.Period
