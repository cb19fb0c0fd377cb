import GraphGames.Checker.Json
import GraphGames.Claiming.Rules

/-! # A whole proof of a Maker–Breaker game: its header, its steps, and the claims that follow from its offers -/

namespace GraphGames.Positional
open Lean

abbrev Fact (a : Arena) := (side : Bool) × (Win a side ⊕ Late a side)

variable {a : Arena}

/-- LEB128 of at most so many bytes. -/
def leb : Nat → Reader Nat
  | 0 => throw "it ends too soon"
  | left + 1 => do
    let byte ← take 8
    if byte < 128 then return byte else return byte - 128 + 128 * (← leb left)

@[inline] def number (bound : Nat) : Reader Nat := do
  let value ← leb 5
  if value < bound then return value else throw s!"it chooses number {value} of {bound}"

def claimable (a : Arena) (cells : Cells) : Reader Cells :=
  if cells.within a.cells then pure cells else throw "it names a cell that cannot be claimed"

def cell (a : Arena) : Reader Nat := do
  let v ← number a.order
  if v ∈ a.cells then pure v else throw "it names a cell that cannot be claimed"

def key (a : Arena) : Reader (Option Nat) := do
  let v + 1 ← number (a.order + 1) | return none
  if v ∈ a.cells then pure (some v) else throw "it names a cell that cannot be claimed"

def bytes : Nat → Reader Nat
  | 0 => return 0
  | left + 1 => return (← take 8) + 256 * (← bytes left)

def cells (a : Arena) : Reader Cells := do claimable a ⟨← bytes ((a.order + 7) / 8)⟩

/-- Reads to the end of the step. -/
def many {α} (one : Reader α) : Reader (List α) := do
  let mut all := []
  for _ in [← get:(← read).stop] do
    if (← get) = (← read).stop then break
    all := (← one) :: all
  return all.reverse

def fact (facts : Array (Fact a)) (side : Bool) : Reader (Win a side ⊕ Late a side) := do
  let some ⟨own, found⟩ := facts[facts.size - (← number (facts.size + 1))]? | throw "it rests on no earlier step"
  if same : own = side then return same ▸ found else throw "it rests on a step of the other side"

def step (facts : Array (Fact a)) (side : Bool) (kind : Nat) : Reader (Win a side ⊕ Late a side) := do
  let win : Reader (Win a side) := do (← fact facts side).elim pure fun _ => throw "it needs a win"
  let whole : Reader (Whole a side) := do
    let some found := (← win).whole | throw "it needs a win of the whole game"
    return found.given (← cells a)
  let gives (found : Except String (Whole a side)) : Reader _ := return .inl (← MonadExcept.ofExcept found).win
  let breaker (found : Except String (Whole a false)) := gives (match side with | false => found | true => throw "it is for Breaker alone")
  match kind with
  | 0 => gives (Rules.won (← cells a))
  | 1 => .inl <$> MonadExcept.ofExcept (Rules.link (← number a.order) (← number a.order) (← cells a))
  | 2 => .inl <$> MonadExcept.ofExcept (Rules.chain (← win) (← win) (← cell a))
  | 3 => .inl <$> MonadExcept.ofExcept (Rules.either (← many (Prod.mk <$> win <*> key a)))
  | 4 => breaker (Rules.pairing (← cells a) (← many (Prod.mk <$> cell a <*> cell a)))
  | 5 => breaker (Rules.byPotential (← cells a) (← cells a))
  | 6 => gives (Rules.dead (← whole) (← cells a))
  | 7 => gives (Rules.exchange (← whole) (← cell a) (← cell a))
  | 8 => gives (Rules.capture (← whole) (← cell a) (← cell a))
  | 9 | 10 =>
    let (moves, owned, blocked) := (← number (a.order + 1), ← cells a, ← cells a)
    let ⟨apart⟩ ← ensure% (owned.misses blocked) else "both sides have one of its cells"
    if kind = 9 then
      let sets ← if side then pure [] else many (cells a)
      .inr <$> MonadExcept.ofExcept (Rules.far moves owned blocked (Cells.misses_iff.1 apart) sets side)
    else
      let replies ← many do (← fact facts side).elim (fun _ => throw "it needs a delay") pure
      .inr <$> MonadExcept.ofExcept (Rules.delay moves owned blocked replies)
  | 11 => fact facts side
  | _ => throw s!"there is no kind of step {kind}"

