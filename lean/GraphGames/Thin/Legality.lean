import GraphGames.Thin.Stretch

/-! # A move outside the windows is legal at every length or at none -/

namespace GraphGames
open Graph Rule

variable {rule : Rule} {sites : List Site} {site : Site} {e d : Nat → Nat} {sample G H : Graph} {S : Nat → Prop} {u w x y : Nat}
  {X : List Nat}

/-- The vertex is in no window, and is next to no centre. -/
def Clear (sites : List Site) (sample : Graph) (v : Nat) : Prop :=
  ∀ site ∈ sites, ¬site.Holds v ∧ ¬sample.Adjacent v site.centre

theorem Clear.plain (clear : Clear sites sample x) : fold sites e u = x ↔ u = lift sites e x :=
  fold_eq_plain fun site mem same => (clear site mem).1 (same ▸ Site.holds_centre)

theorem mem_lifted (clear : ∀ x ∈ X, Clear sites sample x) : u ∈ X.map (lift sites e) ↔ fold sites e u ∈ X :=
  ⟨fun h => by obtain ⟨x, h, rfl⟩ := List.mem_map.1 h; simpa, fun h => List.mem_map.2 ⟨_, h, ((clear _ h).plain.1 rfl).symm⟩⟩

namespace Stretch

/-- The copies of a set of the sample. -/
def Above (sites : List Site) (e : Nat → Nat) (sample : Graph) (S : Nat → Prop) (u : Nat) : Prop :=
  fold sites e u ∈ sample.vertices ∧ S (fold sites e u)

/-- The set has all of each window or nothing of it. -/
def Even (sites : List Site) (S : Nat → Prop) : Prop := ∀ site ∈ sites, ∀ v w, site.Holds v → site.Holds w → S v → S w

theorem adjacent_clear (stretch : Stretch sites e sample G) (clear : Clear sites sample x) :
    G.Adjacent (lift sites e x) w ↔ sample.Adjacent x (fold sites e w) := by
  simpa using stretch.outside (u := lift sites e x) (w := w) fun site mem h => (clear site mem).1 (by simpa using h.1)

private theorem above_window (stretch : Stretch sites e sample G) (even : Even sites S) (mem : site ∈ sites) (holds : site.Holds x)
    (there : x ∈ sample.vertices) (inside : S x) {p : Nat} (hp : p ≤ 2 * site.strip.width + site.gain e) :
    Above sites e sample S (lift sites e site.start + p) :=
  have held := (stretch.apart.holds_fold (e := e) (u := lift sites e site.start + p) mem).2 (by omega)
  ⟨(stretch.whole site mem _ held).2 ((stretch.whole site mem _ holds).1 there), even site mem _ _ holds held inside⟩

private theorem hub (stretch : Stretch sites e sample G) (even : Even sites S) (mem : site ∈ sites) (holds : site.Holds x)
    (there : x ∈ sample.vertices) (inside : S x) {p : Nat} (low : site.strip.width ≤ p + site.strip.link.reach)
    (high : p ≤ site.strip.width + site.gain e + site.strip.link.reach) :
    G.Walk (Above sites e sample S) (lift sites e site.start + site.strip.width) (lift sites e site.start + p) := by
  have walk := site.strip.reaches (e site.amount) low high
  clear low high
  induction walk with
  | stay => exact .stay (stretch.above_window even mem holds there inside (by omega))
  | @step p q _ edge ih =>
    have ⟨hp, hq⟩ : p ≤ 2 * site.strip.width + site.gain e ∧ q ≤ 2 * site.strip.width + site.gain e := by unfold Site.gain; omega
    exact .step ih ((stretch.inside site mem ((stretch.whole site mem _ holds).1 there) p q hp hq).2 (edge.imp (·.1) (·.1)))
      (stretch.above_window even mem holds there inside hq)

private theorem fibre (stretch : Stretch sites e sample G) (even : Even sites S) (above : Above sites e sample S u)
    (same : fold sites e u = fold sites e w) : G.Walk (Above sites e sample S) u w := by
  by_cases plain : ∀ site ∈ sites, site.centre ≠ fold sites e u
  · rw [← ((fold_eq_plain plain).1 rfl).trans ((fold_eq_plain plain).1 same.symm).symm]
    exact .stay above
  obtain ⟨site, mem, centre⟩ : ∃ site ∈ sites, site.centre = fold sites e u := by grind
  have reach w (same : fold sites e w = site.centre) :
      G.Walk (Above sites e sample S) (lift sites e site.start + site.strip.width) w := by
    have range := (stretch.apart.holds_fold (e := e) (u := w) mem).1 (same ▸ Site.holds_centre)
    obtain ⟨p, rfl⟩ := Nat.exists_eq_add_of_le range.1
    rw [stretch.apart.fold_window mem (by omega), Site.centre] at same
    exact stretch.hub even mem (centre ▸ Site.holds_centre) above.1 above.2 (by omega) (by omega)
  exact (reach u centre.symm).symm.trans (reach w (by omega))

