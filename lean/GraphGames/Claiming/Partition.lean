import GraphGames.Claiming.Lehman

/-! # Union–find, which knows exactly what its edges join -/

namespace GraphGames

structure Partition (ends : Nat → Nat × Nat) (X : Region) where
  parents : Array Nat
  sizes : Array Nat
  sound : ∃ root : Nat → Nat, (∀ v, root (parents.getD v v) = root v) ∧ (∀ v, parents.getD v v = v → root v = v) ∧
    ∀ u v, root u = root v ↔ Linked ends X u v

/-- The root, if it is within so many steps. -/
def climb (parents : Array Nat) : Nat → Nat → Option Nat
  | 0, _ => none
  | fuel + 1, v => if parents.getD v v = v then some v else climb parents fuel (parents.getD v v)

theorem climb_eq {parents : Array Nat} {root : Nat → Nat} (up : ∀ v, root (parents.getD v v) = root v)
    (top : ∀ v, parents.getD v v = v → root v = v) {fuel v r} (h : climb parents fuel v = some r) : root v = r ∧ root r = r := by
  fun_induction climb parents fuel v <;> grind

namespace Partition
variable {ends : Nat → Nat × Nat} {X Y : Region}

def cast (p : Partition ends X) (same : ∀ e, X e ↔ Y e) : Partition ends Y :=
  ⟨p.parents, p.sizes, (funext fun e => propext (same e) : X = Y) ▸ p.sound⟩

def discrete (order : Nat) : Partition ends fun _ => False :=
  ⟨.range order, .replicate order 1, id, by simp [Array.getD], by simp, fun u v => ⟨fun h => (show u = v from h) ▸ Joined.stay, fun h => by
    induction h <;> simp_all⟩⟩

def tooDeep := "the partition is too deep"

def joins (p : Partition ends X) (u v : Nat) : Except String { yes : Bool // yes ↔ Linked ends X u v } :=
  match one : climb p.parents 64 u, two : climb p.parents 64 v with
  | some a, some b => return ⟨a == b, by
      obtain ⟨root, up, top, same⟩ := p.sound
      simp [← same, (climb_eq up top one).1, (climb_eq up top two).1]⟩
  | _, _ => throw tooDeep

def add (p : Partition ends X) (x : Nat) : Except String (Partition ends fun e => X e ∨ e = x) :=
  let ⟨parents, sizes, sound⟩ := p
  match one : climb parents 64 (ends x).1, two : climb parents 64 (ends x).2 with
  | some a, some b =>
    let ⟨(low, high), either⟩ : { pair : Nat × Nat // pair = (a, b) ∨ pair = (b, a) } :=
      if sizes.getD a 0 ≤ sizes.getD b 0 then ⟨(a, b), .inl rfl⟩ else ⟨(b, a), .inr rfl⟩
    if inside : low < parents.size then
      let sizes := if low = high then sizes else sizes.setIfInBounds high (sizes.getD low 0 + sizes.getD high 0)
      return ⟨parents.set low high, sizes, by
        obtain ⟨root, up, top, same⟩ := sound
        have one := climb_eq up top one
        have two := climb_eq up top two
        have parent v : (parents.set low high).getD v v = if v = low then high else parents.getD v v := by
          simp only [Array.getD_eq_getD_getElem?, Array.getElem?_set]; grind
        refine ⟨fun v => if root v = low then high else root v, fun v => ?_, fun v => ?_, fun u v => ?_⟩
        · have := up v
          simp only [parent]; clear parent up top same; grind
        · have := top v
          simp only [parent]; clear parent up top same; grind
        · simp only [Linked.insert, ← same]; clear parent up top same; grind⟩
    else throw "an edge has no such end"
  | _, _ => throw tooDeep

def addAll {X : Region} (p : Partition ends X) : (edges : List Nat) → Except String (Partition ends fun e => X e ∨ e ∈ edges)
  | [] => return p.cast (by simp)
  | x :: rest => do return (← (← p.add x).addAll rest).cast (by grind)

end Partition
end GraphGames
