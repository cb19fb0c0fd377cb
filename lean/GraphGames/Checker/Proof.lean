import GraphGames.Checker.Header
import GraphGames.Checker.Steps
import GraphGames.Thin.Placed

/-! # A whole file: its records in turn, until every claim of the header is proved -/

namespace GraphGames
open Game

variable {s : Setting}

/-- A move, which is empty for the start itself, and all that is claimed of what it leaves. -/
abbrev Goal := List Nat × List Worth

def Goal.Holds (s : Setting) (board : Board) (goal : Goal) : Prop :=
  ∀ worth ∈ goal.2, worth.Of s.misere (s.rule.game (s.rule.after board.graph goal.1))

def settle {G : Graph} : (worth : Worth) → Known s s.misere (s.rule.game G) → Except String (PLift (worth.Of s.misere (s.rule.game G)))
  | ⟨none, shift⟩, ⟨facts, hold⟩ => do
    let ⟨lacks⟩ ← ensure% facts.lacks shift else "the facts do not show that the mover wins"
    return ⟨hold.lacks lacks⟩
  | ⟨some n, shift⟩, ⟨.value own, has⟩ => do
    let ⟨same⟩ ← ensure% (own = n ^^^ shift) else s!"the facts show the value {own ^^^ shift}, not {n}"
    return ⟨show Has _ _ _ _ from same ▸ has⟩
  | ⟨some n, _⟩, _ => throw s!"the facts do not show the value {n}"

def claimStep (graphs : Array (Listed s)) (board : Board) (goal : Goal) : Reader (PLift (goal.Holds s board)) := do
  let ⟨facts, hold⟩ ← readSum graphs board goal.1 s.misere 0
  let ⟨_, _, all⟩ ← MonadExcept.ofExcept <| goal.2 |> mapProved fun worth => do
    let ⟨holds⟩ ← settle (G := s.rule.after board.graph goal.1) worth ⟨facts, by simpa [twos] using hold⟩
    return (⟨(), holds⟩ : { _unit : Unit // worth.Of s.misere _ })
  return ⟨fun worth mem => (all worth mem).elim fun _ h => h.2⟩

/-- What has been listed and shown so far, and the goals from which `Conclusion` will follow. -/
structure Progress (s : Setting) (board : Board) (Conclusion : Prop) where
  graphs : Array (Listed s)
  goals : List Goal
  conclude : (∀ goal ∈ goals, goal.Holds s board) → Conclusion

def step {board : Board} {Conclusion : Prop} : Progress s board Conclusion → Reader (Progress s board Conclusion)
  | ⟨_, [], _⟩ => throw "the proof goes on after its last claim"
  | ⟨graphs, goals@same:(goal :: rest), conclude⟩ => do
    match ← take 3 with
    | 0 =>
      let start ← get
      if (← readDrawing).whole && !s.misere then throw "only misère play has whole positions"
      return ⟨graphs.push ⟨start, .lacking [], by simp [Facts.Hold]⟩, goals, same ▸ conclude⟩
    | 4 =>
      let ⟨holds⟩ ← claimStep graphs board goal
      return ⟨graphs, rest, fun others => conclude (by grind)⟩
    | kind =>
      let back ← number
      let ⟨listed⟩ ← ensure% (back < graphs.size) else "it names a graph that has not been listed"
      let place := graphs.size - 1 - back
      let ⟨start, facts, hold⟩ := graphs[place]
      let subject := drawingAt s.file start
      let ⟨facts, hold⟩ ← match kind with
        | 1 => optionStep graphs subject ⟨facts, hold⟩
        | 2 => valueStep graphs subject
        | 3 => pairingStep s subject
        | _ => throw s!"there is no kind of step {kind}"
      return ⟨graphs.setIfInBounds place ⟨start, facts, hold⟩, goals, same ▸ conclude⟩

def steps {board : Board} {Conclusion : Prop} :
    (fuel count place : Nat) → Progress s board Conclusion → Except String (PLift Conclusion)
  | fuel + 1, count, place, progress => do
    if place < s.file.size then
      let (start, stop) ← recordAt s.file place
      match (step progress <* finish) ⟨s.file, 8 * stop⟩ (8 * start) with
      | .ok progress _ => steps fuel (count + 1) stop progress
      | .error reason _ => throw s!"step {count}: {reason}"
    else
      let ⟨done⟩ ← ensure% (progress.goals = []) else "the proof is cut off"
      return ⟨progress.conclude (by simp [done])⟩
  | 0, _, _, _ => throw "the proof is cut off"

/-- A true claim, and the ids that its file gives the vertices. -/
structure Certified where
  claim : Claim
  holds : claim.Holds
  ids : Array String

/-- The steps start at the byte `stop`. -/
def certify (file : ByteArray) (header : Lean.Json) (stop : Nat) : Except String Certified := do
  let { rule, misere, ids, board, value, moves, allMoves } ← readHeader header
  let named := moves.map (·.1)
  let ⟨legal⟩ ← ensure% (named.all (fun X => isAscending X && board.allows rule X) ∧ inOrder named = named)
    else "the header names something that is not a move, or is out of order"
  let ⟨all⟩ ← ensure% (!allMoves || board.moves rule == named) else "the list of all moves is missing one"
  let claim : Claim := { rule, misere, graph := board.graph, value, moves, allMoves }
  let s : Setting := { rule, misere, file }
  let demands : List Demand := (([], value) :: moves).map fun (move, value) => { move, value, shift := 0 }
  let ⟨rest, _, remaining, reduced⟩ ← Placed.reduce rule misere header ⟨board, ids, demands, id⟩
  -- The first step is about the start, and serves too for the moves that the tables have answered.
  let goals : List Goal := ([], (remaining.filter (·.move = [])).map (·.toWorth)) ::
    (remaining.filter (·.move ≠ [])).map fun demand => (demand.move, [demand.toWorth])
  have conclude (shown : ∀ goal ∈ goals, Goal.Holds s rest goal) : claim.Holds := by
    have met := reduced fun demand mem => by
      by_cases empty : demand.move = []
      · exact show Worth.Of _ _ _ from empty ▸ shown _ List.mem_cons_self _ (List.mem_map_of_mem (by simp [mem, empty]))
      · exact shown (demand.move, [demand.toWorth]) (List.mem_cons_of_mem _ (List.mem_map.2 ⟨demand, by simp [mem, empty], rfl⟩)) _
          (by simp)
    have holds X left (mem : (X, left) ∈ ([], value) :: moves) : rule.Evaluates misere (rule.after board.graph X) left :=
      Worth.evaluates (met _ (List.mem_map_of_mem mem))
    refine ⟨by simpa using holds _ _ List.mem_cons_self, fun X left mem => ?_, fun yes X allowed => ?_⟩
    · have := List.all_eq_true.1 legal.1 X (List.mem_map_of_mem mem)
      exact ⟨Board.allows_iff.1 (Bool.and_eq_true_iff.1 this).2, holds _ _ (List.mem_cons_of_mem _ mem)⟩
    · obtain ⟨Y, mem, same⟩ := Board.moves_complete allowed
      clear met holds shown reduced
      grind
  let ⟨holds⟩ ← steps (s := s) file.size 1 stop ⟨#[], _, conclude⟩
  return { claim, holds, ids }

end GraphGames
