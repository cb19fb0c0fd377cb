import GraphGames.Checker.Decoding
import GraphGames.Claiming.Strategy

/-! # Sets of cells as bits, and what a walk through them reaches -/

namespace GraphGames

structure Cells where
  bits : Nat

namespace Cells

instance : Membership Nat Cells := ⟨fun c v => c.bits.testBit v⟩
instance (v : Nat) (c : Cells) : Decidable (v ∈ c) := inferInstanceAs (Decidable (c.bits.testBit v = true))
instance : EmptyCollection Cells := ⟨⟨0⟩⟩
instance : Inhabited Cells := ⟨∅⟩
instance : Union Cells := ⟨fun a b => ⟨a.bits ||| b.bits⟩⟩
instance : Inter Cells := ⟨fun a b => ⟨a.bits &&& b.bits⟩⟩
instance : SDiff Cells := ⟨fun a b => ⟨a.bits ^^^ (a.bits &&& b.bits)⟩⟩

/-- Lean's shift goes through big numbers, however small its result. -/
def singles : Array Nat := .ofFn (n := 512) (1 <<< ·.val)

def one (v : Nat) : Cells := ⟨if h : v < singles.size then singles[v] else 1 <<< v⟩

theorem one_eq {v : Nat} : one v = ⟨1 <<< v⟩ := by simp [one, singles]
@[inline] def isEmpty (c : Cells) : Bool := c.bits == 0
@[inline] def within (a b : Cells) : Bool := (a \ b).isEmpty
@[inline] def misses (a b : Cells) : Bool := (a ∩ b).isEmpty
def members (c : Cells) : List Nat := (List.range (c.bits.log2 + 1)).filter (· ∈ c)
def count (c : Cells) : Nat := c.members.length

def of : List Nat → Cells
  | [] => ∅
  | v :: rest => one v ∪ of rest

variable {a b c : Cells} {u v : Nat}

theorem mem_def : v ∈ c ↔ c.bits.testBit v := Iff.rfl
@[simp, grind .] theorem not_mem_empty : v ∉ (∅ : Cells) := by simp [mem_def, EmptyCollection.emptyCollection]
@[simp, grind =] theorem mem_union : v ∈ a ∪ b ↔ v ∈ a ∨ v ∈ b := by simp [mem_def, Union.union]
@[simp, grind =] theorem mem_inter : v ∈ a ∩ b ↔ v ∈ a ∧ v ∈ b := by simp [mem_def, Inter.inter]
@[simp, grind =] theorem mem_sdiff : v ∈ a \ b ↔ v ∈ a ∧ v ∉ b := by simp [mem_def, SDiff.sdiff]
@[simp, grind =] theorem mem_one : v ∈ one u ↔ v = u := by simp [mem_def, one_eq, Nat.one_shiftLeft, Nat.testBit_two_pow, eq_comm]
@[simp, grind =] theorem mem_of {list} : v ∈ of list ↔ v ∈ list := by induction list <;> simp [of, *]

@[simp] theorem isEmpty_iff : c.isEmpty ↔ ∀ v, v ∉ c :=
  ⟨fun h => by simp_all [isEmpty, mem_def], fun h => by simpa [isEmpty] using Nat.eq_of_testBit_eq (by simpa [mem_def] using h)⟩
@[simp] theorem within_iff : a.within b ↔ ∀ v, v ∈ a → v ∈ b := by simp [within]
@[simp] theorem misses_iff : a.misses b ↔ ∀ v, v ∈ a → v ∉ b := by simp [misses]

@[simp, grind =] theorem mem_members : v ∈ c.members ↔ v ∈ c := by
  simp only [members, List.mem_filter, List.mem_range, decide_eq_true_eq, and_iff_right_iff_imp]
  intro h
  exact (Nat.pow_lt_pow_iff_right (a := 2) (by omega)).1 (Nat.lt_of_le_of_lt (Nat.ge_two_pow_of_testBit h) Nat.lt_log2_self)

theorem nodup_members : c.members.Nodup := List.nodup_range.filter _

theorem at_most_one (h : c.count ≤ 1) : ∃ x, ∀ v ∈ c, v = x := by
  simp only [← mem_members]
  unfold count at h
  match c.members, h with
  | [], _ => exact ⟨0, by simp⟩
  | [x], _ => exact ⟨x, by simp⟩

end Cells

/-- A graph, by each vertex's neighbours. -/
structure Web where
  masks : Array Cells
  symm : ∀ {u v}, v ∈ masks.getD u ∅ → u ∈ masks.getD v ∅

namespace Web

@[inline] def near (web : Web) (v : Nat) : Cells := web.masks.getD v ∅

theorem mem_masks {board : Board} {u v} : v ∈ (board.lists.map Cells.of).getD u ∅ ↔ board.graph.Adjacent u v := by
  rw [← Board.mem_near]
  simp only [Board.near, Lists.near, Array.getD_eq_getD_getElem?, Array.getElem?_map]
  cases board.lists[u]? <;> simp

