import GraphGames.Definitions

/-! # A result in words -/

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

def Affine.written (length : Affine) (name : Nat → String) : String :=
  let terms := length.factors.zipIdx.filterMap fun (factor, i) =>
    if factor == 0 then none else some (if factor == 1 then name i else s!"{factor}*{name i}")
  if terms.isEmpty then toString length.constant
  else "+".intercalate terms ++ if length.constant == 0 then "" else if 0 < length.constant then s!"+{length.constant}" else toString length.constant

def describeShape (name : Nat → String) : Family → List String
  | .named _ => []
  | .shape { core, arms } lengths =>
    let pairs (all : List (Nat × Nat)) := "{" ++ ", ".intercalate (all.map fun (u, v) => s!"{u}-{v}") ++ "}"
    let block (block : Block) := s!"order {block.order} and the edges {pairs block.edges}"
    s!"The core has {block core}." :: arms.mapIdx fun j arm =>
      s!"{if arm.ring then "A ring" else "An arm"} has {Affine.written lengths[j]! name} links of {block arm.link}, " ++
        s!"the head {pairs arm.head} and the tail {pairs arm.tail}."

/-- The values until they repeat, of which one parameter gets the list, and several the greatest. -/
def describeLaw (law : Law) (names : List String) (place : String) : List String :=
  let name i := names.getD i ""
  let G (words : List String) := s!"G({", ".intercalate words})"
  let period i := s!"{G (names.set i s!"{name i} + {law.period i}")} = {G names} for every " ++
    " and ".intercalate (names.mapIdx fun k name => s!"{name} ≥ {if k == i then law.start k else law.first k}") ++ "."
  let points := (List.range names.length).foldr (init := [[]]) fun i later =>
    (List.range' (law.first i) (law.start i + law.period i - law.first i)).flatMap fun x => later.map (x :: ·)
  let values := points.map fun (point : List Nat) => law.value fun i => point.getD i (law.first i)
  s!"{title law.rule} in normal play, on {place}, has Grundy values {G names}." :: (List.range names.length).map period ++
    (if names.length == 1 then s!"From {name 0} = {law.first 0} they are {", ".intercalate (values.map toString)}."
      else s!"The greatest value is {values.foldl max 0}.") :: describeShape name law.family

/-- A named board's ids are left out, since nothing ties them to its numbers. -/
def describe (result : Result) (ids : Array String) (board : Option String) : List String :=
  let (name, place) : (Nat → String) × String := board.elim (fun v => shown (ids.getD v ""), "the graph below") (toString, ·)
  let below (vertices : List Nat) (edges : List (Nat × Nat)) := if board.isSome then [] else
    [" ".intercalate (s!"Vertices ({vertices.length}):" :: vertices.map name),
      " ".intercalate (s!"Edges ({edges.length}):" :: edges.map fun (u, v) => s!"{name u}-{name v}")]
  match result with
  | .position claim => describeClaim claim name place ++ below claim.graph.vertices claim.graph.edges.reverse
  | .contest verdict => describeVerdict verdict name place ++ below verdict.graph.vertices verdict.graph.edges
  | .period law => describeLaw law (ids.toList.map shown) (board.getD "the shape below")
