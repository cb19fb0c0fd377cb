import GraphGames.Claiming.Dual

/-! # A Maker–Breaker game as the program holds it, and what can be seen of it at once -/

namespace GraphGames

inductive Kind (c : Contest)
  | sets (all : List Cells) (spec : ∀ X, c.Complete X ↔ ∃ set ∈ all, ∀ v ∈ set, X v) (inside : ∀ set ∈ all, ∀ v ∈ set, c.Claimable v)
  | paths (s t : Nat) (web dual : Web) (spec : ∀ X, c.Complete X ↔ web.Joins X s t)
      (blocks : ∀ X, dual.Joins X s t → ¬web.Joins (fun v => c.Claimable v ∧ ¬X v) s t)

structure Arena where
  contest : Contest
  order : Nat
  cells : Cells
  claimable : ∀ v, contest.Claimable v ↔ v ∈ cells
  kind : Kind contest

/-- A path through `d` can go straight from the cell before it to the cell after. -/
theorem Web.bypass {web : Web} {s t d} {M free Z : Region} (owned : ∀ v, M v → Z v) (rest : ∀ v, Z v → M v ∨ free v)
    (ends : Z s ∧ Z t ∧ free s ∧ free t)
    (clique : ∀ a b, free a → free b → web.Joins M d a → web.Joins M d b → web.Joins M a b)
    (path : web.Joins (fun v => Z v ∨ v = d) s t) : web.Joins Z s t := by
  have back {v} (h : web.Joins Z s v) : ∃ c, web.Joins Z s c ∧ Z c ∧ free c ∧ web.Joins M c v := by
    clear clique path
    induction h with
    | start h => exact ⟨s, .start rfl, ends.1, ends.2.2.1, .start h⟩
    | @step u v before through edge ih =>
      obtain ⟨c, reached, has, is, on⟩ := ih
      by_cases mine : M u
      · exact ⟨c, reached, has, is, on.step (.inr mine) edge⟩
      · exact ⟨u, before, by grind, by grind, .step (u := u) (.start rfl) (.inl rfl) edge⟩
  have across {b} (reached : web.Joins Z s d) (is : free b) (on : web.Joins M d b) : web.Joins Z s b := by
    obtain ⟨c, reached, has, also, off⟩ := back reached
    exact reached.trans (.inr has) (Reach.mono (clique c b also is off.symm on) (by simp) fun v h => .inr (owned v h))
  suffices ∀ {v}, web.Joins (fun v => Z v ∨ v = d) s v → web.Joins Z s v ∨ web.Joins Z s d ∧ web.Joins M d v from
    (this path).elim id fun h => across h.1 ends.2.2.2 h.2
  clear path back clique
  intro v h
  induction h with
  | start h => exact .inl (.start h)
  | @step u v _ through edge ih =>
    by_cases same : u = d
    · exact .inr ⟨ih.elim (same ▸ ·) (·.1), .step (u := u) (.start same) (.inl same) edge⟩
    have has : Z u := by clear across; grind
    obtain reached | ⟨reached, on⟩ := ih
    · exact .inl (reached.step (.inr has) edge)
    obtain mine | is := rest u has
    · exact .inr ⟨reached, on.step (.inr mine) edge⟩
    · exact .inl ((across reached is on).step (.inr has) edge)

/-- No walk from `sources` reaches `t` with so many more cells of `allowed`. -/
def Web.far (web : Web) (t : Nat) (owned allowed : Cells) (n : Nat) (sources : Cells) : Except String (PLift
    (∀ Y : List Nat, Y.length ≤ n → (∀ v ∈ Y, v ∈ allowed) → ¬web.Reach (· ∈ sources) (fun v => v ∈ owned ∨ v ∈ Y) t)) := do
  let ⟨seen, spec⟩ ← web.reach sources owned
  let ⟨out⟩ ← ensure% (t ∉ seen) else "the goal is not so far"
  have first {Y : List Nat} {v} (h : web.Reach (· ∈ sources) (fun v => v ∈ owned ∨ v ∈ Y) v) : v ∈ seen ∨ ∃ y ∈ Y, y ∈ seen := by
    induction h with
    | start h => exact .inl ((spec _).2 (.start h))
    | @step u v _ through edge ih =>
      refine ih.elim (fun reached => ?_) .inr
      by_cases new : u ∈ Y
      · exact .inr ⟨u, new, reached⟩
      · exact .inl ((spec _).2 (((spec _).1 reached).step (by simpa [new] using through) edge))
  match (dependent := true) n with
  | 0 => return ⟨fun Y short _ h => by simpa [out, List.length_eq_zero_iff.1 (Nat.le_zero.1 short)] using first h⟩
  | n + 1 =>
    let ⟨later⟩ ← web.far t owned allowed n (sources ∪ (seen ∩ allowed))
    return ⟨fun Y short within h => by
      obtain ⟨y, mem, reached⟩ := (first h).resolve_left out
      clear first spec
      exact later (Y.erase y) (by grind) (by grind) (h.mono (by grind) (by grind))⟩

