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

/-- Lean compiles a recursive definition by way of an unchecked copy. This requires the copy's body, with each copy in it
put back, to be the right side of the definition's own unfolding equation, which the kernel has checked. So if the copy
returns, it returns the definition's value. -/
def checkCopy (copy : ConstantInfo) (name : Name) : MetaM Unit := do
  let some equation ← Meta.getUnfoldEqnFor? name (nonRec := true) | throwError "{name} has no unfolding equation"
  let body := copy.value!.replace fun
    | .const other levels => (Compiler.isUnsafeRecName? other).map (.const · levels)
    | _ => none
  Meta.forallTelescope (← getConstInfo equation).type fun _ statement => do
    let some (_, call, unfolded) := statement.eq? | throwError "{equation} is not an equation"
    unless ← Meta.withReducible (Meta.isDefEq (body.beta call.getAppArgs) unfolded) do
      throwError "{copy.name} is not {name} as it was defined"

def audit (info : ConstantInfo) : MetaM Unit := do
  let env ← getEnv
  if isExtern env info.name || (Compiler.getImplementedBy? env info.name).isSome ||
      (Compiler.CSimp.ext.getState env).map.contains info.name then
    throwError "{info.name} is implemented by other code"
  match Compiler.isUnsafeRecName? info.name with
  | some name => checkCopy info name
  | none => if info.isAxiom || info.isUnsafe || info.isPartial then throwError "{info.name} is an axiom, unsafe or partial"

run_meta do
  let env ← getEnv
  for module in env.header.moduleNames, data in env.header.moduleData do
    if module.getRoot == `GraphGames then
      data.constants.forM (withCurrHeartbeats <| audit ·)

/-! A forged copy is caught. It is not compiled, since the code generator stumbles over its name. -/

noncomputable def honest (n : Nat) : Nat := n + 1
noncomputable unsafe def honest._unsafe_rec (n : Nat) : Nat := n + 2

/-- error: honest._unsafe_rec is not honest as it was defined -/
#guard_msgs in
run_meta audit (← getConstInfo ``honest._unsafe_rec)
