import GraphGames.Checker.Connectivity

/-! # Testing a move, and listing all moves in the file's order -/

namespace GraphGames
open Graph Rule

variable {rule : Rule} {lists : Lists} {G : Graph} {X : List Nat}

def isPermitted (lists : Lists) (digit : Nat) (X : List Nat) : Bool :=
  digit == 7 ||
    let component := lists.components X
    let rest v := !holds X v && component.contains v
    if allBelow (!rest ·) lists.size then holds [1, 3, 5, 7] digit
    else if isConnected lists rest then holds [2, 3, 6, 7] digit else holds [4, 5, 6, 7] digit

theorem isPermitted_iff (index : lists.Index G) {digit : Nat} (sub : ∀ v ∈ X, v ∈ G.vertices) :
    isPermitted lists digit X ↔ G.Permits digit (G.Rest X) := by
  by_cases seven : digit = 7
  · simp [isPermitted, seven, permits_seven]
  have rest v : (!holds X v && (lists.components X).contains v) ↔ G.Rest X v := by simp [Rest, components_spec index sub]
  have small v : G.Rest X v → v < lists.size := fun ⟨_, _, _, walk⟩ => index.bound walk.last
  have connected := isConnected_iff index fun v h => small v ((rest v).1 h)
  have empty : (¬∃ v, G.Rest X v) → G.Connected (G.Rest X) := fun none u _ h => (none ⟨u, h⟩).elim
  simp only [rest] at connected
  have nothing : allBelow (fun v => !(!holds X v && (lists.components X).contains v)) lists.size ↔ ¬∃ v, G.Rest X v := by
    simp only [allBelow_iff, ← rest] at small ⊢
    grind
  simp only [isPermitted, Permits]
  generalize allBelow _ _ = a, isConnected _ _ = b at nothing connected
  clear rest small
  cases a <;> cases b <;> simp_all <;> grind

def isMove (rule : Rule) (lists : Lists) (X : List Nat) : Bool :=
  match rule, X with
  | .arcKayles, [u, v] => holds (lists.near u) v
  | .nodeKayles, [_] => true
  | .oddDeletion, [v] => (lists.near v).eraseDups.length % 2 == 1
  | .octal digits, _ :: _ =>
    let digit := digits.getD (X.length - 1) 0
    digit != 0 && X.Nodup && isConnected lists (holds X) && isPermitted lists digit X
  | _, _ => false

private theorem nodup_eraseDups : ∀ list : List Nat, list.eraseDups.Nodup
  | [] => by simp
  | first :: rest => by
    have := List.length_filter_le (fun b => !b == first) rest
    simpa [List.eraseDups_cons] using nodup_eraseDups (rest.filter fun b => !b == first)
termination_by list => list.length

theorem isMove_iff (index : lists.Index G) (sub : ∀ v ∈ X, v ∈ G.vertices) : isMove rule lists X ↔ rule.Allows G X := by
  cases rule with
  | arcKayles => match X with | [] | [_] | [_, _] | _ :: _ :: _ :: _ => simp [isMove, Allows, index.mem, and_assoc]
  | nodeKayles => match X with | [] | [_] | _ :: _ :: _ => simp_all [isMove, Allows]
  | oddDeletion =>
    match X with
    | [] | _ :: _ :: _ => simp [isMove, Allows]
    | [v] =>
      have : (lists.near v).eraseDups.Perm (G.neighbours v) :=
        (List.perm_ext_iff_of_nodup (nodup_eraseDups _) neighbours_distinct).2 (by simp [index.mem])
      simp only [isMove, Allows, this.length_eq]
      grind
  | octal digits =>
    have connected := isConnected_iff (inside := holds X) index fun v h => index.bound (sub v (by simpa using h))
    have permitted := isPermitted_iff (digit := digits.getD (X.length - 1) 0) index sub
    have zero : ¬G.Permits 0 (G.Rest X) := by simp [Permits]
    have sub : X ⊆ G.vertices := sub
    simp only [holds_eq, decide_eq_true_eq] at connected
    cases X <;> simp only [isMove, Allows] <;> grind

/-! ## Listing -/

/-- Sorted, and each once. -/
def inOrder (moves : List (List Nat)) : List (List Nat) :=
  dropRepeats moves.mergeSort []
