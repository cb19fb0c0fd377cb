import GraphGames.Theory.Sums
import GraphGames.Thin.Sites

/-! # A graph that is its sample drawn out, and how isomorphisms and sums of samples carry over to it -/

namespace GraphGames
open Graph

/-- `G` is `sample` with `e` more links at each site. Sites that the sample has lost are ignored. -/
structure Stretch (sites : List Site) (e : Nat → Nat) (sample G : Graph) : Prop where
  apart : Apart sites
  mem : ∀ {u}, u ∈ G.vertices ↔ fold sites e u ∈ sample.vertices
  whole : ∀ site ∈ sites, ∀ v, site.Holds v → (v ∈ sample.vertices ↔ site.start ∈ sample.vertices)
  outside : ∀ {u w}, (∀ site ∈ sites, ¬(site.Holds (fold sites e u) ∧ site.Holds (fold sites e w))) →
    (G.Adjacent u w ↔ sample.Adjacent (fold sites e u) (fold sites e w))
  inside : ∀ site ∈ sites, site.start ∈ sample.vertices → ∀ p q, p ≤ 2 * site.strip.width + site.gain e →
    q ≤ 2 * site.strip.width + site.gain e →
    (G.Adjacent (lift sites e site.start + p) (lift sites e site.start + q) ↔ site.strip.link.Near p q)

/-- Each window of a piece is a window of the host, and the piece covers no other. -/
def Matches (f : Nat → Nat) (own sites : List Site) (piece : Graph) : Prop :=
  (∀ s ∈ own, s.start ∈ piece.vertices → ∃ t ∈ sites, s.amount = t.amount ∧ s.strip = t.strip ∧
    ∀ q ≤ 2 * s.strip.width, f (s.start + q) = t.start + q) ∧
  ∀ v ∈ piece.vertices, ∀ t ∈ sites, t.Holds (f v) → ∃ s ∈ own, s.Holds v
deriving Decidable

variable {sites own : List Site} {e f : Nat → Nat} {sample piece G H : Graph} {u w : Nat}

theorem Matches.id : Matches id sites sites piece := ⟨fun s h _ => ⟨s, h, rfl, rfl, fun _ _ => rfl⟩, fun _ _ t h k => ⟨t, h, k⟩⟩

namespace Stretch

theorem keep (stretch : Stretch sites e sample G) {test : Nat → Bool}
    (even : ∀ site ∈ sites, ∀ v, site.Holds v → test v = test site.start) :
    Stretch sites e (sample.keep test) (G.keep fun u => test (fold sites e u)) where
  apart := stretch.apart
  mem := by simp [stretch.mem]
  whole site h v holds := by simp [stretch.whole site h v holds, even site h v holds]
  outside far := by simp [stretch.outside far]
  inside site h there p q hp hq := by
    have kept p (hp : p ≤ 2 * site.strip.width + site.gain e) :=
      even site h _ ((stretch.apart.holds_fold (e := e) (u := lift sites e site.start + p) h).2 (by omega))
    simp [kept p hp, kept q hq, (mem_keep.1 there).2, stretch.inside site h (mem_keep.1 there).1 p q hp hq]

