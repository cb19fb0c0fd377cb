import GraphGames.Thin.Strips

/-! # Which vertices of a shape are adjacent -/

namespace GraphGames
open Graph

namespace Arm
variable {arm : Arm} {start links size p q u w : Nat}

def Inner (arm : Arm) (size p q : Nat) : Prop := ∃ r, arm.link.Joins p r ∧ (arm.ring ∨ r < size) ∧ r % size = q

def Port (arm : Arm) (size v p : Nat) : Prop := (v, p) ∈ arm.head ∨ (v, size - 1 - p) ∈ arm.tail

/-- The core joins only vertices within an edge's length of the ends. -/
def Fits (arm : Arm) (core : Nat) : Prop :=
  arm.link.IsLink ∧ ∀ port ∈ arm.head ++ arm.tail, port.1 < core ∧ port.2 < arm.link.reach
deriving Decidable

theorem Fits.port {core v : Nat} (fits : arm.Fits core) (port : arm.Port size v p) :
    v < core ∧ (p < arm.link.reach ∨ size - 1 - p < arm.link.reach) := by
  obtain h | h := port
  · exact (fits.2 _ (List.mem_append_left _ h)).imp_right .inl
  · exact (fits.2 _ (List.mem_append_right _ h)).imp_right .inr

theorem inner_iff (sound : arm.link.IsLink) (long : arm.link.reach ≤ size) (hp : p < size) (hq : q < size) :
    arm.Inner size p q ↔ arm.link.Joins p q ∨ (arm.ring ∧ arm.link.Joins p (size + q)) := by
  constructor
  · rintro ⟨r, joins, kept, rfl⟩
    have := sound.short joins
    by_cases low : r < size
    · exact .inl (by rwa [Nat.mod_eq_of_lt low])
    · rw [Nat.mod_eq_sub_mod (by omega), Nat.mod_eq_of_lt (by omega), Nat.add_sub_cancel' (by omega)]
      exact .inr ⟨kept.resolve_right low, joins⟩
  · rintro (joins | ⟨ring, joins⟩)
    · exact ⟨q, joins, .inr hq, Nat.mod_eq_of_lt hq⟩
    · exact ⟨_, joins, .inl ring, by simp [Nat.mod_eq_of_lt hq]⟩

theorem mem_edges (sound : arm.link.IsLink) (total : links * arm.link.order = size) : (u, w) ∈ arm.edges start links ↔
    ∃ q < size, w = start + q ∧ ((∃ p < size, u = start + p ∧ arm.Inner size p q) ∨ arm.Port size u q) := by
  simp only [edges, each, total, List.mem_append, List.mem_map, List.mem_filter, List.mem_flatMap, List.mem_range, Prod.exists,
    Prod.mk.injEq, Bool.or_eq_true, decide_eq_true_eq]
  constructor
  · rintro ((⟨_, _, ⟨⟨i, lt, a, b, mem, rfl, rfl⟩, kept⟩, rfl, rfl⟩ | ⟨_, p, ⟨mem, lt⟩, rfl, rfl⟩) | ⟨_, p, ⟨mem, lt⟩, rfl, rfl⟩)
    · have low : a < arm.link.order := (sound.2.2 _ mem).1
      have := Nat.mul_le_mul_right arm.link.order (Nat.succ_le_of_lt lt)
      rw [Nat.succ_mul] at this
      exact ⟨_, Nat.mod_lt _ (by omega), rfl, .inl ⟨_, by omega, rfl, _, ⟨i, a, b, mem, rfl, rfl⟩, kept, rfl⟩⟩
    · exact ⟨p, lt, rfl, .inr (.inl mem)⟩
    · exact ⟨_, by omega, rfl, .inr (.inr (by rwa [Nat.sub_sub_self (by omega)]))⟩
  · rintro ⟨q, lt, rfl, ⟨_, low, rfl, _, ⟨i, a, b, mem, rfl, rfl⟩, kept, rfl⟩ | mem | mem⟩
    · exact .inl (.inl ⟨_, _, ⟨⟨i, Nat.lt_of_mul_lt_mul_right (a := arm.link.order) (by omega), a, b, mem, rfl, rfl⟩, kept⟩, rfl, rfl⟩)
    · exact .inl (.inr ⟨u, q, ⟨mem, lt⟩, rfl, rfl⟩)
    · exact .inr ⟨u, _, ⟨mem, by omega⟩, rfl, by omega⟩

end Arm

namespace Shape
variable {shape : Shape} {links other : Nat → Nat} {i j p u w : Nat}

@[inline] def arm (shape : Shape) (j : Nat) : Arm := shape.arms[j]!

def size (shape : Shape) (links : Nat → Nat) (j : Nat) : Nat := links j * (shape.arm j).link.order

def order (shape : Shape) (links : Nat → Nat) : Nat := shape.start links shape.arms.length

def Sound (shape : Shape) : Prop :=
  (∀ edge ∈ shape.core.edges, edge.1 < shape.core.order ∧ edge.2 < shape.core.order) ∧
  ∀ j < shape.arms.length, (shape.arm j).Fits shape.core.order
deriving Decidable

theorem start_succ : shape.start links (j + 1) = shape.start links j + shape.size links j := rfl

theorem start_le (lt : i < j) : shape.start links i + shape.size links i ≤ shape.start links j := by
  induction lt with
  | refl => exact Nat.le_refl _
  | step _ ih => exact Nat.le_trans ih (Nat.le_add_right _ _)

theorem core_le : shape.core.order ≤ shape.start links j := by
  induction j with
  | zero => exact Nat.le_refl _
  | succ _ ih => exact Nat.le_trans ih (Nat.le_add_right _ _)

theorem start_congr (same : ∀ i < j, links i = other i) : shape.start links j = shape.start other j := by
  induction j with
  | zero => rfl
  | succ j ih => rw [start, start, ih (by grind), same j (by omega)]

theorem graph_congr (same : ∀ j < shape.arms.length, links j = other j) : shape.graph links = shape.graph other := by
  simp only [graph, each, start_congr same, List.flatMap_def]
  rw [List.map_congr_left fun j h => by
    rw [same j (List.mem_range.1 h), start_congr (other := other) fun i lt => same i (Nat.lt_trans lt (List.mem_range.1 h))]]

theorem mem_graph : u ∈ (shape.graph links).vertices ↔ u < shape.order links := List.mem_range

theorem exists_arm (low : shape.core.order ≤ u) (high : u < shape.start links i) :
    ∃ j < i, ∃ p < shape.size links j, u = shape.start links j + p := by
  induction i with
  | zero => exact absurd high (Nat.not_lt.2 low)
  | succ i ih =>
    by_cases before : u < shape.start links i
    · obtain ⟨j, lt, rest⟩ := ih before
      exact ⟨j, by omega, rest⟩
    · exact ⟨i, by omega, u - shape.start links i, by rw [start_succ] at high; omega, by omega⟩

theorem mem_edges (sound : shape.Sound) : (u, w) ∈ (shape.graph links).edges ↔ (u, w) ∈ shape.core.edges ∨
    ∃ j < shape.arms.length, ∃ q < shape.size links j, w = shape.start links j + q ∧
      ((∃ p < shape.size links j, u = shape.start links j + p ∧ (shape.arm j).Inner (shape.size links j) p q) ∨
        (shape.arm j).Port (shape.size links j) u q) := by
  simp only [graph, numbered, each, List.mem_append, List.mem_flatMap, List.mem_range]
  exact or_congr_right (exists_congr fun j => and_congr_right fun lt => Arm.mem_edges (sound.2 j lt).1 rfl)

theorem adjacent_core (sound : shape.Sound) (hu : u < shape.core.order) (hw : w < shape.core.order) :
    (shape.graph links).Adjacent u w ↔ u ≠ w ∧ ((u, w) ∈ shape.core.edges ∨ (w, u) ∈ shape.core.edges) := by
  have low j := @core_le shape links j
  have only {u w} (h : w < shape.core.order) : (u, w) ∈ (shape.graph links).edges ↔ (u, w) ∈ shape.core.edges := by
    rw [mem_edges sound]
    exact or_iff_left fun ⟨j, _, q, _, _, _⟩ => by have := low j; omega
  have := low shape.arms.length
  simp only [Adjacent, mem_graph, only hu, only hw, order]
  grind

theorem adjacent_arm (sound : shape.Sound) (lt : j < shape.arms.length) (hp : p < shape.size links j) :
    (shape.graph links).Adjacent (shape.start links j + p) w ↔ (shape.arm j).Port (shape.size links j) w p ∨
      ∃ q < shape.size links j, w = shape.start links j + q ∧ p ≠ q ∧
        ((shape.arm j).Inner (shape.size links j) p q ∨ (shape.arm j).Inner (shape.size links j) q p) := by
  have low j := @core_le shape links j
  have last : _ ≤ shape.order links := start_le (links := links) lt
  have same {i q} (hq : q < shape.size links i) (eq : shape.start links j + p = shape.start links i + q) : i = j := by
    have := @start_le shape links i j; have := @start_le shape links j i; omega
  have := low j
  constructor
  · rintro ⟨_, _, ne, edge | edge⟩ <;> obtain core | ⟨i, hi, q, hq, eq, ⟨r, hr, eq', inner⟩ | port⟩ := (mem_edges sound).1 edge
    · have := (sound.1 _ core).1; omega
    · obtain rfl := same hr eq'
      obtain rfl : p = r := by omega
      exact .inr ⟨q, hq, eq, by omega, .inl inner⟩
    · have := ((sound.2 i hi).port port).1; omega
    · have := (sound.1 _ core).2; omega
    · obtain rfl := same hq eq
      obtain rfl : p = q := by omega
      exact .inr ⟨r, hr, eq', by omega, .inr inner⟩
    · obtain rfl := same hq eq
      obtain rfl : p = q := by omega
      exact .inl port
  · simp only [Adjacent, mem_graph, mem_edges sound]
    rintro (port | ⟨q, hq, rfl, ne, inner⟩)
    · have := ((sound.2 j lt).port port).1
      exact ⟨by omega, by omega, by omega, .inr (.inr ⟨j, lt, p, hp, rfl, .inr port⟩)⟩
    · exact ⟨by omega, by omega, by omega, inner.imp (fun h => .inr ⟨j, lt, q, hq, rfl, .inl ⟨p, hp, rfl, h⟩⟩)
        fun h => .inr ⟨j, lt, p, hp, rfl, .inl ⟨q, hq, rfl, h⟩⟩⟩

/-- Away from the ends of its arm, a vertex has only near neighbours. -/
theorem adjacent_deep (sound : shape.Sound) (lt : j < shape.arms.length)
    (low : shape.start links j + (shape.arm j).link.reach ≤ u)
    (high : u + (shape.arm j).link.reach < shape.start links j + shape.size links j) (edge : (shape.graph links).Adjacent u w) :
    u ≤ w + (shape.arm j).link.reach ∧ w ≤ u + (shape.arm j).link.reach := by
  obtain ⟨p, rfl⟩ : ∃ p, u = shape.start links j + p := Nat.exists_eq_add_of_le (by omega)
  have fits := sound.2 j lt
  obtain port | ⟨q, hq, rfl, _, inner⟩ := (adjacent_arm sound lt (by omega)).1 edge
  · have := fits.port port; omega
  · rw [Arm.inner_iff fits.1 (by omega) (by omega) hq, Arm.inner_iff fits.1 (by omega) hq (by omega)] at inner
    obtain (h | ⟨_, h⟩) | h | ⟨_, h⟩ := inner <;> have := fits.1.short h <;> omega

def board (shape : Shape) (links : Nat → Nat) : Board := .ofEdges (shape.order links) (shape.graph links).edges

@[simp] theorem board_graph : (shape.board links).graph = shape.graph links := by
  simp [board, Board.graph, Board.order, Board.ofEdges, Board.size_join, graph, numbered, order]

end Shape
end GraphGames