/-- The facts that the steps from the byte `place` offer, with their keys. -/
def offers (a : Arena) (file : ByteArray) (place : Nat) : Except String (List (Fact a × Option Nat)) := do
  let mut (facts, offered, place) := ((#[] : Array (Fact a)), [], place)
  for count in [1:file.size] do
    if file.size ≤ place then break
    let (start, stop) ← recordAt file place
    let one : Reader (Fact a × Option (Option Nat)) := do
      let head ← take 8
      let found ← step facts (head % 2 == 0) (head / 2)
      return (⟨_, found⟩, ← if head / 2 = 11 then some <$> key a else pure none)
    match (one <* finish) ⟨file, 8 * stop⟩ (8 * start) with
    | .ok (found, key) _ => (facts, offered, place) := (facts.push found, key.elim offered fun key => (found, key) :: offered, stop)
    | .error reason _ => throw s!"step {count}: {reason}"
  return offered

/-- A win in the position, which begins with its key if it has one. -/
structure Plan (a : Arena) (claimed : Bool → List Nat) (side : Bool) where
  key : Option Nat
  carrier : Cells
  moves : Nat
  holds : ∀ starter n, key = none ∨ starter = side → moves ≤ n → a.contest.WinsWithin side starter claimed n

def plan (claimed : Bool → List Nat) (side : Bool) : Fact a × Option Nat → Option (Plan a claimed side)
  | (⟨own, .inl win⟩, key) => do
    let w : Whole a side ← if same : own = side then same ▸ win.whole else none
    let first := Cells.of key.toList
    if fits : (w.owned \ first).within (.of (claimed side)) ∧ (w.carrier ∪ first).within (a.cells \ .of (claimed !side)) then
      return ⟨key, w.carrier ∪ first, w.moves + key.toList.length, fun starter n suits enough => by
        simp only [Cells.within_iff, first, Cells.mem_sdiff, Cells.mem_union, Cells.mem_of, ← a.claimable] at fits
        cases key with
        | none => exact Contest.winsWithin_of_second a.monotone w.holds enough (by grind) (by grind)
        | some y =>
          obtain rfl : starter = side := by simpa using suits
          exact Contest.winsWithin_of_move (y := y) a.monotone w.holds enough (by grind) (by grind)⟩
    else none
  | _ => none

def tooFew (claimed : Bool → List Nat) (side starter : Bool) (needed : Nat) :
    Fact a × Option Nat → Option (PLift (∀ k < needed, ¬a.contest.WinsWithin side starter claimed k))
  | (⟨own, .inr late⟩, _) =>
    let extra := late.blocked \ .of (claimed !side)
    if fits : own = side ∧ needed ≤ late.moves + 1 ∧ (Cells.of (claimed side)).within late.owned ∧ (if starter = side then extra.isEmpty else extra.count ≤ 1) then
      some ⟨fun k few wins => late.holds (by
        obtain ⟨rfl, slow, owned, reply⟩ := fits
        simp only [Cells.within_iff, Cells.mem_of] at owned
        rw [Contest.winsWithin_iff a.monotone] at wins
        by_cases starts : starter = own <;> simp only [starts, if_true, if_false] at wins reply
        · exact wins.mono (by omega) owned fun v => by
            have := Cells.isEmpty_iff.1 reply v; simp only [Contest.Free, a.claimable]; grind
        · obtain ⟨x, only⟩ := Cells.at_most_one (of_decide_eq_true reply)
          exact (wins x).mono (by omega) owned fun v => by have := only v; simp only [Contest.Free, a.claimable]; grind)⟩
    else none
  | _ => none

def conclude (offered : List (Fact a × Option Nat)) (claimed : Bool → List Nat) (side starter : Bool) (moves : Option Nat) :
    Except String (PLift (let Within := a.contest.WinsWithin side starter claimed
      (∃ n, Within n) ∧ ∀ n, moves = some n → Within n ∧ ∀ k < n, ¬Within k)) := do
  let plans := offered.filterMap (plan claimed side)
  match found : plans.find? fun p => (p.key = none ∨ starter = side) ∧ p.moves ≤ moves.getD p.moves with
  | none => throw "the proof is cut off or incomplete: it does not show who wins, or how soon"
  | some p =>
    have wins : a.contest.WinsWithin side starter claimed (moves.getD p.moves) :=
      have fits := of_decide_eq_true (List.find?_some found :)
      p.holds _ _ fits.1 fits.2
    let slow := if zero : moves.getD 0 = 0 then some ⟨by simp [zero]⟩ else offered.findSome? (tooFew claimed side starter (moves.getD 0))
    let some ⟨slow⟩ := slow | throw "the proof is cut off or incomplete: it does not show that fewer moves fail"
    return ⟨⟨_, wins⟩, fun n same => by subst same; exact ⟨wins, slow⟩⟩

/-- The header's winning moves are checked as `graphgames verify` does, but are no part of what is proved or printed. -/
def checkMoves (offered : List (Fact a × Option Nat)) (claimed listed : Bool → List Nat) (all : Bool) : Except String Unit := do
  let taken side := Cells.of (claimed side)
  unless (taken true).misses (taken false) && (taken true ∪ taken false).within a.cells do throw "the position is impossible"
  let isOver := (← a.hasWon (taken true) true).1 || (← a.hasWon (taken false) false).1
  let free := if isOver then ∅ else a.cells \ (taken true ∪ taken false)
  for side in [true, false] do
    let (own, other) := (offered.filterMap (plan claimed side), offered.filterMap (plan claimed !side))
    unless (listed side).all (fun v => v ∈ free && own.any (·.key.all (· == v))) &&
        (!all || (free \ .of (listed side)).members.all fun v => other.any fun p => p.key.isNone || v ∉ p.carrier) do
      throw "the proof is cut off or incomplete: it does not show which moves win"

def arena (board : Board) (faces : Option (Array (Array Nat))) : (aim : Aim) → Except String { a : Arena // a.contest = aim.contest board.graph }
  | .shannon _ => throw "the Shannon game on edges has another kind of certificate"
  | .sets all => do
    let ⟨inside⟩ ← ensure% (∀ set ∈ all, ∀ v ∈ set, v < board.order) else "a set has no such cell"
    return ⟨⟨(Aim.sets all).contest board.graph, board.order, .of (List.range board.order), by simp [Aim.contest],
      .sets (all.map .of) (by simp [Aim.contest]; grind) (by simpa [Aim.contest] using inside)⟩, rfl⟩
  | .domination =>
    return ⟨⟨Aim.domination.contest board.graph, board.order, .of (List.range board.order), by simp [Aim.contest],
      .sets ((List.range board.order).map fun v => .of (v :: board.near v))
        (fun X => ⟨fun ⟨v, mem, h⟩ => ⟨_, List.mem_map_of_mem mem, by simpa using h⟩, fun ⟨_, mem, h⟩ => by
          obtain ⟨v, vertex, rfl⟩ := List.mem_map.1 mem
          exact ⟨v, vertex, by simpa using h⟩⟩)
        (by simp [Aim.contest]; grind [Graph.Adjacent])⟩, rfl⟩
  | .vertexShannon s t => do
    let ⟨dual, blocks⟩ ← Dual.of board s t faces
    have spec X : board.graph.Walk (fun v => X v ∨ v = s ∨ v = t) s t ↔ (Web.of board).Joins X s t := by
      constructor
      · refine fun h => Web.Joins.trim ?_
        generalize (fun v => X v ∨ v = s ∨ v = t) = S at h
        suffices ∀ {v}, board.graph.Walk S s v → S v ∧ (Web.of board).Joins S s v from (this h).2
        clear h
        intro v h
        induction h with
        | stay has => exact ⟨has, .start rfl⟩
        | step _ edge has ih => exact ⟨has, ih.2.step (.inr ih.1) (Web.mem_of.2 edge)⟩
      · suffices ∀ {v}, (Web.of board).Joins X s v → X v ∨ v = s ∨ v = t → board.graph.Walk (fun v => X v ∨ v = s ∨ v = t) s v from
          fun h => this h (by simp)
        intro v h
        induction h with
        | start h => exact fun _ => h ▸ .stay (by simp)
        | step _ through edge ih => exact (ih (through.elim (.inr ∘ .inl) .inl)).step (Web.mem_of.1 edge)
    return ⟨⟨(Aim.vertexShannon s t).contest board.graph, board.order, .of (List.range board.order) \ .of [s, t], by simp [Aim.contest],
      .paths s t (.of board) dual spec fun _ => blocks⟩, rfl⟩

/-- Whether a vertex stands for a set, as `{3}` does. -/
def isSet (id : String) : Bool :=
  let inner := (id.toList.drop 1).dropLast
  id.startsWith "{" && id.endsWith "}" && !inner.isEmpty && inner.all (·.isDigit)

def certify (file : ByteArray) (json : Json) (stop : Nat) : Except String ({ verdict : Verdict // verdict.Holds } × Array String) := do
  let (graph, game) := (← readGraph json, ← field String json "game")
  let (sets, vertices) := (Array.range graph.ids.size).partition fun v => game == "maker-breaker" && (isSet graph.ids[v]! || isSet graph.names[v]!)
  if 512 < vertices.size then throw "the game has more than 512 cells"
  let ids := vertices.map (graph.ids[·]!)
  let places := numbering ids
  let edges := graph.edges.toList.map fun (u, v) => (u, v, places[graph.ids[u]!]?, places[graph.ids[v]!]?)
  if edges.any fun (_, _, u, v) => u.isNone && v.isNone then throw "an edge joins two sets"
  let inner := edges.filterMap fun (_, _, u, v) => Prod.mk <$> u <*> v
  let members set := edges.filterMap fun (u, v, x, y) => if u = set then y else if v = set then x else none
  let terminals ← (← field (Option (String × String)) json "terminals").mapM fun (s, t) => return (← find places s, ← find places t)
  let (aim, sides) : Aim × List String ← match game, terminals.filter fun (s, t) => s != t with
    | "vertex-shannon", some (s, t) => pure (.vertexShannon s t, ["short", "cut"])
    | "domination", none => pure (.domination, ["staller", "dominator"])
    | "maker-breaker", none => pure (.sets (sets.toList.map members ++ inner.map fun (u, v) => [u, v]), ["maker", "breaker"])
    | _, _ => throw "there is no such game, or the terminals do not suit it"
  -- A pair is in the order of the game's sides, and Dominator comes first.
  let bySide {α} (pair : α × α) (side : Bool) := if side == (game == "domination") then pair.2 else pair.1
  let lists name : Except String (Bool → List Nat) := do
    let (one, two) ← field (List String × List String) json name
    return bySide (← one.mapM (find places), ← two.mapM (find places))
  let (claimed, moves) := (← lists "claimed", bySide (← field (Option Nat × Option Nat) json "moves_to_win"))
  let outcome ← field String json "outcome"
  unless ("first" :: sides).contains outcome do throw "there is no such outcome"
  let winner starter := if outcome == "first" then starter else sides.head? == some outcome
  let board := Board.ofEdges ids.size inner
  let ⟨a, same⟩ ← arena board (← field _ json "faces") aim
  let offered ← offers a file stop
  checkMoves offered claimed (← lists "winning_moves") (← field Bool json "all_moves")
  let ⟨maker⟩ ← conclude offered claimed (winner true) true (moves true)
  let ⟨breaker⟩ ← conclude offered claimed (winner false) false (moves false)
  return (⟨⟨aim, board.graph, claimed, winner, moves⟩, fun | true => same ▸ maker | false => same ▸ breaker⟩, ids)

end GraphGames.Positional
