import GraphGames.Checker.Moves
import GraphGames.Thin.Pieces

/-!
# Finitely many moves of samples stand for all moves at all lengths

A *view* has the moves that keep within one arm, its *focus*, or without one all other moves. These come close to few
vertices of the other arms, which can then have short samples. A *regime* gives each arm its links, or says that it is long.
Each long arm gets one site in its middle, which serves every move that keeps near the ends. Any other move *cuts* the
focus, and then that arm has a site on each side of it.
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
    (short : ∀ u ∈ X, ∀ w, G.Adjacent u w → y + reach ≤ u + n * reach → u + reach ≤ y + n * reach → u ≤ w + reach ∧ w ≤ u + reach) :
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

def Shape.Within (shape : Shape) (links : Nat → Nat) (X : List Nat) (j : Nat) : Prop :=
  ∀ v ∈ X, shape.start links j ≤ v ∧ v < shape.start links (j + 1)

/-- Whether the move belongs to the view with this focus. -/
def Shape.Sees (shape : Shape) (links : Nat → Nat) (X : List Nat) : Option Nat → Prop
  | some j => shape.Within links X j
  | none => ∀ j < shape.arms.length, ¬shape.Within links X j

namespace Fragment

def InRegime (fragment : Fragment) (regime links : Nat → Nat) : Prop :=
  ∀ j < fragment.arms, regime j = min (links j) (fragment.gauge j).sample
deriving Decidable

/-- The links that the two sides of a cut have to share. -/
def room (fragment : Fragment) (links : Nat → Nat) : Option Nat → Nat
  | none => 0
  | some j => links j - (fragment.gauge j).least

/-- The amount 0 goes to the left of a cut, and the amount j + 1 to the middle of the arm j, or to the right of its cut. -/
def amounts (fragment : Fragment) (links : Nat → Nat) (cut : Option Nat) (left : Nat) : List Nat :=
  left :: (List.range fragment.arms).map fun j =>
    if cut = some j then fragment.room links cut - left else links j - (fragment.gauge j).sample

theorem amounts_succ {fragment : Fragment} {links cut left j} (lt : j < fragment.arms) :
    (fragment.amounts links cut left).getD (j + 1) 0 =
      if cut = some j then fragment.room links cut - left else links j - (fragment.gauge j).sample := by
  simp [amounts, lt]

end Fragment

structure View extends Fragment where
  focus : Option Nat
deriving DecidableEq

namespace View

def Sound (rule : Rule) (view : View) : Prop :=
  view.shape.Sound ∧ ∀ j < view.arms, (∀ i ∈ view.focus, i = j) → let (gauge, link) := (view.gauge j, (view.shape.arm j).link)
    (rule.most - 1) * link.reach ≤ gauge.spread * link.order ∧ gauge.margin + gauge.spread ≤ gauge.sample ∧
    (view.focus = some j → link.reach ≤ gauge.margin * link.order ∧ gauge.least ≤ gauge.sample)
deriving Decidable

def cuts (view : View) (regime : Nat → Nat) : List (Option Nat) :=
  (view.focus.toList.filter fun j => j < view.arms ∧ regime j = (view.gauge j).sample).map some ++ [none]

theorem mem_cuts {view : View} {regime : Nat → Nat} {j : Nat} :
    some j ∈ view.cuts regime ↔ j < view.arms ∧ regime j = (view.gauge j).sample ∧ view.focus = some j := by
  simp [cuts]; grind

theorem Sound.focused {view : View} {j : Nat} (sound : view.Sound rule) (lt : j < view.arms) (focus : view.focus = some j) :
    (view.shape.arm j).link.reach ≤ (view.gauge j).margin * (view.shape.arm j).link.order ∧ (view.gauge j).least ≤ (view.gauge j).sample :=
  (sound.2 j lt (by simp [focus])).2.2 focus

end View

structure Template where
  view : View
  regime : Nat → Nat
  cut : Option Nat
  frame : Frame
  /-- The vertices that no move may touch, or with a cut the only ones that it may. -/
  ranges : List (Nat × Nat)

namespace Template

def links (view : View) (regime : Nat → Nat) (cut : Option Nat) (j : Nat) : Nat :=
  if cut = some j then (view.gauge j).least else regime j

/-- Where the link `i` of the arm `j` starts. -/
def place (frame : Frame) (j i : Nat) : Nat := frame.shape.start frame.links j + i * (frame.shape.arm j).link.order

