import GraphGames.Checker.Connectivity

/-! # An endless row of equal links, and why its middle is connected at every length -/

namespace GraphGames

section
variable {P : Nat → Prop} [DecidablePred P] {n : Nat}

/-! Bounded quantifiers as plain loops. -/

@[inline] instance (priority := high) : Decidable (∀ v < n, P v) := decidable_of_iff (allBelow (P ·) n) (by simp)
@[inline] instance (priority := high) : Decidable (∀ v ≤ n, P v) := decidable_of_iff (∀ v < n + 1, P v) (by simp [Nat.lt_succ_iff])
@[inline] instance (priority := high) : Decidable (∃ v < n, P v) := decidable_of_iff (¬∀ v < n, ¬P v) (by simp)

end

namespace Block
variable {link : Block} {p q k : Nat}

/-- An edge of the endless row, from its lower end. -/
def Joins (link : Block) (p q : Nat) : Prop :=
  ∃ i a b, (a, b) ∈ link.edges ∧ p = i * link.order + a ∧ q = i * link.order + b

def Near (link : Block) (p q : Nat) : Prop := link.Joins p q ∨ link.Joins q p

/-- The longest edge in links, rounded up. -/
def span (link : Block) : Nat := link.edges.foldl (fun most (a, b) => max most ((b - a + link.order - 1) / link.order)) 1

def reach (link : Block) : Nat := link.span * link.order

def IsLink (link : Block) : Prop :=
  0 < link.order ∧ link.order ≤ link.reach ∧ ∀ edge ∈ link.edges, edge.1 < link.order ∧ edge.1 < edge.2 ∧ edge.2 ≤ edge.1 + link.reach
deriving Decidable

theorem IsLink.short (sound : link.IsLink) (edge : link.Joins p q) : p < q ∧ q ≤ p + link.reach := by
  obtain ⟨i, a, b, mem, rfl, rfl⟩ := edge
  have := sound.2.2 _ mem
  omega

theorem IsLink.shift (sound : link.IsLink) : link.Joins (k * link.order + p) (k * link.order + q) ↔ link.Joins p q := by
  constructor
  · rintro ⟨i, a, b, mem, one, two⟩
    have low : a < link.order := (sound.2.2 _ mem).1
    have : k < i + 1 := Nat.lt_of_mul_lt_mul_right (a := link.order) (by rw [Nat.add_mul]; omega)
    obtain ⟨j, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_lt_succ this)
    exact ⟨j, a, b, mem, by grind, by grind⟩
  · rintro ⟨i, a, b, mem, rfl, rfl⟩
    exact ⟨k + i, a, b, mem, by grind, by grind⟩

theorem IsLink.near_shift (sound : link.IsLink) : link.Near (k * link.order + p) (k * link.order + q) ↔ link.Near p q := by
  simp only [Near, sound.shift]

/-- A walk among the vertices of the row up to `last`. -/
def Reaches (link : Block) (last : Nat) : Nat → Nat → Prop := Joined fun p q => link.Joins p q ∧ p ≤ last ∧ q ≤ last

theorem Reaches.extend {last far r : Nat} (sound : link.IsLink) (before : link.Reaches far r (k * link.order + p))
    (walk : link.Reaches last p q) (room : k * link.order + last ≤ far) : link.Reaches far r (k * link.order + q) := by
  induction walk with
  | stay => exact before
  | step _ edge ih => exact .step ih (by simp only [sound.shift]; grind)

end Block

/-- A link with a *window* of 2 `width` + 1 vertices, in which all within an edge's length of the centre reach the centre. -/
structure Strip where
  link : Block
  radius : Nat
  sound : link.IsLink
  wide : link.reach ≤ radius * link.order
  connected : ∀ p, radius * link.order ≤ p + link.reach → p ≤ radius * link.order + link.reach →
    link.Reaches (2 * (radius * link.order)) (radius * link.order) p
deriving DecidableEq

