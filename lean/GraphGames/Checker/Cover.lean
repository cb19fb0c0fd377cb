import GraphGames.Checker.Decoding
import GraphGames.Theory.Leaves

/-! # Isomorphism and Leaves: seeing that what a move leaves is the sum of some graphs -/

namespace GraphGames
open Graph Rule

variable {rule : Rule} {host piece : Board} {labels : Labels} {images : Array Nat} {t : Nat}

/-- The vertices of the term `t` are a copy of the piece, with no edge to another term. -/
def isCopy (host piece : Board) (labels : Labels) (images : Array Nat) (t : Nat) : Bool :=
  let image v := images.getD v 0
  allBelow (fun w => labels.term w != t || (labels.source w < piece.order && image (labels.source w) == w)) host.order &&
  allBelow (fun v =>
    let w := image v
    w < host.order && labels.term w == t && labels.source w == v &&
    (piece.near v).all (fun u => holds (host.near w) (image u)) &&
    (host.near w).all fun x => labels.term x == 0 || (labels.term x == t && holds (piece.near v) (labels.source x)))
    piece.order

/-- What the first `t` terms cover. -/
def covered (host : Board) (labels : Labels) (t : Nat) : Graph :=
  host.graph.keep fun v => 0 < labels.term v ∧ labels.term v ≤ t

theorem game_covered_zero : rule.game (covered host labels 0) = 0 := game_empty (by grind [covered])

theorem split_covered (copy : isCopy host piece labels images (t + 1)) :
    Split (images.getD · 0) id piece.graph (covered host labels t) (covered host labels (t + 1)) := by
  simp only [isCopy, Bool.and_eq_true, allBelow_iff, Bool.or_eq_true, List.all_eq_true, holds_eq, decide_eq_true_eq,
    beq_iff_eq, bne_iff_ne, Board.mem_near] at copy
  generalize same : (fun v => images.getD v 0) = f
  simp only [show ∀ v, images.getD v 0 = f v from congrFun same] at copy
  obtain ⟨onto, into⟩ := copy
  have source w (h : w < host.order) (term : labels.term w = t + 1) := (onto w h).resolve_left (not_not_intro term)
  have place v h := (into v h).1.1
  have forth v h := (into v h).1.2
  have back v h := (into v h).2
  clear onto into same
  refine ⟨⟨?_, ?_, ?_, ?_⟩, ⟨?_, ?_, ?_, ?_⟩, ?_, ?_⟩ <;>
    simp only [covered, mem_keep, adjacent_keep, Board.mem_graph, decide_eq_true_eq, id]
  · intro v h; have := place v h; omega
  · intro u hu v hv eq; rw [← (place u hu).2, eq, (place v hv).2]
  · intro u v edge
    have hu := Board.mem_graph.1 edge.left
    have := place u hu; have := place v (Board.mem_graph.1 edge.right)
    exact ⟨forth u hu v edge, by omega⟩
  · intro u hu w ⟨edge, _, _⟩
    have := (back u hu w edge).resolve_left (by omega)
    exact ⟨_, this.2, (source w (Board.mem_graph.1 edge.right) this.1).2⟩
  · intro v h; omega
  · simp
  · intro u v ⟨edge, _⟩; exact ⟨edge, by omega⟩
  · intro u hu w ⟨edge, _, _⟩
    suffices labels.term w ≠ t + 1 from ⟨w, ⟨edge, by omega⟩, rfl⟩
    intro term
    obtain ⟨lt, eq⟩ := source w (Board.mem_graph.1 edge.right) term
    have := back _ lt u (by rw [eq]; exact edge.symm)
    omega
  · rintro a ha _ hb rfl; have := place a ha; omega
  · intro w h
    by_cases term : labels.term w = t + 1
    · exact .inl ⟨_, source w h.1 term⟩
    · exact .inr ⟨w, by omega, rfl⟩

theorem game_covered (copy : isCopy host piece labels images (t + 1)) :
    rule.game (covered host labels (t + 1)) = rule.game piece.graph + rule.game (covered host labels t) :=
  (split_covered copy).game

def deleted (rule : Rule) (host : Board) (X : List Nat) : List Nat :=
  if rule matches .nodeKayles then X ++ X.flatMap host.near else X

theorem mem_deleted {X : List Nat} {v : Nat} : v ∈ deleted rule host X ↔ rule.Deletes host.graph X v := by
  cases rule <;> simp [deleted, Deletes]

/-- The terms cover no deleted vertex, and all others but those that the leaf rule lets go. -/
def isCover (rule : Rule) (host : Board) (gone : List Nat) (labels : Labels) (count : Nat) : Bool :=
  let hasLeaf c := (host.near c).any fun l => labels.term l != 0 && (host.near l).all fun w => w == c || holds gone w
  allBelow (fun v =>
    if labels.term v != 0 then labels.term v ≤ count && !holds gone v
    else holds gone v || (rule matches .arcKayles && (host.near v).all fun c => holds gone c || hasLeaf c)) host.order

theorem game_after {X : List Nat} (cover : isCover rule host (deleted rule host X) labels t) :
    rule.game (rule.after host.graph X) = rule.game (covered host labels t) := by
  simp only [isCover, allBelow_iff, ← Board.mem_graph] at cover
  have kept v (h : v ∈ host.graph.vertices) (term : labels.term v ≠ 0) :
      labels.term v ≤ t ∧ ¬rule.Deletes host.graph X v := by simpa [term, mem_deleted] using cover v h
  have bare v (h : v ∈ (rule.after host.graph X).vertices) (out : v ∉ (covered host labels t).vertices) := by
    have term : labels.term v = 0 := by clear cover; grind [covered]
    have := cover v (mem_after.1 h).1
    simp [term, mem_deleted, (mem_after.1 h).2] at this
    exact this
  clear cover
  refine Pruned.game_of ⟨by clear bare; grind [covered], by clear bare; grind [covered], fun v c edge out => ?_⟩ ?_
  · obtain ⟨edge', _, alive⟩ := adjacent_after.1 edge
    obtain ⟨l, near, term, only⟩ := ((bare v edge.left out).2 c edge').resolve_left alive
    exact ⟨l, by clear bare; grind [covered]⟩
  · refine fun other v h => Classical.byContradiction fun out => ?_
    have := (bare v h out).1
    cases rule <;> simp at this other

end GraphGames
