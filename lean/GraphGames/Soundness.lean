import GraphGames.Checker.Proof

/-! # The function that the program runs, and the theorems about it -/

namespace GraphGames

/-- A claim and the ids of its vertices, or the reason why the file proves nothing. -/
def check (file : ByteArray) : Except String (Claim × Array String) :=
  (certify file).map fun certified => (certified.claim, certified.ids)

variable {file : ByteArray} {claim : Claim} {ids : Array String}

/-- Whatever the bytes, a claim that is returned is true. -/
theorem check_sound (accepted : check file = .ok (claim, ids)) : claim.Holds := by
  unfold check at accepted
  cases result : certify file <;> rw [result] at accepted <;> cases accepted
  exact Certified.holds _

/-- In Arc Kayles, the mover wins within as many rounds as there are vertices, unless the value claimed is 0. -/
theorem check_arcKayles (accepted : check file = .ok (claim, ids)) (rule : claim.rule = .arcKayles)
    (normal : claim.misere = false) :
    WinsArcKaylesWithin claim.graph.vertices.length claim.graph ↔ claim.value ≠ some 0 := by
  rw [winsArcKaylesWithin_iff, ← rule, ← normal]
  exact (check_sound accepted).1.1

end GraphGames
