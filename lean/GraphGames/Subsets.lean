import GraphGames.Checker.Proof
import GraphGames.Claiming.Cells

/-! # JSON certificates of the two Kayles games, which list facts about sets of surviving vertices -/

namespace GraphGames
open Game Graph

structure Kayles where
  isArc : Bool
  misere : Bool
  board : Board
  web : Web
  near : ∀ {u v}, v ∈ web.near u ↔ board.graph.Adjacent u v

namespace Kayles
variable (k : Kayles)

def rule : Rule := if k.isArc then .arcKayles else .nodeKayles

noncomputable def game (set : Cells) : Game := k.rule.game (k.board.graph.keep (· ∈ set))

/-- True facts about a set, which is a summand in normal play and a whole position in misère play. -/
abbrev Known (set : Cells) := { facts : Facts // facts.Hold k.misere k.misere (k.game set) }

abbrev Table := Std.DHashMap Nat fun bits => k.Known ⟨bits⟩

def options (set : Cells) : List Cells :=
  ((List.range k.board.order).filter (· ∈ set)).flatMap fun u =>
    if k.isArc then ((k.board.near u).filter fun v => u < v ∧ v ∈ set).map fun v => set \ (.one u ∪ .one v)
    else [set \ (.one u ∪ k.web.near u)]

variable {k} {set part : Cells} {H : Game}

private theorem game_left {X : List Nat} (gone : ∀ v ∈ set, v ∈ part ↔ k.rule.Deletes (k.board.graph.keep (· ∈ set)) X v) :
    k.rule.game (k.rule.after (k.board.graph.keep (· ∈ set)) X) = k.game (set \ part) :=
  Pruned.game_of ⟨by grind, by grind, by grind⟩ (by grind)

private theorem mem_options : H ∈ k.game set ↔ ∃ option ∈ k.options set, k.game option = H := by
  rw [game, mem_game]
  cases arc : k.isArc <;> simp only [options, arc, List.mem_flatMap, List.mem_filter, List.mem_range, decide_eq_true_eq]
  · have left u (mem : u ∈ set) := @game_left k set (.one u ∪ k.web.near u) [u] (by simp +contextual [Rule.Deletes, rule, arc, k.near, mem])
    have allows X : k.rule.Allows (k.board.graph.keep (· ∈ set)) X ↔ ∃ u, (u < k.board.order ∧ u ∈ set) ∧ X = [u] := by
      simp [rule, arc, Rule.Allows]
    simp only [allows]
    constructor
    · rintro ⟨_, ⟨u, mem, rfl⟩, rfl⟩; exact ⟨_, ⟨u, mem, by simp⟩, (left u mem.2).symm⟩
    · rintro ⟨_, ⟨u, mem, same⟩, rfl⟩; exact ⟨_, ⟨u, mem, rfl⟩, List.mem_singleton.1 same ▸ left u mem.2⟩
  · have left u v X (same : ∀ w, w ∈ X ↔ w = u ∨ w = v) := @game_left k set (.one u ∪ .one v) X (by simp [Rule.Deletes, rule, arc, same])
    have allows X : k.rule.Allows (k.board.graph.keep (· ∈ set)) X ↔ ∃ u v, X = [u, v] ∧ k.board.graph.Adjacent u v ∧ u ∈ set ∧ v ∈ set := by
      simp [rule, arc, Rule.Allows]
    simp only [allows, if_true, List.mem_map, List.mem_filter, Board.mem_near, decide_eq_true_eq]
    constructor
    · rintro ⟨_, ⟨u, v, rfl, edge, one, two⟩, rfl⟩
      obtain lt | lt := Nat.lt_or_gt_of_ne edge.ne
      · exact ⟨_, ⟨u, ⟨Board.mem_graph.1 edge.left, one⟩, v, ⟨edge, lt, two⟩, rfl⟩, (left u v _ (by simp)).symm⟩
      · exact ⟨_, ⟨v, ⟨Board.mem_graph.1 edge.right, two⟩, u, ⟨edge.symm, lt, one⟩, rfl⟩, (left v u _ (by simp [or_comm])).symm⟩
    · rintro ⟨_, ⟨u, ⟨_, one⟩, v, ⟨edge, _, two⟩, rfl⟩, rfl⟩
      exact ⟨_, ⟨u, v, rfl, edge, one, two⟩, left u v _ (by simp)⟩

private theorem game_split (closed : ∀ u v, u ∈ part → u ∈ set → v ∈ set → k.board.graph.Adjacent u v → v ∈ part) :
    k.game set = k.game (set ∩ part) + k.game (set \ part) :=
  Split.game (f := id) (g := id) ⟨⟨by grind, by simp, by grind, fun u h w edge => ⟨w, by grind⟩⟩,
    ⟨by grind, by simp, by grind, fun u h w edge => ⟨w, by grind⟩⟩, by grind,
    fun w h => by simp_all [Classical.em]⟩

def Table.lookUp (table : k.Table) (set : Cells) : k.Known set := table.getD set.bits ⟨.lacking [], by simp [Facts.Hold]⟩

/-- Sprague and Grundy's rule. Nothing is known of a sum with two open terms. -/
private def add : Facts → Facts → Facts
  | facts, .value n | .value n, facts => facts.shift n
  | _, _ => .lacking []

private theorem hold_add {G : Game} : ∀ {a b : Facts}, a.Hold false false G → b.Hold false false H → (add a b).Hold false false (G + H)
  | .value _, .value _, hold, has | .lacking _, .value _, hold, has => hold.shift (Equal.rfl.add has) nofun
  | .value _, .lacking _, has, hold => hold.shift (add_comm G H ▸ Equal.rfl.add has) nofun
  | .lacking _, .lacking _, _, _ => by simp [add, Facts.Hold]

/-- Grows `part` within the set. Only the `fresh` vertices may have neighbours that it still lacks. -/
private def flood (k : Kayles) (set : Cells) : (fuel : Nat) → (part fresh : Cells) →
    (∀ u ∈ part, u ∉ fresh → ∀ v ∈ k.web.near u, v ∈ set → v ∈ part) →
    Except String { part : Cells // ∀ u ∈ part, ∀ v ∈ k.web.near u, v ∈ set → v ∈ part }
  | 0, _, _, _ => throw "a component is too large"
  | fuel + 1, part, fresh, closed =>
    if done : fresh.isEmpty then return ⟨part, fun u h => closed u h (Cells.isEmpty_iff.1 done u)⟩
    else
      let u := fresh.bits.log2
      let new := (k.web.near u ∩ set) \ part
      flood k set fuel (part ∪ new) ((fresh \ .one u) ∪ new) (by grind)

/-- Adds the neighbours of the set's vertices below a bound. -/
private def around (web : @& Web) (set : @& Cells) : Nat → Cells → Cells
  | 0, all => all
  | u + 1, all => around web set u (if set.misses (.one u) then all else all ∪ web.near u)

private theorem mem_around {web : Web} {n v : Nat} {all : Cells} : v ∈ around web set n all ↔ v ∈ all ∨ ∃ u < n, u ∈ set ∧ v ∈ web.near u := by
  induction n generalizing all with
  | zero => simp [around]
  | succ n ih =>
    have out : set.misses (.one n) ↔ n ∉ set := by simp; grind
    simp only [around, ih, Nat.exists_lt_succ_right, out]
    clear ih out
    grind

private def sum (table : k.Table) : (fuel : Nat) → (set : Cells) → Except String (k.Known set)
  | 0, _ => throw "a set has too many components"
  | fuel + 1, set => do
    if empty : set.isEmpty then
      return ⟨.value (k.misere && k.misere).toNat, by rw [game, game_empty (by simp_all)]; exact has_zero⟩
    else if misere : k.misere then return table.lookUp set
    else
      let seed := Cells.one set.bits.log2
      let ⟨part, closed⟩ ← flood k set (k.board.order + 1) seed seed (by grind)
      let (⟨one, first⟩, ⟨rest, others⟩) := (table.lookUp (set ∩ part), ← sum table fuel (set \ part))
      return ⟨add one rest, by
        rw [game_split (part := part) fun u v h _ mem edge => closed u h v (k.near.2 edge) mem]
        simp only [misere] at first others ⊢
        exact hold_add first others⟩

/-- What the table says of a position. In Arc Kayles a vertex with no neighbour is in no move. -/
def Table.evaluate (table : k.Table) (set : Cells) : Except String (k.Known set) := do
  if arc : k.isArc then
    let joined := set ∩ around k.web set k.board.order ∅
    have mem v : v ∈ joined ↔ v ∈ set ∧ ∃ u ∈ set, k.board.graph.Adjacent u v := by simp [joined, mem_around, k.near]; grind
    have same : k.game set = k.game joined :=
      Pruned.game_of ⟨by grind, by grind, fun v c edge => by grind⟩ (by simp [rule, arc])
    let ⟨facts, hold⟩ ← sum table (k.board.order + 1) joined
    return ⟨facts, same ▸ hold⟩
  else sum table (k.board.order + 1) set

/-- The set has the value `n`, or if `isValue` is false it lacks it. -/
def Table.learn (table : k.Table) (set : Cells) (n : Nat) (isValue : Bool) : Except String k.Table := do
  let ⟨all, sources, targets⟩ ← k.options set |> mapProved (R := fun option (facts : Facts) => facts.Hold k.misere k.misere (k.game option))
    table.evaluate
  let reaches m := all.any fun | .value own => own == m | _ => false
  have reached {m} (found : reaches m) : ∃ H ∈ k.game set, Has k.misere k.misere H m := by
    obtain ⟨own | _, mem, same⟩ := List.any_eq_true.1 found
    · obtain ⟨option, listed, has⟩ := sources _ mem
      exact ⟨_, mem_options.2 ⟨option, listed, rfl⟩, eq_of_beq same ▸ has⟩
    · cases same
  let name := fun _ : Unit => String.ofList (Nat.toDigits 16 set.bits)
  if isValue then
    let ⟨shown⟩ ← ensure% (!all.isEmpty ∧ all.all (·.lacks n) ∧ allBelow reaches n)
      else s!"the facts do not show that the set {name ()} has the value {n}"
    return table.insert set.bits ⟨.value n, by
      refine has_of_options (fun zero => ?_) (fun H move => ?_) (fun m lt => reached (allBelow_iff.1 shown.2.2 m lt)) (by simp +contextual)
      · obtain ⟨facts, mem⟩ := List.exists_mem_of_ne_nil all (by simpa using shown.1)
        obtain ⟨option, listed, _⟩ := sources _ mem
        exact eq_zero.1 zero _ (mem_options.2 ⟨option, listed, rfl⟩)
      · obtain ⟨option, listed, rfl⟩ := mem_options.1 move
        obtain ⟨facts, mem, hold⟩ := targets option listed
        exact hold.lacks (List.all_eq_true.1 shown.2.1 facts mem)⟩
  else
    let ⟨found⟩ ← ensure% reaches n else s!"no option of the set {name ()} is shown to have the value {n}"
    let ⟨facts, hold⟩ := table.lookUp set
    return table.insert set.bits ⟨facts.withOption n, (reached found).elim fun _ h => hold.withOption h.1 h.2⟩

private def readFacts (json : Lean.Json) (name : String) (order : Nat) : Except String (List (Nat × Nat × Bool)) := do
  (← field (List (String × Nat)) json name).mapM fun (text, n) => do
    let digits := text.toLower.toList.map "0123456789abcdef".toList.idxOf
    let bits := (digits.take 64).foldl (16 * · + ·) 0
    unless 0 < digits.length && digits.length ≤ 64 && digits.all (· < 16) && bits >>> order == 0 do
      throw s!"{text.quote} is not a set of surviving vertices"
    if 128 ≤ n then throw s!"no position has the value {n}"
    return (bits, n, name == "values")

def certify (json : Lean.Json) (isArc : Bool) : Except String Certified := do
  let (ids, board) ← (← readGraph json).without (← field (Array String) json "removed")
  if 128 < board.order then throw s!"{board.order} vertices survive, and the limit is 128"
  let k : Kayles := ⟨isArc, ← field Bool json "misere", board, .of board, Web.mem_of⟩
  -- A smaller set is a smaller number, so the options of each come before it.
  let listed := ((← readFacts json "values" board.order) ++ (← readFacts json "excluded" board.order)).mergeSort (·.1 ≤ ·.1)
  let table ← listed.foldlM (fun (table : k.Table) (bits, n, isValue) => table.learn ⟨bits⟩ n isValue) {}
  let value ← match ← field String json "outcome", ← field (Option Nat) json "grundy" with
    | "second", none | "second", some 0 => pure (some 0)
    | "first", none => pure none
    | "first", some (n + 1) => pure (some (n + 1))
    | _, _ => throw "the outcome is not first or second, or does not go with the value"
  let ⟨facts, hold⟩ ← table.evaluate (.of (.range board.order))
  let ⟨holds⟩ ← settle (s := ⟨k.rule, k.misere, .empty⟩) (G := board.graph) ⟨value, 0⟩ ⟨facts, by
    rwa [game, ← Pruned.game_of (G := board.graph) ⟨by grind, by grind, by grind⟩ (by grind)] at hold⟩
  return ⟨⟨k.rule, k.misere, board.graph, value, [], false⟩, ⟨Worth.evaluates holds, nofun, nofun⟩, ids⟩

end Kayles
end GraphGames
