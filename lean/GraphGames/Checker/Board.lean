import GraphGames.Theory.Moves

/-! # Graphs with their lists of neighbours, which is how the program holds them -/

namespace GraphGames

@[specialize] def allBelow (test : Nat → Bool) : Nat → Bool
  | 0 => true
  | n + 1 => test n && allBelow test n

@[simp] theorem allBelow_iff {test : Nat → Bool} {n : Nat} : allBelow test n ↔ ∀ v < n, test v := by
  induction n <;> simp [allBelow, Nat.forall_lt_succ_right, and_comm, *]

/-- `List.contains`, compiled for numbers. -/
def holds : List Nat → Nat → Bool
  | [], _ => false
  | first :: rest, v => first == v || holds rest v

@[simp] theorem holds_eq {list : List Nat} {v : Nat} : holds list v = decide (v ∈ list) := by
  induction list <;> grind [holds]

abbrev Lists := Array (List Nat)

@[inline] def Lists.near (lists : Lists) (v : Nat) : List Nat := lists.getD v []

structure Lists.Index (lists : Lists) (G : Graph) : Prop where
  mem : ∀ {u v}, v ∈ lists.near u ↔ G.Adjacent u v
  bound : ∀ {v}, v ∈ G.vertices → v < lists.size

/-- A graph on the vertices 0, 1, 2, … -/
structure Board where
  edges : List (Nat × Nat)
  lists : Lists
  index : lists.Index ⟨List.range lists.size, edges, List.nodup_range⟩

namespace Board

@[inline] def order (board : Board) : Nat := board.lists.size

@[inline] def near (board : Board) (v : Nat) : List Nat := board.lists.near v

def graph (board : Board) : Graph := ⟨List.range board.order, board.edges, List.nodup_range⟩

variable {board : Board} {u v : Nat}

@[simp, grind =] theorem mem_near : v ∈ board.near u ↔ board.graph.Adjacent u v := board.index.mem

@[simp, grind =] theorem mem_graph : v ∈ board.graph.vertices ↔ v < board.order := List.mem_range

def join : List (Nat × Nat) → Lists → Lists
  | [], lists => lists
  | (a, b) :: rest, lists =>
    join rest (if a < lists.size ∧ b < lists.size ∧ a ≠ b then (lists.modify a (b :: ·)).modify b (a :: ·) else lists)

theorem size_join {edges} {lists : Lists} : (join edges lists).size = lists.size := by
  induction edges generalizing lists <;> grind [join]

theorem near_modify {lists : Lists} {a b : Nat} :
    v ∈ Lists.near (lists.modify a (b :: ·)) u ↔ v ∈ lists.near u ∨ (u < lists.size ∧ u = a ∧ v = b) := by
  simp only [Lists.near, Array.getD_eq_getD_getElem?, Array.getElem?_modify]
  grind

theorem mem_join {edges} {lists : Lists} : v ∈ (join edges lists).near u ↔
    v ∈ lists.near u ∨ (u < lists.size ∧ v < lists.size ∧ u ≠ v ∧ ((u, v) ∈ edges ∨ (v, u) ∈ edges)) := by
  induction edges generalizing lists with
  | nil => simp [join]
  | cons edge rest ih =>
    rw [join]
    split <;> simp only [ih, near_modify, Array.size_modify] <;> grind

/-- If the edges descend, each list of neighbours ascends, as the file's choices expect. -/
def ofEdges (order : Nat) (edges : List (Nat × Nat)) : Board where
  edges := edges
  lists := join edges (.replicate order [])
  index := by
    have empty u : Lists.near (.replicate order []) u = [] := by simp [Lists.near, Array.getD]
    exact ⟨by simp [mem_join, size_join, empty, Graph.Adjacent], List.mem_range.1⟩

end Board
end GraphGames
