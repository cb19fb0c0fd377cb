/-!
# What a claim means

This file is all that a reader must trust. `check_sound`, in `Soundness.lean`, says that `Result.Holds` is true of every
result that the checker returns, and that it is `About` the board, if one was named.
-/

namespace GraphGames

/-! ## Finite graphs -/

/-- Outside the Shannon game on edges, an edge counts only if its ends differ and both are vertices. -/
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

/-! ## The rules of the impartial games -/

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

/-! ## The Shannon game, and other Maker–Breaker games

Two sides claim free elements in turn. Maker wants a complete set, and Breaker wants to leave her none. A side is a
`Bool`, which is true for Maker. -/

structure Contest where
  Claimable : Nat → Prop
  Complete : (Nat → Prop) → Prop

/-- A walk along the given edges, in either direction. -/
inductive Joined (Edge : Nat → Nat → Prop) (u : Nat) : Nat → Prop
  | stay : Joined Edge u u
  | step {v w} : Joined Edge u v → Edge v w ∨ Edge w v → Joined Edge u w

inductive Aim
  /-- Short, as Maker, secures edges to join all the terminals. An edge goes by its place in the list. -/
  | shannon (terminals : List Nat)
  /-- The same with vertices, as in Hex. -/
  | vertexShannon (s t : Nat)
  /-- Staller, as Maker, wants a vertex and all its neighbours, so that Dominator cannot dominate it. -/
  | domination
  | sets (sets : List (List Nat))

def Aim.contest (G : Graph) : Aim → Contest
  | shannon terminals => ⟨(· < G.edges.length), fun X =>
      ∀ s ∈ terminals, ∀ t ∈ terminals, Joined (fun u v => ∃ e, X e ∧ G.edges[e]? = some (u, v)) s t⟩
  | vertexShannon s t => ⟨fun v => v ∈ G.vertices ∧ v ≠ s ∧ v ≠ t, fun X => G.Walk (fun v => X v ∨ v = s ∨ v = t) s t⟩
  | domination => ⟨(· ∈ G.vertices), fun X => ∃ v ∈ G.vertices, X v ∧ ∀ w, G.Adjacent v w → X w⟩
  | sets all => ⟨(· ∈ G.vertices), fun X => ∃ set ∈ all, ∀ v ∈ set, X v⟩

namespace Contest
variable (c : Contest) (side : Bool)

def HasWon (own : List Nat) : Prop :=
  if side then c.Complete (· ∈ own) else ¬c.Complete fun x => c.Claimable x ∧ x ∉ own

def Free (own theirs : List Nat) (x : Nat) : Prop := c.Claimable x ∧ x ∉ own ∧ x ∉ theirs

/-- The side has won, or the opponent has a move, and `Then` holds after each. -/
def Withstands (Then : List Nat → List Nat → Prop) (own theirs : List Nat) : Prop :=
  c.HasWon side own ∨ (∃ x, c.Free own theirs x) ∧ ∀ x, c.Free own theirs x → Then own (x :: theirs)

/-- Whether the side to move wins within so many moves of its own. -/
def WinsFirst : Nat → List Nat → List Nat → Prop
  | 0, own, _ => c.HasWon side own
  | n + 1, own, theirs => c.HasWon side own ∨ ∃ x, c.Free own theirs x ∧ c.Withstands side (WinsFirst n) (x :: own) theirs

def WinsWithin (starter : Bool) (claimed : Bool → List Nat) (n : Nat) : Prop :=
  if starter = side then c.WinsFirst side n (claimed side) (claimed !side)
  else c.Withstands side (c.WinsFirst side n) (claimed side) (claimed !side)

end Contest

/-- What each side has, and for each starter the winner and perhaps the least number of moves that it needs. -/
structure Verdict where
  aim : Aim
  graph : Graph
  claimed : Bool → List Nat
  winner : Bool → Bool
  moves : Bool → Option Nat

def Verdict.Holds (v : Verdict) : Prop :=
  ∀ starter, let Within := (v.aim.contest v.graph).WinsWithin (v.winner starter) starter v.claimed
    (∃ n, Within n) ∧ ∀ n, v.moves starter = some n → Within n ∧ ∀ k < n, ¬Within k

