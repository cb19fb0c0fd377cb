import GraphGames.Claiming.Arena
import GraphGames.Claiming.Potential

/-! # The rules of inference for Maker–Breaker games. Each fact carries its proof. -/

namespace GraphGames

structure Win (a : Arena) (side : Bool) where
  joins : Option (Nat × Nat)
  owned : Cells
  carrier : Cells
  moves : Nat
  holds : Second (a.aim side joins) moves (· ∈ owned) (· ∈ carrier)

structure Late (a : Arena) (side : Bool) where
  owned : Cells
  blocked : Cells
  moves : Nat
  holds : ¬First (a.target side) moves (· ∈ owned) (· ∈ a.cells \ blocked)

/-- A win of the whole game. -/
structure Whole (a : Arena) (side : Bool) where
  owned : Cells
  carrier : Cells
  moves : Nat
  holds : Second (a.target side) moves (· ∈ owned) (· ∈ carrier)

variable {a : Arena} {side : Bool}

def Whole.win (w : Whole a side) : Win a side := ⟨none, w.owned, w.carrier, w.moves, w.holds⟩

def Win.whole : Win a side → Option (Whole a side)
  | ⟨none, owned, carrier, moves, holds⟩ => some ⟨owned, carrier, moves, holds⟩
  | _ => none

def Whole.given (w : Whole a side) (more : Cells) : Whole a side :=
  ⟨w.owned ∪ more, w.carrier \ more, w.moves, w.holds.mono (Nat.le_refl _) (by grind) (by grind)⟩

namespace Rules

def won (owned : Cells) : Except String (Whole a side) := do
  let ⟨true, met⟩ ← a.hasWon owned side | throw "its cells have not won"
  return ⟨owned, ∅, 0, .met (met.1 rfl)⟩

def link (u v : Nat) (owned : Cells) : Except String (Win a side) := do
  if (a.web side).masks.isEmpty then throw "its side has no path to make"
  let ⟨seen, spec⟩ ← (a.web side).reachFrom u owned
  let ⟨reached⟩ ← ensure% (v ∈ seen) else "its cells do not join its ends"
  return ⟨a.joins side u v, owned, ∅, 0, .met ((a.joins side u v).2 _ ((spec v).1 reached))⟩

