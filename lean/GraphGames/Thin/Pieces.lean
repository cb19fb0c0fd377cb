import GraphGames.Checker.Cover
import GraphGames.Thin.Frames
import GraphGames.Thin.Legality
import GraphGames.Thin.Repeats

/-! # Seeing on a sample that a move leaves a sum of fragments, at every length -/

namespace GraphGames
open Graph Rule

/-- An arm's constants, in links. They are checked where they are used. -/
structure Gauge where
  /-- The arm of the whole board that it is a part of. -/
  origin : Nat
  strip : Strip
  /-- A window is connected if so many on each side are untouched. -/
  inset : Nat
  /-- A move that leaves so many on each side cuts the arm in its middle. -/
  margin : Nat
  /-- The most that a move spans. -/
  spread : Nat
  /-- An arm with so many is long. -/
  sample : Nat
  repeats : Repeat
deriving DecidableEq, Inhabited

/-- Equal gauges, like equal fragments, are mostly one object. -/
instance : DecidableEq Gauge := fun a b => withPtrEqDecEq a b fun _ => instDecidableEqGauge a b

/-- A type of fragment. -/
structure Fragment where
  shape : Shape
  gauges : List Gauge
deriving DecidableEq, Inhabited

instance : DecidableEq Fragment := fun a b => withPtrEqDecEq a b fun _ => instDecidableEqFragment a b

instance : Hashable Fragment := ⟨fun fragment => fragment.gauges.foldl (mixHash · <| hash ·.origin) (hash fragment.shape)⟩

@[inline] def Fragment.arms (fragment : Fragment) : Nat := fragment.shape.arms.length

@[inline] def Fragment.gauge (fragment : Fragment) (j : Nat) : Gauge := fragment.gauges[j]!

structure Summand where
  fragment : Fragment
  lengths : List Length

def Summand.graph (e : Nat → Nat) (summand : Summand) : Graph := summand.fragment.shape.graph (summand.lengths[·]!.at e)

/-- A fragment's sample, and where its vertices lie in the host. -/
structure Piece where
  fragment : Fragment
  links : List Nat
  sites : List Site
  images : Array Nat

def Piece.frame (piece : Piece) : Frame := ⟨piece.fragment.shape, (piece.links.getD · 0), piece.sites⟩

def Piece.summand (piece : Piece) : Summand := ⟨piece.fragment, (List.range piece.fragment.arms).map piece.frame.length⟩

/-- The last piece has the label 1, and a deleted vertex 0. -/
structure Dissection where
  labels : Labels
  pieces : List Piece

def Sums (rule : Rule) (G : Graph) (pieces : List Graph) : Prop :=
  rule.game G = (pieces.map rule.game).sum ∧ ∀ H ∈ pieces, H.vertices.length ≤ G.vertices.length

def arePieces (host : Board) (sites : List Site) (labels : Labels) : List Piece → Bool
  | [] => true
  | piece :: rest =>
    let board := piece.frame.shape.board piece.frame.links
    piece.frame.Sound && isCopy host board labels piece.images (rest.length + 1) &&
      Matches (piece.images.getD · 0) piece.sites sites board.graph && arePieces host sites labels rest

def Dissection.Holds (rule : Rule) (host : Board) (sites : List Site) (X : List Nat) : Dissection → Bool
  | ⟨labels, pieces⟩ =>
    let gone := deleted rule host X
    (∀ v < host.order, (labels.term v = 0 ↔ holds gone v) ∧ labels.term v ≤ pieces.length) &&
    (∀ site ∈ sites, ∀ q ≤ 2 * site.strip.width, labels.term (site.start + q) = labels.term site.start) &&
    arePieces host sites labels pieces

variable {rule : Rule} {host : Board} {sites : List Site} {e f : Nat → Nat} {G H : Graph} {X : List Nat}

theorem Part.order_le (part : Part f H G) : H.vertices.length ≤ G.vertices.length := by
  simpa using ((part.distinct fun _ h => h).2 H.distinct).length_le_of_subset (List.forall_mem_map.2 part.maps)

theorem Piece.graph_summand {piece : Piece} : piece.summand.graph e = piece.frame.shape.graph (piece.frame.drawn e) :=
  Shape.graph_congr fun j (lt : j < piece.fragment.arms) => by simp [summand, Frame.drawn, lt]

private theorem sums_covered {labels : Labels} {pieces : List Piece} (stretch : Stretch sites e host.graph G)
    (even : ∀ site ∈ sites, ∀ v, site.Holds v → labels.term v = labels.term site.start) (copies : arePieces host sites labels pieces) :
    Sums rule (G.keep fun u => 0 < labels.term (fold sites e u) ∧ labels.term (fold sites e u) ≤ pieces.length)
      (pieces.map (·.summand.graph e)) := by
  have kept t := stretch.keep (test := fun v => 0 < labels.term v ∧ labels.term v ≤ t) fun site mem v h => by rw [even site mem v h]
  induction pieces with
  | nil => exact ⟨game_empty (by grind), by simp⟩
  | cons piece rest ih =>
    simp only [arePieces, Bool.and_eq_true, decide_eq_true_eq] at copies
    obtain ⟨⟨⟨sound, copy⟩, alike⟩, others⟩ := copies
    have small := sound.stretch e
    rw [← Piece.graph_summand, ← Shape.board_graph] at small
    obtain ⟨_, _, split⟩ := small.split (kept _) (kept _) (split_covered copy) alike
    obtain ⟨sum, sizes⟩ := ih others
    exact ⟨split.game.trans (congrArg _ sum),
      List.forall_mem_cons.2 ⟨split.left.order_le, fun H mem => Nat.le_trans (sizes H mem) split.right.order_le⟩⟩

theorem Dissection.sums {dissection : Dissection} (checked : dissection.Holds rule host sites X) (stretch :
    Stretch sites e host.graph G)
    (clear : ∀ x ∈ X, Clear sites host.graph x) :
    Sums rule (rule.after G (X.map (lift sites e))) (dissection.pieces.map (·.summand.graph e)) := by
  obtain ⟨labels, pieces⟩ := dissection
  simp only [Holds, Bool.and_eq_true, decide_eq_true_eq, holds_eq, mem_deleted] at checked
  obtain ⟨⟨cover, even⟩, copies⟩ := checked
  have sums := sums_covered (rule := rule) stretch
    (fun site mem v ⟨_, _⟩ => by rw [← even site mem (v - site.start) (by omega), Nat.add_sub_cancel' ‹_›]) copies
  suffices rule.after G (X.map (lift sites e)) = G.keep _ from this ▸ sums
  unfold after delete keep
  congr 1
  refine List.filter_congr fun u mem => Bool.eq_iff_iff.2 ?_
  have left := @mem_after rule G u (X.map (lift sites e))
  have := cover _ (Board.mem_graph.1 (stretch.mem.1 mem))
  simp only [after, delete, List.mem_filter, mem, true_and, stretch.deletes clear, ← this.1] at left
  rw [left, decide_eq_true_eq]
  omega

end GraphGames
