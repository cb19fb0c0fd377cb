import GraphGames.Thin.Names

/-! # Spiders, theta graphs and bridges as rows of vertices that are joined at their ends -/

namespace GraphGames

structure End where
  row : Nat
  last : Bool := false
deriving DecidableEq

/-- Paths that are numbered one after another. A vertex that is in no path with a parameter is a row of its own. -/
structure Skeleton where
  rows : List Affine
  joints : List (End × End)

namespace Skeleton

def point : Affine := ⟨1, []⟩

def size (s : Skeleton) (x : Nat → Nat) (j : Nat) : Nat := (s.rows.map (·.at x)).getD j 0

def start (s : Skeleton) (x : Nat → Nat) (j : Nat) : Nat := ((s.rows.map (·.at x)).take j).sum

def order (s : Skeleton) (x : Nat → Nat) : Nat := (s.rows.map (·.at x)).sum

/-- The end is the vertex `v`. An empty row has no ends. -/
def Is (s : Skeleton) (x : Nat → Nat) (e : End) (v : Nat) : Prop :=
  0 < s.size x e.row ∧ v = s.start x e.row + if e.last then s.size x e.row - 1 else 0

def Edge (s : Skeleton) (x : Nat → Nat) (u w : Nat) : Prop :=
  (∃ j, s.start x j ≤ u ∧ w = u + 1 ∧ w < s.start x j + s.size x j) ∨ ∃ a b, (a, b) ∈ s.joints ∧ s.Is x a u ∧ s.Is x b w

structure Draws (s : Skeleton) (x : Nat → Nat) (G : Graph) : Prop where
  vertices : G.vertices = .range (s.order x)
  edges : ∀ u w, u ≠ w → ((u, w) ∈ G.edges ↔ s.Edge x u w)
  inside : ∀ joint ∈ s.joints, joint.1.row < s.rows.length ∧ joint.2.row < s.rows.length

variable {s t : Skeleton} {x : Nat → Nat} {G H : Graph} {e a b : End} {i j n u v w : Nat}

@[simp] theorem at_point : point.at x = 1 := rfl

theorem start_succ : s.start x (j + 1) = s.start x j + s.size x j := by
  simp only [start, size, List.take_add_one, List.sum_append, List.getD_eq_getElem?_getD]
  cases (s.rows.map (·.at x))[j]? <;> simp

theorem start_le (lt : i < j) : s.start x i + s.size x i ≤ s.start x j := by
  induction lt with
  | refl => exact Nat.le_of_eq start_succ.symm
  | step _ ih => rw [start_succ]; omega

theorem start_past (le : s.rows.length ≤ j) : s.start x j = s.order x := by rw [start, List.take_of_length_le (by simpa), order]

theorem size_past (le : s.rows.length ≤ j) : s.size x j = 0 := by simp [size, le]

theorem end_le : s.start x j + s.size x j ≤ s.order x := start_past (s := s) (Nat.le_add_left _ (j + 1)) ▸ start_le (by omega)

theorem start_points (points : ∀ i < j, s.rows[i]? = some point) : s.start x j = j := by
  induction j with
  | zero => rfl
  | succ j ih => simp [start_succ, ih fun i h => points i (by omega), size, points j]

theorem Draws.order_eq (draws : s.Draws x G) : G.order = s.order x := by simp [Graph.order, draws.vertices]

def points (n : Nat) (edges : List (Nat × Nat)) : Skeleton := ⟨.replicate n point, edges.map fun (u, w) => ({ row := u }, { row := w })⟩

theorem size_points {edges} : (points n edges).size x j = if j < n then 1 else 0 := by
  simp only [size, points, List.map_replicate, at_point]
  grind

theorem is_points {edges} : (points n edges).Is x e v ↔ e.row < n ∧ v = e.row := by
  by_cases lt : e.row < n
  · simp [Is, size_points, lt, start_points (s := points n edges) (j := e.row) (by grind [points])]
  · simp [Is, size_points, lt]

theorem draws_points (vertices : G.vertices = .range n) (inside : ∀ edge ∈ G.edges, edge.1 < n ∧ edge.2 < n) :
    (points n G.edges).Draws x G := by
  refine ⟨by simpa [order, points], fun u w _ => ?_, List.forall_mem_map.2 (by simpa [points] using inside)⟩
  simp only [Edge, size_points, is_points]
  refine ⟨fun mem => .inr ⟨_, _, List.mem_map_of_mem mem, by simpa using inside _ mem⟩, ?_⟩
  rintro (⟨j, _⟩ | ⟨_, _, mem, _⟩) <;> grind [points]

