import GraphGames.Checker.Proof
import GraphGames.Claiming.Positional
import GraphGames.Claiming.Shannon
import GraphGames.Subsets
import GraphGames.Thin.Periods

/-! # The function that the program runs, and the theorems about it -/

namespace GraphGames

def sameGraph (G H : Graph) : Option (PLift (G.Same H)) :=
  let sorted (G : Graph) := (G.edges.map fun edge => (min edge.1 edge.2, max edge.1 edge.2)).mergeSort
    fun e f => e.1 < f.1 || (e.1 == f.1 && e.2 ≤ f.2)
  if same : G.vertices = H.vertices ∧ sorted G = sorted H then
    some ⟨same.1, ((List.mergeSort_perm ..).symm.trans (.of_eq same.2)).trans (List.mergeSort_perm ..)⟩
  else none

/-- A true result about the board, and what its file calls the vertices or the parameters. -/
abbrev Accepted (board : Option Named) := { result : Result // result.Holds ∧ ∀ named ∈ board, result.About named } × Array String

private def onBoard (result : Result) (holds : result.Holds) (G : Graph) (about :
    ∀ named, (∀ x, G.Same (named.graph x)) → result.About named)
    (ids : Array String) : (board : Option Named) → Except String (Accepted board)
  | none => return (⟨result, holds, nofun⟩, ids)
  | some named => do
    let ⟨fixed⟩ ← ensure% named.IsFixed else "it holds, but is about one graph, and not a family"
    let some ⟨same⟩ := sameGraph G (named.graph fun _ => 0) | throw "it holds, but is about another graph than that board"
    return (⟨result, holds, by rintro _ ⟨⟩; exact about named fun _ => fixed.graph_eq ▸ same⟩, ids)

/-- Hands a file to the checker for its kind. -/
def certifyAny (file : ByteArray) (board : Option Named) : Except String (Accepted board) := do
  let contest (found : { verdict : Verdict // verdict.Holds } × Array String) :=
    onBoard (.contest found.1) found.1.2 found.1.1.graph (fun _ => id) found.2 board
  let position (found : Certified) := onBoard (.position found.claim) found.holds found.claim.graph (fun _ => id) found.ids board
  if file.extract 0 magic.size != magic then
    let start := if file.extract 0 3 == "\uFEFF".toUTF8 then 3 else 0
    let json ← (readJson (file.extract start file.size)).mapError fun _ => "it is neither a .ggproof file nor JSON"
    unless (← field String json "format") == "graphgames-certificate" && (← field Nat json "version") == 1 do
      throw "it is no JSON certificate of version 1"
    match ← field String json "game" with
    | "shannon" => return ← contest (← Shannon.certify json)
    | "arc-kayles" => return ← position (← Kayles.certify json (isArc := true))
    | "node-kayles" => return ← position (← Kayles.certify json (isArc := false))
    | game => throw s!"there are no JSON certificates for the game {game.quote}"
  let (start, stop) ← recordAt file magic.size
  let header ← readJson (file.extract start stop)
  match ← field Nat header "version", (field String header "kind").toOption with
  | 1, _ | 4, none => position (← certify file header stop)
  | 3, some "positional" => contest (← Positional.certify file header stop)
  | 2, some "period" | 4, some "period" =>
    let (⟨law, holds, about⟩, names) ← Period.certify file header stop board
    return (⟨.period law, holds, about⟩, names)
  | version, _ => throw s!"the proof has version {version}, and this checker reads 1 to 4, each with its own kinds"

/-- A result and the ids of its vertices or parameters, or the reason why the file proves nothing about the board. -/
def check (file : ByteArray) (board : Option Named) : Except String (Result × Array String) :=
  (certifyAny file board).map fun (result, ids) => (result.1, ids)

variable {file : ByteArray} {board : Option Named} {result : Result} {claim : Claim} {ids : Array String}

/-- Whatever the bytes, a result that is returned is true, and is about the board or family that was named. -/
theorem check_sound (accepted : check file board = .ok (result, ids)) : result.Holds ∧ ∀ named ∈ board, result.About named := by
  unfold check at accepted
  cases found : certifyAny file board <;> rw [found] at accepted <;> cases accepted
  rename_i pair
  exact pair.1.2

/-- In Arc Kayles, the mover wins within as many rounds as there are vertices, unless the value claimed is 0. -/
theorem check_arcKayles (accepted : check file board = .ok (.position claim, ids)) (rule : claim.rule = .arcKayles)
    (normal : claim.misere = false) :
    WinsArcKaylesWithin claim.graph.vertices.length claim.graph ↔ claim.value ≠ some 0 := by
  rw [winsArcKaylesWithin_iff, ← rule, ← normal]
  exact (check_sound accepted).1.1.1

end GraphGames
