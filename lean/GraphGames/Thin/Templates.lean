import GraphGames.Checker.Moves
import GraphGames.Thin.Pieces

/-!
# Finitely many moves of samples stand for all moves at all lengths

A *regime* gives each arm its links, or says that it is long. Each long arm gets one site in its middle, which serves every
move that keeps near the ends. Any other move *cuts* one arm, and then that arm has a site on each side of it.
-/

namespace GraphGames
open Graph Rule Shape

variable {rule : Rule} {G : Graph} {X : List Nat}

def Rule.most : Rule → Nat
  | .arcKayles => 2
  | .nodeKayles | .oddDeletion => 1
  | .octal digits => digits.length

theorem Rule.Allows.length_le (allowed : rule.Allows G X) : X.length ≤ rule.most := by
  cases rule with
  | octal digits =>
    refine Nat.le_of_not_lt fun (long : digits.length < _) => ?_
    have permits := allowed.2.2.2.2
    rw [List.getD_eq_getElem?_getD, List.getElem?_eq_none (by omega)] at permits
    simp [Permits] at permits
  | _ => simp only [Allows, most] at *; grind

/-- A connected set whose edges are short keeps near any of its vertices. -/
theorem Rule.Patch.within {n reach y : Nat} (patch : Patch G X) (mem : y ∈ X) (few : X.length ≤ n + 1)
    (short : ∀ u ∈ X, ∀ w, G.Adjacent u w → y ≤ u + n * reach → u ≤ y + n * reach → u ≤ w + reach ∧ w ≤ u + reach) :
    ∀ v ∈ X, y ≤ v + n * reach ∧ v ≤ y + n * reach := by
  suffices ∀ k ≤ n, ∃ S : List Nat, S.Nodup ∧ S ⊆ X ∧ y ∈ S ∧ (∀ v ∈ S, y ≤ v + k * reach ∧ v ≤ y + k * reach) ∧
    (X ⊆ S ∨ S.length = k + 1) by
    obtain ⟨S, distinct, sub, _, near, all | length⟩ := this n (Nat.le_refl _)
    · exact fun v h => near v (all h)
    · refine fun v h => near v (Classical.byContradiction fun out => ?_)
      have := (List.nodup_cons.2 ⟨out, distinct⟩).length_le_of_subset (List.cons_subset.2 ⟨h, sub⟩)
      simp only [List.length_cons] at this
      omega
  intro k le
  induction k with
  | zero => exact ⟨[y], by simpa⟩
  | succ k ih =>
    obtain ⟨S, distinct, sub, seed, near, full⟩ := ih (by omega)
    have more := Nat.add_one_mul k reach
    have wider v (h : v ∈ S) : y ≤ v + (k + 1) * reach ∧ v ≤ y + (k + 1) * reach := by have := near v h; omega
    by_cases all : X ⊆ S
    · exact ⟨S, distinct, sub, seed, wider, .inl all⟩
    obtain ⟨v, hv, out⟩ : ∃ v ∈ X, v ∉ S := by grind
    obtain ⟨a, b, ha, hb, inside, edge⟩ := (patch.connected y v mem hv).crosses (T := (· ∈ S)) seed out
    have := near a ha
    have := Nat.mul_le_mul_right reach le
    have := short a (sub ha) b edge (by omega) (by omega)
    exact ⟨b :: S, List.nodup_cons.2 ⟨hb, distinct⟩, List.cons_subset.2 ⟨inside, sub⟩, by simp [seed],
      List.forall_mem_cons.2 ⟨by omega, wider⟩, .inr (by simpa using full.resolve_left all)⟩

/-- The fewest links of an arm that is cut. -/
@[inline] def Gauge.least (gauge : Gauge) : Nat := 2 * gauge.margin + gauge.spread + 1

namespace Fragment

def Sound (rule : Rule) (fragment : Fragment) : Prop :=
  fragment.shape.Sound ∧ ∀ j < fragment.arms, let (gauge, link) := (fragment.gauge j, (fragment.shape.arm j).link)
    link.reach ≤ gauge.margin * link.order ∧ (rule.most - 1) * link.reach ≤ gauge.spread * link.order ∧ gauge.least ≤ gauge.sample
