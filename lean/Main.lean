import GraphGames.Soundness

/-! # `graphgames-verify FILE [--graph BOARD]`: runs `check`, and prints the claim with its graph -/

open GraphGames

/-- A file's text must not reach the terminal as control characters, nor pass for our own words. -/
def escaped (isPlain : Char → Bool) (text : String) : String :=
  String.join <| text.toList.map fun c =>
    if isPlain c then c.toString else "\\u{" ++ String.ofList (Nat.toDigits 16 c.toNat) ++ "}"

def isPrintable (c : Char) : Bool := ' ' ≤ c && c ≤ '~'

def shown (id : String) : String :=
  if !id.isEmpty && id.all (·.isAlphanum) then id
  else "\"" ++ escaped (fun c => isPrintable c && c != '"' && c != '\\') id ++ "\""

def title : Rule → String
  | .arcKayles => "Arc Kayles"
  | .nodeKayles => "Node Kayles"
  | .oddDeletion => "Odd vertex deletion"
  | .octal digits => "The octal game 0." ++ String.join (digits.map toString)

def describeClaim (claim : Claim) (name : Nat → String) (place : String) : List String :=
  let verdict (value : Option Nat) :=
    s!"is {if value == some 0 then "lost" else "won"} by the player to move" ++
      value.elim "." (s!", and its {if claim.misere then "misère " else ""}Grundy value is {·}.")
  [s!"{title claim.rule} in {if claim.misere then "misère" else "normal"} play, on {place}, {verdict claim.value}"] ++
  claim.moves.map (fun (move, value) =>
    s!"The move \{{", ".intercalate (move.map name)}} leaves {value.elim "a value other than 0" (s!"the value {·}")}.") ++
  (if claim.allMoves then ["There is no other move."] else [])

def describeVerdict (verdict : Verdict) (name : Nat → String) (place : String) : List String :=
  let listed (all : List String) := if all.isEmpty then "nothing" else ", ".intercalate all
  let (game, maker, breaker) : String × String × String := match verdict.aim with
    | .shannon terminals => (s!"the Shannon game between {listed (terminals.map name)}", "Short", "Cut")
    | .vertexShannon s t => (s!"the Shannon game on vertices between {name s}, {name t}", "Short", "Cut")
    | .domination => ("the domination game", "Staller", "Dominator")
    | .sets sets => (s!"the Maker-Breaker game with the sets {listed (sets.map fun (set : List Nat) => "{" ++ ", ".intercalate (set.map name) ++ "}")}", "Maker", "Breaker")
  let side (isMaker : Bool) := if isMaker then maker else breaker
  let edges := verdict.graph.edges.toArray
  let element (x : Nat) := if verdict.aim matches .shannon _ then s!"{name edges[x]!.1}-{name edges[x]!.2}" else name x
  s!"In {game}, on {place}:" :: [true, false].map (fun who => s!"{side who} has {listed ((verdict.claimed who).map element)}.") ++
  [true, false].map fun starter => s!"If {side starter} starts, {side (verdict.winner starter)} wins" ++
    (verdict.moves starter).elim "." (s!", and the number of moves needed is {·}.")

/-- A named board's ids are left out, since nothing ties them to its numbers. -/
def describe (result : Result) (ids : Array String) (board : Option String) : List String :=
  let (name, place) : (Nat → String) × String := board.elim (fun v => shown (ids.getD v ""), "the graph below") (toString, ·)
  let (lines, edges) := match result with
    | .position claim => (describeClaim claim name place, claim.graph.edges.reverse)
    | .contest verdict => (describeVerdict verdict name place, verdict.graph.edges)
  if board.isSome then lines else lines ++
    [" ".intercalate (s!"Vertices ({result.graph.vertices.length}):" :: result.graph.vertices.map name),
      " ".intercalate (s!"Edges ({edges.length}):" :: edges.map fun (u, v) => s!"{name u}-{name v}")]

/-- The limits keep a slip of the hand from filling the memory. -/
def readBoard (text : String) : Option Named := do
  let [family, rest] := text.splitOn ":" | none
  let isPair := ["grid", "queens", "hex"].contains family
  let numbers ← (rest.splitOn (if isPair then "x" else ",")).mapM String.toNat?
  guard (numbers.all (0 < ·) || family == "spider")
  guard (numbers.sum ≤ if family == "queens" then 256 else if isPair || family == "bridgit" then 4000 else 4000000)
  match family, if isPair && numbers.length == 1 then numbers ++ numbers else numbers with
  | "path", [n] => some (.path n)
  | "cycle", [n] => some (.cycle n)
  | "grid", [rows, columns] => some (.grid rows columns)
  | "spider", legs => some (.spider legs)
  | "petersen", [n, k] => some (.petersen n k)
  | "toeplitz", n :: distances => some (.toeplitz n distances)
  | "queens", [rows, columns] => some (.queens rows columns)
  | "hex", [rows, columns] => some (.hex rows columns)
  | "bridgit", [n] => some (.bridgit n)
  | _, _ => none

def usage := "Usage: graphgames-verify FILE... [--graph BOARD]

Checks each certificate with a checker that is proved correct in Lean, and prints the claim with its graph.
With --graph it builds the board itself, and accepts only a proof about that. The boards are path:N, cycle:N, grid:RxC,
spider:A,B,C, petersen:N,K, toeplitz:N,A,B, queens:RxC, hex:RxC and bridgit:N.
The exit code is 0 if every proof holds, and 1 if not."

def verify (path : String) (isAlone : Bool) (board : Option (String × Named)) : IO Bool := do
  let plain := escaped fun c => isPrintable c || c == 'è'
  match ← ((check · (board.map (·.2))) <$> IO.FS.readBinFile path).catchExceptions fun error => pure (.error s!"{error}") with
  | .ok (result, ids) =>
    unless isAlone do IO.println (plain s!"{path}:")
    (describe result ids (board.map (·.1))).forM IO.println
    return true
  | .error reason =>
    IO.eprintln (plain s!"{path} proves nothing: {reason.replace "\n " ""}")
    return false

def main (words : List String) : IO UInt32 := do
  if words == ["--help"] || words == ["-h"] then IO.println usage; return 0
  let (paths, board) ← match words.span (· != "--graph") with
    | (paths, []) => pure (paths, none)
    | (before, _ :: after) =>
      let some named := after.head?.bind readBoard | IO.eprintln s!"There is no such board.\n\n{usage}"; return 2
      pure (before ++ after.tail, some (after.headD "", named))
  if paths.isEmpty then IO.eprintln usage; return 2
  return if (← paths.mapM (verify · (paths.length == 1) board)).all id then 0 else 1