def make (view : View) (regime : Nat → Nat) (cut : Option Nat) : Template :=
  let bare : Frame := ⟨view.shape, links view regime cut, []⟩
  let long := (List.range view.arms).filter fun j => regime j = (view.gauge j).sample
  let sites := long.flatMap fun j =>
    let { strip, inset, sample, .. } := view.gauge j
    if cut = some j then [⟨0, place bare j inset, strip⟩, ⟨j + 1, place bare j (bare.links j - inset - 2 * strip.radius - 1), strip⟩]
    else [⟨j + 1, place bare j (sample / 2 - strip.radius), strip⟩]
  let range j :=
    let { margin, spread, sample, .. } := view.gauge j
    if cut.isSome then (place bare j margin, place bare j (margin + spread + 1))
    else (place bare j (margin + spread), place bare j (sample - margin - spread))
  ⟨view, regime, cut, { bare with sites }, (cut.elim (long.filter fun j => view.focus.all (· = j)) ([·])).map range⟩

def inZone (template : Template) (v : Nat) : Bool :=
  let start := template.frame.shape.start template.frame.links
  template.ranges.any (fun (low, high) => low ≤ v && v < high) == template.cut.isSome &&
    (template.cut.isSome || template.view.focus.all fun j => start j ≤ v && v < start (j + 1))

/-- Of the moves in a cut's zone, those that start in its first link stand for all their shifts. -/
def selects (template : Template) (X : List Nat) : Bool :=
  X.all template.inZone && template.cut.all fun j => X.any (· < place template.frame j ((template.view.gauge j).margin + 1))

def Sound (template : Template) (board : Board) : Prop :=
  let { view, regime, cut, frame, .. } := template
  frame.Sound ∧
  (∀ v < board.order, template.inZone v → ∀ site ∈ frame.sites, ¬site.Holds v ∧ site.centre ∉ board.near v) ∧
  (∀ j < view.arms, (frame.length j).amounts =
    if cut = some j then [0, j + 1] else if regime j = (view.gauge j).sample then [j + 1] else []) ∧
  ∀ j ∈ cut, between frame.sites (frame.shape.start frame.links j) (place frame j (view.gauge j).margin) = [0]

instance {template : Template} {board : Board} : Decidable (template.Sound board) :=
  inferInstanceAs (Decidable (_ ∧ _ ∧ _ ∧ ∀ j ∈ template.cut, _))

variable {view : View} {regime c : Nat → Nat} {cut : Option Nat} {left j : Nat}

def IsSound (view : View) (regime : Nat → Nat) (cut : Option Nat) : Prop :=
  (make view regime cut).Sound (view.shape.board (links view regime cut))

theorem drawn_eq (ready : IsSound view regime cut) (sound : view.Sound rule) (within : view.InRegime regime c)
    (mem : cut ∈ view.cuts regime) (le : left ≤ view.room c cut) (lt : j < view.arms) :
    (make view regime cut).frame.drawn ((view.amounts c cut left).getD · 0) j = c j := by
  have amounts : ((make view regime cut).frame.length j).amounts =
    if cut = some j then [0, j + 1] else if regime j = (view.gauge j).sample then [j + 1] else [] := ready.2.2.1 j lt
  have base : ((make view regime cut).frame.length j).links = links view regime cut j := rfl
  have own := @Fragment.amounts_succ view.toFragment c cut left j lt
  have := within j lt
  rw [Frame.drawn, Length.at, amounts, base, links]
  split
  next same =>
    subst same
    obtain ⟨_, _, focus⟩ := View.mem_cuts.1 mem
    have := (sound.focused lt focus).2
    have first : (view.amounts c (some j) left).getD 0 0 = left := rfl
    simp only [List.map_cons, List.map_nil, List.sum_cons, List.sum_nil, own, first, if_true, Fragment.room] at le ⊢
    omega
  next other =>
    split <;> simp only [List.map_cons, List.map_nil, List.sum_cons, List.sum_nil, own, if_neg other] <;> omega

theorem lift_start (ready : IsSound view regime cut) (sound : view.Sound rule) (within : view.InRegime regime c)
    (mem : cut ∈ view.cuts regime) (le : left ≤ view.room c cut) (lt : j ≤ view.arms) :
    lift (make view regime cut).frame.sites ((view.amounts c cut left).getD · 0)
      (view.shape.start (links view regime cut) j) = view.shape.start c j :=
  (Frame.Sound.lift_start ready.1 j).trans (start_congr fun _ h => drawn_eq ready sound within mem le (by omega))

theorem clear (ready : IsSound view regime cut) (selected : (make view regime cut).selects X)
    (sub : ∀ v ∈ X, v ∈ (view.shape.board (links view regime cut)).graph.vertices) :
    ∀ x ∈ X, Clear (make view regime cut).frame.sites (view.shape.board (links view regime cut)).graph x :=
  fun x h site mem => (ready.2.1 x (Board.mem_graph.1 (sub x h)) (List.all_eq_true.1 (Bool.and_eq_true_iff.1 selected).1 x h)
    site mem).imp_right (mt Board.mem_near.2)