deriving Decidable

def InRegime (fragment : Fragment) (regime links : Nat → Nat) : Prop :=
  ∀ j < fragment.arms, regime j = min (links j) (fragment.gauge j).sample
deriving Decidable

def cuts (fragment : Fragment) (regime : Nat → Nat) : List (Option Nat) :=
  ((List.range fragment.arms).filter fun j => regime j = (fragment.gauge j).sample).map some ++ [none]

/-- The links that the two sides of a cut have to share. -/
def room (fragment : Fragment) (links : Nat → Nat) : Option Nat → Nat
  | none => 0
  | some j => links j - (fragment.gauge j).least

/-- The amount 0 goes to the left of a cut, and the amount j + 1 to the middle of the arm j, or to the right of its cut. -/
def amounts (fragment : Fragment) (links : Nat → Nat) (cut : Option Nat) (left : Nat) : List Nat :=
  left :: (List.range fragment.arms).map fun j =>
    if cut = some j then fragment.room links cut - left else links j - (fragment.gauge j).sample

theorem mem_cuts {fragment : Fragment} {regime : Nat → Nat} {j : Nat} :
    some j ∈ fragment.cuts regime ↔ j < fragment.arms ∧ regime j = (fragment.gauge j).sample := by
  simp [cuts]

theorem amounts_succ {fragment : Fragment} {links cut left j} (lt : j < fragment.arms) :
    (fragment.amounts links cut left).getD (j + 1) 0 =
      if cut = some j then fragment.room links cut - left else links j - (fragment.gauge j).sample := by
  simp [amounts, lt]

end Fragment

structure Template where
  fragment : Fragment
  regime : Nat → Nat
  cut : Option Nat
  frame : Frame
  /-- The vertices that no move may touch, or with a cut the only ones that it may. -/
  ranges : List (Nat × Nat)

namespace Template

def links (fragment : Fragment) (regime : Nat → Nat) (cut : Option Nat) (j : Nat) : Nat :=
  if cut = some j then (fragment.gauge j).least else regime j

/-- Where the link `i` of the arm `j` starts. -/
def place (frame : Frame) (j i : Nat) : Nat := frame.shape.start frame.links j + i * (frame.shape.arm j).link.order

def make (fragment : Fragment) (regime : Nat → Nat) (cut : Option Nat) : Template :=
  let bare : Frame := ⟨fragment.shape, links fragment regime cut, []⟩
  let long := (List.range fragment.arms).filter fun j => regime j = (fragment.gauge j).sample
  let sites := long.flatMap fun j =>
    let { strip, inset, sample, .. } := fragment.gauge j
    if cut = some j then [⟨0, place bare j inset, strip⟩, ⟨j + 1, place bare j (bare.links j - inset - 2 * strip.radius - 1), strip⟩]
    else [⟨j + 1, place bare j (sample / 2 - strip.radius), strip⟩]
  let range j :=
    let { margin, spread, sample, .. } := fragment.gauge j
    if cut.isSome then (place bare j margin, place bare j (margin + spread + 1))
    else (place bare j (margin + spread), place bare j (sample - margin - spread))
  ⟨fragment, regime, cut, { bare with sites }, (cut.elim long ([·])).map range⟩

def inZone (template : Template) (v : Nat) : Bool :=
  template.ranges.any (fun (low, high) => low ≤ v && v < high) == template.cut.isSome

/-- Of the moves in a cut's zone, those that start in its first link stand for all their shifts. -/
def selects (template : Template) (X : List Nat) : Bool :=
  X.all template.inZone && template.cut.all fun j => X.any (· < place template.frame j ((template.fragment.gauge j).margin + 1))