/-! ## Boards, whose lengths may depend on parameters x₀, x₁, … -/

/-- A constant, plus each parameter times its factor, and at least 0. -/
structure Affine where
  constant : Int
  factors : List Nat := []
deriving DecidableEq, Hashable, Inhabited

def Affine.at (length : Affine) (x : Nat → Nat) : Nat :=
  (length.constant + ((length.factors.zipIdx.map fun (factor, i) => factor * x i).sum : Nat)).toNat

inductive Named
  | path (n : Affine) | cycle (n : Affine) | grid (rows columns : Affine) | spider (legs : List Affine)
  | theta (paths : List Affine) | petersen (n : Affine) (k : Nat) | toeplitz (n : Affine) (distances : List Nat)
  | queens (rows columns : Nat) | hex (rows columns : Nat) | bridgit (n : Nat)
  /-- Both boards, with a path of `n` edges from the vertex `u` of one to the vertex `v` of the other. -/
  | bridge (left : Named) (u : Nat) (right : Named) (v : Nat) (n : Affine)
  /-- A graph that is spelt out, as by graph6. -/
  | listed (order : Nat) (edges : List (Nat × Nat))

/-- For each i below n, some edges. -/
def each (n : Nat) (edges : Nat → List (Nat × Nat)) := (List.range n).flatMap edges

/-- The pairs of squares, numbered row by row from `first`, that lie so many rows down and columns right or left. -/
def squares (rows columns first down right left : Nat) : List (Nat × Nat) :=
  each (rows - down) fun r => each (columns - right - left) fun c =>
    [(first + r * columns + c + left, first + (r + down) * columns + c + right)]

def numbered (order : Nat) (edges : List (Nat × Nat)) : Graph := ⟨List.range order, edges, List.nodup_range⟩

def Graph.order (G : Graph) : Nat := G.vertices.length

def Graph.beside (G H : Graph) : Graph :=
  let g := G.order; numbered (g + H.order) (G.edges ++ H.edges.map fun (u, v) => (g + u, g + v))

