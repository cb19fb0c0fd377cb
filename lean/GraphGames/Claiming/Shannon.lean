import GraphGames.Checker.Decoding
import GraphGames.Checker.Json
import GraphGames.Claiming.Partition

/-! # Short's trees and Cut's forests -/

namespace GraphGames.Shannon
open Lean

/-- Marks edges, none of them twice. -/
def mark (marks : Array Bool) : (edges : List Nat) → Except String { after : Array Bool //
    (∀ e, after.getD e true ↔ marks.getD e true ∨ e ∈ edges) ∧ edges.Nodup ∧ ∀ e ∈ edges, marks.getD e true = false }
  | [] => return ⟨marks, by simp⟩
  | x :: rest => do
    let ⟨fresh⟩ ← ensure% (marks.getD x true = false) else s!"e{x + 1} is used twice, or is no edge"
    let ⟨after, spec⟩ ← mark (marks.setIfInBounds x true) rest
    return ⟨after, by
      have now e : (marks.setIfInBounds x true).getD e true = (marks.getD e true || e == x) := by
        simp only [Array.getD_eq_getD_getElem?, Array.getElem?_setIfInBounds]; grind
      simp only [now] at spec
      clear now
      generalize marks.getD = old at spec fresh
      generalize after.getD = new at spec
      grind⟩

/-- The marks of the first list, if no edge is in the two lists twice. -/
def distinct (size : Nat) (some others : List Nat) : Except String { marks : Array Bool //
    (∀ e, marks.getD e true ↔ size ≤ e ∨ e ∈ some) ∧ (some ++ others).Nodup ∧ ∀ e ∈ some ++ others, e < size } := do
  let ⟨marks, first⟩ ← mark (.replicate size false) some
  let ⟨_, second⟩ ← mark marks others
  return ⟨marks, by
    have blank e : (Array.replicate size false).getD e true = decide (size ≤ e) := by
      simp only [Array.getD_eq_getD_getElem?, Array.getElem?_replicate]; grind
    simp only [blank] at first
    have second := second.2
    clear blank
    generalize marks.getD = new at first second
    grind⟩

structure Position where
  order : Nat
  edges : Array (Nat × Nat)
  s : Nat
  t : Nat
  others : List Nat
  claimed : Bool → List Nat

namespace Position
variable (p : Position)

/-- One more edge, after the last, joins the first two terminals. -/
def ends (e : Nat) : Nat × Nat := p.edges.getD e (p.s, p.t)

def terminals := p.s :: p.t :: p.others

def contest := (Aim.shannon p.terminals).contest (numbered p.order p.edges.toList)

theorem monotone : p.contest.Monotone := fun h _ s hs t ht => (h s hs t ht).mono (by grind)

theorem complete_iff {X : Region} :
    p.contest.Complete X ↔ ∀ s ∈ p.terminals, ∀ t ∈ p.terminals, Linked p.ends (fun e => X e ∧ e < p.edges.size) s t := by
  have same e ends : p.edges.toList[e]? = some ends ↔ e < p.edges.size ∧ p.ends e = ends := by
    simp only [Position.ends, Array.getD_eq_getD_getElem?]; grind
  simp only [contest, Aim.contest, numbered, Linked, same, and_assoc]

theorem claimable_iff {e} : p.contest.Claimable e ↔ e < p.edges.size := Iff.rfl

def spanning : Target :=
  ⟨fun X => ∀ t ∈ p.terminals, Linked p.ends X p.s t, fun h sub t mem => (h t mem).mono sub⟩

def joinsAll {X} (parts : Partition p.ends X) : (pairs : List (Nat × Nat)) → Except String (PLift (∀ pair ∈ pairs, Linked p.ends X pair.1 pair.2))
  | [] => return ⟨by simp⟩
  | (u, v) :: rest => do
    let ⟨true, linked⟩ ← parts.joins u v | throw "one of Short's trees does not join the terminals, or the ends of an edge of the other"
    let ⟨others⟩ ← joinsAll parts rest
    return ⟨by simpa [linked.1] using others⟩

def tree (secured own other : List Nat) : Except String (PLift
    (p.spanning.Met (fun e => e ∈ secured ∨ e ∈ own) ∧ ∀ e ∈ other, (graphic p.ends).Spans (fun e => e ∈ secured ∨ e ∈ own) e)) := do
  let parts := (← (Partition.discrete p.order).addAll (secured ++ own)).cast (Y := fun e => e ∈ secured ∨ e ∈ own) (by simp)
  let ⟨ends⟩ ← p.joinsAll parts (p.terminals.map (p.s, ·))
  let ⟨spans⟩ ← p.joinsAll parts (other.map p.ends)
  return ⟨fun _ mem => ends _ (List.mem_map_of_mem mem), fun _ mem => spans _ (List.mem_map_of_mem mem)⟩