def Sound (template : Template) (board : Board) : Prop :=
  let { fragment, regime, cut, frame, .. } := template
  frame.Sound ∧
  (∀ v < board.order, template.inZone v → ∀ site ∈ frame.sites, ¬site.Holds v ∧ site.centre ∉ board.near v) ∧
  (∀ j < fragment.arms, (frame.length j).amounts =
    if cut = some j then [0, j + 1] else if regime j = (fragment.gauge j).sample then [j + 1] else []) ∧
  ∀ j ∈ cut, between frame.sites (frame.shape.start frame.links j) (place frame j (fragment.gauge j).margin) = [0]

instance {template : Template} {board : Board} : Decidable (template.Sound board) :=
  inferInstanceAs (Decidable (_ ∧ _ ∧ _ ∧ ∀ j ∈ template.cut, _))

variable {fragment : Fragment} {regime c : Nat → Nat} {cut : Option Nat} {left j : Nat}

def IsSound (fragment : Fragment) (regime : Nat → Nat) (cut : Option Nat) : Prop :=
  (make fragment regime cut).Sound (fragment.shape.board (links fragment regime cut))

theorem drawn_eq (ready : IsSound fragment regime cut) (sound : fragment.Sound rule) (within : fragment.InRegime regime c)
    (mem : cut ∈ fragment.cuts regime) (le : left ≤ fragment.room c cut) (lt : j < fragment.arms) :
    (make fragment regime cut).frame.drawn ((fragment.amounts c cut left).getD · 0) j = c j := by
  have amounts : ((make fragment regime cut).frame.length j).amounts =
    if cut = some j then [0, j + 1] else if regime j = (fragment.gauge j).sample then [j + 1] else [] := ready.2.2.1 j lt
  have base : ((make fragment regime cut).frame.length j).links = links fragment regime cut j := rfl
  have own := @Fragment.amounts_succ fragment c cut left j lt
  have := within j lt
  have : (fragment.gauge j).least ≤ (fragment.gauge j).sample := (sound.2 j lt).2.2
  rw [Frame.drawn, Length.at, amounts, base, links]
  split
  next same =>
    subst same
    have := Fragment.mem_cuts.1 mem
    have first : (fragment.amounts c (some j) left).getD 0 0 = left := rfl
    simp only [List.map_cons, List.map_nil, List.sum_cons, List.sum_nil, own, first, if_true, Fragment.room] at le ⊢
    omega
  next other =>
    split <;> simp only [List.map_cons, List.map_nil, List.sum_cons, List.sum_nil, own, if_neg other] <;> omega

theorem lift_start (ready : IsSound fragment regime cut) (sound : fragment.Sound rule) (within : fragment.InRegime regime c)
    (mem : cut ∈ fragment.cuts regime) (le : left ≤ fragment.room c cut) (lt : j ≤ fragment.arms) :
    lift (make fragment regime cut).frame.sites ((fragment.amounts c cut left).getD · 0)
      (fragment.shape.start (links fragment regime cut) j) = fragment.shape.start c j :=
  (Frame.Sound.lift_start ready.1 j).trans (start_congr fun _ h => drawn_eq ready sound within mem le (by omega))

theorem clear (ready : IsSound fragment regime cut) (selected : (make fragment regime cut).selects X)
    (sub : ∀ v ∈ X, v ∈ (fragment.shape.board (links fragment regime cut)).graph.vertices) :
    ∀ x ∈ X, Clear (make fragment regime cut).frame.sites (fragment.shape.board (links fragment regime cut)).graph x :=
  fun x h site mem => (ready.2.1 x (Board.mem_graph.1 (sub x h)) (List.all_eq_true.1 (Bool.and_eq_true_iff.1 selected).1 x h)
    site mem).imp_right (mt Board.mem_near.2)