def of (board : Board) : Web := ⟨board.lists.map Cells.of, by simp only [mem_masks]; grind [Graph.Adjacent]⟩

theorem mem_of {board : Board} {u v} : v ∈ (of board).near u ↔ board.graph.Adjacent u v := mem_masks

/-- The ends of the walks from `A` whose inner vertices are in `X`. -/
inductive Reach (web : Web) (A X : Region) : Nat → Prop
  | start {v} : A v → Reach web A X v
  | step {u v} : Reach web A X u → A u ∨ X u → v ∈ web.near u → Reach web A X v

abbrev Joins (web : Web) (X : Region) (a b : Nat) := web.Reach (· = a) X b

variable {web : Web} {A B X Y : Region} {a b v : Nat}

theorem Reach.mono (h : web.Reach A X v) (sources : ∀ v, A v → B v) (inner : ∀ v, X v → B v ∨ Y v) : web.Reach B Y v := by
  induction h with
  | start h => exact .start (sources _ h)
  | step _ through edge ih => exact ih.step (by grind) edge

theorem Reach.trans (one : web.Reach A X a) (through : A a ∨ X a) (two : web.Joins X a b) : web.Reach A X b := by
  induction two with
  | start h => exact h ▸ one
  | step _ inner edge ih => exact ih.step (by grind) edge

theorem Joins.symm (h : web.Joins X a b) : web.Joins X b a := by
  suffices ∀ {v}, web.Joins X a v → web.Joins X b v → v = b ∨ v = a ∨ X v → web.Joins X b a from this h (.start rfl) (.inl rfl)
  clear h
  intro v h
  induction h with
  | start h => exact fun back _ => h ▸ back
  | @step u v _ through edge ih =>
    intro back inner
    by_cases same : v = a
    · exact same ▸ back
    · exact ih (back.step (by grind) (web.symm edge)) (by grind)

/-- A walk need not go on past its end. -/
theorem Joins.trim (h : web.Joins (fun v => X v ∨ v = a ∨ v = b) a b) : web.Joins X a b := by
  suffices ∀ {v}, web.Joins (fun v => X v ∨ v = a ∨ v = b) a v → web.Joins X a v ∨ web.Joins X a b from (this h).elim id id
  clear h
  intro v h
  induction h with
  | start h => exact .inl (.start h)
  | @step u v _ through edge ih =>
    by_cases same : u = b
    · exact .inr (ih.elim (same ▸ ·) id)
    · exact ih.imp_left (·.step (by grind) edge)

def beside (web : Web) : List Nat → Cells
  | [] => ∅
  | v :: rest => web.near v ∪ web.beside rest

@[simp, grind =] theorem mem_beside {list} : v ∈ web.beside list ↔ ∃ u ∈ list, v ∈ web.near u := by induction list <;> simp [beside, *]

def spread (web : Web) (sources through : Cells) : (fuel : Nat) → (reached fresh : Cells) →
    ((∀ v ∈ reached, web.Reach (· ∈ sources) (· ∈ through) v) ∧ (∀ v ∈ sources, v ∈ reached) ∧
      (∀ v ∈ fresh, v ∈ reached ∧ (v ∈ sources ∨ v ∈ through)) ∧
      ∀ u ∈ reached, u ∈ sources ∨ u ∈ through → u ∉ fresh → ∀ v ∈ web.near u, v ∈ reached) →
    Except String { all : Cells // ∀ v, v ∈ all ↔ web.Reach (· ∈ sources) (· ∈ through) v }
  | 0, _, _, _ => throw "a walk is too long"
  | fuel + 1, reached, fresh, ⟨sound, starts, front, closed⟩ =>
    if done : fresh.isEmpty then return ⟨reached, fun v => ⟨sound v, fun h => by
      rw [Cells.isEmpty_iff] at done
      induction h <;> grind⟩⟩
    else
      let next := web.beside fresh.members
      web.spread sources through fuel (reached ∪ next) ((next \ reached) ∩ through) ⟨fun v mem => by
        obtain old | ⟨u, mem, edge⟩ : v ∈ reached ∨ ∃ u ∈ fresh, v ∈ web.near u := by simpa [next] using mem
        · exact sound v old
        · exact (sound u (front u mem).1).step (front u mem).2 edge, by grind, by grind, by simp [next]; grind⟩

def reach (web : Web) (sources through : Cells) : Except String { all : Cells // ∀ v, v ∈ all ↔ web.Reach (· ∈ sources) (· ∈ through) v } :=
  web.spread sources through (web.masks.size + 2) sources sources ⟨fun _ => .start, by grind, by grind, by grind⟩

def reachFrom (web : Web) (a : Nat) (through : Cells) : Except String { all : Cells // ∀ v, v ∈ all ↔ web.Joins (· ∈ through) a v } := do
  let ⟨all, spec⟩ ← web.reach (.one a) through
  return ⟨all, by simpa using spec⟩

def joining (web : Web) (a b : Nat) : Target := ⟨(web.Joins · a b), fun h _ => h.mono (by simp) (by grind)⟩

end Web
end GraphGames