private theorem edge (one : Stretch sites e sample G) (two : Stretch sites d sample H) (even : Even sites S)
    (hu : Above sites e sample S u) (hw : Above sites e sample S w) (edge : G.Adjacent u w) :
    ∃ x y, fold sites d x = fold sites e u ∧ fold sites d y = fold sites e w ∧ H.Walk (Above sites d sample S) x y := by
  by_cases far : ∀ site ∈ sites, ¬(site.Holds (fold sites e u) ∧ site.Holds (fold sites e w))
  · exact ⟨_, _, fold_lift, fold_lift, .step (.stay (by simpa [Above] using hu))
      ((two.outside (by simpa only [fold_lift] using far)).2 (by simpa using (one.outside far).1 edge)) (by simpa [Above] using hw)⟩
  obtain ⟨site, mem, a, b⟩ : ∃ site ∈ sites, site.Holds (fold sites e u) ∧ site.Holds (fold sites e w) := by grind
  have there := (one.whole site mem _ a).1 hu.1
  have hp := (one.apart.holds_fold mem).1 a
  have hq := (one.apart.holds_fold mem).1 b
  obtain ⟨p, rfl⟩ := Nat.exists_eq_add_of_le hp.1
  obtain ⟨q, rfl⟩ := Nat.exists_eq_add_of_le hq.1
  have near := (one.inside site mem there p q (by omega) (by omega)).1 edge
  have close : p ≤ q + site.strip.link.reach ∧ q ≤ p + site.strip.link.reach := by
    obtain h | h := near <;> have := site.strip.sound.short h <;> omega
  let moved p := if p ≤ site.strip.width + site.gain e then min p site.strip.width else site.gain d + (p - site.gain e)
  have range p (h : p ≤ 2 * site.strip.width + site.gain e) : moved p ≤ 2 * site.strip.width + site.gain d := by grind
  have folds p (h : p ≤ 2 * site.strip.width + site.gain e) :
      fold sites d (lift sites d site.start + moved p) = fold sites e (lift sites e site.start + p) := by
    rw [one.apart.fold_window mem h, one.apart.fold_window mem (range p h)]
    simp only [moved]
    split <;> omega
  refine ⟨_, _, folds p (by omega), folds q (by omega), ?_⟩
  by_cases side : (p ≤ site.strip.width ∧ q ≤ site.strip.width) ∨
    (site.strip.width + site.gain e < p ∧ site.strip.width + site.gain e < q)
  · refine .step (.stay (two.above_window even mem a hu.1 hu.2 (range p (by omega))))
      ((two.inside site mem there _ _ (range p (by omega)) (range q (by omega))).2 ?_)
      (two.above_window even mem a hu.1 hu.2 (range q (by omega)))
    obtain side | side := side
    · rwa [show moved p = p by grind, show moved q = q by grind]
    · simp only [moved, if_neg (Nat.not_le.2 side.1), if_neg (Nat.not_le.2 side.2)]
      refine site.strip.sound.near_shift.2 ((site.strip.sound.near_shift (k := e site.amount)).1 ?_)
      rwa [← Site.gain, Nat.add_sub_cancel' (by omega), Nat.add_sub_cancel' (by omega)]
  · refine (two.hub even mem a hu.1 hu.2 ?_ ?_).symm.trans (two.hub even mem a hu.1 hu.2 ?_ ?_) <;>
      simp only [moved] <;> split <;> omega

/-- Which copies are joined does not depend on the lengths. -/
theorem walk (one : Stretch sites e sample G) (two : Stretch sites d sample H) (even : Even sites S)
    (walk : G.Walk (Above sites e sample S) u w) (first : fold sites d x = fold sites e u) (last : fold sites d y = fold sites e w) :
    H.Walk (Above sites d sample S) x y := by
  induction walk generalizing y with
  | stay h => exact two.fibre even (by simpa [Above, first] using h) (by omega)
  | step walk edge h ih =>
    obtain ⟨a, b, ha, hb, across⟩ := one.edge two even walk.last h edge
    exact ((ih ha).trans across).trans (two.fibre even across.last (by omega))

private theorem rest (one : Stretch sites e sample G) (two : Stretch sites d sample H) (clear : ∀ x ∈ X, Clear sites sample x)
    (same : fold sites d w = fold sites e u) (rest : G.Rest (X.map (lift sites e)) u) : H.Rest (X.map (lift sites d)) w := by
  obtain ⟨out, v, mem, walk⟩ := rest
  rw [mem_lifted clear] at out mem
  exact ⟨by rwa [mem_lifted clear, same], _, List.mem_map_of_mem mem, (one.walk (S := fun _ => True) two (by simp [Even])
    (walk.mono fun _ h => ⟨one.mem.1 h, trivial⟩) fold_lift same).mono fun _ h => two.mem.2 h.1⟩