/-- A move deep in a long arm keeps to a few links of it. -/
private theorem exists_cut (sound : fragment.Sound rule) (lt : j < fragment.arms) (allowed : rule.Allows (fragment.shape.graph c) X)
    {y : Nat} (mem : y ∈ X)
    (low : fragment.shape.start c j + ((fragment.gauge j).margin + (fragment.gauge j).spread) * (fragment.shape.arm j).link.order ≤ y)
    (high : y + ((fragment.gauge j).margin + (fragment.gauge j).spread) * (fragment.shape.arm j).link.order <
      fragment.shape.start c j + fragment.shape.size c j) :
    ∃ left ≤ fragment.room c (some j), let zone i := fragment.shape.start c j + (left + (fragment.gauge j).margin + i) *
      (fragment.shape.arm j).link.order
      (∃ u ∈ X, u < zone 1) ∧ ∀ u ∈ X, zone 0 ≤ u ∧ u < zone ((fragment.gauge j).spread + 1) := by
  obtain ⟨margin, spread, _⟩ := sound.2 j lt
  have pos := (sound.1.2 j lt).1.1
  have few : X.length ≤ rule.most - 1 + 1 := by have := allowed.length_le; omega
  have deep u w := @adjacent_deep fragment.shape c j u w sound.1 lt
  simp only [Fragment.room, Gauge.least, size, Nat.add_mul] at *
  generalize (fragment.shape.arm j).link.order = order, (fragment.shape.arm j).link.reach = reach, fragment.shape.start c j = start,
    (fragment.gauge j).margin = m, (fragment.gauge j).spread = s at *
  have near := allowed.patch.within (reach := reach) mem few fun u _ w edge _ _ => deep u w (by omega) (by omega) edge
  obtain ⟨least, found⟩ := Option.isSome_iff_exists.1 (List.isSome_min?_of_mem mem)
  obtain ⟨first, lowest⟩ := List.min?_eq_some_iff.1 found
  have nearer := allowed.patch.within (reach := reach) first few fun u h w edge _ _ =>
    have := near u h; deep u w (by omega) (by omega) edge
  have := near _ first
  have := lowest y mem
  have split := Nat.div_add_mod' (least - start - m * order) order
  have := Nat.mod_lt (least - start - m * order) pos
  generalize (least - start - m * order) / order = left at split
  have : left + (2 * m + s) < c j := Nat.lt_of_mul_lt_mul_right (a := order) (by simp only [Nat.two_mul, Nat.add_mul]; omega)
  exact ⟨left, by omega, ⟨least, first, by omega⟩, fun u h => by have := nearer u h; have := lowest u h; omega⟩