/-- A move that reaches deep into an arm keeps within it. -/
private theorem within_of_deep (sound : view.shape.Sound) (lt : j < view.arms) (allowed : rule.Allows (view.shape.graph c) X)
    {y depth : Nat} (mem : y ∈ X) (enough : (rule.most - 1) * (view.shape.arm j).link.reach ≤ depth)
    (low : view.shape.start c j + depth ≤ y) (high : y + depth < view.shape.start c j + view.shape.size c j) : view.shape.Within c X j := by
  have near := allowed.patch.within (n := rule.most - 1) (reach := (view.shape.arm j).link.reach) mem (by have := allowed.length_le; omega)
    fun u _ w edge _ _ => adjacent_deep sound lt (by omega) (by omega) edge
  exact fun v h => by have := near v h; rw [start_succ]; omega

/-- A move deep in a long arm keeps to a few links of it. -/
private theorem exists_cut (sound : view.Sound rule) (lt : j < view.arms) (focus : view.focus = some j) (allowed : rule.Allows (view.shape.graph c) X)
    {y : Nat} (mem : y ∈ X)
    (low : view.shape.start c j + ((view.gauge j).margin + (view.gauge j).spread) * (view.shape.arm j).link.order ≤ y)
    (high : y + ((view.gauge j).margin + (view.gauge j).spread) * (view.shape.arm j).link.order <
      view.shape.start c j + view.shape.size c j) :
    ∃ left ≤ view.room c (some j), let zone i := view.shape.start c j + (left + (view.gauge j).margin + i) *
      (view.shape.arm j).link.order
      (∃ u ∈ X, u < zone 1) ∧ ∀ u ∈ X, zone 0 ≤ u ∧ u < zone ((view.gauge j).spread + 1) := by
  have margin := (sound.focused lt focus).1
  have spread := (sound.2 j lt (by simp [focus])).1
  have pos := (sound.1.2 j lt).1.1
  have few : X.length ≤ rule.most - 1 + 1 := by have := allowed.length_le; omega
  have deep u w := @adjacent_deep view.shape c j u w sound.1 lt
  simp only [Fragment.room, Gauge.least, size, Nat.add_mul] at *
  generalize (view.shape.arm j).link.order = order, (view.shape.arm j).link.reach = reach, view.shape.start c j = start,
    (view.gauge j).margin = m, (view.gauge j).spread = s at *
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