private theorem connected_rest (one : Stretch sites e sample G) (two : Stretch sites d sample H)
    (clear : ∀ x ∈ X, Clear sites sample x) (connected : G.Connected (G.Rest (X.map (lift sites e)))) :
    H.Connected (H.Rest (X.map (lift sites d))) := by
  intro u w hu hw
  have there := connected _ _ (two.rest one clear fold_lift hu) (two.rest one clear fold_lift hw)
  have here := one.walk (S := (· ∉ X)) (x := u) (y := w) two (fun site mem _ v _ holds _ h => (clear v h site mem).1 holds)
    (there.mono fun v ⟨out, _, _, walk⟩ => ⟨one.mem.1 walk.last, mt (mem_lifted clear).2 out⟩) (by simp) (by simp)
  clear there hw
  induction here with
  | stay => exact .stay hu
  | step _ edge h ih =>
    obtain ⟨_, v, mem, walk⟩ := ih.last
    exact .step ih edge ⟨mt (mem_lifted clear).1 h.2, v, mem, .step walk edge edge.right⟩

private theorem degree (stretch : Stretch sites e sample G) (clear : Clear sites sample x) :
    (G.neighbours (lift sites e x)).length = (sample.neighbours x).length := by
  rw [← List.length_map (as := sample.neighbours x) (lift sites e)]
  refine List.Perm.length_eq ((List.perm_ext_iff_of_nodup neighbours_distinct
    (neighbours_distinct.map _ fun _ _ => mt lift_injective)).2 fun w => ?_)
  simp only [mem_neighbours, List.mem_map, stretch.adjacent_clear clear]
  exact ⟨fun edge => ⟨_, edge, ((fold_eq_plain fun site mem same => (clear site mem).2 (same ▸ edge)).1 rfl).symm⟩,
    fun ⟨v, edge, same⟩ => by simpa [← same]⟩

theorem allows (one : Stretch sites e sample G) (two : Stretch sites d sample H) (clear : ∀ x ∈ X, Clear sites sample x)
    (allowed : rule.Allows G (X.map (lift sites e))) : rule.Allows H (X.map (lift sites d)) := by
  cases rule with
  | arcKayles =>
    match X with
    | [] | [_] | _ :: _ :: _ :: _ => simp [Allows] at allowed
    | [u, v] => simpa [Allows, and_assoc, one.adjacent_clear (clear u (by simp)), two.adjacent_clear (clear u (by simp))] using allowed
  | nodeKayles =>
    match X with
    | [] | _ :: _ :: _ => simp [Allows] at allowed
    | [v] => simpa [Allows, one.mem, two.mem] using allowed
  | oddDeletion =>
    match X with
    | [] | _ :: _ :: _ => simp [Allows] at allowed
    | [v] =>
      obtain ⟨_, mem, same, odd⟩ := allowed
      obtain rfl := List.singleton_inj.1 same
      exact ⟨_, by simpa [one.mem, two.mem] using mem, rfl, by rwa [two.degree (clear v (by simp)), ← one.degree (clear v (by simp))]⟩
  | octal digits =>
    obtain ⟨nonempty, distinct, sub, connected, permits⟩ := allowed
    have there v (h : v ∈ X) : v ∈ sample.vertices := by simpa using one.mem.1 (sub (List.mem_map_of_mem h))
    refine ⟨by simpa using nonempty, ?_, fun u h => two.mem.2 (there _ ((mem_lifted clear).1 h)), fun u w hu hw => ?_, ?_⟩
    · exact (List.pairwise_map.1 distinct).map _ fun _ _ ne same => ne (congrArg _ (lift_injective same))
    · simp only [mem_lifted clear] at hu hw
      have walk := connected _ _ (List.mem_map_of_mem hu) (List.mem_map_of_mem hw)
      exact (one.walk (S := (· ∈ X)) two (fun site mem v _ holds _ h => ((clear v h site mem).1 holds).elim)
        (walk.mono fun _ h => ⟨there _ ((mem_lifted clear).1 h), (mem_lifted clear).1 h⟩) (by simp) (by simp)).mono
        fun _ h => (mem_lifted clear).2 h.2
    · have some : (∃ v, H.Rest (X.map (lift sites d)) v) ↔ ∃ v, G.Rest (X.map (lift sites e)) v :=
        ⟨fun ⟨_, h⟩ => ⟨_, two.rest one clear fold_lift h⟩, fun ⟨_, h⟩ => ⟨_, one.rest two clear fold_lift h⟩⟩
      have joined := Iff.intro (two.connected_rest one clear) (one.connected_rest two clear)
      simpa only [Permits, some, joined, List.length_map] using permits

theorem deletes (stretch : Stretch sites e sample G) (clear : ∀ x ∈ X, Clear sites sample x) :
    rule.Deletes G (X.map (lift sites e)) u ↔ rule.Deletes sample X (fold sites e u) := by
  refine or_congr (mem_lifted clear) (and_congr_right fun _ => ⟨fun ⟨_, lifted, edge⟩ => ?_, fun ⟨x, mem, edge⟩ => ?_⟩)
  · obtain ⟨x, mem, rfl⟩ := List.mem_map.1 lifted
    exact ⟨x, mem, (stretch.adjacent_clear (clear x mem)).1 edge⟩
  · exact ⟨_, List.mem_map_of_mem mem, (stretch.adjacent_clear (clear x mem)).2 edge⟩

end Stretch
end GraphGames