def shift (s : Skeleton) (e : End) : End := { e with row := s.rows.length + e.row }

def beside (s t : Skeleton) : Skeleton := ⟨s.rows ++ t.rows, s.joints ++ t.joints.map fun (a, b) => (s.shift a, s.shift b)⟩

theorem row_left (lt : j < s.rows.length) : (s.beside t).start x j = s.start x j ∧ (s.beside t).size x j = s.size x j := by
  simp [start, size, beside, List.take_append, Nat.sub_eq_zero_of_le (Nat.le_of_lt lt), List.getElem?_append_left, lt]

theorem row_right : (s.beside t).start x (s.rows.length + j) = s.order x + t.start x j ∧ (s.beside t).size x (s.rows.length + j) =
    t.size x j := by
  simp [start, size, order, beside, List.take_append, List.take_of_length_le, List.getElem?_append_right]

theorem is_left (lt : e.row < s.rows.length) : (s.beside t).Is x e v ↔ s.Is x e v := by simp only [Is, row_left lt]

theorem is_right : (s.beside t).Is x (s.shift e) v ↔ ∃ w, t.Is x e w ∧ v = s.order x + w := by
  simp [Is, shift, row_right, and_assoc, Nat.add_assoc]

theorem Draws.beside (one : s.Draws x G) (two : t.Draws x H) : (s.beside t).Draws x (G.beside H) := by
  refine ⟨by simp [Graph.beside, numbered, one.order_eq, two.order_eq, order, Skeleton.beside], fun u w ne => ?_,
    by have := one.inside; have := two.inside; grind [Skeleton.beside, shift]⟩
  simp only [Graph.beside, numbered, List.mem_append, List.mem_map, one.edges u w ne, one.order_eq, Prod.exists, Prod.mk.injEq]
  constructor
  · rintro ((⟨j, _⟩ | ⟨a, b, mem, ha, hb⟩) | ⟨u, w, mem, rfl, rfl⟩)
    · have := @row_left s t x j (Nat.lt_of_not_le fun le => by have := @size_past s x j le; omega)
      exact .inl ⟨j, by omega⟩
    · exact .inr ⟨a, b, List.mem_append_left _ mem, (is_left (one.inside _ mem).1).2 ha, (is_left (one.inside _ mem).2).2 hb⟩
    obtain ⟨j, _⟩ | ⟨a, b, mem, ha, hb⟩ := (two.edges u w (by omega)).1 mem
    · exact .inl ⟨s.rows.length + j, by simp only [row_right]; omega⟩
    · exact .inr ⟨_, _, List.mem_append_right _ (List.mem_map_of_mem mem), is_right.2 ⟨u, ha, rfl⟩, is_right.2 ⟨w, hb, rfl⟩⟩
  · rintro (⟨j, row⟩ | ⟨a, b, mem, ha, hb⟩)
    · by_cases lt : j < s.rows.length
      · exact .inl (.inl ⟨j, by simpa only [row_left lt] using row⟩)
      obtain ⟨j, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_not_lt lt)
      simp only [row_right] at row
      exact .inr ⟨u - s.order x, w - s.order x, (two.edges _ _ (by omega)).2 (.inl ⟨j, by omega⟩), by omega⟩
    obtain old | new := List.mem_append.1 mem
    · exact .inl (.inr ⟨a, b, old, (is_left (one.inside _ old).1).1 ha, (is_left (one.inside _ old).2).1 hb⟩)
    obtain ⟨⟨a, b⟩, own, ⟨⟩⟩ := List.mem_map.1 new
    obtain ⟨p, hp, _⟩ := is_right.1 ha
    obtain ⟨q, hq, _⟩ := is_right.1 hb
    exact .inr ⟨p, q, (two.edges _ _ (by omega)).2 (.inr ⟨a, b, own, hp, hq⟩), by omega⟩

/-- A path, which is its points if its length is fixed. -/
def path (n : Affine) : Skeleton := if n.IsFixed then points n.constant.toNat ((Named.path n).graph fun _ => 0).edges else ⟨[n], []⟩