where
  dropRepeats : List (List Nat) → List (List Nat) → List (List Nat)
    | [], done => done.reverse
    | X :: rest, done => dropRepeats rest (if done.head? = some X then done else X :: done)

@[simp] theorem mem_inOrder {moves} : X ∈ inOrder moves ↔ X ∈ moves := by
  have drop rest done : X ∈ inOrder.dropRepeats rest done ↔ X ∈ rest ∨ X ∈ done := by
    induction rest generalizing done <;> grind [inOrder.dropRepeats, → List.mem_of_head?]
  simp [inOrder, drop]

/-- The connected sets with one more vertex. -/
def grown (board : Board) (sets : List (List Nat)) : List (List Nat) :=
  inOrder <| sets.flatMap fun S => ((S.flatMap board.near).filter (!holds S ·)).map fun v => (v :: S).mergeSort

/-- These sets, and what they grow to, in so many sizes. -/
def growth (board : Board) (sets : List (List Nat)) : Nat → List (List Nat)
  | 0 => []
  | 1 => sets
  | sizes + 2 => sets ++ growth board (grown board sets) (sizes + 1)

private theorem growth_complete {board : Board} (patch : Patch board.graph X) {sizes sets} {S : List Nat} (mem : S ∈ sets)
    (nonempty : S ≠ []) (distinct : S.Nodup) (sub : S ⊆ X) (enough : X.length < S.length + sizes) :
    ∃ Y ∈ growth board sets sizes, X.Perm Y := by
  have short {S : List Nat} (distinct : S.Nodup) (sub : S ⊆ X) := distinct.length_le_of_subset sub
  induction sizes generalizing sets S with
  | zero => have := short distinct sub; omega
  | succ sizes ih =>
    by_cases all : ∀ v ∈ X, v ∈ S
    · exact ⟨S, by cases sizes <;> simp [growth, mem],
        (List.perm_ext_iff_of_nodup patch.distinct distinct).2 fun v => ⟨all v, @sub v⟩⟩
    obtain ⟨v, hv, out⟩ : ∃ v ∈ X, v ∉ S := by grind
    obtain ⟨u, hu⟩ := List.exists_mem_of_ne_nil S nonempty
    obtain ⟨a, b, ha, hb, inside, edge⟩ := (patch.connected u v (sub hu) hv).crosses (T := (· ∈ S)) hu out
    have sorted := List.mergeSort_perm (b :: S) (· ≤ ·)
    have next : (b :: S).mergeSort ∈ grown board sets := by
      simp only [grown, mem_inOrder, List.mem_flatMap, List.mem_map, List.mem_filter]
      exact ⟨S, mem, b, ⟨⟨a, ha, Board.mem_near.2 edge⟩, by simpa⟩, rfl⟩
    obtain ⟨Y, found, same⟩ := ih next (List.ne_nil_of_mem (sorted.mem_iff.2 List.mem_cons_self))
      (sorted.nodup_iff.2 (by simp [*])) (fun v h => by have := sorted.mem_iff.1 h; grind) (by simp; omega)
    cases sizes with
    | zero => simp [growth] at found
    | succ => exact ⟨Y, by simp [growth, found], same⟩

/-- The digit 1 allows only a whole component, so sets need growing only up to the last digit above 1. -/
def mostGrown : List Nat → Nat
  | [] => 0
  | digit :: rest => if digit ≤ 1 ∧ mostGrown rest = 0 then 0 else mostGrown rest + 1

private theorem past_mostGrown {digits : List Nat} {i : Nat} (past : mostGrown digits ≤ i) : digits.getD i 0 ≤ 1 := by
  induction digits generalizing i with
  | nil => simp
  | cons digit rest ih =>
    cases i with
    | zero => grind [mostGrown]
    | succ i => exact ih (i := i) (by grind [mostGrown])

def candidates (rule : Rule) (board : Board) : List (List Nat) :=
  let vertices := List.range board.order
  match rule with
  | .arcKayles => vertices.flatMap fun u => ((board.near u).filter (u < ·)).map ([u, ·])
  | .nodeKayles | .oddDeletion => vertices.map ([·])
  | .octal digits =>
    let wholes := if mostGrown digits < digits.length then vertices.map fun v =>
      let component := board.lists.components [v]; vertices.filter component.contains else []
    inOrder (growth board (vertices.map ([·])) (mostGrown digits) ++ wholes)

