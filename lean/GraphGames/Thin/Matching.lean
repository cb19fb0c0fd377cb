import GraphGames.Thin.Lone
import GraphGames.Thin.Shapes
import GraphGames.Thin.Skeletons
import Std.Data.HashSet

/-! # Seeing that a named family is the shape in a file -/

namespace GraphGames
open Graph

namespace Skeleton

variable {rule : Rule} {s t : Skeleton} {x σ τ : Nat → Nat} {G H : Graph} {i j p q u w : Nat}

theorem row_unique (hp : p < s.size x i) (hq : q < s.size x j) (same : s.start x i + p = s.start x j + q) : i = j := by
  have := @start_le s x i j; have := @start_le s x j i; omega

theorem exists_row (lt : u < s.order x) : ∃ j, ∃ p < s.size x j, u = s.start x j + p := by
  rw [← start_past (Nat.le_refl _)] at lt
  generalize s.rows.length = n at lt
  induction n with
  | zero => cases lt
  | succ n ih =>
    by_cases before : u < s.start x n
    · exact ih before
    · exact ⟨n, u - s.start x n, by rw [start_succ] at lt; omega, by omega⟩

/-- `σ` sends each row to an equal one and each joint to a joint, and `τ` sends the rows back. -/
def Maps (s t : Skeleton) (σ τ : Nat → Nat) : Prop :=
  (∀ j < s.rows.length, t.rows[σ j]? = s.rows[j]? ∧ τ (σ j) = j) ∧ ∀ joint ∈ s.joints, ∃ other ∈ t.joints,
    let same (a b : End) := b.row = σ a.row ∧ (b.last = a.last ∨ s.rows[a.row]? = some point)
    (same joint.1 other.1 ∧ same joint.2 other.2) ∨ (same joint.1 other.2 ∧ same joint.2 other.1)
deriving Decidable

private theorem Maps.row (maps : s.Maps t σ τ) (lt : p < s.size x j) : t.size x (σ j) = s.size x j ∧ τ (σ j) = j := by
  have := maps.1 j (Nat.lt_of_not_le fun le => by rw [size_past le] at lt; omega)
  simp [size, this]

private theorem Maps.adjacent (maps : s.Maps t σ τ) (one : s.Draws x G) (two : t.Draws x H) (hp : p < s.size x i) (hq : q < s.size x j)
    (edge : G.Adjacent (s.start x i + p) (s.start x j + q)) : H.Adjacent (t.start x (σ i) + p) (t.start x (σ j) + q) := by
  suffices ∀ {i j p q}, p < s.size x i → q < s.size x j → s.start x i + p ≠ s.start x j + q →
    (s.start x i + p, s.start x j + q) ∈ G.edges →
      H.Adjacent (t.start x (σ i) + p) (t.start x (σ j) + q) from
    edge.2.2.2.elim (this hp hq edge.ne) fun h => (this hq hp edge.ne.symm h).symm
  intro i j p q hp hq ne mem
  obtain ⟨a, back⟩ := maps.row hp
  obtain ⟨b, again⟩ := maps.row hq
  have differ : t.start x (σ i) + p ≠ t.start x (σ j) + q := fun same => by
    obtain rfl : i = j := by rw [← back, row_unique (s := t) (x := x) (a ▸ hp) (b ▸ hq) same, again]
    omega
  have := @end_le t x (σ i)
  have := @end_le t x (σ j)
  refine ⟨by simp [two.vertices]; omega, by simp [two.vertices]; omega, differ, ?_⟩
  rw [two.edges _ _ differ, two.edges _ _ differ.symm]
  obtain ⟨k, _⟩ | ⟨c, d, joint, hc, hd⟩ := (one.edges _ _ ne).1 mem
  · obtain rfl := row_unique (j := k) (q := s.start x i + p - s.start x k) hp (by omega) (by omega)
    obtain rfl := row_unique (j := i) (q := p + 1) hq (by omega) (by omega)
    exact .inl (.inl ⟨σ j, by omega⟩)
  have is {c d : End} {i p} (hp : p < s.size x i) (is : s.Is x c (s.start x i + p))
      (same : d.row = σ c.row ∧ (d.last = c.last ∨ s.rows[c.row]? = some point)) : t.Is x d (t.start x (σ i) + p) := by
    obtain rfl := row_unique hp (by have := is.1; split <;> omega) is.2
    have single (h : s.rows[c.row]? = some point) : s.size x c.row = 1 := by simp [size, h]
    have := is.2
    simp only [Is, same.1, (maps.row hp).1]
    obtain last | point := same.2
    · rw [last]; omega
    · have := single point; split <;> omega
  obtain ⟨⟨e, f⟩, listed, same | same⟩ := maps.2 _ joint
  · exact .inl (.inr ⟨e, f, listed, is hp hc same.1, is hq hd same.2⟩)
  · exact .inr (.inr ⟨e, f, listed, is hq hd same.2, is hp hc same.1⟩)