def farEnd (via : Nat) : (ends : Option (Nat × Nat)) → Except String { u // ∀ X, (a.aim side ends).Met X → (a.web side).Joins X u via }
  | some (u, v) =>
    if h : u = via then return ⟨v, fun _ met => h ▸ Web.Joins.symm met⟩
    else if h : v = via then return ⟨u, fun _ met => h ▸ met⟩ else throw "its parts do not meet"
  | none => throw "its parts do not meet"

def chain (one two : Win a side) (via : Nat) : Except String (Win a side) := do
  let ⟨u, first⟩ ← farEnd (a := a) (side := side) via one.joins
  let ⟨v, second⟩ ← farEnd (a := a) (side := side) via two.joins
  let owned := one.owned ∪ two.owned ∪ .one via
  let ⟨apart⟩ ← ensure% (one.carrier.misses (two.carrier \ owned)) else "its carriers overlap"
  return ⟨a.joins side u v, owned, (one.carrier ∪ two.carrier) \ owned, one.moves + two.moves, by
    have both := Second.and (one.holds.mono (O' := (· ∈ owned)) (C' := (· ∈ one.carrier)) (Nat.le_refl _) (by grind) (by grind))
      (two.holds.mono (C' := (· ∈ two.carrier \ owned)) (Nat.le_refl _) (by grind) (by grind)) (Cells.misses_iff.1 apart)
    refine (both.imp fun X has met => (a.joins side u v).2 X ?_).mono (Nat.le_refl _) (fun _ => id) (by grind)
    exact (first X met.1).trans (.inr (has via (by simp [owned]))) (second X met.2).symm⟩

/-- Wins going first, of which one is left after any move outside `shared`. -/
structure Threats (a : Arena) (side : Bool) (joins : Option (Nat × Nat)) where
  owned : Cells
  carrier : Cells
  shared : Cells
  moves : Nat
  holds : ∀ x, x ∉ shared ∨ x ∈ owned → First (a.aim side joins) moves (· ∈ owned) fun v => v ∈ carrier ∧ v ≠ x

def threat (w : Win a side) : Option Nat → Threats a side w.joins
  | none => ⟨w.owned, w.carrier, w.carrier, w.moves + 1, fun x _ => (w.holds x).mono (by omega) (by grind) (by grind)⟩
  | some y => ⟨w.owned \ .one y, w.carrier ∪ .one y, w.carrier ∪ .one y, w.moves + 1, fun x _ =>
      w.holds.after (y := y) (by grind) (by grind) (by grind)⟩

def Threats.or {joins} (one two : Threats a side joins) : Threats a side joins :=
  ⟨one.owned ∪ two.owned, one.carrier ∪ two.carrier, one.shared ∩ two.shared, max one.moves two.moves, fun x h => by
    by_cases first : x ∉ one.shared
    · exact (one.holds x (.inl first)).mono (by omega) (by grind) (by grind)
    by_cases second : x ∉ two.shared
    · exact (two.holds x (.inl second)).mono (by omega) (by grind) (by grind)
    obtain mine | mine : x ∈ one.owned ∨ x ∈ two.owned := by grind
    · exact (one.holds x (.inr mine)).mono (by omega) (by grind) (by grind)
    · exact (two.holds x (.inr mine)).mono (by omega) (by grind) (by grind)⟩

def either : List (Win a side × Option Nat) → Except String (Win a side)
  | [] => throw "it has no threat"
  | (first, key) :: rest => do
    let all ← rest.foldlM (init := threat first key) fun all (w, key) =>
      if same : w.joins = first.joins then return all.or (same ▸ threat w key) else throw "its threats have different goals"
    let ⟨safe⟩ ← ensure% (all.shared.within all.owned) else "one move stops all its threats"
    return ⟨first.joins, all.owned, all.carrier \ all.owned, all.moves, fun x =>
      (all.holds x (by simp at safe; grind)).mono (Nat.le_refl _) (by grind) (by grind)⟩

def paired (pairs : List (Nat × Nat)) : Target := ⟨fun X => ∀ pair ∈ pairs, X pair.1 ∨ X pair.2, by grind⟩

def pairOff (owned : Cells) : (pairs : List (Nat × Nat)) →
    Except String { carrier : Cells // Second (paired pairs) pairs.length (· ∈ owned) (· ∈ carrier) }
  | [] => return ⟨∅, .met nofun⟩
  | (u, v) :: rest => do
    let ⟨carrier, holds⟩ ← pairOff owned rest
    let ⟨apart⟩ ← ensure% (u ≠ v ∧ u ∉ carrier ∪ owned ∧ v ∉ carrier ∪ owned) else "its pairs overlap"
    return ⟨carrier ∪ .of [u, v], ((holds.and (.pair apart.1) (by grind)).imp (W' := paired ((u, v) :: rest))
      fun _ _ met => List.forall_mem_cons.2 met.symm).mono (Nat.le_refl _) (fun _ => id) (by grind)⟩

def pairing (owned : Cells) (pairs : List (Nat × Nat)) : Except String (Whole a false) := do
  let ⟨carrier, holds⟩ ← pairOff owned pairs
  let ⟨sets, enough⟩ ← a.openSets owned
  let ⟨all⟩ ← ensure% (sets.all fun set => pairs.any fun pair => pair.1 ∈ set && pair.2 ∈ set) else "a set holds no pair"
  return ⟨owned, carrier, _, holds.imp fun X has met => enough X has fun set mem => by
    obtain ⟨pair, mem, both⟩ := List.any_eq_true.1 (List.all_eq_true.1 all set mem)
    have := met pair mem
    clear enough all
    grind⟩

/-- Leaves out each set that holds another. -/
def minimal (sets : List Cells) : List Cells :=
  (sets.mergeSort (·.count ≤ ·.count)).foldl (fun kept set => if kept.any (·.within set) then kept else set :: kept) []

def byPotential (owned carrier : Cells) : Except String (Whole a false) := do
  let ⟨sets, enough⟩ ← a.openSets owned
  let traces := sets.map (· ∩ carrier)
  let listed (kept : List Cells) := kept.map fun set => (set ∩ carrier).members.take 60
  let kept := if potential (listed traces) < 2 ^ 59 then traces else minimal traces
  let ⟨low⟩ ← ensure% (potential (listed kept) < 2 ^ 59 ∧ sets.all fun set => kept.any (·.within set)) else "its potential is not below a half"
  return ⟨owned, carrier \ owned, carrier.count, by
    clear_value kept
    have wins := erdos_selfridge (sets := listed kept) carrier.count (· ∈ owned) carrier.members (Nat.le_refl _)
      (List.forall_mem_map.2 fun set _ => ⟨Cells.nodup_members.sublist (List.take_sublist ..), List.length_take_le ..,
        fun v mem => by have := List.mem_of_mem_take mem; simp_all⟩)
      fun x => by have := danger_le (sets := listed kept) (x := x); omega
    refine (wins.imp fun X has met => enough X has fun set mem => ?_).mono (Nat.le_refl _) (fun _ => id) (by grind)
    obtain ⟨less, mem, within⟩ := List.any_eq_true.1 (List.all_eq_true.1 low.2 set mem)
    obtain ⟨v, mem, has⟩ := met _ (List.mem_map_of_mem mem)
    exact ⟨v, Cells.within_iff.1 within v (Cells.mem_inter.1 (Cells.mem_members.1 (List.mem_of_mem_take mem))).1, has⟩⟩

def dead (w : Whole a side) (gone : Cells) : Except String (Whole a side) := do
  let ⟨dead⟩ ← a.dead (w.owned \ gone) (w.carrier \ gone) gone side
  return ⟨w.owned \ gone, w.carrier \ gone, w.moves, (w.given gone).holds.transfer fun Y within met =>
    dead _ (by grind) (by simp only [Whole.given] at within; grind) (Target.mono _ met (by simp only [Whole.given]; grind))⟩

def exchange (w : Whole a side) (old new : Nat) : Except String (Whole a side) := do
  let ⟨fresh⟩ ← ensure% (new ∉ w.owned ∧ new ∉ w.carrier ∧ new ≠ old) else "its new cell is in use"
  let ⟨dead⟩ ← a.dead ((w.owned \ .one old) ∪ .one new) (w.carrier \ .one old) (.one old) side
  let renamed (cells : Cells) := if old ∈ cells then (cells \ .one old) ∪ .one new else cells
  return ⟨renamed w.owned, renamed w.carrier, w.moves, by
    let σ v := if v = old then new else if v = new then old else v
    refine ((w.holds.rename (σ := σ) (by grind)).transfer (W' := a.target side) (O' := fun v => σ v ∈ w.owned) fun Y within met => ?_).mono
      (Nat.le_refl _) (by grind) (by grind)
    simp only [Target.comap, Function.comp_def] at met
    by_cases has : old ∈ w.owned ∨ Y new
    · exact dead _ (by grind) (by grind) (Target.mono _ met (by grind))
    · exact Target.mono _ met (by grind)⟩

def capture (w : Whole a side) (u v : Nat) : Except String (Whole a side) := do
  let ⟨spare⟩ ← ensure% (u ≠ v ∧ u ∈ w.owned ∧ v ∈ w.owned) else "it does not have two cells to spare"
  let pair := Cells.of [u, v]
  let ⟨first⟩ ← a.dead (w.owned \ .one u) (w.carrier \ pair) (.one u) side
  let ⟨second⟩ ← a.dead (w.owned \ .one v) (w.carrier \ pair) (.one v) side
  return ⟨w.owned \ pair, w.carrier ∪ pair, w.moves + 1, by
    let W : Target := ⟨fun X => (a.target side).Met fun x => X x ∨ x ∈ pair, fun h _ => Target.mono _ h (by grind)⟩
    have rest : Second W w.moves (· ∈ w.owned \ pair) (· ∈ w.carrier \ pair) :=
      (w.given pair).holds.transfer fun Y _ met => (a.target side).mono met (by simp only [Whole.given]; grind)
    refine ((rest.and (.pair spare.1) (by grind)).transfer (W' := a.target side) (O' := (· ∈ w.owned \ pair))
      fun Y within ⟨met, one⟩ => ?_).mono (Nat.le_refl _) (fun _ => id) (by grind)
    obtain has | has := one
    · exact Target.mono _ (second (fun x => (x ∈ w.owned \ pair ∨ Y x) ∧ x ≠ v) (by grind) (by grind) ((a.target side).mono met (by grind))) (by grind)
    · exact Target.mono _ (first (fun x => (x ∈ w.owned \ pair ∨ Y x) ∧ x ≠ u) (by grind) (by grind) ((a.target side).mono met (by grind))) (by grind)⟩

/-- Breaker needs a move in each of these sets, and so `count` distinct cells among those `used`. -/
def scatter (owned blocked : Cells) : (sets : List Cells) → Except String { used : Cells // ∀ Y : List Nat, (∀ v ∈ Y, v ∉ blocked) →
    (a.target false).Met (fun v => v ∈ owned ∨ v ∈ Y) →
    (∀ set ∈ sets, ¬set.within blocked) ∧ ∃ Z : List Nat, Z.Nodup ∧ Z.length = sets.length ∧ ∀ v ∈ Z, v ∈ Y ∧ v ∈ used }
  | [] => return ⟨∅, fun _ _ _ => ⟨nofun, [], by simp⟩⟩
  | set :: rest => do
    let ⟨used, holds⟩ ← scatter owned blocked rest
    let ⟨true, wins⟩ ← a.completes set | throw "its sets do not win"
    let ⟨apart⟩ ← ensure% (set.misses (used ∪ owned) ∧ set.within a.cells) else "its sets overlap"
    return ⟨used ∪ (set \ blocked), fun Y free met => by
      obtain ⟨others, Z, once, size, within⟩ := holds Y free met
      simp only [Cells.misses_iff, Cells.within_iff] at apart
      clear holds
      obtain ⟨v, mem, has⟩ : ∃ v ∈ set, v ∈ Y :=
        Classical.byContradiction fun _ => a.met_false.1 met (a.monotone (wins.1 rfl) (by grind))
      exact ⟨List.forall_mem_cons.2 ⟨fun h => free v has (Cells.within_iff.1 h v mem), others⟩, v :: Z, by grind, by simpa, by grind⟩⟩

def far (moves : Nat) (owned blocked : Cells) (apart : ∀ v ∈ owned, v ∉ blocked) (sets : List Cells) : (side : Bool) → Except String (Late a side)
  | true => return ⟨owned, blocked, moves, (← a.makerIsFar owned blocked moves apart).down⟩
  | false => do
    let ⟨_, holds⟩ ← scatter (a := a) owned blocked sets
    let ⟨many⟩ ← ensure% (moves < sets.length ∨ ∃ set ∈ sets, set.within blocked) else "the goal is not so far"
    return ⟨owned, blocked, moves, fun h => by
      obtain ⟨Y, short, within, met⟩ := h.witness
      obtain ⟨all, Z, once, size, inside⟩ := holds Y (fun v mem => (Cells.mem_sdiff.1 (within v mem)).2) met
      have : Z.length ≤ Y.length := once.length_le_of_subset fun v mem => (inside v mem).1
      exact many.elim (by omega) fun ⟨set, mem, h⟩ => all set mem h⟩

def covered : List (Late a side) → Cells
  | [] => ∅
  | first :: rest => first.owned ∪ covered rest

theorem mem_covered {v} {all : List (Late a side)} : v ∈ covered all ↔ ∃ late ∈ all, v ∈ late.owned := by induction all <;> simp [covered, *]

def delay (moves : Nat) (owned blocked : Cells) (replies : List (Late a side)) : Except String (Late a side) := do
  let ⟨follow⟩ ← ensure% (∀ after ∈ replies, owned.within after.owned ∧ (after.blocked \ blocked).count ≤ 1 ∧ moves ≤ after.moves + 1)
    else "a reply does not follow from it"
  let ⟨all⟩ ← ensure% (((a.cells \ owned) \ blocked).within (covered replies)) else "a move has no reply"
  let ⟨false, unmet⟩ ← a.hasWon owned side | throw "its side has won"
  return ⟨owned, blocked, moves, by
    suffices ∀ n ≤ moves, ¬First (a.target side) n (· ∈ owned) (· ∈ a.cells \ blocked) from this _ (Nat.le_refl _)
    intro n
    induction n with
    | zero => exact fun _ met => nomatch unmet.2 met
    | succ n ih =>
      rintro few (met | ⟨y, free, h⟩)
      · exact nomatch unmet.2 met
      by_cases has : y ∈ owned
      · exact ih (by omega) ((h 0).mono (Nat.le_refl _) (by grind) (by grind))
      obtain ⟨after, mem, takes⟩ := mem_covered.1 (Cells.within_iff.1 all y (by grind))
      obtain ⟨more, reply, slow⟩ := follow after mem
      obtain ⟨x, only⟩ := Cells.at_most_one reply
      rw [Cells.within_iff] at more
      exact after.holds ((h x).mono (by omega) (by grind) fun v => by have := only v; grind)⟩

end Rules
end GraphGames