def forest {K : Region} {F : List Nat} (parts : Partition p.ends fun e => K e ∨ e ∈ F) (free : (graphic p.ends).Independent K F) :
    (rest : List Nat) → Except String (PLift ((graphic p.ends).Independent K (rest.reverse ++ F)))
  | [] => return ⟨free⟩
  | x :: rest => do
    let ⟨false, apart⟩ ← parts.joins (p.ends x).1 (p.ends x).2 | throw "one of Cut's forests has a cycle, or joins the terminals"
    let ⟨free⟩ ← forest (F := x :: F) ((← parts.add x).cast (by grind)) (Closure.independent_cons _ free fun h => nomatch apart.2 h) rest
    return ⟨by simpa using free⟩

/-- A side's strategy after its first moves, which are one or none. -/
def Wins (side : Bool) (move A B : List Nat) : Prop :=
  Second (p.contest.target p.monotone side) (A.length + B.length) (· ∈ p.claimed side ++ move) fun e => e ∈ A ∨ e ∈ B

def trees (move A B : List Nat) (apart : ∀ e ∈ A, e ∉ B) (inside : ∀ e ∈ p.claimed true ++ move ++ A ++ B, e < p.edges.size) :
    Except String (PLift (p.Wins true move A B)) := do
  let ⟨first⟩ ← p.tree (p.claimed true ++ move) A B
  let ⟨second⟩ ← p.tree (p.claimed true ++ move) B A
  have wins := (graphic p.ends).lehman (W := p.spanning) (fun known h t mem => Linked.drop known (h t mem)) _ _ A B (Nat.le_refl _) apart first second
  return ⟨wins.transfer fun Y within met => p.complete_iff.2 fun s hs t ht =>
    Linked.mono (Joined.trans (Joined.symm (met s hs)) (met t ht)) fun e has => ⟨has, inside e (by have := within e; clear inside wins first second met; grind)⟩⟩

def forests (move A B : List Nat) (apart : ∀ e ∈ A, e ∉ B) (inside : ∀ e ∈ p.claimed false ++ move ++ A ++ B, e < p.edges.size)
    (kept : List Nat) (rest : ∀ e < p.edges.size, e ∈ p.claimed false ++ move ++ A ++ B ∨ e ∈ kept) :
    Except String (PLift (p.Wins false move A B)) := do
  let parts := (← (Partition.discrete p.order).addAll kept).cast (Y := fun e => e ∈ kept ∨ e ∈ ([] : List Nat)) (by simp)
  let ⟨first⟩ ← p.forest parts nofun (A ++ [p.edges.size])
  let ⟨second⟩ ← p.forest parts nofun (B ++ [p.edges.size])
  return ⟨by
    let M := (graphic p.ends).dual
    let S e := e ∈ p.claimed false ++ move ∨ p.edges.size < e
    have spans {A B : List Nat} (free : (graphic p.ends).Independent (· ∈ kept) ((A ++ [p.edges.size]).reverse ++ []))
        (rest : ∀ e < p.edges.size, e ∈ p.claimed false ++ move ∨ e ∈ A ∨ e ∈ B ∨ e ∈ kept) (e) (mem : e ∈ A ∨ e = p.edges.size) :
        M.Spans (fun v => S v ∨ v ∈ B) e := .inr fun h => free e (by grind) (Closure.mono _ h (by grind))
    have one := spans (B := B) first (by grind)
    have two := spans (B := A) second (by grind)
    have wins := M.lehman (W := ⟨(M.Spans · p.edges.size), M.mono⟩) M.drop _ S A B (Nat.le_refl _) apart
      ⟨two _ (.inr rfl), fun e mem => two e (.inl mem)⟩ ⟨one _ (.inr rfl), fun e mem => one e (.inl mem)⟩
    clear one two spans first second
    refine wins.transfer fun Y within met complete => met.elim (by have := inside p.edges.size; have := within p.edges.size; grind) fun lost => lost ?_
    have joined := p.complete_iff.1 complete p.s (by simp [terminals]) p.t (by simp [terminals])
    have last : p.ends p.edges.size = (p.s, p.t) := by simp [ends]
    simp only [graphic, last]
    exact joined.mono (by grind)⟩

