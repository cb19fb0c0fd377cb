import GraphGames.Definitions

/-! # What follows `--graph` -/

open GraphGames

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


/-- A sum such as `2*n+m-1`, as its terms: a factor, and a name or none. -/
def readTerms (text : String) : Option (List (Int × String)) :=
  (((text.replace " " "").replace "-" "+-").splitOn "+").mapM fun term => do
    let factors ← (term.splitOn "*").mapM fun word => do
      let (number, name) := word.toList.span (!·.isAlpha)
      guard (name.all (·.isAlpha))
      return (← if number.isEmpty && !name.isEmpty then some 1 else (String.ofList number).toInt?, String.ofList name)
    let names := (factors.map (·.2)).filter (· != "")
    guard (names.length ≤ 1)
    return (factors.foldl (· * ·.1) 1, names.headD "")

/-- A family with its lengths in braces, and its parameters in the order in which they come. -/
def readFamily (text : String) : Option (Subject × List String) := do
  let [kind, rest] := text.splitOn ":" | none
  let words := if kind != "grid" then rest.splitOn "," else
    if rest.startsWith "{" then (rest.replace "}x" "},").splitOn "," else (rest.replace "x{" ",{").splitOn ","
  let (braces, numbers) := words.partition fun word => word.startsWith "{" && word.endsWith "}"
  let (sums, fixed) := (← braces.mapM fun word => readTerms (String.ofList word.toList.tail.dropLast), ← numbers.mapM String.toNat?)
  let names := ((sums.flatten.map (·.2)).filter (· != "")).eraseDups
  guard (fixed.sum ≤ 1024 && sums.flatten.all fun (factor, name) => name == "" || 0 ≤ factor)
  let total (terms : List (Int × String)) name := ((terms.filter (·.2 == name)).map (·.1)).sum
  let family : Family ← match kind, fixed, braces.length, words.head? == braces.head? with
    | "path", [], 1, _ => some .path
    | "cycle", [], 1, _ => some .cycle
    | "grid", [rows], 1, false => some (.gridOfRows rows)
    | "grid", [columns], 1, true => some (.gridOfColumns columns)
    | "spider", _, others + 1, _ => some (.spider fixed (others + 1))
    | "petersen", [k], 1, true => some (.petersen k)
    | "toeplitz", _, 1, true => some (.toeplitz fixed)
    | _, _, _, _ => none
  return (.family family (sums.map fun terms => ⟨total terms "", names.map (total terms · |>.toNat)⟩), names)

def readSubject (text : String) : Option (Subject × List String) := (readBoard text).map (.board ·, []) <|> readFamily text
