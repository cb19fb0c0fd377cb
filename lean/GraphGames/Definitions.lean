/-!
# What a claim means

This file is all that a reader must trust. `check_sound`, in `Soundness.lean`, says that `Claim.Holds` is true of every
claim that the checker returns.
-/

namespace GraphGames

/-! ## Finite simple graphs -/

/-- An edge counts only if its ends differ and both are vertices. -/
structure Graph where
  vertices : List Nat
  edges : List (Nat × Nat)
  distinct : vertices.Nodup

namespace Graph

def Adjacent (G : Graph) (u v : Nat) : Prop :=
  u ∈ G.vertices ∧ v ∈ G.vertices ∧ u ≠ v ∧ ((u, v) ∈ G.edges ∨ (v, u) ∈ G.edges)
deriving Decidable

def neighbours (G : Graph) (v : Nat) : List Nat :=
  G.vertices.filter (G.Adjacent v ·)

def delete (G : Graph) (gone : List Nat) : Graph :=
  { vertices := G.vertices.filter (· ∉ gone), edges := G.edges, distinct := G.distinct.filter _ }

/-- `G.Walk S u v`: there is a walk from `u` to `v` that stays in the set `S`. -/
inductive Walk (G : Graph) (S : Nat → Prop) (u : Nat) : Nat → Prop
  | stay : S u → Walk G S u u
  | step {v w} : Walk G S u v → G.Adjacent v w → S w → Walk G S u w

def Connected (G : Graph) (S : Nat → Prop) : Prop :=
  ∀ u v, S u → S v → G.Walk S u v

/-- The set that is left of a component when the vertices `gone` are deleted from it. -/
def Rest (G : Graph) (gone : List Nat) (v : Nat) : Prop :=
  v ∉ gone ∧ ∃ u ∈ gone, G.Walk (· ∈ G.vertices) u v

/-- An octal digit has a 1 if a move may leave nothing, a 2 if one piece, and a 4 if several. -/
def Permits (G : Graph) (digit : Nat) (rest : Nat → Prop) : Prop :=
  (digit ∈ [1, 3, 5, 7] ∧ ¬∃ v, rest v) ∨
  (digit ∈ [2, 3, 6, 7] ∧ (∃ v, rest v) ∧ G.Connected rest) ∨
  (digit ∈ [4, 5, 6, 7] ∧ ¬G.Connected rest)

end Graph

/-! ## The rules -/

inductive Rule
  | arcKayles
  | nodeKayles
  | oddDeletion
  /-- The game 0.d₁d₂…, by its digits after the point. -/
  | octal (digits : List Nat)
deriving DecidableEq

/-- A move is a list of vertices. -/
def Rule.Allows : Rule → Graph → List Nat → Prop
  | arcKayles, G, move => ∃ u v, move = [u, v] ∧ G.Adjacent u v
  | nodeKayles, G, move => ∃ v ∈ G.vertices, move = [v]
  | oddDeletion, G, move => ∃ v ∈ G.vertices, move = [v] ∧ (G.neighbours v).length % 2 = 1
  | octal digits, G, move =>
    move ≠ [] ∧ move.Nodup ∧ move ⊆ G.vertices ∧ G.Connected (· ∈ move) ∧
      G.Permits (digits.getD (move.length - 1) 0) (G.Rest move)

/-- A move deletes its vertices, and in Node Kayles their neighbours too. -/
def Rule.after (rule : Rule) (G : Graph) (move : List Nat) : Graph :=
  G.delete (if rule = nodeKayles then move ++ move.flatMap G.neighbours else move)

def Rule.Move (rule : Rule) (G H : Graph) : Prop :=
  ∃ move, rule.Allows G move ∧ rule.after G move = H

/-! ## Winning -/

/-- Whether the mover wins within so many rounds. One who cannot move loses, or in misère play wins. -/
def WinsWithin {Position : Type} (misere : Bool) (Move : Position → Position → Prop) : Nat → Position → Prop
  | 0, _ => misere
  | rounds + 1, p => (misere ∧ ∀ q, ¬Move p q) ∨ ∃ q, Move p q ∧ ¬WinsWithin misere Move rounds q

/-- Every move deletes a vertex, so no game has more rounds than vertices. -/
def Rule.Winning (rule : Rule) (misere : Bool) (G : Graph) : Prop :=
  WinsWithin misere rule.Move G.vertices.length G

/-- Beside a nim heap, a player either moves in the graph or makes the heap smaller. -/
def Rule.MoveBesideHeap (rule : Rule) (p q : Graph × Nat) : Prop :=
  (rule.Move p.1 q.1 ∧ q.2 = p.2) ∨ (q.1 = p.1 ∧ q.2 < p.2)

/-- The Grundy value, normal or misère, is the size of the heap beside which the mover loses. -/
def Rule.HasValue (rule : Rule) (misere : Bool) (G : Graph) (n : Nat) : Prop :=
  ¬WinsWithin misere rule.MoveBesideHeap (G.vertices.length + n) (G, n)

/-- The reference definition of Arc Kayles in normal play, for `check_arcKayles`. -/
def WinsArcKaylesWithin : Nat → Graph → Prop
  | 0, _ => False
  | rounds + 1, G => ∃ u v, G.Adjacent u v ∧ ¬WinsArcKaylesWithin rounds (G.delete [u, v])

/-! ## Claims -/

/-- A value of `none` says only that the mover wins. -/
structure Claim where
  rule : Rule
  misere : Bool
  graph : Graph
  value : Option Nat
  /-- Moves, each with the value that it leaves. -/
  moves : List (List Nat × Option Nat)
  /-- Whether there is no other move. -/
  allMoves : Bool

def Rule.Evaluates (rule : Rule) (misere : Bool) (G : Graph) (value : Option Nat) : Prop :=
  (rule.Winning misere G ↔ value ≠ some 0) ∧ ∀ n, value = some n → rule.HasValue misere G n

def Claim.Holds : Claim → Prop
  | { rule, misere, graph, value, moves, allMoves } =>
    rule.Evaluates misere graph value ∧
    (∀ move left, (move, left) ∈ moves → rule.Allows graph move ∧ rule.Evaluates misere (rule.after graph move) left) ∧
    (allMoves → ∀ move, rule.Allows graph move → ∃ listed ∈ moves, move.Perm listed.1)

end GraphGames