/-- With a walk from `u` through `n` new vertices, and on to `v` if there is one. -/
def Graph.grow (G : Graph) (u n : Nat) (v : Option Nat) : Graph :=
  let walk := u :: (List.range' G.order n ++ (v.filter (· < G.order)).toList)
  numbered (G.order + n) (G.edges ++ walk.zip walk.tail)

def Named.graph (x : Nat → Nat) : Named → Graph
  | path n => numbered (n.at x) <| each (n.at x - 1) fun i => [(i, i + 1)]
  | cycle n => numbered (n.at x) <| each (n.at x) fun i => [(i, (i + 1) % n.at x)]
  | grid r c => let (r, c) := (r.at x, c.at x); numbered (r * c) <| squares r c 0 0 1 0 ++ squares r c 0 1 0 0
  | spider legs => legs.foldl (fun G n => G.grow 0 (n.at x) none) (numbered 1 [])
  | theta paths => paths.foldl (fun G n => G.grow 0 (n.at x - 1) (some 1)) (numbered 2 [])
  | petersen n k => let n := n.at x; numbered (2 * n) <| each n fun i => [(i, (i + 1) % n), (i, n + i), (n + i, n + (i + k) % n)]
  | toeplitz n distances => numbered (n.at x) <| distances.flatMap fun d => each (n.at x - d) fun i => [(i, i + d)]
  | queens r c => numbered (r * c) <| each (r + c) fun i => let d := i + 1
      squares r c 0 0 d 0 ++ squares r c 0 d 0 0 ++ squares r c 0 d d 0 ++ squares r c 0 d 0 d
  | hex r c => numbered (r * c + 2) <| squares r c 0 0 1 0 ++ squares r c 0 1 0 0 ++ squares r c 0 1 0 1 ++
      each c fun i => [(i, r * c), ((r - 1) * c + i, r * c + 1)]
  | bridgit n => numbered (n * (n - 1) + 2) <| squares n (n - 1) 2 0 1 0 ++ squares n (n - 1) 2 1 0 0 ++
      each n fun r => if n = 1 then [(0, 1)] else [(0, 2 + r * (n - 1)), (1, 1 + (r + 1) * (n - 1))]
  | bridge G u H v n => let G := G.graph x; (G.beside (H.graph x)).grow u (n.at x - 1) (some (G.order + v))
  | listed order edges => numbered order edges

/-- The same vertices and the same edges, in any order and direction. -/
def Graph.Same (G H : Graph) : Prop :=
  let sorted (edge : Nat × Nat) := (min edge.1 edge.2, max edge.1 edge.2)
  G.vertices = H.vertices ∧ (G.edges.map sorted).Perm (H.edges.map sorted)

/-! ## Periods -/

/-- Some vertices and their edges. In a link of an arm, the numbering runs on into the links that follow. -/
structure Block where
  order : Nat
  edges : List (Nat × Nat)
deriving DecidableEq, Hashable, Inhabited

/-- Equal links in a row or a ring. `head` joins the core to its vertices counted from the first, `tail` from the last. -/
structure Arm where
  link : Block
  (head tail : List (Nat × Nat))
  ring : Bool
deriving DecidableEq, Hashable, Inhabited

/-- With so many links, and numbered from `start`. An edge to a link that is not there is left out, or in a ring wraps. -/
def Arm.edges (arm : Arm) (start links : Nat) : List (Nat × Nat) :=
  let size := links * arm.link.order
  let own := each links fun i => arm.link.edges.map fun (a, b) => (i * arm.link.order + a, i * arm.link.order + b)
  (own.filter (arm.ring || ·.2 < size)).map (fun (p, q) => (start + p, start + q % size)) ++
  (arm.head.filter (·.2 < size)).map (fun (v, p) => (v, start + p)) ++
  (arm.tail.filter (·.2 < size)).map fun (v, p) => (v, start + (size - 1 - p))

structure Shape where
  core : Block
  arms : List Arm
deriving DecidableEq, Hashable, Inhabited

/-- The vertices of the core come first, and then those of each arm. -/
def Shape.start (shape : Shape) (links : Nat → Nat) : Nat → Nat
  | 0 => shape.core.order
  | j + 1 => shape.start links j + links j * shape.arms[j]!.link.order

def Shape.graph (shape : Shape) (links : Nat → Nat) : Graph :=
  numbered (shape.start links shape.arms.length) <|
    shape.core.edges ++ each shape.arms.length fun j => shape.arms[j]!.edges (shape.start links j) (links j)

/-- A board by its name, or a shape with the links in each of its arms. -/
inductive Family
  | named (named : Named)
  | shape (shape : Shape) (lengths : List Affine)

def Family.graph (x : Nat → Nat) : Family → Graph
  | named board => board.graph x
  | shape s lengths => s.graph (lengths[·]!.at x)

/-- The Grundy values of a family in normal play. -/
structure Law where
  rule : Rule
  family : Family
  value : (Nat → Nat) → Nat
  /-- For each parameter: its least value, and the value from which on it has its period. -/
  (first start period : Nat → Nat)

def Law.Holds (law : Law) : Prop :=
  ∀ x : Nat → Nat, (∀ i, law.first i ≤ x i) → law.rule.HasValue false (law.family.graph x) (law.value x) ∧
    ∀ i, law.start i ≤ x i → law.value (fun k => if k = i then x k + law.period i else x k) = law.value x

/-! ## Results -/

inductive Result
  | position (claim : Claim)
  | contest (verdict : Verdict)
  | period (law : Law)

def Result.Holds : Result → Prop
  | position claim => claim.Holds
  | contest verdict => verdict.Holds
  | period law => law.Holds

def Result.About (named : Named) : Result → Prop
  | position claim => ∀ x, claim.graph.Same (named.graph x)
  | contest verdict => ∀ x, verdict.graph.Same (named.graph x)
  | period law => law.family = .named named

end GraphGames
