import GraphGames.Soundness
import Lean

/-! # The build fails if the theorems rest on anything unusual, or if the program may run other code than they speak of -/

open Lean Elab Command

run_cmd do
  for name in [``GraphGames.check_sound, ``GraphGames.check_arcKayles, ``GraphGames.sprague_grundy] do
    let axioms ← collectAxioms name
    logInfo m!"{name} rests on the axioms {axioms}"
    unless axioms.all [``propext, ``Classical.choice, ``Quot.sound].contains do
      throwError "{name} rests on more than Lean's three standard axioms"

run_cmd do
  let env ← getEnv
  for module in env.header.moduleNames, data in env.header.moduleData do
    if module.getRoot == `GraphGames then
      for info in data.constants do
        -- Lean compiles a recursive definition by way of such a copy.
        let isCopy := (Compiler.isUnsafeRecName? info.name).isSome
        if info.isAxiom || (!isCopy && (info.isUnsafe || info.isPartial)) || isExtern env info.name ||
            (Compiler.getImplementedBy? env info.name).isSome then
          throwError "{info.name} is an axiom, is unsafe or partial, or is implemented by other code"