private theorem whole_component {digit v} (patch : Patch G X) (permits : G.Permits digit (G.Rest X)) (low : digit ≤ 1)
    (h : v ∈ X) (w : Nat) : w ∈ X ↔ G.Walk (· ∈ G.vertices) v w := by
  refine ⟨fun hw => (patch.connected v w h hw).mono patch.subset, fun walk => Classical.byContradiction fun out => ?_⟩
  have : G.Rest X w := ⟨out, v, h, walk⟩
  simp only [Permits] at permits
  grind

private theorem candidates_complete {board : Board} (allowed : rule.Allows board.graph X) :
    ∃ Y ∈ candidates rule board, X.Perm Y := by
  have patch := allowed.patch
  cases rule with
  | arcKayles =>
    obtain ⟨u, v, rfl, edge⟩ := allowed
    have listed {u v} (edge : board.graph.Adjacent u v) (lt : u < v) : [u, v] ∈ candidates .arcKayles board := by
      simp only [candidates, List.mem_flatMap, List.mem_map]
      exact ⟨u, by grind, v, by grind, rfl⟩
    obtain lt | gt := Nat.lt_or_gt_of_ne edge.ne
    · exact ⟨_, listed edge lt, .refl _⟩
    · exact ⟨_, listed edge.symm gt, .swap _ _ _⟩
  | nodeKayles | oddDeletion => exact ⟨X, by simp only [Allows, candidates] at *; grind, .refl _⟩
  | octal digits =>
    obtain ⟨v, h⟩ := List.exists_mem_of_ne_nil X patch.nonempty
    have vertex := patch.subset v h
    simp only [candidates, mem_inOrder, List.mem_append]
    by_cases small : X.length ≤ mostGrown digits
    · obtain ⟨Y, found, same⟩ := growth_complete (S := [v]) (sizes := mostGrown digits) patch
        (List.mem_map_of_mem (f := ([·])) vertex) (by simp) (by simp) (by simpa) (by simp; omega)
      exact ⟨Y, .inl found, same⟩
    have permits := allowed.2.2.2.2
    have whole := whole_component patch permits (past_mostGrown (by omega)) h
    have : digits.getD (X.length - 1) 0 ≠ 0 := fun zero => by rw [zero] at permits; simp [Permits] at permits
    rw [if_pos (by grind)]
    refine ⟨_, .inr (List.mem_map_of_mem vertex), (List.perm_ext_iff_of_nodup patch.distinct (List.nodup_range.filter _)).2 ?_⟩
    have := @components_spec board.lists board.graph (seeds := [v]) (index := board.index) (sub := by simpa using vertex)
    have := patch.subset
    grind

@[inline] def Board.allows (board : Board) (rule : Rule) (X : List Nat) : Bool :=
  X.all (· < board.order) && isMove rule board.lists X

@[simp] theorem Board.allows_iff {board : Board} : board.allows rule X ↔ rule.Allows board.graph X := by
  have := @isMove_iff rule board.lists board.graph X board.index
  have patch := @Allows.patch rule board.graph X
  simp only [allows, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq, ← Board.mem_graph]
  exact ⟨fun ⟨sub, move⟩ => (this sub).1 move, fun h => ⟨(patch h).subset, (this (patch h).subset).2 h⟩⟩

def Board.moves (board : Board) (rule : Rule) : List (List Nat) := (candidates rule board).filter (board.allows rule)

theorem Board.moves_sound {board : Board} (mem : X ∈ board.moves rule) : rule.Allows board.graph X :=
  allows_iff.1 (List.mem_filter.1 mem).2

theorem Board.moves_complete {board : Board} (allowed : rule.Allows board.graph X) : ∃ Y ∈ board.moves rule, X.Perm Y := by
  obtain ⟨Y, mem, same⟩ := candidates_complete allowed
  exact ⟨Y, List.mem_filter.2 ⟨mem, allows_iff.2 (allowed.perm same)⟩, same⟩

end GraphGames
