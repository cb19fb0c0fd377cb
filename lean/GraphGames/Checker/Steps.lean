import GraphGames.Checker.Moves
import GraphGames.Checker.Sums
import GraphGames.Theory.Pairing
import GraphGames.Theory.Twins

/-! # The steps Option, Value and Pairing. Each gives new facts about its subject. -/

namespace GraphGames
open Game

/-- A move in the graph, or one that cuts a heap of 2 to this size. -/
inductive Choice
  | move (X : List Nat)
  | cut (size : Nat)

variable {s : Setting} {rule : Rule} {subject : Drawing}

noncomputable def Choice.leaves (rule : Rule) (subject : Drawing) : Choice → Game
  | move X => rule.game (rule.after subject.board.graph X) + twos subject.twos
  | cut size => rule.game subject.board.graph + (twos (subject.twos - 1) + nim size)

def Choice.Legal (rule : Rule) (subject : Drawing) : Choice → Prop
  | move X => rule.Allows subject.board.graph X
  | cut size => 0 < subject.twos ∧ size < 2

theorem Choice.Legal.mem {choice : Choice} (legal : choice.Legal rule subject) :
    choice.leaves rule subject ∈ subject.game rule := by
  cases choice with
  | move X => exact add_mem_left (after_mem legal) _
  | cut size => exact add_mem_right _ (mem_twos.2 ⟨legal.1, size, legal.2, rfl⟩)

def readChoice (graphs : Array (Listed s)) (subject : Drawing) (choice : Choice) (legal : choice.Legal s.rule subject) :
    Reader (Known s subject.whole (choice.leaves s.rule subject)) :=
  match choice, legal with
  | .move X, _ => readSum graphs subject.board X subject.whole subject.twos
  | .cut size, legal => do
    let ⟨facts, hold⟩ ← readSum graphs subject.board [] subject.whole (subject.twos - 1)
    return ⟨facts.shift size, hold.shift (.of_eq (by simp [Choice.leaves, add_assoc])) fun _ => legal.2⟩

def readVertices (board : Board) (count : Nat) : Reader (Array Nat) := do
  let mut vertices := #[]
  for _ in [:count] do vertices := vertices.push (← below board.order)
  return vertices

def isAscending : List Nat → Bool
  | a :: b :: rest => a < b && isAscending (b :: rest)
  | _ => true