theorem game_eq (forth : s.Maps t σ τ) (back : t.Maps s τ σ) (one : s.Draws x G) (two : t.Draws x H) : rule.game G = rule.game H := by
  obtain ⟨f, image⟩ : ∃ f : Nat → Nat, ∀ j p, p < s.size x j → f (s.start x j + p) = t.start x (σ j) + p := by
    have each u : ∃ v, ∀ j p, p < s.size x j → u = s.start x j + p → v = t.start x (σ j) + p := by
      by_cases lt : u < s.order x
      · obtain ⟨i, q, hq, rfl⟩ := exists_row lt
        exact ⟨t.start x (σ i) + q, fun j p hp same => by obtain rfl := row_unique hq hp same; omega⟩
      · exact ⟨0, fun j p _ _ => by have := @end_le s x j; omega⟩
    exact ⟨fun u => (each u).choose, fun j p lt => (each _).choose_spec j p lt rfl⟩
  have rows {s : Skeleton} {G} (draws : s.Draws x G) {u} : u ∈ G.vertices ↔ ∃ j, ∃ p < s.size x j, u = s.start x j + p := by
    rw [draws.vertices, List.mem_range]
    exact ⟨exists_row, fun ⟨j, _, _, _⟩ => by have := @end_le s x j; omega⟩
  have source {j q} (lt : q < t.size x j) : q < s.size x (τ j) ∧ f (s.start x (τ j) + q) = t.start x j + q := by
    obtain ⟨size, same⟩ := back.row lt
    exact ⟨size ▸ lt, by rw [image _ _ (size ▸ lt), same]⟩
  refine (Part.game (f := f) ⟨fun u h => ?_, fun u hu w hw same => ?_, fun u w edge => ?_, fun u h w edge => ?_⟩ fun w h => ?_).symm
  · obtain ⟨j, p, lt, rfl⟩ := (rows one).1 h
    exact (rows two).2 ⟨_, p, (forth.row lt).1 ▸ lt, image j p lt⟩
  · obtain ⟨i, p, hp, rfl⟩ := (rows one).1 hu
    obtain ⟨j, q, hq, rfl⟩ := (rows one).1 hw
    rw [image _ _ hp, image _ _ hq] at same
    obtain rfl : i = j := by
      rw [← (forth.row hp).2, row_unique (s := t) (x := x) ((forth.row hp).1 ▸ hp) ((forth.row hq).1 ▸ hq) same, (forth.row hq).2]
    omega
  · obtain ⟨i, p, hp, rfl⟩ := (rows one).1 edge.left
    obtain ⟨j, q, hq, rfl⟩ := (rows one).1 edge.right
    rw [image _ _ hp, image _ _ hq]
    exact forth.adjacent one two hp hq edge
  · obtain ⟨i, p, hp, rfl⟩ := (rows one).1 h
    obtain ⟨j, q, hq, rfl⟩ := (rows two).1 edge.right
    rw [image _ _ hp] at edge
    exact ⟨_, (forth.row hp).2 ▸ back.adjacent two one ((forth.row hp).1 ▸ hp) hq edge, (source hq).2⟩
  · obtain ⟨j, q, hq, rfl⟩ := (rows two).1 h
    exact ⟨_, (rows one).2 ⟨_, q, (source hq).1, rfl⟩, (source hq).2⟩

/-- Colours that tell rows apart by what they are joined to. -/
private def refined (s : Skeleton) (colours : Array UInt64) : Array UInt64 := Id.run do
  let side (e : End) := mixHash (hash (e.last && s.rows[e.row]? != some point))
  let mut (colours, classes) := (colours, 0)
  while classes < (Std.HashSet.ofArray colours).size do
    classes := (Std.HashSet.ofArray colours).size
    colours := (s.joints ++ s.joints.map Prod.swap).eraseDups.foldl (init := colours.map hash) fun next (a, b) =>
      next.modify a.row (· + side a (side b colours[b.row]!))
  return colours

/-- A guess at the row of `t` for each row of `s`, by colour refinement. -/
def guess (s t : Skeleton) : Array Nat := Id.run do
  let mut (own, other) := (s.refined (s.rows.toArray.map hash), t.refined (t.rows.toArray.map hash))
  for j in [0:own.size] do
    if 1 < own.count own[j]! then
      let fresh := mixHash own[j]! 1
      (own, other) := (s.refined (own.set! j fresh), t.refined (other.setIfInBounds (other.idxOf own[j]!) fresh))
  return own.map other.idxOf

