import GraphGames.Soundness
import Program.Naming
import Program.Printing

/-! # `graphgames-verify FILE [--graph BOARD]`: runs `check`, and prints the claim with its graph -/

open GraphGames

def usage := "Usage: graphgames-verify FILE... [--graph BOARD]

Checks each certificate with a checker that is proved correct in Lean, and prints the claim with its graph.
With --graph it builds the board itself, and accepts only a proof about that. The boards are path:N, cycle:N, grid:RxC,
spider:A,B,C, star:N, theta:A,B,C, petersen:N,K, toeplitz:N,A,B, queens:RxC, hex:RxC and bridgit:N, and any two as
'bridge(G; U; H; V; N)' or 'attach(G; U; H; V; 1)'. g6:TEXT is graph6 or sparse6, with up to 62 vertices.
For a period, write lengths in braces: 'spider:1,{m},{2*n+1}'.
The exit code is 0 if every proof holds, and 1 if not."

def verify (path : String) (isAlone : Bool) (board : Option (String × Named × List String)) : IO Bool := do
  let plain := escaped fun c => isPrintable c || c == 'è'
  match ← ((check · (board.map (·.2.1))) <$> IO.FS.readBinFile path).catchExceptions fun error => pure (.error s!"{error}") with
  | .ok (result, ids) =>
    let lines := describe result (board.elim ids (·.2.2.toArray)) (board.map (·.1))
    -- A reader such as `head` may close the pipe.
    try (if isAlone then lines else plain s!"{path}:" :: lines).forM IO.println
    catch | .resourceVanished .. => pure () | error => throw error
    return true
  | .error reason =>
    IO.eprintln (plain s!"{path} proves nothing: {reason.replace "\n " ""}")
    return false

def main (words : List String) : IO UInt32 := do
  if words == ["--help"] || words == ["-h"] then IO.println usage; return 0
  let (paths, board) ← match words.span (· != "--graph") with
    | (paths, []) => pure (paths, none)
    | (before, _ :: after) =>
      let some named := after.head?.bind readBoard | IO.eprintln s!"There is no such board or family.\n\n{usage}"; return 2
      pure (before ++ after.tail, some (after.headD "", named))
  if paths.isEmpty then IO.eprintln usage; return 2
  return if (← paths.mapM (verify · (paths.length == 1) board)).all id then 0 else 1