theorem part (small : Stretch own e piece H) (large : Stretch sites e sample G) (part : Part f piece sample)
    (alike : Matches f own sites piece) :
    ∃ g, Part g H G ∧ (∀ u ∈ H.vertices, fold sites e (g u) = f (fold own e u)) ∧
      ∀ v ∈ piece.vertices, ∀ w, fold sites e w = f v → ∃ u ∈ H.vertices, g u = w := by
  have fibre v (h : v ∈ piece.vertices) : lift sites e (f v + 1) + lift own e v = lift sites e (f v) + lift own e (v + 1) := by
    by_cases held : ∃ s ∈ own, s.Holds v
    · obtain ⟨s, hs, holds⟩ := held
      obtain ⟨t, ht, amount, strip, shift⟩ := alike.1 s hs ((small.whole s hs v holds).1 h)
      obtain ⟨low, high⟩ := holds
      have image := shift (v - s.start) (by omega)
      rw [Nat.add_sub_cancel' low] at image
      have := small.apart.lift_window (e := e) (v := v) hs low (by omega)
      have := small.apart.lift_window (e := e) (v := v + 1) hs (by omega) (by omega)
      have := large.apart.lift_window (e := e) (v := f v) ht (by omega) (by rw [← strip]; omega)
      have := large.apart.lift_window (e := e) (v := f v + 1) ht (by omega) (by rw [← strip]; omega)
      simp only [Site.centre, Site.gain, ← amount, ← strip] at *
      grind
    · have := @lift_rigid own e v (v + 1) (by omega) fun s hs _ => held ⟨s, hs, by grind [Site.holds_centre]⟩
      have := @lift_rigid sites e (f v) (f v + 1) (by omega) fun t ht _ => held (alike.2 v h t ht (by grind [Site.holds_centre]))
      omega
  let g u := lift sites e (f (fold own e u)) + (u - lift own e (fold own e u))
  have folds u (h : u ∈ H.vertices) : fold sites e (g u) = f (fold own e u) := by
    have := fibre _ (small.mem.1 h)
    have := @fold_spec own e u
    exact fold_eq.2 (by simp only [g]; omega)
  have onto v (h : v ∈ piece.vertices) w (same : fold sites e w = f v) : ∃ u ∈ H.vertices, g u = w := by
    have := fibre v h
    have := fold_eq.1 same
    have back : fold own e (lift own e v + (w - lift sites e (f v))) = v := fold_eq.2 (by omega)
    exact ⟨_, small.mem.2 (back ▸ h), by simp only [g, back]; omega⟩
  have window s (hs : s ∈ own) u (h : u ∈ H.vertices) (holds : s.Holds (fold own e u)) :
      ∃ t ∈ sites, t.strip = s.strip ∧ t.gain e = s.gain e ∧ t.start ∈ sample.vertices ∧
        ∀ p ≤ 2 * s.strip.width + s.gain e, g (lift own e s.start + p) = lift sites e t.start + p := by
    have there := (small.whole s hs _ holds).1 (small.mem.1 h)
    obtain ⟨t, ht, amount, strip, shift⟩ := alike.1 s hs there
    refine ⟨t, ht, strip.symm, by simp [Site.gain, amount, strip], by
      simpa [show f s.start = _ from shift 0 (by omega)] using part.maps _ there,
      fun p hp => ?_⟩
    have low := (@fold_spec own e (lift own e s.start + p)).1
    simp only [g]
    rw [small.apart.fold_window hs hp] at low ⊢
    generalize same : max (min p s.strip.width) (p - s.gain e) = q at low ⊢
    rw [shift q (by omega)]
    have := small.apart.lift_window (e := e) (v := s.start + q) hs (by omega) (by omega)
    have := large.apart.lift_window (e := e) (v := t.start + q) ht (by omega) (by rw [← strip]; omega)
    simp only [Site.centre, Site.gain, ← amount, ← strip, Nat.add_lt_add_iff_left] at *
    omega
  have injective u (hu : u ∈ H.vertices) w (hw : w ∈ H.vertices) (same : g u = g w) : u = w := by
    have eq := part.injective _ (small.mem.1 hu) _ (small.mem.1 hw) (by rw [← folds u hu, same, folds w hw])
    have := @fold_spec own e u
    have := @fold_spec own e w
    simp only [g, eq] at *
    omega
  have start s (hs : s ∈ own) u (holds : s.Holds (fold own e u)) :
      ∃ p ≤ 2 * s.strip.width + s.gain e, u = lift own e s.start + p :=
    have := (small.apart.holds_fold hs).1 holds
    ⟨u - lift own e s.start, by omega, by omega⟩
  -- A window of the host that meets the piece lies in it, as one of its own.
  have shared t (ht : t ∈ sites) u (hu : u ∈ H.vertices) w (one : t.Holds (fold sites e (g u))) (two : t.Holds (fold sites e w)) :
      ∃ s ∈ own, s.Holds (fold own e u) ∧ ∃ x ∈ H.vertices, s.Holds (fold own e x) ∧ g x = w := by
    obtain ⟨s, hs, holds⟩ := alike.2 _ (small.mem.1 hu) t ht (folds u hu ▸ one)
    obtain ⟨t', ht', strip, gain, _, image⟩ := window s hs u hu holds
    obtain ⟨p, hp, rfl⟩ := start s hs u holds
    obtain rfl := large.apart.unique ht' ht ((large.apart.holds_fold ht').2 (by rw [image p hp, strip]; omega)) one
    have range := (large.apart.holds_fold ht').1 two
    rw [strip] at range
    have held := (small.apart.holds_fold (e := e) (u := lift own e s.start + (w - lift sites e t'.start)) hs).2 (by omega)
    exact ⟨s, hs, holds, _, small.mem.2 ((small.whole s hs _ held).2 ((small.whole s hs _ holds).1 (small.mem.1 hu))), held,
      by rw [image _ (by omega)]; omega⟩
  have adjacent u (hu : u ∈ H.vertices) w (hw : w ∈ H.vertices) : G.Adjacent (g u) (g w) ↔ H.Adjacent u w := by
    by_cases both : ∃ s ∈ own, s.Holds (fold own e u) ∧ s.Holds (fold own e w)
    · obtain ⟨s, hs, one, two⟩ := both
      obtain ⟨t, ht, strip, gain, there, image⟩ := window s hs u hu one
      have here := (small.whole s hs _ one).1 (small.mem.1 hu)
      obtain ⟨p, hp, rfl⟩ := start s hs u one
      obtain ⟨q, hq, rfl⟩ := start s hs w two
      rw [image p hp, image q hq, large.inside t ht there p q (by grind) (by grind), small.inside s hs here p q hp hq, strip]
    · rw [large.outside, small.outside fun s hs h => both ⟨s, hs, h⟩, folds u hu, folds w hw,
        part.adjacent (small.mem.1 hu) (small.mem.1 hw)]
      rintro t ht ⟨one, two⟩
      obtain ⟨s, hs, holds, x, hx, held, same⟩ := shared t ht u hu _ one two
      exact both ⟨s, hs, holds, injective x hx w hw same ▸ held⟩
  refine ⟨g, ⟨fun u h => large.mem.2 (folds u h ▸ part.maps _ (small.mem.1 h)), injective,
    fun u w edge => (adjacent u edge.left w edge.right).2 edge, fun u hu w edge => ?_⟩, folds, onto⟩
  suffices ∃ x ∈ H.vertices, g x = w by
    obtain ⟨x, hx, rfl⟩ := this
    exact ⟨x, (adjacent u hu x hx).1 edge, rfl⟩
  by_cases both : ∃ t ∈ sites, t.Holds (fold sites e (g u)) ∧ t.Holds (fold sites e w)
  · obtain ⟨t, ht, one, two⟩ := both
    obtain ⟨_, _, _, x, hx, _, same⟩ := shared t ht u hu w one two
    exact ⟨x, hx, same⟩
  · obtain ⟨v, here, same⟩ := part.back _ (small.mem.1 hu) _ (folds u hu ▸ (large.outside fun t ht h => both ⟨t, ht, h⟩).1 edge)
    exact onto v here.right w same.symm

theorem split {rest B : Graph} (left : Stretch own e piece H) (right : Stretch sites e rest B) (all : Stretch sites e sample G)
    (split : Split f id piece rest sample) (alike : Matches f own sites piece) : ∃ g h, Split g h H B G := by
  obtain ⟨g, one, folds, onto⟩ := left.part all split.left alike
  obtain ⟨h, two, folds', onto'⟩ := right.part all split.right .id
  refine ⟨g, h, one, two, fun a ha b hb same => ?_, fun w hw => ?_⟩
  · exact split.apart _ (left.mem.1 ha) _ (right.mem.1 hb) (by rw [← folds a ha, same, folds' b hb])
  · exact (split.cover _ (all.mem.1 hw)).imp (fun ⟨v, hv, same⟩ => onto v hv w same.symm) fun ⟨v, hv, same⟩ => onto' v hv w same.symm

end Stretch
end GraphGames
