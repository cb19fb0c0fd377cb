import GraphGames.Thin.Templates

/-! # Reading what a move leaves as cores with arms. Nothing is proved here, since whatever it yields is checked. -/

namespace GraphGames

def mostArms := 4

def Gauge.make (rule : Rule) (origin : Nat) (link : Block) (repeats : Repeat) : Except String Gauge := do
  let some strip := (List.range' link.span 18).findSome? (Strip.make? link) | throw "the links do not form one connected strip"
  -- A window ends with the first vertex of a link, whose others may hang on one link more.
  let inset := strip.radius - link.span + min 1 (link.order - 1)
  let (window, gap) := (2 * strip.radius + 1, inset + if rule = .nodeKayles then link.span else 0)
  let (margin, spread) := (inset + window + gap, (rule.most - 1) * link.span)
  return { origin, strip, inset, margin, spread, sample := 2 * (margin + spread + gap) + window, repeats }

/-- An arm's sample needs room for its window, and for the moves of the view that reach it. A ring's cannot shrink. -/
def Fragment.views (fragment : Fragment) : List View :=
  (none :: (List.range fragment.arms).map some).map fun focus =>
    let gauges := fragment.gauges.mapIdx fun j gauge =>
      if focus == some j || (fragment.shape.arm j).ring then gauge
      else if focus.isSome then { gauge with sample := 2 * (gauge.inset + gauge.strip.radius) + 1 }
      else { gauge with margin := 0, sample := gauge.sample - 2 * gauge.margin }
    { fragment with gauges, focus }

def sortedPairs (pairs : List (Nat × Nat)) : List (Nat × Nat) :=
  (pairs.mergeSort fun e f => e.1 < f.1 || (e.1 == f.1 && e.2 ≤ f.2)).eraseReps

/-- The graph on these vertices, renumbered by their place. -/
def Board.part (board : Board) (vertices : Array Nat) (place : Nat → Option Nat) : Block :=
  ⟨vertices.size, sortedPairs <| vertices.toList.zipIdx.flatMap fun (v, i) =>
    (board.near v).filterMap fun w => (place w).bind fun j => if i < j then some (i, j) else none⟩

/-- Each vertex's component, counting from 1, or 0 if it is not `inside`; and how many there are. -/
@[specialize] def Board.label (board : Board) (inside : Nat → Bool) : Array Nat × Nat := Id.run do
  let mut (labels, count) := (Array.replicate board.order 0, 0)
  for seed in [0:board.order] do
    if labels[seed]! != 0 || !inside seed then continue
    count := count + 1
    let mut stack := [seed]
    repeat
      let v :: rest := stack | break
      stack := rest
      if labels[v]! == 0 && inside v then (labels, stack) := (labels.set! v count, (board.near v).reverseAux rest)
  return (labels, count)

/-- Whole links of one arm that follow each other in one piece. In a ring they may go round. -/
private structure Run where
  (arm label first links : Nat)

private def runsOf (frame : Frame) (labels : Array Nat) (j : Nat) : Array Run := Id.run do
  let (start, arm) := (frame.shape.start frame.links j, frame.shape.arm j)
  let mut runs : Array Run := #[]
  for i in [0:frame.links j] do
    let first := start + i * arm.link.order
    let label := labels[first]!
    if label == 0 || !allBelow (labels[first + ·]! == label) arm.link.order then continue
    if runs.back?.any fun run => run.label == label && run.first + run.links == i then
      runs := runs.modify (runs.size - 1) fun run => { run with links := run.links + 1 }
    else runs := runs.push ⟨j, label, i, 1⟩
  let (some head, some last) := (runs[0]?, runs.back?) | return runs
  if arm.ring && 1 < runs.size && head.label == last.label && head.first == 0 && last.first + last.links == frame.links j then
    return runs.pop.set! 0 { last with links := last.links + head.links }
  return runs

/-- How far into the run a vertex lies. -/
private def Run.place? (frame : Frame) (run : Run) (v : Nat) : Option Nat := do
  let (start, size, order) := (frame.shape.start frame.links run.arm, frame.shape.size frame.links run.arm,
    (frame.shape.arm run.arm).link.order)
  guard (start ≤ v ∧ v < start + size)
  let place := (v - start + size - run.first * order) % size
  guard (place < run.links * order)
  return place

/-- The piece with these runs as its arms, unless an edge joins them to each other. -/
private def readPiece (fragment : Fragment) (frame : Frame) (board : Board) (labels : Array Nat) (label : Nat) (runs : List Run) :
    Option Piece := do
  let mut inArm := Array.replicate board.order false
  let mut spans : Array (Run × Array Nat) := #[]
  for run in runs do
    let (start, size, order) := (frame.shape.start frame.links run.arm, frame.shape.size frame.links run.arm,
      (frame.shape.arm run.arm).link.order)
    let own := Array.ofFn (n := run.links * order) fun p => start + (run.first * order + p) % size
    (inArm, spans) := (own.foldl (·.set! · true) inArm, spans.push (run, own))
  let outer v := ((board.near v).filter fun w => labels[w]! == label && !inArm[w]!).mergeSort
  -- The core is numbered breadth first from the arms, so that few types are copies of another.
  let mut core := if runs.isEmpty then (Array.range board.order).filter (labels[·]! == label) else #[]
  let mut arms : Array Arm := #[]
  for (run, own) in spans do
    let (start, size, arm) := (frame.shape.start frame.links run.arm, frame.shape.size frame.links run.arm, frame.shape.arm run.arm)
    let reach := arm.link.reach
    let mut (head, tail) : List (Nat × Nat) × List (Nat × Nat) := ([], [])
    for p in [0:own.size] do
      if reach ≤ p && p + reach < own.size then continue
      let v := own[p]!
      for w in board.near v do
        if inArm[w]! then
          let q ← run.place? frame w
          guard (!arm.ring || q < p || arm.link.edges.contains (p % arm.link.order, q - p + p % arm.link.order))
      for w in outer v do
        if !core.contains w then core := core.push w
        let behind := (v + size - w) % size
        let isBefore := if arm.ring then p < behind && behind ≤ reach else w < v
        if if w < start then arm.head.contains (w, v - start) else isBefore then head := (core.idxOf w, p) :: head
        if if w < start then arm.tail.contains (w, start + size - 1 - v) else !isBefore then tail :=
          (core.idxOf w, own.size - 1 - p) :: tail
    arms := arms.push ⟨arm.link, sortedPairs head, sortedPairs tail, false⟩
  let mut places := core.zipIdx.foldl (fun places (v, i) => places.set! v (some i)) (Array.replicate board.order none)
  for next in [0:board.order] do
    let some v := core[next]? | break
    for w in outer v do
      if places[w]!.isNone then (places, core) := (places.set! w (some core.size), core.push w)
  let mut (images, sites) := (core, [])
  for (run, own) in spans do
    sites := sites ++ frame.sites.filterMap fun site => (run.place? frame site.start).map ({ site with start := images.size + · })
    images := images ++ own
  return ⟨⟨⟨board.part core (places[·]!), arms.toList⟩, runs.map (fragment.gauge ·.arm)⟩, runs.map (·.links), sites, images⟩

/-- A long run is an arm. So are the short ones, if that gives a type that is `known`; or else they belong to the core. -/
def dissect (known : Fragment → Option Fragment) (fragment : Fragment) (frame : Frame) (board : Board) (gone : List Nat) :
    Except String Dissection := do
  let (labels, count) := board.label (!holds gone ·)
  let runs := (List.range fragment.arms).flatMap fun j => (runsOf frame labels j).toList
  let isLong (run : Run) := (fragment.gauge run.arm).sample ≤ run.links || frame.sites.any fun site =>
    (run.place? frame site.start).isSome
  let mut (pieces, sources) := ([], Array.replicate board.order 0)
  for label in [1:count + 1] do
    let all := runs.filter (·.label == label)
    let long := all.filter isLong
    for (left, right) in long.zip long.tail do
      if left.arm == right.arm then
        let start := frame.shape.start frame.links left.arm
        let (within, _) := board.label fun v => start ≤ v && v < start + frame.shape.size frame.links left.arm && !holds gone v
        let [a, b] := [left, right].map fun run => within[Template.place frame run.arm (run.first + run.links / 2)]! | continue
        if a == b then throw "the family is not thin: a move in the middle does not cut it"
    if mostArms < long.length then throw s!"a fragment has more than {mostArms} arms"
    let familiar := if all.length == long.length then none else do
      let piece ← readPiece fragment frame board labels label all
      return { piece with fragment := ← known piece.fragment }
    let some piece := familiar <|> (readPiece fragment frame board labels label long).map fun piece =>
      { piece with fragment := (known piece.fragment).getD piece.fragment }
      | throw "the family is not thin: a move in the middle does not cut it"
    for i in [0:piece.images.size] do sources := sources.set! piece.images[i]! i
    pieces := piece :: pieces
  return ⟨⟨labels, sources⟩, pieces⟩

end GraphGames