namespace Strip

@[inline] def width (strip : Strip) : Nat := strip.radius * strip.link.order

/-- So does everything between, when the centre is drawn out by `k` links. -/
theorem reaches (strip : Strip) (k : Nat) {p : Nat} (low : strip.width ≤ p + strip.link.reach)
    (high : p ≤ strip.width + k * strip.link.order + strip.link.reach) :
    strip.link.Reaches (2 * strip.width + k * strip.link.order) strip.width p := by
  have whole := strip.sound.2.1
  have wide : strip.link.reach ≤ strip.width := strip.wide
  induction k generalizing p with
  | zero => simpa [width] using strip.connected p low (by simpa [width] using high)
  | succ k ih =>
    have more := Nat.add_one_mul k strip.link.order
    have width : strip.radius * strip.link.order = strip.width := rfl
    have earlier {p} (low : strip.width ≤ p + strip.link.reach) (high : p ≤ strip.width + k * strip.link.order + strip.link.reach) :
        strip.link.Reaches (2 * strip.width + (k + 1) * strip.link.order) strip.width p := by
      simpa using Block.Reaches.extend (k := 0) (far := 2 * strip.width + (k + 1) * strip.link.order) strip.sound .stay
        (@ih p low high) (by grind)
    by_cases old : p ≤ strip.width + k * strip.link.order + strip.link.reach
    · exact earlier low old
    obtain ⟨q, rfl⟩ : ∃ q, p = (k + 1) * strip.link.order + q := Nat.exists_eq_add_of_le (by grind)
    exact Block.Reaches.extend strip.sound (earlier (by omega) (by omega)) (strip.connected q (by omega) (by omega)) (by omega)

def make? (link : Block) (radius : Nat) : Option Strip :=
  let width := radius * link.order
  let edges := each (2 * radius + 1) fun i => link.edges.map fun (a, b) => (i * link.order + a, i * link.order + b)
  let board := Board.ofEdges (2 * width + 1) edges
  let found := board.lists.components [width]
  if h : link.IsLink ∧ link.reach ≤ width ∧ ∀ p ≤ width + link.reach, width ≤ p + link.reach → found.contains p then
    some ⟨link, radius, h.1, h.2.1, fun p low high => by
      have order : board.order = 2 * width + 1 := by simp [board, Board.order, Board.ofEdges, Board.size_join]
      have joins {p q} (mem : (p, q) ∈ edges) : link.Joins p q := by
        simp only [edges, each, List.mem_flatMap, List.mem_map] at mem
        obtain ⟨i, _, ⟨a, b⟩, mem, same⟩ := mem
        exact ⟨i, a, b, mem, by grind⟩
      have := (components_spec (G := board.graph) board.index (seeds := [width]) (by simp [order]; omega)).1 (h.2.2 p high low)
      obtain ⟨_, seed, walk⟩ := this
      obtain rfl := List.mem_singleton.1 seed
      clear low high
      induction walk with
      | stay => exact .stay
      | step _ edge _ ih =>
        have a := Board.mem_graph.1 edge.left
        have b := Board.mem_graph.1 edge.right
        exact .step ih (edge.2.2.2.imp (⟨joins ·, by omega, by omega⟩) (⟨joins ·, by omega, by omega⟩))⟩
  else none

instance : Inhabited Strip :=
  ⟨⟨1, [(0, 1)]⟩, 1, by decide, by decide, fun p _ (high : p ≤ 2) => by
    have joins i : Block.Joins ⟨1, [(0, 1)]⟩ i (i + 1) := ⟨i, 0, 1, by simp⟩
    obtain rfl | rfl | rfl : p = 0 ∨ p = 1 ∨ p = 2 := by omega
    · exact .step .stay (.inr ⟨joins 0, by simp⟩)
    · exact .stay
    · exact .step .stay (.inl ⟨joins 1, by simp⟩)⟩

end Strip
end GraphGames