def optionStep (graphs : Array (Listed s)) (subject : Drawing) (known : Known s subject.whole (subject.game s.rule)) :
    Reader (Known s subject.whole (subject.game s.rule)) := do
  let size ← number
  if 32 < size then throw s!"it names a move of {size} vertices"
  let X := (← readVertices subject.board size).toList
  let ⟨choice, legal⟩ : { choice : Choice // choice.Legal s.rule subject } ← if size = 0 then do
      let size := (← flag).toNat
      let ⟨legal⟩ ← ensure% (0 < subject.twos ∧ size < 2) else "there is no heap to move in"
      pure ⟨.cut size, legal⟩
    else do
      let ⟨legal⟩ ← ensure% (isAscending X ∧ subject.board.allows s.rule X) else s!"{X} is not a move"
      pure ⟨.move X, Board.allows_iff.1 legal.2⟩
  let ⟨.value n, has⟩ ← readChoice graphs subject choice legal | throw "the option has no known value"
  if 32 ≤ n then throw "the option has no known value below 32"
  return ⟨known.1.withOption n, known.2.withOption legal.mem has⟩

/-! ## Value -/

/-- For each vertex, a lower twin or nothing. -/
abbrev TwinsOf (board : Board) := { twins : Array (Option Nat) // ∀ a b, twins.getD b none = some a → Twins board.graph a b }

def readTwins (board : Board) : Nat → TwinsOf board → Reader (TwinsOf board)
  | 0, twins => return twins
  | count + 1, ⟨twins, known⟩ => do
    let a ← below board.order
    let b ← below board.order
    let others v := (board.near v).filter fun w => w != a && w != b
    let ⟨fit⟩ ← ensure% (a < b ∧ b < board.order ∧ others a = others b) else s!"{a} and {b} are not twins, in order"
    have new : Twins board.graph a b :=
      ⟨fit.1, by grind, fun w ha hb => by simpa [others, ha, hb] using congrArg (w ∈ ·) fit.2.2⟩
    readTwins board count ⟨twins.setIfInBounds b (some a), by simp only [Array.getD_eq_getD_getElem?] at known ⊢; grind⟩

def choices (rule : Rule) (subject : Drawing) (twins : TwinsOf subject.board) : List Choice :=
  let isNeeded X := X.all fun b => (twins.1.getD b none).all (holds X)
  ((subject.board.moves rule).filter isNeeded).map .move ++ if 0 < subject.twos then [.cut 0, .cut 1] else []

theorem choices_legal {twins} {choice : Choice} (mem : choice ∈ choices rule subject twins) : choice.Legal rule subject := by
  grind [choices, Choice.Legal, → Board.moves_sound]

theorem choices_complete (twins) {H : Game} (option : H ∈ subject.game rule) :
    ∃ choice ∈ choices rule subject twins, choice.leaves rule subject = H := by
  obtain ⟨_, inner, rfl⟩ | ⟨_, inner, rfl⟩ := mem_add.1 option
  · obtain ⟨_, allowed, rfl⟩ := mem_game.1 inner
    obtain ⟨X, allowed, same, needed⟩ := exists_unspared allowed
    obtain ⟨Y, mem, perm⟩ := Board.moves_complete allowed
    refine ⟨.move Y, List.mem_append_left _ (List.mem_map_of_mem (List.mem_filter.2 ⟨mem, ?_⟩)), ?_⟩
    · simp only [List.all_eq_true, Option.all_eq_true, holds_eq, decide_eq_true_eq, ← perm.mem_iff]
      exact fun b held a twin => needed a b (twins.2 a b twin) held
    · rw [Choice.leaves, ← same, Rule.after_perm perm]
  · obtain ⟨some, size, small, rfl⟩ := mem_twos.1 inner
    exact ⟨.cut size, List.mem_append_right _ (by grind), rfl⟩

/-- Values that some option has. -/
abbrev Reached (s : Setting) (subject : Drawing) :=
  { values : List Nat // ∀ k ∈ values, ∃ H ∈ subject.game s.rule, Has s.misere subject.whole H k }

/-- Sees that each choice lacks the value `n`. Once those `left` do, `Goal` follows. -/
def readChoices (graphs : Array (Listed s)) (subject : Drawing) (n : Nat) {Goal : Prop} :
    (left : List Choice) → (∀ choice ∈ left, choice.Legal s.rule subject) →
    ((∀ choice ∈ left, Lacks s.misere subject.whole (choice.leaves s.rule subject) n) → Goal) →
    Reached s subject → Reader (PLift Goal × Reached s subject)
  | [], _, goal, reached => return (⟨goal (by simp)⟩, reached)
  | choice :: rest, legal, goal, reached => do
    have first := legal choice List.mem_cons_self
    let ⟨facts, hold⟩ ← readChoice graphs subject choice first
    let ⟨lacks⟩ ← ensure% facts.lacks n else s!"a move may leave the value {n}"
    let reached := match facts, hold with
      | .value k, has => ⟨k :: reached.1, List.forall_mem_cons.2 ⟨⟨_, first.mem, has⟩, reached.2⟩⟩
      | .lacking _, _ => reached
    readChoices graphs subject n rest (List.forall_mem_cons.1 legal).2
      (fun others => goal (List.forall_mem_cons.2 ⟨hold.lacks lacks, others⟩)) reached

def valueStep (graphs : Array (Listed s)) (subject : Drawing) : Reader (Known s subject.whole (subject.game s.rule)) := do
  let n ← number
  if 65536 ≤ n then throw s!"no graph has the value {n}"
  let twins ← readTwins subject.board (← number) ⟨.replicate subject.board.order none, by simp [Array.getD]⟩
  let all := choices s.rule subject twins
  if stuck : all.isEmpty then
    let right := (s.misere && subject.whole).toNat
    let ⟨same⟩ ← ensure% (n = right) else s!"a position with no move has the value {right}, not {n}"
    have zero : subject.game s.rule = 0 := eq_zero.2 fun H option => by have := choices_complete twins option; grind
    return ⟨.value n, by rw [zero, same]; exact has_zero⟩
  else
    let (⟨lacks⟩, values) ← readChoices graphs subject n all (fun _ => choices_legal) id ⟨[], by simp⟩
    let ⟨lower⟩ ← ensure% allBelow (holds values.1) n else s!"some value below {n} is shown of no option"
    let isHeap := s.misere && !subject.whole
    if isHeap && 4 ≤ n then throw "only misère heaps up to 3 are known"
    let ⟨proviso⟩ ← ensure% (isHeap → n = 0 → 1 ∈ values.1)
      else "a misère game with a move equals 0 only if it has the option 1"
    return ⟨.value n, by
      refine has_of_options (fun zero => ?_) (fun H option => ?_) (fun k lt => values.2 k ?_) fun a b c => values.2 1 ?_
      · obtain ⟨choice, mem⟩ := List.exists_mem_of_ne_nil all (by simpa using stuck)
        exact eq_zero.1 zero _ (choices_legal mem).mem
      · obtain ⟨choice, mem, rfl⟩ := choices_complete twins option
        exact lacks choice mem
      · simpa using allBelow_iff.1 lower k lt
      · exact proviso (by simp [isHeap, a, b]) c⟩

/-! ## Pairing -/

def isPairing (board : Board) (f : Nat → Nat) : Bool :=
  allBelow (fun v => f v < board.order && f (f v) == v && f v != v && !holds (board.near v) (f v) &&
    (board.near v).all fun u => holds (board.near (f v)) (f u)) board.order

theorem pairing_of {board : Board} {f : Nat → Nat} (checked : isPairing board f) : Pairing board.graph f := by
  simp [isPairing] at checked
  exact ⟨fun v h => by have := checked v (Board.mem_graph.1 h); simp [this],
    fun u v edge => (checked u (Board.mem_graph.1 edge.left)).2 v edge⟩

def pairingStep (s : Setting) (subject : Drawing) : Reader (Known s subject.whole (subject.game s.rule)) := do
  let ⟨normal⟩ ← ensure% (s.misere = false ∧ subject.whole = false ∧ subject.twos = 0)
    else "a pairing proves nothing in misère play"
  let ⟨has⟩ ← ensure% s.rule.hasPairing else "a pairing proves nothing in this game"
  let partners ← readVertices subject.board subject.board.order
  let ⟨checked⟩ ← ensure% isPairing subject.board (partners.getD · 0)
    else "the pairing is no symmetry of order two, or it fixes a vertex or an edge"
  return ⟨.value 0, by simpa [Facts.Hold, Has, normal, Drawing.game, twos] using equal_zero ((pairing_of checked).loses has)⟩

end GraphGames