namespace Arena
variable (a : Arena)

theorem monotone : a.contest.Monotone := fun h sub =>
  match a.kind with
  | .sets _ spec _ => (spec _).2 (by have := (spec _).1 h; grind)
  | .paths _ _ _ _ spec _ => (spec _).2 (((spec _).1 h).mono (by simp) fun v h => .inr (sub v h))

def target := a.contest.target a.monotone

theorem met_true {X} : (a.target true).Met X ↔ a.contest.Complete X := Iff.rfl

theorem met_false {X} : (a.target false).Met X ↔ ¬a.contest.Complete fun v => v ∈ a.cells ∧ ¬X v := by
  simp only [target, Contest.target, a.claimable]

def completes (owned : Cells) : Except String { yes : Bool // yes ↔ a.contest.Complete (· ∈ owned) } :=
  match a.kind with
  | .sets all spec _ => return ⟨all.any (·.within owned), by simp [spec]⟩
  | .paths s t web _ spec _ => do
    let ⟨seen, reached⟩ ← web.reachFrom s owned
    return ⟨t ∈ seen, by simp [spec, reached]⟩

def hasWon (owned : Cells) : (side : Bool) → Except String { yes : Bool // yes ↔ (a.target side).Met (· ∈ owned) }
  | true => a.completes owned
  | false => do
    let ⟨yes, spec⟩ ← a.completes (a.cells \ owned)
    return ⟨!yes, by simp only [Cells.mem_sdiff] at spec; simp [met_false, ← spec]⟩

/-- The graph in which a side makes paths. -/
def web (side : Bool) : Web :=
  match a.kind with
  | .sets .. => ⟨#[], by simp⟩
  | .paths _ _ web dual _ _ => if side then web else dual

/-- The game, or to join two vertices. -/
def aim (side : Bool) : Option (Nat × Nat) → Target
  | none => a.target side
  | some (u, v) => (a.web side).joining u v

def joins (side : Bool) (u v : Nat) : { ends // ∀ X, (a.web side).Joins X u v → (a.aim side ends).Met X } :=
  let plain := if u ≤ v then ⟨some (u, v), fun _ => id⟩ else ⟨some (v, u), fun _ => Web.Joins.symm⟩
  match kind : a.kind with
  | .sets .. => plain
  | .paths s t web dual spec blocks =>
    if whole : u = s ∧ v = t ∨ u = t ∧ v = s then ⟨none, fun X h => by
      have path : (a.web side).Joins X s t := by
        obtain ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ := whole
        · exact h
        · exact h.symm
      simp only [Arena.web, kind] at path
      cases side
      · exact fun complete => blocks X path ((spec _).1 complete)
      · exact (spec _).2 path⟩
    else plain

/-- The listed sets that hold none of Breaker's cells. He wins if he meets them all. -/
def openSets (owned : Cells) : Except String { sets : List Cells //
    ∀ X : Region, (∀ v ∈ owned, X v) → (∀ set ∈ sets, ∃ v ∈ set, X v) → (a.target false).Met X } :=
  match a.kind with
  | .paths .. => throw "this game's sets are not listed"
  | .sets all spec _ => return ⟨all.filter (·.misses owned), fun X has hits complete => by
      obtain ⟨set, mem, free⟩ := (spec _).1 complete
      have := hits set (by simp; grind)
      grind⟩

def needless (maker free dead : Cells) : Except String (PLift (∀ Z : Region, (∀ v ∈ maker, Z v) → (∀ v, Z v → v ∈ maker ∨ v ∈ free) →
    a.contest.Complete (fun v => Z v ∨ v ∈ dead) → a.contest.Complete Z)) :=
  match a.kind with
  | .sets all spec _ => do
    let sets := all.filter (·.within (maker ∪ free ∪ dead))
    let ⟨holds⟩ ← ensure% (sets.all fun set => set.misses dead || sets.any fun other => other.misses dead && other.within (set ∪ maker))
      else "its cells are not dead"
    return ⟨fun Z owned rest complete => (spec _).2 (by
      obtain ⟨set, mem, has⟩ := (spec _).1 complete
      have := List.all_eq_true.1 holds set (by simp [sets]; grind)
      clear holds spec
      simp [sets] at this
      obtain clean | ⟨other, h⟩ := this
      · exact ⟨set, by grind⟩
      · exact ⟨other, by grind⟩)⟩
  | .paths s t web _ spec _ => do
    let d := dead.bits.log2
    let ⟨single⟩ ← ensure% (dead.within (.one d) ∧ d ∈ dead) else "its cells are not dead"
    let ends := Cells.of [s, t]
    let ⟨near, beside⟩ ← web.reachFrom d (maker ∪ ends)
    let ring := near ∩ (free ∪ ends)
    let ⟨clique⟩ ← ensure% (ring.members.all fun c => (web.reachFrom c (maker ∪ ends)).toOption.any (ring.within ·.1)) else "its cells are not dead"
    return ⟨fun Z owned rest complete => (spec _).2 <| Web.Joins.trim <| by
      rw [Cells.within_iff] at single
      have path := (spec _).1 complete
      clear spec
      refine Web.bypass (d := d) (M := (· ∈ maker ∪ ends)) (free := (· ∈ free ∪ ends)) (by simp [ends]; grind) (by simp [ends]; grind)
        (by simp [ends]) (fun u v hu hv one two => ?_) (path.mono (by simp) (by clear beside clique; grind))
      obtain ⟨all, -, within⟩ := (Option.any_eq_true _ _).1 <| List.all_eq_true.1 clique u
        (Cells.mem_members.2 (Cells.mem_inter.2 ⟨(beside u).2 one, hu⟩))
      exact (all.2 v).1 (Cells.within_iff.1 within v (Cells.mem_inter.2 ⟨(beside v).2 two, hv⟩))⟩

/-- The cells `dead` change no win of a side that has `owned` and some of `free`. -/
def Dead (side : Bool) (owned free dead : Cells) : Prop :=
  ∀ X : Region, (∀ v ∈ owned, X v) → (∀ v, X v → v ∈ owned ∨ v ∈ free) →
    (a.target side).Met (fun v => X v ∨ v ∈ dead) → (a.target side).Met X

def dead (owned free dead : Cells) : (side : Bool) → Except String (PLift (a.Dead side owned free dead))
  | true => a.needless owned free dead
  | false => do
    let ⟨needless⟩ ← a.needless (((a.cells \ owned) \ free) \ dead) free dead
    return ⟨fun X has rest => by
      simp only [met_false]
      exact fun lost complete => lost (needless _ (by grind) (by grind) (a.monotone complete (by grind)))⟩

def makerIsFar (owned blocked : Cells) (n : Nat) (apart : ∀ v ∈ owned, v ∉ blocked) :
    Except String (PLift (¬First (a.target true) n (· ∈ owned) (· ∈ a.cells \ blocked))) :=
  match a.kind with
  | .sets all spec _ => do
    let ⟨far⟩ ← ensure% (all.all fun set => !set.misses blocked || n < (set \ owned).count) else "the goal is not so far"
    return ⟨fun h => by
      obtain ⟨Y, short, within, met⟩ := h.witness
      obtain ⟨set, mem, has⟩ := (spec _).1 met
      have far := List.all_eq_true.1 far set mem
      have clean : set.misses blocked := by simp; grind
      have : (set \ owned).count ≤ Y.length := Cells.nodup_members.length_le_of_subset fun v => by grind
      simp only [clean, Bool.not_true, Bool.false_or, decide_eq_true_eq] at far
      omega⟩
  | .paths s t web _ spec _ => do
    let ⟨far⟩ ← web.far t owned (a.cells \ blocked) n (.one s)
    return ⟨fun h => by
      obtain ⟨Y, short, within, met⟩ := h.witness
      exact far Y short within (((spec _).1 met).mono (by simp) fun _ => .inr)⟩

end Arena
end GraphGames
