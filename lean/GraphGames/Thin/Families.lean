import GraphGames.Theory.Sums
import GraphGames.Thin.Shapes

/-! # Each family that has a name is a shape -/

namespace GraphGames
open Graph

private def lone (link : Block) (ring : Bool) : Shape := ⟨⟨0, []⟩, [⟨link, [], [], ring⟩]⟩

private def leg : Arm := ⟨⟨1, [(0, 1)]⟩, [(0, 0)], [], false⟩

private def rung (width : Nat) : Block :=
  ⟨width, each (width - 1) (fun i => [(i, i + 1)]) ++ each width fun i => [(i, i + width)]⟩

def Family.asShape : Family → Shape
  | .shape s => s
  | .path => lone leg.link false
  | .cycle => lone leg.link true
  | .gridOfRows width | .gridOfColumns width => lone (rung width) false
  | .spider fixed others => ⟨⟨fixed.sum + 1, legs 0 fixed⟩, .replicate others leg⟩
  | .petersen k => lone ⟨2, [(0, 1), (0, 2), (1, 2 * k + 1)]⟩ true
  | .toeplitz distances => lone ⟨1, distances.map (0, ·)⟩ false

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
  Part.game (f := id) ⟨by simp [vertices], by simp, by simp [Adjacent, vertices, edges], by simp +contextual [Adjacent, vertices, edges]⟩
    (by simp [vertices])

private theorem mem_each {n : Nat} {edges} {edge : Nat × Nat} : edge ∈ each n edges ↔ ∃ i < n, edge ∈ edges i := by simp [each]

private theorem vertices_lone {link ring} : ((lone link ring).graph links).vertices = .range (links 0 * link.order) := by
  simp [lone, Shape.graph, numbered, Shape.start]

private theorem mem_lone {link ring} : (u, w) ∈ ((lone link ring).graph links).edges ↔ ∃ i < links 0, ∃ a b, (a, b) ∈ link.edges ∧
    u = i * link.order + a ∧ if ring then w = (i * link.order + b) % (links 0 * link.order) else w = i * link.order + b ∧ w < links 0 * link.order := by
  have : ((lone link ring).graph links).edges = Arm.edges ⟨link, [], [], ring⟩ 0 (links 0) := by simp [lone, Shape.graph, numbered, Shape.start, each]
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

private theorem mem_grid {r c : Nat} : (u, w) ∈ (Named.grid r c).graph.edges ↔
    ∃ i < r, ∃ j < c, u = i * c + j ∧ ((j + 1 < c ∧ w = i * c + (j + 1)) ∨ (i + 1 < r ∧ w = (i + 1) * c + j)) := by
  simp only [Named.graph, numbered, squares, List.mem_append, mem_each, List.mem_singleton, Prod.mk.injEq, Nat.zero_add, Nat.add_zero, Nat.sub_zero]
  constructor
  · rintro (⟨i, _, j, _, _, _⟩ | ⟨i, _, j, _, _, _⟩) <;> exact ⟨i, by omega, j, by omega⟩
  · rintro ⟨i, _, j, _, _, _ | _⟩
    · exact .inl ⟨i, by omega, j, by omega⟩
    · exact .inr ⟨i, by omega, j, by omega⟩

private theorem cell_lt {i j r c : Nat} (lt : j < c) : i * c + j < r * c ↔ i < r :=
  ⟨fun _ => Nat.lt_of_mul_lt_mul_right (a := c) (by omega), fun h => by have := Nat.mul_le_mul_right c h; rw [Nat.succ_mul] at this; omega⟩

