import GraphGames.Checker.Cover
import GraphGames.Theory.Facts

/-!
# Reading a sum, and what is known of it

Whatever is known carries its proof, so the types of these functions say that they are sound.
-/

namespace GraphGames
open Game

structure Setting where
  rule : Rule
  misere : Bool
  file : ByteArray

/-- True facts about a game. -/
abbrev Known (s : Setting) (whole : Bool) (G : Game) := { facts : Facts // facts.Hold s.misere whole G }

noncomputable def Drawing.game (drawing : Drawing) (rule : Rule) : Game := rule.game drawing.board.graph + Game.twos drawing.twos

/-- The graph that is written at the bit `start`, and the facts about it. -/
structure Listed (s : Setting) where
  start : Nat
  facts : Facts
  hold : facts.Hold s.misere (drawingAt s.file start).whole ((drawingAt s.file start).game s.rule)

structure Term (s : Setting) where
  listed : Listed s
  drawing : Drawing
  drawn : drawing = drawingAt s.file listed.start
  images : Array Nat

variable {s : Setting}

theorem Term.hold (term : Term s) : term.listed.facts.Hold s.misere term.drawing.whole (term.drawing.game s.rule) :=
  term.drawn ▸ term.listed.hold

noncomputable def total : List (Term s) → Game
  | [] => 0
  | term :: rest => s.rule.game term.drawing.board.graph + total rest

/-- Gives the main term, and the others from the last to the first. -/
def readTerms (graphs : Array (Listed s)) (host : Board) :
    (fuel count : Nat) → List (Term s) → Labels → Reader (Term s × List (Term s) × Labels)
  | 0, _, _, _ => throw "it ends too soon"
  | fuel + 1, count, others, ⟨terms, sources⟩ => do
    let more ← flag
    let some listed := graphs[← number]? | throw "it names a graph that has not been listed"
    let drawing := drawingAt s.file listed.start
    let order := drawing.board.order
    let (images, labels) ← readPlaces host drawing.board (count + 1) order (.emptyWithCapacity order) terms sources
    let term := ⟨listed, drawing, rfl, images⟩
    if more then readTerms graphs host fuel (count + 1) (term :: others) labels else return (term, others, labels)

def areCopies (host : Board) (labels : Labels) : List (Term s) → Nat → Bool
  | [], 0 => true
  | term :: rest, t + 1 => isCopy host term.drawing.board labels term.images (t + 1) && areCopies host labels rest t
  | _, _ => false

theorem game_total {host labels} {terms : List (Term s)} {t} (copies : areCopies host labels terms t) :
    s.rule.game (covered host labels t) = total terms := by
  induction terms generalizing t <;> cases t <;> simp only [areCopies, Bool.and_eq_true, Bool.false_eq_true] at copies
  · exact game_covered_zero
  next ih _ => rw [game_covered copies.1, ih copies.2, total]

/-- What the terms beside the main one amount to. In normal play one may still wait for a copy to cancel it. -/
structure Heaps (s : Setting) (terms : List (Term s)) where
  shift : Nat
  count : Nat
  waiting : Option (Term s)
  equal : Equal s.misere (total terms) (twos count + nim shift + total waiting.toList)
  small : s.misere → shift < 2

def Heaps.add {rest : List (Term s)} (heaps : Heaps s rest) (term : Term s) : Except String (Heaps s (term :: rest)) := do
  let ⟨summand⟩ ← ensure% (term.drawing.whole = false ∧ term.drawing.twos = 0) else "misère values do not add"
  have heap {n} (known : term.listed.facts = .value n) : Equal s.misere (s.rule.game term.drawing.board.graph) (nim n) := by
    simpa [known, summand, Drawing.game, twos, Facts.Hold, Has] using term.hold
  match misere : s.misere, known : term.listed.facts with
  | false, .value n =>
    return { heaps with
      shift := n ^^^ heaps.shift
      small := by simp [misere]
      equal := by
        refine (Equal.add (heap known) heaps.equal).trans (.trans (.of_eq ?_)
          ((Equal.rfl.add (nim_add (by simp [misere]))).add .rfl))
        ac_rfl }
  | true, .value n =>
    let ⟨small⟩ ← ensure% (n < 4) else "only misère heaps up to 3 are known"
    return { heaps with
      shift := n % 2 ^^^ heaps.shift
      count := heaps.count + n / 2
      small := fun h => Nat.xor_lt_two_pow (n := 1) (by omega) (heaps.small h)
      equal := by
        refine (Equal.add ((heap known).trans (misere ▸ split_heap small)) heaps.equal).trans (.trans (.of_eq ?_)
          ((Equal.rfl.add (nim_add fun _ => .inl (by omega))).add .rfl))
        rw [twos_add]
        ac_rfl }
  | true, .lacking _ => throw "equal graphs do not cancel in misère play, and one has no value"
  | false, .lacking _ =>
    match waiting : heaps.waiting with
    | none =>
      return { heaps with
        waiting := some term
        equal := (Equal.rfl.add heaps.equal).trans (.of_eq (by simp only [waiting, Option.toList, total, add_zero]; ac_rfl)) }
    | some other =>
      let ⟨same⟩ ← ensure% (other.listed.start = term.listed.start) else "two different graphs cannot cancel"
      return { heaps with
        waiting := none
        equal := by
          refine (Equal.rfl.add heaps.equal).trans (.trans (.of_eq ?_)
            (Equal.rfl.add (misere ▸ cancel_double (s.rule.game term.drawing.board.graph))))
          simp only [waiting, Option.toList, total, add_zero, other.drawn, term.drawn, same]
          ac_rfl }

def addUp : (terms : List (Term s)) → Except String (Heaps s terms)
  | [] => return ⟨0, 0, none, by simp [total, twos, Equal.rfl], by simp⟩
  | term :: rest => do (← addUp rest).add term

/-- The rule Sums. -/
def combine (whole : Bool) (count : Nat) (main : Term s) (others : List (Term s)) :
    Except String (Known s whole (total (main :: others) + twos count)) := do
  let heaps ← addUp others
  let ⟨matched⟩ ← ensure% heaps.waiting.isNone else "a graph with no value has no copy to cancel it"
  let ⟨sort⟩ ← ensure% (main.drawing.whole = whole) else "the last graph of a sum is of the wrong sort"
  have equal : Equal s.misere (total (main :: others) + twos count)
      (s.rule.game main.drawing.board.graph + twos (count + heaps.count) + nim heaps.shift) := by
    refine ((Equal.rfl.add heaps.equal).add .rfl).trans (.of_eq ?_)
    simp only [Option.isNone_iff_eq_none.1 matched, Option.toList, total, add_zero, twos_add]
    ac_rfl
  if same : count + heaps.count = main.drawing.twos then
    return ⟨main.listed.facts.shift heaps.shift, (sort ▸ main.hold).shift (by rwa [Drawing.game, ← same]) heaps.small⟩
  else if whole : whole then throw "the heaps of 2 do not match"
  else
    let ⟨one⟩ ← ensure% (count + heaps.count = main.drawing.twos + 1) else "two heaps above 1 do not add in misère play"
    return ⟨main.listed.facts.low.shift (2 ^^^ heaps.shift), by
      have hold := main.hold
      simp only [Bool.not_eq_true] at whole
      subst whole
      refine (sort ▸ hold).shift_low (equal.trans (.trans (.of_eq ?_) (Equal.rfl.add (nim_add (.inr ∘ heaps.small)))))
      simp only [one, twos, Drawing.game]
      ac_rfl⟩

/-- Reads the sum that a move leaves, beside so many heaps of 2. The move may be empty. -/
def readSum (graphs : Array (Listed s)) (host : Board) (X : List Nat) (whole : Bool) (count : Nat) :
    Reader (Known s whole (s.rule.game (s.rule.after host.graph X) + twos count)) := do
  let blank := Array.replicate host.order 0
  let (main, others, labels) ← readTerms graphs host (← read).stop 0 [] ⟨blank, blank⟩
  let terms := others.length + 1
  let ⟨copies⟩ ← ensure% areCopies host labels (main :: others) terms else "a renumbering is no isomorphism"
  let ⟨cover⟩ ← ensure% isCover s.rule host (deleted s.rule host X) labels terms
    else "a sum covers a deleted vertex, or leaves out one that no leaf rule lets go"
  let ⟨facts, hold⟩ ← MonadExcept.ofExcept (combine whole count main others)
  return ⟨facts, by rwa [game_after cover, game_total copies]⟩

end GraphGames