/-- Checks a side's two lists, after its move if it has one. -/
def strategy (side : Bool) (move : Option Nat) (A B : List Nat) : Except String (PLift
    (∀ starter, move = none ∨ starter = side → ∃ n, p.contest.WinsWithin side starter p.claimed n)) := do
  let ⟨marks, marked, once, inside⟩ ← distinct p.edges.size (p.claimed side ++ move.toList ++ A ++ B) (p.claimed !side)
  have apart : (∀ e ∈ A, e ∉ B) ∧ ∀ e, e ∈ move.toList ∨ e ∈ A ∨ e ∈ B → e < p.edges.size ∧ e ∉ p.claimed !side := by
    simp only [List.nodup_append] at once
    clear marked
    grind
  let ⟨wins⟩ : PLift (p.Wins side move.toList A B) ←
    if short : side = true then short ▸ p.trees _ A B apart.1 fun e mem => inside e (List.mem_append_left _ (short ▸ mem))
    else
      have cut : side = false := by simpa using short
      cut ▸ p.forests _ A B apart.1 (fun e mem => inside e (List.mem_append_left _ (cut ▸ mem))) ((List.range p.edges.size).filter (!marks.getD · true))
        fun e lt => by have := marked e; simp only [List.mem_filter, List.mem_range]; generalize marks.getD e true = b at this; grind
  return ⟨fun starter fits => by
    clear marked once inside
    cases move with
    | none => exact ⟨_, Contest.winsWithin_of_second _ wins (Nat.le_refl _) (by simp) fun e mem => apart.2 e (.inr mem)⟩
    | some y =>
      obtain rfl : starter = side := by simpa using fits
      exact ⟨_, Contest.winsWithin_of_move (y := y) _ wins (Nat.le_refl _) (by simp) fun e mem => apart.2 e (by grind)⟩⟩

end Position

/-- The file numbers its edges from 1. -/
def edgesOf (numbers : List Nat) : Except String (List Nat) :=
  if numbers.contains 0 then throw "the graph has no edge 0" else return numbers.map (· - 1)

def certify (json : Json) : Except String ({ verdict : Verdict // verdict.Holds } × Array String) := do
  let graph ← readGraph json
  let terminals ← (← field (List String) json "terminals").mapM (find graph.places)
  let s :: t :: others := terminals | throw "there are fewer than two terminals"
  discard <| (distinct graph.ids.size terminals []).mapError fun _ => "two terminals are the same vertex"
  let (secured, deleted) := (← edgesOf (← field _ json "secured"), ← edgesOf (← field _ json "deleted"))
  let p : Position := ⟨graph.ids.size, graph.edges, s, t, others, (if · then secured else deleted)⟩
  let winner : Bool → Bool ← match ← field String json "outcome" with
    | "short" => pure fun _ => true
    | "cut" => pure fun _ => false
    | "first" => pure id
    | _ => throw "the outcome is not short, cut or first"
  let prove (side : Bool) : Except String (PLift (∀ starter, winner starter = side → ∃ n, p.contest.WinsWithin side starter p.claimed n)) := do
    let proof := json.getObjValD (if side then "short" else "cut")
    if idle : ∀ starter, winner starter ≠ side then
      if proof.isNull then return ⟨fun starter h => absurd h (idle starter)⟩ else throw "it has a proof for the loser"
    else
      let move := (← edgesOf (← field (Option Nat) proof "move").toList).head?
      let (A, B) ← field (List Nat × List Nat) proof (if side then "trees" else "forests")
      let ⟨fits⟩ ← ensure% (move = none ↔ winner (!side) = side) else "a first move does not suit the outcome"
      let ⟨wins⟩ ← p.strategy side move (← edgesOf A) (← edgesOf B)
      return ⟨fun starter h => wins starter (by clear wins idle; cases starter <;> cases side <;> simp_all)⟩
  let ⟨short⟩ ← prove true
  let ⟨cut⟩ ← prove false
  let verdict : Verdict := ⟨.shannon p.terminals, numbered p.order p.edges.toList, p.claimed, winner, fun _ => none⟩
  return (⟨verdict, fun starter => ⟨by
    show ∃ n, p.contest.WinsWithin (winner starter) starter p.claimed n
    cases h : winner starter
    · exact cut starter h
    · exact short starter h, nofun⟩⟩, graph.ids)

end GraphGames.Shannon
