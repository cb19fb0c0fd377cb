import GraphGames.Theory.Sums
import GraphGames.Thin.Names

/-! # Paths, cycles, grids, and Petersen and Toeplitz graphs are shapes with one arm -/

namespace GraphGames
open Graph

private def lone (link : Block) (ring : Bool) : Shape := ⟨⟨0, []⟩, [⟨link, [], [], ring⟩]⟩

private def rung (width : Nat) : Block :=
  ⟨width, each (width - 1) (fun i => [(i, i + 1)]) ++ each width fun i => [(i, i + width)]⟩

private def gridOf (r c : Nat) := numbered (r * c) <| squares r c 0 0 1 0 ++ squares r c 0 1 0 0

private def petersenOf (n k : Nat) := numbered (2 * n) <| each n fun i => [(i, (i + 1) % n), (i, n + i), (n + i, n + (i + k) % n)]

private def toeplitzOf (n : Nat) (distances : List Nat) := numbered n <| distances.flatMap fun d => each (n - d) fun i => [(i, i + d)]

variable {rule : Rule} {links : Nat → Nat} {G H : Graph} {u w : Nat}

private theorem game_renumbered {n : Nat} (f g : Nat → Nat) (one : G.vertices = .range n) (two : H.vertices = .range n)
    (there : ∀ u < n, f u < n ∧ g (f u) = u) (back : ∀ u < n, g u < n ∧ f (g u) = u)
    (forth : ∀ u w, (u, w) ∈ G.edges → (f u, f w) ∈ H.edges) (again : ∀ u w, (u, w) ∈ H.edges → (g u, g w) ∈ G.edges) :
    rule.game G = rule.game H := by
  refine (Part.game (f := f) ⟨?_, ?_, ?_, fun u hu w edge => ⟨g w, ?_⟩⟩ fun w hw => ⟨g w, ?_⟩).symm <;>
    simp only [Adjacent, one, two, List.mem_range] at *
  · exact fun v h => (there v h).1
  · exact fun u hu v hv same => by rw [← (there u hu).2, same, (there v hv).2]
  · intro u v; have := there u; have := there v; have := forth u v; have := forth v u; clear there back forth again; grind
  · have := there u; have := back w; have := again (f u) w; have := again w (f u); clear there back forth again; grind
  · exact back w hw

private theorem game_same (vertices : G.vertices = H.vertices) (edges : ∀ u w, (u, w) ∈ G.edges ↔ (u, w) ∈ H.edges) :
    rule.game G = rule.game H :=
  Part.game (f := id) ⟨by simp [vertices], by simp, by simp [Adjacent, vertices, edges], by
    simp +contextual [Adjacent, vertices, edges]⟩
    (by simp [vertices])

private theorem vertices_lone {link ring} : ((lone link ring).graph links).vertices = .range (links 0 * link.order) := by
  simp [lone, Shape.graph, numbered, Shape.start]

private theorem mem_lone {link ring} : (u, w) ∈ ((lone link ring).graph links).edges ↔ ∃ i < links 0, ∃ a b, (a, b) ∈ link.edges ∧
    u = i * link.order + a ∧ if ring then w = (i * link.order + b) % (links 0 * link.order) else w = i * link.order + b ∧
      w < links 0 * link.order := by
  have : ((lone link ring).graph links).edges = Arm.edges ⟨link, [], [], ring⟩ 0 (links 0) := by
    simp [lone, Shape.graph, numbered, Shape.start, each]
  simp only [this, Arm.edges, List.filter_nil, List.map_nil, List.append_nil, List.mem_map, List.mem_filter, mem_each, Prod.exists,
    Prod.mk.injEq, Nat.zero_add]
  constructor
  · rintro ⟨_, _, ⟨⟨i, lt, a, b, mem, rfl, rfl⟩, kept⟩, rfl, rfl⟩
    exact ⟨i, lt, a, b, mem, rfl, by cases ring <;> simp_all [Nat.mod_eq_of_lt]⟩
  · rintro ⟨i, lt, a, b, mem, rfl, kept⟩
    refine ⟨_, _, ⟨⟨i, lt, a, b, mem, rfl, rfl⟩, by grind⟩, rfl, ?_⟩
    cases ring
    · obtain ⟨rfl, lt⟩ := kept; exact Nat.mod_eq_of_lt lt
    · exact Eq.symm kept

private theorem mem_grid {r c : Nat} : (u, w) ∈ (gridOf r c).edges ↔
    ∃ i < r, ∃ j < c, u = i * c + j ∧ ((j + 1 < c ∧ w = i * c + (j + 1)) ∨ (i + 1 < r ∧ w = (i + 1) * c + j)) := by
  simp only [gridOf, numbered, squares, List.mem_append, mem_each, List.mem_singleton, Prod.mk.injEq, Nat.zero_add, Nat.add_zero,
    Nat.sub_zero]
  constructor
  · rintro (⟨i, _, j, _, _, _⟩ | ⟨i, _, j, _, _, _⟩) <;> exact ⟨i, by omega, j, by omega⟩
  · rintro ⟨i, _, j, _, _, _ | _⟩
    · exact .inl ⟨i, by omega, j, by omega⟩
    · exact .inr ⟨i, by omega, j, by omega⟩

