import GraphGames.Soundness

/-! # `graphgames-verify FILE`: runs `check`, and prints the claim with its graph -/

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

def describe (claim : Claim) (ids : Array String) : List String :=
  let name v := shown (ids.getD v "")
  let edges := claim.graph.edges.reverse.map fun (u, v) => s!"{name u}-{name v}"
  let verdict (value : Option Nat) :=
    s!"is {if value == some 0 then "lost" else "won"} by the player to move" ++
      value.elim "." (s!", and its {if claim.misere then "misère " else ""}Grundy value is {·}.")
  [s!"{title claim.rule} in {if claim.misere then "misère" else "normal"} play, on the graph below, {verdict claim.value}"] ++
  claim.moves.map (fun (move, value) =>
    s!"The move \{{", ".intercalate (move.map name)}} leaves {value.elim "a value other than 0" (s!"the value {·}")}.") ++
  (if claim.allMoves then ["There is no other move."] else []) ++
  [" ".intercalate (s!"Vertices ({claim.graph.vertices.length}):" :: claim.graph.vertices.map name),
    " ".intercalate (s!"Edges ({edges.length}):" :: edges)]

def usage := "Usage: graphgames-verify FILE.ggproof...

Checks each proof with a checker that is proved correct in Lean, and prints the claim with its graph.
The exit code is 0 if every proof holds, and 1 if not."

def verify (path : String) (isAlone : Bool) : IO Bool := do
  let plain := escaped fun c => isPrintable c || c == 'è'
  match ← (check <$> IO.FS.readBinFile path).catchExceptions fun error => pure (.error s!"{error}") with
  | .ok (claim, ids) =>
    unless isAlone do IO.println (plain s!"{path}:")
    (describe claim ids).forM IO.println
    return true
  | .error reason =>
    IO.eprintln (plain s!"{path} proves nothing: {reason.replace "\n " ""}")
    return false

def main : List String → IO UInt32
  | [] => IO.eprintln usage *> pure 2
  | ["--help"] | ["-h"] => IO.println usage *> pure 0
  | paths => return if (← paths.mapM (verify · (paths.length == 1))).all id then 0 else 1