theorem covers (ready : ∀ cut ∈ view.cuts regime, IsSound view regime cut) (sound : view.Sound rule)
    (within : view.InRegime regime c) (allowed : rule.Allows (view.shape.graph c) X) (seen : view.shape.Sees c X view.focus)
    (arm : ∀ j ∈ view.focus, j < view.arms) :
    ∃ cut ∈ view.cuts regime, ∃ left ≤ view.room c cut, (make view regime cut).selects
      (X.map (fold (make view regime cut).frame.sites ((view.amounts c cut left).getD · 0))) := by
  have plain : none ∈ view.cuts regime := by simp [View.cuts]
  by_cases near : (make view regime none).selects
    (X.map (fold (make view regime none).frame.sites ((view.amounts c none 0).getD · 0)))
  · exact ⟨none, plain, 0, Nat.le_refl _, near⟩
  have starts j le := @lift_start rule view regime c none 0 j (ready _ plain) sound within plain (Nat.le_refl _) le
  have inside : ∀ y ∈ X, ∀ j ∈ view.focus, let v := fold (make view regime none).frame.sites ((view.amounts c none 0).getD · 0) y
      view.shape.start (links view regime none) j ≤ v ∧ v < view.shape.start (links view regime none) (j + 1) := fun y mem j focus => by
    have lt := arm j focus
    rw [Option.mem_def.1 focus] at seen
    simpa only [le_fold, fold_lt, starts j (by omega), starts (j + 1) lt] using seen y mem
  obtain ⟨y, mem, j, lt, long, focused, low, high⟩ : ∃ y ∈ X, ∃ j < view.arms, regime j = (view.gauge j).sample ∧ (∀ i ∈ view.focus, i = j) ∧
      let v := fold (make view regime none).frame.sites ((view.amounts c none 0).getD · 0) y
      place (make view regime none).frame j ((view.gauge j).margin + (view.gauge j).spread) ≤ v ∧
      v < place (make view regime none).frame j ((view.gauge j).sample - (view.gauge j).margin -
        (view.gauge j).spread) := by
    generalize fold _ _ = down at near inside
    obtain ⟨y, mem, out⟩ : ∃ y ∈ X, (make view regime none).inZone (down y) = false := by simpa [selects, make] using near
    have inside := inside y mem
    clear near starts seen ready sound within allowed plain
    simp [inZone, make, place, Option.all_eq_true, Option.all_eq_false] at out inside ⊢
    exact ⟨y, mem, by grind⟩
  clear near inside
  rw [le_fold] at low
  rw [fold_lt] at high
  have first := starts j (by omega)
  have last := starts (j + 1) lt
  obtain ⟨spread, fits, _⟩ := sound.2 j lt focused
  have deep : view.shape.start c j + ((view.gauge j).margin + (view.gauge j).spread) * (view.shape.arm j).link.order ≤ y := by
    have := @lift_le (make view regime none).frame.sites ((view.amounts c none 0).getD · 0) _ _
      (Nat.le_add_right (view.shape.start (links view regime none) j)
        (((view.gauge j).margin + (view.gauge j).spread) * (view.shape.arm j).link.order))
    change lift _ _ (view.shape.start (links view regime none) j + _ * (view.shape.arm j).link.order) ≤ _ at low
    omega
  have deeper : y + ((view.gauge j).margin + (view.gauge j).spread) * (view.shape.arm j).link.order <
      view.shape.start c j + view.shape.size c j := by
    change _ < lift _ _ (view.shape.start (links view regime none) j + _ * (view.shape.arm j).link.order) at high
    obtain ⟨k, sample⟩ : ∃ k, (view.gauge j).sample = (view.gauge j).margin + (view.gauge j).spread + k :=
      Nat.exists_eq_add_of_le (by omega)
    rw [show (view.gauge j).sample - (view.gauge j).margin - (view.gauge j).spread = k by omega] at high
    have size : view.shape.size (links view regime none) j =
        ((view.gauge j).margin + (view.gauge j).spread) * (view.shape.arm j).link.order + k *
          (view.shape.arm j).link.order := by
      rw [← Nat.add_mul, ← sample, ← long]; rfl
    have := @lift_le (make view regime none).frame.sites ((view.amounts c none 0).getD · 0)
      (view.shape.start (links view regime none) j + k * (view.shape.arm j).link.order)
      (view.shape.start (links view regime none) (j + 1)) (by rw [start_succ]; omega)
    simp only [start_succ] at this last
    omega
  have focus : view.focus = some j := by
    cases focus : view.focus with
    | some i => rw [focused i focus]
    | none => exact ((focus ▸ seen : view.shape.Sees c X none) j lt (within_of_deep sound.1 lt allowed mem
        (Nat.le_trans spread (Nat.mul_le_mul_right _ (Nat.le_add_left ..))) deep deeper)).elim
  obtain ⟨left, le, anchor, zone⟩ := exists_cut sound lt focus allowed mem deep deeper
  have cuts := View.mem_cuts.2 ⟨lt, long, focus⟩
  refine ⟨some j, cuts, left, le, ?_⟩
  have first := lift_start (j := j) (ready _ cuts) sound within cuts le (by omega)
  have before := (ready _ cuts).2.2.2 j rfl
  have step := Frame.Sound.lift_arm (frame := (make view regime (some j)).frame) (e :=
    ((view.amounts c (some j) left).getD · 0)) (j := j)
    (b := place (make view regime (some j)).frame j (view.gauge j).margin) (ready _ cuts).1 (Nat.le_refl _)
      (Nat.le_add_right _ _)
    (Nat.add_le_add_left (Nat.mul_le_mul_right _ (by simp only [make, links, if_true, Gauge.least]; omega)) _)
  rw [show between (make view regime (some j)).frame.sites
    ((make view regime (some j)).frame.shape.start (make view regime (some j)).frame.links j)
    (place (make view regime (some j)).frame j (view.gauge j).margin) = [0] from before, show (List.map _ [0]).sum =
      left from rfl] at step
  have beyond i := @lift_le (make view regime (some j)).frame.sites ((view.amounts c (some j) left).getD · 0)
    (place (make view regime (some j)).frame j (view.gauge j).margin)
    (place (make view regime (some j)).frame j ((view.gauge j).margin + i))
    (Nat.add_le_add_left (Nat.mul_le_mul_right _ (Nat.le_add_right _ _)) _)
  have one := beyond 1
  have two := beyond ((view.gauge j).spread + 1)
  clear beyond before starts last low high
  generalize (make view regime (some j)).frame.sites = sites at *
  generalize (fun i => (view.amounts c (some j) left).getD i 0) = e at *
  simp only [selects, inZone, make, place, Option.elim, List.map, List.any, Option.isSome, if_true, Option.all, Bool.or_false, beq_true,
    Bool.true_or, Bool.and_true,
    Bool.and_eq_true, List.all_map, List.any_map, List.all_eq_true, List.any_eq_true, Function.comp, decide_eq_true_eq, le_fold,
      fold_lt,
    Nat.add_mul, Nat.add_assoc] at step one two anchor zone ⊢
  exact ⟨fun u h => by have := zone u h; omega, anchor.imp fun u h => ⟨h.1, by omega⟩⟩

end Template
end GraphGames