private theorem game_transposed {r c : Nat} : rule.game (Named.grid r c).graph = rule.game (Named.grid c r).graph := by
  let turn (r c u : Nat) := u % c * r + u / c
  have cell {r c i j} (lt : j < c) : turn r c (i * c + j) = j * r + i := by
    simp only [turn, Nat.add_comm (i * c), Nat.add_mul_div_right _ _ (Nat.zero_lt_of_lt lt), Nat.div_eq_of_lt lt,
      Nat.add_mul_mod_self_right, Nat.mod_eq_of_lt lt, Nat.zero_add]
  have inverse {r c} u (lt : u < r * c) : turn r c u < c * r ∧ turn c r (turn r c u) = u := by
    have column : u % c < c := Nat.mod_lt _ (Nat.pos_of_lt_mul_left lt)
    have row : u / c < r := Nat.div_lt_of_lt_mul (Nat.mul_comm r c ▸ lt)
    exact ⟨(cell_lt row).2 column, (cell row).trans (Nat.div_add_mod' u c)⟩
  have edges {r c} u w (mem : (u, w) ∈ (Named.grid r c).graph.edges) : (turn r c u, turn r c w) ∈ (Named.grid c r).graph.edges := by
    obtain ⟨i, hi, j, hj, rfl, ⟨lt, rfl⟩ | ⟨lt, rfl⟩⟩ := mem_grid.1 mem
    · exact mem_grid.2 ⟨j, hj, i, hi, cell hj, .inr ⟨lt, cell lt⟩⟩
    · exact mem_grid.2 ⟨j, hj, i, hi, cell hj, .inl ⟨lt, cell hj⟩⟩
  exact game_renumbered (n := r * c) (turn r c) (turn c r) rfl (Nat.mul_comm c r ▸ rfl) (fun u h => (inverse u h).imp_left (Nat.mul_comm c r ▸ ·))
    (fun u h => inverse u (Nat.mul_comm r c ▸ h)) edges edges

private theorem game_grid {c : Nat} : rule.game (Named.grid (links 0) c).graph = rule.game ((lone (rung c) false).graph links) := by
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
    rule.game (Named.petersen (links 0) k).graph = rule.game ((lone ⟨2, [(0, 1), (0, 2), (1, 2 * k + 1)]⟩ true).graph links) := by
  have wrap i b (lt : i < links 0) (d) (low : b < 2) : (i * 2 + (2 * d + b)) % (links 0 * 2) = 2 * ((i + d) % links 0) + b ∧ (i + d) % links 0 < links 0 := by
    refine ⟨?_, Nat.mod_lt _ (by omega)⟩
    rw [Nat.mul_comm (links 0), Nat.mod_mul, show (i * 2 + (2 * d + b)) / 2 = i + d by omega]
    omega
  refine game_renumbered (n := 2 * links 0) (fun u => if u < links 0 then 2 * u else 2 * (u - links 0) + 1)
    (fun u => if u % 2 = 0 then u / 2 else links 0 + u / 2) rfl (by rw [vertices_lone, Nat.mul_comm]) (by grind) (by grind) ?_ ?_ <;>
    simp only [mem_lone, Named.graph, numbered, mem_each, List.mem_cons, Prod.mk.injEq, List.not_mem_nil, or_false, if_true]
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
    rule.game (Named.toeplitz (links 0) distances).graph = rule.game ((lone ⟨1, distances.map (0, ·)⟩ false).graph links) := by
  refine game_same (by rw [vertices_lone, Nat.mul_one]; rfl) fun u w => ?_
  simp only [mem_lone, Named.graph, numbered, List.mem_flatMap, mem_each, List.mem_singleton, List.mem_map, Prod.mk.injEq,
    Bool.false_eq_true, if_false]
  exact ⟨fun ⟨d, mem, i, _⟩ => ⟨i, by omega, 0, d, ⟨d, mem, rfl, rfl⟩, by omega⟩, fun ⟨i, _, _, _, ⟨d, mem, _⟩, _⟩ => ⟨d, mem, i, by omega⟩⟩

private theorem legs_append {before : Nat} {one two : List Nat} : legs before (one ++ two) = legs before one ++ legs (before + one.sum) two := by
  induction one generalizing before <;> simp [legs, Nat.add_assoc, *]

private theorem game_spider {fixed : List Nat} {others : Nat} :
    rule.game ((Family.spider fixed others).graph links) = rule.game ((Family.spider fixed others).asShape.graph links) := by
  generalize same : (Family.spider fixed others).asShape = shape
  have arm j (lt : j < others) : shape.arms[j]! = leg := by simp [← same, Family.asShape, lt]
  have one before n u w : (u, w) ∈ legs before [n] ↔ (u, w) ∈ leg.edges (before + 1) n := by
    rw [Arm.mem_edges (size := n) (by decide) (Nat.mul_one n)]
    simp only [legs, List.append_nil, mem_each, List.mem_singleton, Prod.mk.injEq]
    refine exists_congr fun q => and_congr_right fun lt => ?_
    have inner p (hp : p < n) : leg.Inner n p q ↔ q = p + 1 := by
      rw [Arm.inner_iff (by decide) (show 1 ≤ n by omega) hp lt]
      simp [leg, Block.Joins, and_assoc]
    have port : leg.Port n u q ↔ u = 0 ∧ q = 0 := by simp [Arm.Port, leg]
    rw [port]
    refine ⟨fun _ => ⟨by omega, ?_⟩, by grind⟩
    obtain _ | p := q
    · exact .inr (by grind)
    · exact .inl ⟨p, by omega, by grind, (inner p (by omega)).2 rfl⟩
  have some n (le : n ≤ others) : shape.start links n = (fixed ++ (List.range n).map links).sum + 1 ∧ ∀ u w,
      (u, w) ∈ legs 0 (fixed ++ (List.range n).map links) ↔
      (u, w) ∈ shape.core.edges ∨ ∃ j < n, (u, w) ∈ shape.arms[j]!.edges (shape.start links j) (links j) := by
    induction n with
    | zero => simp [← same, Family.asShape, Shape.start]
    | succ n ih =>
      obtain ⟨start, edges⟩ := ih (by omega)
      rw [List.range_succ, List.map_append, ← List.append_assoc, legs_append, List.sum_append, Shape.start, arm n le, start]
      refine ⟨by simp [leg]; omega, fun u w => ?_⟩
      rw [List.mem_append, edges, List.map_singleton, one, Nat.exists_lt_succ_right, arm n le, start, or_assoc, Nat.zero_add]
  have arms : shape.arms.length = others := by simp [← same, Family.asShape]
  obtain ⟨start, edges⟩ := some others (Nat.le_refl _)
  exact game_same (by simp only [Family.graph, Named.graph, Shape.graph, numbered, arms, start]) fun u w => by
    simp only [Family.graph, Named.graph, Shape.graph, numbered, arms, edges, List.mem_append, mem_each]

theorem Family.game_asShape (family : Family) (links : Nat → Nat) : rule.game (family.graph links) = rule.game (family.asShape.graph links) := by
  cases family with
  | shape => rfl
  | gridOfRows => exact game_transposed.trans game_grid
  | gridOfColumns => exact game_grid
  | spider => exact game_spider
  | petersen => exact game_petersen
  | cycle =>
    refine game_same (by simp [asShape, vertices_lone, leg]; rfl) fun u w => ?_
    simp [asShape, mem_lone, Family.graph, Named.graph, numbered, mem_each, leg, and_assoc]
  | path => exact (congrArg _ (by simp [Family.graph, Named.graph])).trans (game_toeplitz (distances := [1]))
  | toeplitz => exact game_toeplitz

end GraphGames