end Skeleton

namespace Shape

/-- Its arms are paths. -/
def IsPlain (shape : Shape) : Prop :=
  shape.Sound ∧ ∀ j < shape.arms.length, (shape.arm j).link = ⟨1, [(0, 1)]⟩ ∧ (shape.arm j).ring = false
deriving Decidable

def skeleton (shape : Shape) (lengths : List Affine) : Skeleton :=
  let s := (Skeleton.points shape.core.order shape.core.edges).beside ⟨(List.range shape.arms.length).map (lengths[·]!), []⟩
  { s with joints := s.joints ++ (List.range shape.arms.length).flatMap fun j =>
      (shape.arm j).head.map (fun port => (⟨port.1, false⟩, ⟨shape.core.order + j, false⟩)) ++
      (shape.arm j).tail.map fun port => (⟨port.1, false⟩, ⟨shape.core.order + j, true⟩) }

open Skeleton in
theorem IsPlain.draws {shape : Shape} {lengths : List Affine} {x : Nat → Nat} (plain : shape.IsPlain) :
    (shape.skeleton lengths).Draws x (shape.graph (lengths[·]!.at x)) := by
  generalize same : (fun j : Nat => lengths[j]!.at x) = links
  let s := shape.skeleton lengths
  have count : s.rows.length = shape.core.order + shape.arms.length := by simp [s, skeleton, Skeleton.beside, points]
  have single v (lt : v < shape.core.order) : s.rows[v]? = some point := by
    simp [s, skeleton, Skeleton.beside, points, List.getElem?_append_left, lt]
  have core v (lt : v < shape.core.order) : s.size x v = 1 ∧ s.start x v = v :=
    ⟨by simp [Skeleton.size, single v lt], start_points fun i _ => single i (by omega)⟩
  have size j (lt : j < shape.arms.length) : s.size x (shape.core.order + j) = shape.size links j := by
    rw [Shape.size, (plain.2 j lt).1, Nat.mul_one, ← same]
    simp [s, Skeleton.size, skeleton, Skeleton.beside, points, lt]
  have start j (le : j ≤ shape.arms.length) : s.start x (shape.core.order + j) = shape.start links j := by
    induction j with
    | zero => exact start_points single
    | succ j ih => rw [← Nat.add_assoc, Skeleton.start_succ, ih (by omega), size j le]; rfl
  have ports j (lt : j < shape.arms.length) port (mem : port ∈ (shape.arm j).head ∨ port ∈ (shape.arm j).tail) :
    port.1 < shape.core.order ∧ port.2 = 0 := by
    have := (plain.1.2 j lt).2 port (List.mem_append.2 mem)
    rw [(plain.2 j lt).1] at this
    exact this.imp_right Nat.lt_one_iff.1
  have inner j (lt : j < shape.arms.length) {n p q} (hp : p < n) (hq : q < n) : (shape.arm j).Inner n p q ↔ q = p + 1 := by
    rw [Arm.inner_iff (plain.1.2 j lt).1 (by rw [(plain.2 j lt).1]; show 1 ≤ n; omega) hp hq]
    simp [plain.2 j lt, Block.Joins, and_assoc]
  have joints {a b} : (a, b) ∈ s.joints ↔ (∃ u w, (u, w) ∈ shape.core.edges ∧ a = ⟨u, false⟩ ∧ b = ⟨w, false⟩) ∨
    ∃ j < shape.arms.length, ∃ v p,
      a = ⟨v, false⟩ ∧ ((v, p) ∈ (shape.arm j).head ∧ b = ⟨shape.core.order + j, false⟩ ∨ (v, p) ∈ (shape.arm j).tail ∧ b =
        ⟨shape.core.order + j, true⟩) := by
    clear count single core size start ports inner
    simp only [s, skeleton, Skeleton.beside, points, List.map_nil, List.append_nil, List.mem_append, List.mem_map, List.mem_flatMap,
      List.mem_range, Prod.exists, Prod.mk.injEq, @eq_comm End _ a, @eq_comm End _ b, ← exists_or]
    refine exists_congr fun j => or_congr_right (and_congr_right fun _ => exists_congr fun v => exists_congr fun p => ?_)
    grind
  have is_core {v w} (lt : v < shape.core.order) : s.Is x ⟨v, false⟩ w ↔ w = v := by simp [Is, core v lt]
  refine ⟨congrArg List.range ((start _ (Nat.le_refl _)).symm.trans (start_past (Nat.le_of_eq count))), fun u w _ =>
    ?_, fun (a, b) mem => ?_⟩
  · rw [mem_edges plain.1]
    constructor
    · rintro (mem | ⟨j, lt, q, hq, rfl, ⟨p, hp, rfl, edge⟩ | port⟩)
      · exact .inr ⟨_, _, joints.2 (.inl ⟨u, w, mem, rfl, rfl⟩), (is_core (plain.1.1 _ mem).1).2 rfl,
          (is_core (plain.1.1 _ mem).2).2 rfl⟩
      · have := (inner j lt hp hq).1 edge
        exact .inl ⟨shape.core.order + j, by rw [start j (by omega), size j lt]; omega⟩
      · obtain mem | mem := port
        · obtain ⟨low, (zero : q = 0)⟩ := ports j lt _ (.inl mem)
          exact .inr ⟨_, _, joints.2 (.inr ⟨j, lt, _, _, rfl, .inl ⟨mem, rfl⟩⟩), (is_core low).2 rfl,
            show s.Is x _ _ by simp [Is, start j (by omega), size j lt]; omega⟩
        · obtain ⟨low, (zero : _ - 1 - q = 0)⟩ := ports j lt _ (.inr mem)
          exact .inr ⟨_, _, joints.2 (.inr ⟨j, lt, _, _, rfl, .inr ⟨mem, rfl⟩⟩), (is_core low).2 rfl,
            show s.Is x _ _ by simp [Is, start j (by omega), size j lt]; omega⟩
    · rintro (⟨k, (row : s.start x k ≤ u ∧ w = u + 1 ∧ w < s.start x k + s.size x k)⟩ | ⟨a, b, mem, (ha : s.Is x a u),
        (hb : s.Is x b w)⟩)
      · obtain ⟨j, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_not_lt fun lt : k < shape.core.order => by have := core k lt; omega)
        have lt : j < shape.arms.length := Nat.lt_of_not_le fun _ => by have := @size_past s x (shape.core.order + j) (by omega); omega
        rw [start j (by omega), size j lt] at row
        exact .inr ⟨j, lt, w - shape.start links j, by omega, by omega,
          .inl ⟨u - shape.start links j, by omega, by omega, (inner j lt (by omega) (by omega)).2 (by omega)⟩⟩
      obtain ⟨v, y, edge, rfl, rfl⟩ | ⟨j, lt, v, p, rfl, ⟨port, rfl⟩ | ⟨port, rfl⟩⟩ := joints.1 mem
      · rw [(is_core (v := v) (plain.1.1 _ edge).1).1 ha, (is_core (v := y) (plain.1.1 _ edge).2).1 hb]
        exact .inl edge
      all_goals
        obtain ⟨low, rfl⟩ : v < _ ∧ p = 0 := ports j lt (v, p) (by simp [port])
        obtain rfl := (is_core low).1 ha
        simp only [Is, start j (Nat.le_of_lt lt), size j lt, Bool.false_eq_true, if_true, if_false] at hb
        refine .inr ⟨j, lt, _, ?_, hb.2, .inr (by simp [Arm.Port, port])⟩
        omega
  · show _ < s.rows.length ∧ _ < s.rows.length
    obtain ⟨v, y, edge, rfl, rfl⟩ | ⟨j, lt, v, p, rfl, port⟩ := joints.1 mem
    · have := plain.1.1 _ edge; simp only at this ⊢; omega
    · have := ports j lt (v, p) (port.imp (·.1) (·.1))
      obtain ⟨_, rfl⟩ | ⟨_, rfl⟩ := port <;> simp only at this ⊢ <;> omega

end Shape

/-- Whether the family is the shape, from `first` on. -/
def Named.match? (rule : Rule) (named : Named) (first : Nat → Nat) (shape : Shape) (lengths : List Affine) :
    Option (PLift (∀ x, (∀ i, first i ≤ x i) → rule.game (named.graph x) = rule.game (shape.graph (lengths[·]!.at x)))) := do
  if let some ⟨same⟩ := named.isLone? rule shape lengths then return ⟨fun x _ => same x⟩
  let ⟨s, draws⟩ ← Skeleton.of first named
  let t := shape.skeleton lengths
  guard (s.rows.length = t.rows.length)
  let rows := s.guess t
  if h : shape.IsPlain ∧ s.Maps t (rows[·]!) rows.idxOf ∧ t.Maps s rows.idxOf (rows[·]!) then
    some ⟨fun x le => Skeleton.game_eq h.2.1 h.2.2 (draws x le) h.1.draws⟩
  else none

end GraphGames