private theorem cell_lt {i j r c : Nat} (lt : j < c) : i * c + j < r * c ↔ i < r :=
  ⟨fun _ => Nat.lt_of_mul_lt_mul_right (a := c) (by omega), fun h => by
    have := Nat.mul_le_mul_right c h; rw [Nat.succ_mul] at this; omega⟩

private theorem game_transposed {r c : Nat} : rule.game (gridOf r c) = rule.game (gridOf c r) := by
  let turn (r c u : Nat) := u % c * r + u / c
  have cell {r c i j} (lt : j < c) : turn r c (i * c + j) = j * r + i := by
    simp only [turn, Nat.add_comm (i * c), Nat.add_mul_div_right _ _ (Nat.zero_lt_of_lt lt), Nat.div_eq_of_lt lt,
      Nat.add_mul_mod_self_right, Nat.mod_eq_of_lt lt, Nat.zero_add]
  have inverse {r c} u (lt : u < r * c) : turn r c u < c * r ∧ turn c r (turn r c u) = u := by
    have column : u % c < c := Nat.mod_lt _ (Nat.pos_of_lt_mul_left lt)
    have row : u / c < r := Nat.div_lt_of_lt_mul (Nat.mul_comm r c ▸ lt)
    exact ⟨(cell_lt row).2 column, (cell row).trans (Nat.div_add_mod' u c)⟩
  have edges {r c} u w (mem : (u, w) ∈ (gridOf r c).edges) : (turn r c u, turn r c w) ∈ (gridOf c r).edges := by
    obtain ⟨i, hi, j, hj, rfl, ⟨lt, rfl⟩ | ⟨lt, rfl⟩⟩ := mem_grid.1 mem
    · exact mem_grid.2 ⟨j, hj, i, hi, cell hj, .inr ⟨lt, cell lt⟩⟩
    · exact mem_grid.2 ⟨j, hj, i, hi, cell hj, .inl ⟨lt, cell hj⟩⟩
  exact game_renumbered (n := r * c) (turn r c) (turn c r) rfl (Nat.mul_comm c r ▸ rfl) (fun u h =>
    (inverse u h).imp_left (Nat.mul_comm c r ▸ ·))
    (fun u h => inverse u (Nat.mul_comm r c ▸ h)) edges edges

private theorem game_grid {c : Nat} : rule.game (gridOf (links 0) c) = rule.game ((lone (rung c) false).graph links) := by
  refine game_same (by rw [vertices_lone]; rfl) fun u w => ?_
  simp only [mem_grid, mem_lone, rung, List.mem_append, mem_each, List.mem_singleton, Prod.mk.injEq, Bool.false_eq_true, if_false]
  refine exists_congr fun i => and_congr_right fun lt => ⟨?_, ?_⟩
  · rintro ⟨j, hj, rfl, ⟨next, rfl⟩ | ⟨next, rfl⟩⟩
    · exact ⟨j, j + 1, .inl ⟨j, by omega⟩, rfl, rfl, (cell_lt next).2 lt⟩
    · exact ⟨j, j + c, .inr ⟨j, by omega⟩, rfl, by grind, (cell_lt hj).2 next⟩
  · rintro ⟨j, _, ⟨_, hj, rfl, rfl⟩ | ⟨_, hj, rfl, rfl⟩, rfl, rfl, inside⟩
    · exact ⟨j, by omega⟩
    · exact ⟨j, hj, rfl, .inr ⟨(cell_lt hj).1 (by grind), by grind⟩⟩

private theorem game_petersen {k : Nat} :
    rule.game (petersenOf (links 0) k) = rule.game ((lone ⟨2, [(0, 1), (0, 2), (1, 2 * k + 1)]⟩ true).graph links) := by
  have wrap i b (lt : i < links 0) (d) (low : b < 2) : (i * 2 + (2 * d + b)) % (links 0 * 2) = 2 * ((i + d) % links 0) + b ∧
    (i + d) % links 0 < links 0 := by
    refine ⟨?_, Nat.mod_lt _ (by omega)⟩
    rw [Nat.mul_comm (links 0), Nat.mod_mul, show (i * 2 + (2 * d + b)) / 2 = i + d by omega]
    omega
  refine game_renumbered (n := 2 * links 0) (fun u => if u < links 0 then 2 * u else 2 * (u - links 0) + 1)
    (fun u => if u % 2 = 0 then u / 2 else links 0 + u / 2) rfl (by rw [vertices_lone, Nat.mul_comm]) (by grind) (by grind) ?_ ?_ <;>
    simp only [mem_lone, petersenOf, numbered, mem_each, List.mem_cons, Prod.mk.injEq, List.not_mem_nil, or_false, if_true]
  · rintro u w ⟨i, lt, edge⟩
    have := wrap i 0 lt 1; have := wrap i 1 lt 0; have := wrap i 1 lt k; have := Nat.mod_eq_of_lt lt
    clear wrap
    obtain edge | edge | edge := edge
    · exact ⟨i, lt, 0, 2, by grind⟩
    · exact ⟨i, lt, 0, 1, by grind⟩
    · exact ⟨i, lt, 1, 2 * k + 1, by grind⟩
  · rintro u w ⟨i, lt, a, b, edge, rfl, rfl⟩
    refine ⟨i, lt, ?_⟩
    obtain ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ := edge
    · rw [(wrap i 1 lt 0 (by omega)).1, Nat.add_zero i, Nat.mod_eq_of_lt lt]; exact .inr (.inl (by constructor <;> split <;> omega))
    · rw [(wrap i 0 lt 1 (by omega)).1]; exact .inl (by constructor <;> split <;> omega)
    · rw [(wrap i 1 lt k (by omega)).1]; exact .inr (.inr (by constructor <;> split <;> omega))

private theorem game_toeplitz {distances : List Nat} :
    rule.game (toeplitzOf (links 0) distances) = rule.game ((lone ⟨1, distances.map (0, ·)⟩ false).graph links) := by
  refine game_same (by rw [vertices_lone, Nat.mul_one]; rfl) fun u w => ?_
  simp only [mem_lone, toeplitzOf, numbered, List.mem_flatMap, mem_each, List.mem_singleton, List.mem_map, Prod.mk.injEq,
    Bool.false_eq_true, if_false]
  exact ⟨fun ⟨d, mem, i, _⟩ => ⟨i, by omega, 0, d, ⟨d, mem, rfl, rfl⟩, by omega⟩, fun ⟨i, _, _, _, ⟨d, mem, _⟩, _⟩ =>
    ⟨d, mem, i, by omega⟩⟩

/-- The board's link, whether it is a ring, and its length. -/
private def Named.strip? (rule : Rule) : (named : Named) →
    Option { found : Block × Bool × Affine // ∀ x, rule.game (named.graph x) = rule.game ((lone found.1 found.2.1).graph fun _ =>
      found.2.2.at x) }
  | .path n => some ⟨(⟨1, [(0, 1)]⟩, false, n), fun _ =>
      (congrArg _ (by simp [graph, toeplitzOf])).trans (game_toeplitz (distances := [1]))⟩
  | .cycle n => some ⟨(⟨1, [(0, 1)]⟩, true, n), fun _ => game_same (by simp [vertices_lone]; rfl) fun u w => by
      simp [mem_lone, graph, numbered, mem_each, and_assoc]⟩
  | .toeplitz n distances => some ⟨(⟨1, distances.map (0, ·)⟩, false, n), fun x => game_toeplitz (links := fun _ => n.at x)⟩
  | .petersen n k => some ⟨(⟨2, [(0, 1), (0, 2), (1, 2 * k + 1)]⟩, true, n), fun x => game_petersen (links := fun _ => n.at x)⟩
  | .grid rows columns =>
    if fixed : columns.IsFixed then some ⟨(rung columns.constant.toNat, false, rows), fun x =>
      fixed.at_eq (x := x) ▸ game_grid (links := fun _ => rows.at x)⟩
    else if fixed : rows.IsFixed then some ⟨(rung rows.constant.toNat, false, columns), fun x =>
      fixed.at_eq (x := x) ▸ game_transposed.trans (game_grid (links := fun _ => columns.at x))⟩
    else none
  | _ => none

def Named.isLone? (rule : Rule) (named : Named) (shape : Shape) (lengths : List Affine) :
    Option (PLift (∀ x, rule.game (named.graph x) = rule.game (shape.graph (lengths[·]!.at x)))) := do
  let ⟨(own, ring, length), same⟩ ← named.strip? rule
  let link := shape.arms[0]!.link
  if h : shape = lone link ring ∧ lengths = [length] ∧ own.order = link.order ∧ own.edges ⊆ link.edges ∧ link.edges ⊆ own.edges then
    some ⟨fun x => (same x).trans <| by
      obtain ⟨eq, rfl, order, one, two⟩ := h
      have edges edge : edge ∈ own.edges ↔ edge ∈ link.edges := ⟨@one _, @two _⟩
      rw [eq]
      exact game_same (by simp [vertices_lone, order]) (by simp [mem_lone, order, edges])⟩
  else none

end GraphGames