theorem covers (ready : ∀ cut ∈ fragment.cuts regime, IsSound fragment regime cut) (sound : fragment.Sound rule)
    (within : fragment.InRegime regime c) (allowed : rule.Allows (fragment.shape.graph c) X) :
    ∃ cut ∈ fragment.cuts regime, ∃ left ≤ fragment.room c cut, (make fragment regime cut).selects
      (X.map (fold (make fragment regime cut).frame.sites ((fragment.amounts c cut left).getD · 0))) := by
  have plain : none ∈ fragment.cuts regime := by simp [Fragment.cuts]
  by_cases near : (make fragment regime none).selects
    (X.map (fold (make fragment regime none).frame.sites ((fragment.amounts c none 0).getD · 0)))
  · exact ⟨none, plain, 0, Nat.le_refl _, near⟩
  obtain ⟨y, mem, j, lt, long, low, high⟩ : ∃ y ∈ X, ∃ j < fragment.arms, regime j = (fragment.gauge j).sample ∧
      let v := fold (make fragment regime none).frame.sites ((fragment.amounts c none 0).getD · 0) y
      place (make fragment regime none).frame j ((fragment.gauge j).margin + (fragment.gauge j).spread) ≤ v ∧
      v < place (make fragment regime none).frame j ((fragment.gauge j).sample - (fragment.gauge j).margin -
        (fragment.gauge j).spread) := by
    generalize fold _ _ = down at near
    simpa [selects, inZone, make, place, and_assoc] using near
  clear near
  have starts j le := @lift_start rule fragment regime c none 0 j (ready _ plain) sound within plain (Nat.le_refl _) le
  rw [le_fold] at low
  rw [fold_lt] at high
  have first := starts j (by omega)
  have last := starts (j + 1) lt
  have least : 2 * (fragment.gauge j).margin + (fragment.gauge j).spread + 1 ≤ (fragment.gauge j).sample := (sound.2 j lt).2.2
  obtain ⟨left, le, anchor, zone⟩ := exists_cut sound lt allowed mem
    (by
      have := @lift_le (make fragment regime none).frame.sites ((fragment.amounts c none 0).getD · 0) _ _
        (Nat.le_add_right (fragment.shape.start (links fragment regime none) j)
          (((fragment.gauge j).margin + (fragment.gauge j).spread) * (fragment.shape.arm j).link.order))
      change lift _ _ (fragment.shape.start (links fragment regime none) j + _ * (fragment.shape.arm j).link.order) ≤ _ at low
      omega)
    (by
      change _ < lift _ _ (fragment.shape.start (links fragment regime none) j + _ * (fragment.shape.arm j).link.order) at high
      obtain ⟨k, sample⟩ : ∃ k, (fragment.gauge j).sample = (fragment.gauge j).margin + (fragment.gauge j).spread + k :=
        Nat.exists_eq_add_of_le (by omega)
      rw [show (fragment.gauge j).sample - (fragment.gauge j).margin - (fragment.gauge j).spread = k by omega] at high
      have size : fragment.shape.size (links fragment regime none) j =
          ((fragment.gauge j).margin + (fragment.gauge j).spread) * (fragment.shape.arm j).link.order + k *
            (fragment.shape.arm j).link.order := by
        rw [← Nat.add_mul, ← sample, ← long]; rfl
      have := @lift_le (make fragment regime none).frame.sites ((fragment.amounts c none 0).getD · 0)
        (fragment.shape.start (links fragment regime none) j + k * (fragment.shape.arm j).link.order)
        (fragment.shape.start (links fragment regime none) (j + 1)) (by rw [start_succ]; omega)
      simp only [start_succ] at this last
      omega)
  have cuts := Fragment.mem_cuts.2 ⟨lt, long⟩
  refine ⟨some j, cuts, left, le, ?_⟩
  have first := lift_start (j := j) (ready _ cuts) sound within cuts le (by omega)
  have before := (ready _ cuts).2.2.2 j rfl
  have step := Frame.Sound.lift_arm (frame := (make fragment regime (some j)).frame) (e :=
    ((fragment.amounts c (some j) left).getD · 0)) (j := j)
    (b := place (make fragment regime (some j)).frame j (fragment.gauge j).margin) (ready _ cuts).1 (Nat.le_refl _)
      (Nat.le_add_right _ _)
    (Nat.add_le_add_left (Nat.mul_le_mul_right _ (by simp only [make, links, if_true, Gauge.least]; omega)) _)
  rw [show between (make fragment regime (some j)).frame.sites
    ((make fragment regime (some j)).frame.shape.start (make fragment regime (some j)).frame.links j)
    (place (make fragment regime (some j)).frame j (fragment.gauge j).margin) = [0] from before, show (List.map _ [0]).sum =
      left from rfl] at step
  have beyond i := @lift_le (make fragment regime (some j)).frame.sites ((fragment.amounts c (some j) left).getD · 0)
    (place (make fragment regime (some j)).frame j (fragment.gauge j).margin)
    (place (make fragment regime (some j)).frame j ((fragment.gauge j).margin + i))
    (Nat.add_le_add_left (Nat.mul_le_mul_right _ (Nat.le_add_right _ _)) _)
  have one := beyond 1
  have two := beyond ((fragment.gauge j).spread + 1)
  clear beyond before starts last low high
  generalize (make fragment regime (some j)).frame.sites = sites at *
  generalize (fun i => (fragment.amounts c (some j) left).getD i 0) = e at *
  simp only [selects, inZone, make, place, Option.elim, List.map, List.any, Option.isSome, if_true, Option.all, Bool.or_false, beq_true,
    Bool.and_eq_true, List.all_map, List.any_map, List.all_eq_true, List.any_eq_true, Function.comp, decide_eq_true_eq, le_fold,
      fold_lt,
    Nat.add_mul, Nat.add_assoc] at step one two anchor zone ⊢
  exact ⟨fun u h => by have := zone u h; omega, anchor.imp fun u h => ⟨h.1, by omega⟩⟩

end Template
end GraphGames
