import GraphGames.Definitions

/-! # What follows `--graph` -/

open GraphGames

/-- A sum such as `2*n+m-1`, as its terms: a factor, and a name or none. -/
def readTerms (text : String) : Option (List (Int × String)) :=
  ((text.replace "-" "+-").splitOn "+").mapM fun term => do
    let factors ← (term.splitOn "*").mapM fun word => do
      let (number, name) := word.toList.span (!·.isAlpha)
      guard (name.all (·.isAlpha))
      return (← if number.isEmpty && !name.isEmpty then some 1 else (String.ofList number).toInt?, String.ofList name)
    let names := (factors.map (·.2)).filter (· != "")
    guard (names.length ≤ 1)
    return (factors.foldl (· * ·.1) 1, names.headD "")

/-- A number, or a sum in braces. Its factors are in the order of the `names`. -/
def readLength (names : List String) (word : String) : Option Affine := do
  let '{' :: rest := word.toList | return { constant := ← word.toNat? }
  guard (rest.getLast? == some '}')
  let terms ← readTerms (String.ofList rest.dropLast)
  guard (terms.all fun (factor, name) => name == "" || 0 ≤ factor)
  let total name := ((terms.filter (·.2 == name)).map (·.1)).sum
  return ⟨total "", names.map (total · |>.toNat)⟩

/-- Splits at a character, but not within brackets or braces. -/
def splitOutside (mark : Char) (text : List Char) : List String :=
  let (_, last, done) := text.foldl (init := ((0 : Int), "", [])) fun (depth, word, done) c =>
    if c == mark && depth == 0 then (depth, "", word :: done)
    else (depth + (if c == '(' || c == '{' then 1 else if c == ')' || c == '}' then -1 else 0), word.push c, done)
  (last :: done).reverse

/-- The limits keep a slip of the hand from filling the memory. -/
def readSimple (names : List String) (text : String) : Option Named := do
  let [family, rest] := text.splitOn ":" | none
  let isPair := ["grid", "queens", "hex"].contains family
  let words := splitOutside (if isPair then 'x' else ',') rest.toList
  let words := if isPair && words.length == 1 then words ++ words else words
  let lengths ← words.mapM (readLength names)
  guard (!words.contains "0" || family == "spider")
  guard ((lengths.map (·.constant.toNat)).sum ≤ if family == "queens" then 256 else if isPair || family == "bridgit" || family == "star" then 4000 else 4000000)
  match family, lengths, words with
  | "path", [n], _ => some (.path n)
  | "cycle", [n], _ => some (.cycle n)
  | "grid", [rows, columns], _ => some (.grid rows columns)
  | "spider", legs, _ => some (.spider legs)
  | "star", _, [n] => n.toNat?.map fun n => .spider (.replicate (n - 1) { constant := 1 })
  | "theta", paths, _ => some (.theta paths)
  | "petersen", [n, _], [_, k] => k.toNat?.map (.petersen n)
  | "toeplitz", n :: _, _ :: distances => (distances.mapM String.toNat?).map (.toeplitz n)
  | "queens", _, [rows, columns] => .queens <$> rows.toNat? <*> columns.toNat?
  | "hex", _, [rows, columns] => .hex <$> rows.toNat? <*> columns.toNat?
  | "bridgit", _, [n] => n.toNat?.map .bridgit
  | _, _, _ => none

/-- McKay's graph6, or after a colon his sparse6, with up to 62 vertices. -/
def readSix (text : String) : Option Named := do
  let isSparse := text.startsWith ":"
  let codes := (text.toList.drop isSparse.toNat).map (·.toNat)
  guard (codes.all fun code => 63 ≤ code && code ≤ 126)
  let order :: rest := codes.map (· - 63) | none
  guard (order ≤ 62)
  let bits := (rest.flatMap fun code => [5, 4, 3, 2, 1, 0].map code.testBit).toArray
  if !isSparse then
    let pairs := each order fun v => (List.range v).map (·, v)
    guard (rest.length == (pairs.length + 5) / 6)
    return .listed order ((pairs.zipIdx.filter (bits[·.2]!)).map (·.1))
  let width := if order ≤ 1 then 0 else (order - 1).log2 + 1
  let mut (v, edges) := (0, [])
  for i in [:bits.size / (width + 1)] do
    let start := i * (width + 1)
    let u := (bits.extract (start + 1) (start + 1 + width)).foldl (2 * · + ·.toNat) 0
    v := v + bits[start]!.toNat
    if v < u then v := u else if v < order then edges := (u, v) :: edges
  return .listed order edges

/-- Attaching one copy of a board is a bridge of one edge. -/
def readNamed (names : List String) : (depth : Nat) → String → Option Named
  | 0, _ => none
  | depth + 1, text => do
    let (operation, '(' :: rest) := text.toList.span (·.isAlpha) | readSimple names text
    let [left, u, right, v, n] := splitOutside ';' rest.dropLast | none
    let length ← readLength names n
    guard (rest.getLast? == some ')' && n != "0" && length.constant ≤ 4000000)
    guard (String.ofList operation == "bridge" || String.ofList operation == "attach" && n == "1")
    return .bridge (← readNamed names depth left) (← u.toNat?) (← readNamed names depth right) (← v.toNat?) length

/-- A board, and its parameters in the order in which they come. -/
def readBoard (text : String) : Option (Named × List String) := do
  if let some code := text.dropPrefix? "g6:" then return (← readSix code.toString, [])
  let sums ← (text.splitOn "{").tail.mapM fun rest => readTerms (((rest.splitOn "}").headD "").replace " " "")
  let names := ((sums.flatten.map (·.2)).filter (· != "")).eraseDups
  return (← readNamed names 32 (text.replace " " ""), names)