theorem draws_path {n : Affine} : (path n).Draws x ((Named.path n).graph x) ∧
    (∀ v, (path n).Is x ⟨0, false⟩ v ↔ 0 < n.at x ∧ v = 0) ∧ ∀ v, (path n).Is x ⟨(path n).rows.length - 1, true⟩ v ↔
      v + 1 = n.at x := by
  unfold path
  split
  next fixed =>
    simp only [is_points, Named.graph, fixed.at_eq]
    exact ⟨draws_points rfl (by simp [numbered, mem_each]; grind), by simp, by simp only [points, List.length_replicate]; omega⟩
  next =>
    refine ⟨⟨by simp [order]; rfl, fun u w _ => ?_, nofun⟩, by simp [Is, size, start], by simp [Is, size, start]; omega⟩
    simp only [Named.graph, numbered, mem_each, List.mem_singleton, Prod.mk.injEq, Edge, List.not_mem_nil, false_and, exists_false,
      or_false]
    refine ⟨fun ⟨i, _⟩ => ⟨0, by simp [start, size]; omega⟩, fun ⟨j, row⟩ => ⟨u, ?_⟩⟩
    cases j <;> simp [start, size] at row <;> omega

private theorem mem_walk {last : Option Nat} : (v, w) ∈ (u :: (List.range' i n ++ last.toList)).zip (List.range' i n ++ last.toList) ↔
    (i ≤ v ∧ w = v + 1 ∧ w < i + n) ∨ (0 < n ∧ v = u ∧ w = i) ∨ (last = some w ∧ if n = 0 then v = u else v + 1 = i + n) := by
  induction n generalizing u i with
  | zero => cases last <;> simp <;> omega
  | succ n ih => simp only [List.range'_succ, List.cons_append, List.zip_cons_cons, List.mem_cons, ih]; grind

/-- For all parameters from `first` on. -/
abbrev Of (first : Nat → Nat) (G : (Nat → Nat) → Graph) := { s : Skeleton // ∀ x, (∀ i, first i ≤ x i) → s.Draws x (G x) }

def grown (s : Skeleton) (a : End) (n : Affine) (b : Option End) : Skeleton :=
  let (both, last) := (s.beside (path n), s.shift ⟨(path n).rows.length - 1, true⟩)
  { both with joints := both.joints ++ if (path n).rows = [] then
    b.toList.map (a, ·) else (a, s.shift ⟨0, false⟩) :: b.toList.map (last, ·) }

theorem Draws.grow {n : Affine} {b : Option End} {v : Option Nat} (draws : s.Draws x G) (ha :
    a.row < s.rows.length ∧ ∀ w, s.Is x a w ↔ w = u)
    (hb : (∀ e ∈ b, e.row < s.rows.length) ∧ ∀ w, v.filter (· < G.order) = some w ↔ ∃ e ∈ b, s.Is x e w)
    (long : (path n).rows = [] ∨ 0 < n.at x ∨ ∀ e ∈ b, e = a) : (s.grown a n b).Draws x (G.grow u (n.at x) v) := by
  obtain ⟨own, head, tail⟩ := @draws_path x n
  have both := draws.beside own
  have order : (path n).order x = n.at x := by rw [← own.order_eq]; simp [Graph.order, Named.graph, numbered]
  have empty (none : (path n).rows = []) : n.at x = 0 := by simp [← order, Skeleton.order, none]
  refine ⟨Eq.trans (by simp [Graph.grow, Graph.beside, Named.graph, numbered, Graph.order]) both.vertices, fun p q ne =>
    ?_, fun joint mem => ?_⟩
  · have old := both.edges p q ne
    have split : (s.grown a n b).Edge x p q ↔ (s.beside (path n)).Edge x p q ∨ ∃ c d,
        (c, d) ∈ (if (path n).rows = [] then b.toList.map (a, ·) else (a, s.shift ⟨0, false⟩) :: b.toList.map
          (s.shift ⟨(path n).rows.length - 1, true⟩, ·)) ∧
        (s.beside (path n)).Is x c p ∧ (s.beside (path n)).Is x d q := by
      simp only [Edge, or_assoc, ← exists_or, ← or_and_right, ← List.mem_append]
      rfl
    have row : (p, q) ∈ (G.beside ((Named.path n).graph x)).edges ↔
      (p, q) ∈ G.edges ∨ (G.order ≤ p ∧ q = p + 1 ∧ q < G.order + n.at x) := by
      simp only [Graph.beside, Named.graph, numbered, List.mem_append, List.mem_map, mem_each, List.mem_singleton]
      exact or_congr_right ⟨by grind, fun _ => ⟨_, ⟨p - G.order, by omega, rfl⟩, by grind⟩⟩
    have first w := (is_left (t := path n) (v := w) ha.1).trans (ha.2 w)
    rw [split, ← old, row]
    simp only [Graph.grow, numbered, List.mem_append, List.tail_cons, mem_walk, hb.2, or_assoc]
    refine or_congr_right (or_congr_right ?_)
    rw [draws.order_eq]
    have one w := @is_right s (path n) x ⟨0, false⟩ w
    have two w := @is_right s (path n) x ⟨(path n).rows.length - 1, true⟩ w
    simp only [head, tail] at one two
    have start := ha.2 q
    have inside := hb.1
    clear split old row both own head tail order hb ha draws
    generalize s.shift ⟨0, false⟩ = c, s.shift ⟨_, true⟩ = d at *
    have one := one q
    have two := two p
    have first := first p
    obtain _ | b := b
    · by_cases none : (path n).rows = [] <;> simp [none, and_assoc] <;> grind
    have last := is_left (s := s) (t := path n) (x := x) (v := q) (inside b rfl)
    have two : (s.beside (path n)).Is x d p ↔ 0 < n.at x ∧ p + 1 = s.order x + n.at x :=
      two.trans ⟨fun ⟨_, _, _⟩ => by omega, fun _ => ⟨n.at x - 1, by omega, by omega⟩⟩
    by_cases none : (path n).rows = [] <;> simp [none, and_assoc, or_and_right, exists_or] at long ⊢ <;> grind
  · have := both.inside joint
    have := hb.1
    have := ha.1
    have := @List.length_pos_iff _ (path n).rows
    clear own head tail both order empty hb ha long draws
    simp only [grown, Skeleton.beside, shift] at *
    grind

/-- The vertex `v`, if only points come before it. It is a point too, or starts the last row. -/
def Marks (s : Skeleton) (v : Nat) : Prop := (∀ i < v, s.rows[i]? = some point) ∧ (s.rows[v]? = some point ∨ v + 1 = s.rows.length)

instance : Decidable (s.Marks v) := inferInstanceAs (Decidable (_ ∧ _))

theorem Marks.is (marks : s.Marks v) : v < s.rows.length ∧ ∀ w, s.Is x ⟨v, false⟩ w ↔ w = v ∧ v < s.order x := by
  have start := start_points (x := x) marks.1
  have := @end_le s x v
  obtain point | last := marks.2
  · have : s.size x v = 1 := by simp [size, point]
    exact ⟨by grind, by grind [Is]⟩
  · have := @start_succ s x v
    have := @start_past s x (v + 1) (by omega)
    exact ⟨by omega, by grind [Is]⟩

theorem is_point (marks : s.Marks v) (single : s.rows[v]? = some point) : s.Is x ⟨v, false⟩ w ↔ w = v := by
  simp [Is, start_points marks.1, size, single]

variable {first : Nat → Nat} {F : (Nat → Nat) → Graph}

/-- A path between two points must not lose all its vertices, since no shape would have its last edge. -/
private def growFrom (found : Of first F) (n : Affine) (v : Option Nat) : Option (Of first fun x => (F x).grow 0 (n.at x) v) :=
  let ⟨s, draws⟩ := found
  if h : s.Marks 0 ∧ s.rows[0]? = some point ∧ (∀ w ∈ v, s.Marks w) ∧ ((path n).rows = [] ∨ 0 < n.at first ∨ ∀ w ∈ v, w = 0) then
    some ⟨s.grown ⟨0, false⟩ n (v.map (⟨·, false⟩)), fun x le => (draws x le).grow ⟨(h.1.is (x := x)).1, fun _ => is_point h.1 h.2.1⟩
      (by
        obtain _ | v := v
        · simp
        have := (h.2.2.1 v rfl).is (x := x)
        simp [this, (draws x le).order_eq]
        grind)
      (by have := Affine.at_le (length := n) le; exact h.2.2.2.imp_right (.imp (by omega) (by cases v <;> simp)))⟩
  else none

private def growAll (length : Affine → Affine) (v : Option Nat) : (all : List Affine) → {F : (Nat → Nat) → Graph} → Of first F →
    Option (Of first fun x => all.foldl (fun G n => G.grow 0 ((length n).at x) v) (F x))
  | [], _, found => some found
  | n :: rest, _, found => do growAll length v rest (← growFrom found (length n) v)

private def bare (n : Nat) : Of first fun _ => numbered n [] := ⟨points n [], fun _ _ => draws_points (G := numbered n []) rfl nofun⟩

private theorem Draws.cycle {n : Affine} (draws : s.Draws x ((numbered 1 []).grow 0 (n.pred.at x) (some 0))) (pos : 0 < n.at x) :
    s.Draws x ((Named.cycle n).graph x) := by
  rw [Affine.at_pred] at draws
  refine ⟨Eq.trans (congrArg List.range (show n.at x = 1 + (n.at x - 1) by omega)) draws.vertices, fun u w ne =>
    Iff.trans ?_ (draws.edges u w ne), draws.inside⟩
  have next i (lt : i < n.at x) : (i + 1) % n.at x = if i + 1 = n.at x then 0 else i + 1 := by
    split
    next last => simp [last]
    next => exact Nat.mod_eq_of_lt (by omega)
  simp only [Named.graph, Graph.grow, numbered, mem_each, List.nil_append, List.tail_cons, mem_walk, Graph.order, List.length_range,
    List.mem_singleton, Prod.mk.injEq]
  have := next u
  clear next draws
  exact ⟨fun ⟨i, _⟩ => by grind, fun _ => ⟨u, by grind⟩⟩

private def ofFixed (named : Named) (fixed : named.IsFixed) : Option (Of first named.graph) :=
  let G := named.graph first
  if h : G.vertices = .range G.order ∧ (let n := G.order; ∀ edge ∈ G.edges, edge.1 < n ∧ edge.2 < n) then
    some ⟨points G.order G.edges, fun x _ => show Draws _ x (named.graph x) from fixed.graph_eq (x := first) (y := x) ▸
      draws_points h.1 h.2⟩
  else none

private def ofSimple : (named : Named) → Option (Of first named.graph)
  | .path n => some ⟨path n, fun _ _ => draws_path.1⟩
  | .cycle n => do
    let ⟨s, draws⟩ ← growFrom (first := first) (bare 1) n.pred (some 0)
    if pos : 0 < n.at first then some ⟨s, fun x le => (draws x le).cycle (Nat.lt_of_lt_of_le pos (Affine.at_le le))⟩ else none
  | .spider legs => growAll id none legs (bare 1)
  | .theta paths => do
    let ⟨s, draws⟩ ← growAll (first := first) Affine.pred (some 1) paths (bare 2)
    return ⟨s, by simpa only [Affine.at_pred, Named.graph] using draws⟩
  | _ => none

private def ofBridge {left right : Named} (u v : Nat) (n : Affine) :
    Option (Of first left.graph) → Option (Of first right.graph) → Option (Of first (Named.bridge left u right v n).graph)
  | some ⟨s, one⟩, some ⟨t, two⟩ =>
    if h : s.Marks u ∧ s.rows[u]? = some point ∧ t.Marks v ∧ ((path n.pred).rows = [] ∨ 0 < n.pred.at first) then
      some ⟨(s.beside t).grown ⟨u, false⟩ n.pred (some (s.shift ⟨v, false⟩)), fun x le => by
        obtain ⟨inside, is⟩ := h.2.2.1.is (x := x)
        have lt := (h.1.is (x := x)).1
        simp only [Named.graph, ← Affine.at_pred]
        refine ((one x le).beside (two x le)).grow ⟨by simp [beside]; omega, fun _ => (is_left lt).trans (is_point h.1 h.2.1)⟩
          ⟨by simpa [beside, shift], fun w => ?_⟩ (h.2.2.2.imp_right fun pos => .inl (Nat.lt_of_lt_of_le pos (Affine.at_le le)))
        have : ((left.graph x).beside (right.graph x)).order = (left.graph x).order + (right.graph x).order := List.length_range
        simp [is_right, is, this, (one x le).order_eq, (two x le).order_eq]
        grind⟩
    else none
  | _, _ => none

def of (first : Nat → Nat) : (named : Named) → Option (Of first named.graph)
  | .bridge left u right v n => ofBridge u v n (of first left) (of first right)
  | named => if fixed : named.IsFixed then ofFixed named fixed else ofSimple named

end Skeleton
end GraphGames
