import GraphGames.Checker.Proof
import GraphGames.Claiming.Positional
import GraphGames.Claiming.Shannon

/-! # The function that the program runs, and the theorems about it -/

namespace GraphGames

/-- Hands a file to the checker for its kind. -/
def certifyAny (file : ByteArray) : Except String ({ result : Result // result.Holds } × Array String) := do
  let contest (found : { verdict : Verdict // verdict.Holds } × Array String) : { result : Result // result.Holds } × _ :=
    (⟨.contest found.1, found.1.2⟩, found.2)
  if file.extract 0 magic.size != magic then
    let start := if file.extract 0 3 == "\uFEFF".toUTF8 then 3 else 0
    let json ← (readJson (file.extract start file.size)).mapError fun _ => "it is neither a .ggproof file nor JSON"
    unless (← field String json "format") == "graphgames-certificate" && (← field Nat json "version") == 1 do
      throw "it is no JSON certificate of version 1"
    unless (← field String json "game") == "shannon" do throw "only the Shannon game is read from JSON; make a .ggproof"
    return contest (← Shannon.certify json)
  let (start, stop) ← recordAt file magic.size
  let header ← readJson (file.extract start stop)
  match ← field Nat header "version", (field String header "kind").toOption with
  | 1, _ => let found ← certify file header stop; return (⟨.position found.claim, found.holds⟩, found.ids)
  | 3, some "positional" => return contest (← Positional.certify file header stop)
  | 2, some "period" | 4, some "period" =>
    throw "it is the proof of a period, which this checker does not read; check it with `graphgames verify`"
  | 4, none => throw "it is a proof by tables, which this checker does not read; make one with `solve --no-tables`"
  | version, _ => throw s!"the proof has version {version}, and this checker reads 1 and 3"

def sameGraph (G H : Graph) : Option (PLift (G.Same H)) :=
  let sorted (G : Graph) := (G.edges.map fun edge => (min edge.1 edge.2, max edge.1 edge.2)).mergeSort
    fun e f => e.1 < f.1 || (e.1 == f.1 && e.2 ≤ f.2)
  if same : G.vertices = H.vertices ∧ sorted G = sorted H then
    some ⟨same.1, ((List.mergeSort_perm ..).symm.trans (.of_eq same.2)).trans (List.mergeSort_perm ..)⟩
  else none

def certifyOn (file : ByteArray) (board : Option Named) :
    Except String ({ result : Result // result.Holds ∧ ∀ named ∈ board, result.graph.Same named.graph } × Array String) := do
  let (⟨result, holds⟩, ids) ← certifyAny file
  match (dependent := true) board with
  | none => return (⟨result, holds, nofun⟩, ids)
  | some named =>
    let some ⟨same⟩ := sameGraph result.graph named.graph | throw "it holds, but is about another graph than that board"
    return (⟨result, holds, by simpa⟩, ids)

/-- A result and the ids of its vertices, or the reason why the file proves nothing about the board. -/
def check (file : ByteArray) (board : Option Named) : Except String (Result × Array String) :=
  (certifyOn file board).map fun (result, ids) => (result.1, ids)

variable {file : ByteArray} {board : Option Named} {result : Result} {claim : Claim} {ids : Array String}

/-- Whatever the bytes, a result that is returned is true, and is about the board that was named. -/
theorem check_sound (accepted : check file board = .ok (result, ids)) :
    result.Holds ∧ ∀ named ∈ board, result.graph.Same named.graph := by
  unfold check at accepted
  cases found : certifyOn file board <;> rw [found] at accepted <;> cases accepted
  rename_i pair
  exact pair.1.2

/-- In Arc Kayles, the mover wins within as many rounds as there are vertices, unless the value claimed is 0. -/
theorem check_arcKayles (accepted : check file board = .ok (.position claim, ids)) (rule : claim.rule = .arcKayles)
    (normal : claim.misere = false) :
    WinsArcKaylesWithin claim.graph.vertices.length claim.graph ↔ claim.value ≠ some 0 := by
  rw [winsArcKaylesWithin_iff, ← rule, ← normal]
  exact (check_sound accepted).1.1.1

end GraphGames
