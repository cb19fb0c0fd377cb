import GraphGames.Thin.Shapes
import GraphGames.Thin.Stretch

/-! # A shape with longer arms is its sample, drawn out at any sites within the arms -/

namespace GraphGames
open Graph Shape

/-- So many links, and these amounts. -/
structure Length where
  links : Nat
  amounts : List Nat
deriving DecidableEq, Inhabited

def Length.at (length : Length) (e : Nat → Nat) : Nat := length.links + (length.amounts.map e).sum

/-- A sample of a shape, with sites. -/
structure Frame where
  shape : Shape
  links : Nat → Nat
  sites : List Site

namespace Frame

def length (frame : Frame) (j : Nat) : Length :=
  ⟨frame.links j, between frame.sites (frame.shape.start frame.links j) (frame.shape.start frame.links (j + 1))⟩

def drawn (frame : Frame) (e : Nat → Nat) (j : Nat) : Nat := (frame.length j).at e

/-- Each window lies in an arm, and starts where a link does. -/
def Sound (frame : Frame) : Prop :=
  frame.shape.Sound ∧ Apart frame.sites ∧ ∀ site ∈ frame.sites, ∃ j < frame.shape.arms.length,
    let (start, size, arm) := (frame.shape.start frame.links j, frame.shape.size frame.links j, frame.shape.arm j)
    site.strip.link = arm.link ∧ start ≤ site.start ∧ site.start + 2 * site.strip.width < start + size ∧
    arm.link.order ∣ site.start - start ∧ (arm.ring → 3 * site.strip.width < size)
deriving Decidable

variable {frame : Frame} {site : Site} {e : Nat → Nat} {a b j p q u w : Nat}

local notation "begins" => frame.shape.start frame.links
local notation "extent" => frame.shape.size frame.links
local notation "Begins" => frame.shape.start (frame.drawn e)
local notation "Extent" => frame.shape.size (frame.drawn e)
local notation "up" => lift frame.sites e
local notation "down" => fold frame.sites e

namespace Sound

theorem site_in (sound : frame.Sound) (mem : site ∈ frame.sites) (low : begins j ≤ site.centre) (high :
    site.centre < begins j + extent j) :
    site.strip.link = (frame.shape.arm j).link ∧ (frame.shape.arm j).link.reach ≤ site.strip.width ∧ begins j ≤ site.start ∧
      site.start + 2 * site.strip.width < begins j + extent j := by
  obtain ⟨i, _, link, one, two, _⟩ := sound.2.2 site mem
  obtain rfl : i = j := by
    have := @start_le frame.shape frame.links i j; have := @start_le frame.shape frame.links j i
    unfold Site.centre at *; omega
  exact ⟨link, link ▸ site.strip.wide, one, two⟩

theorem lift_arm (sound : frame.Sound) (low : begins j ≤ a) (le : a ≤ b) (high : b ≤ begins j + extent j) :
    up b + a = up a + b + ((between frame.sites a b).map e).sum * (frame.shape.arm j).link.order :=
  lift_between le fun _ mem _ _ => congrArg _ (sound.site_in (j := j) mem (by omega) (by omega)).1

theorem lift_core (sound : frame.Sound) (le : a ≤ frame.shape.core.order) : up a = a := by
  simpa using @lift_rigid frame.sites e 0 a (by omega) fun site mem => by
    obtain ⟨i, _, _, _, _⟩ := sound.2.2 site mem
    have := @core_le frame.shape frame.links i
    unfold Site.centre; omega

theorem lift_start (sound : frame.Sound) (j : Nat) : up (begins j) = Begins j := by
  induction j with
  | zero => exact sound.lift_core (Nat.le_refl _)
  | succ j ih =>
    have := sound.lift_arm (e := e) (j := j) (Nat.le_refl _) (Nat.le_add_right _ _) (Nat.le_refl _)
    have size : Extent j = extent j + ((between frame.sites (begins j) (begins j + extent j)).map e).sum *
      (frame.shape.arm j).link.order :=
      Nat.add_mul ..
    rw [start_succ, start_succ]
    omega

theorem fold_arm (sound : frame.Sound) : begins j ≤ down u ∧ down u < begins j + extent j ↔ Begins j ≤ u ∧ u < Begins j + Extent j := by
  rw [← start_succ, ← start_succ, le_fold, fold_lt, sound.lift_start, sound.lift_start]

theorem fold_core (sound : frame.Sound) (core : u < frame.shape.core.order ∨ down u < frame.shape.core.order) : down u = u := by
  have : u < frame.shape.core.order := by rwa [fold_lt, sound.lift_core (Nat.le_refl _), or_self] at core
  rw [fold_eq, sound.lift_core (by omega), sound.lift_core this]
  omega

/-- Places in one arm that correspond. -/
structure Over (frame : Frame) (e : Nat → Nat) (j P p : Nat) : Prop where
  long : P < frame.shape.size (frame.drawn e) j
  short : p < frame.shape.size frame.links j
  folds : fold frame.sites e (frame.shape.start (frame.drawn e) j + P) = frame.shape.start frame.links j + p

variable {P Q : Nat}

/-- Where no centre lies before a place, or none after, it keeps its distance from that end. -/
theorem ends (sound : frame.Sound) (over : Over frame e j P p) :
    p ≤ P ∧ extent j + P ≤ Extent j + p ∧
    ((∀ site ∈ frame.sites, ¬(begins j ≤ site.centre ∧ site.centre ≤ begins j + p)) → P = p) ∧
    ((∀ site ∈ frame.sites, ¬(begins j + p ≤ site.centre ∧ site.centre < begins j + extent j)) → extent j + P = Extent j + p) := by
  obtain ⟨_, _, folds⟩ := over
  have := fold_eq.1 folds
  have := sound.lift_start (e := e) j
  have : up (begins j + extent j) = Begins j + Extent j := sound.lift_start (j + 1)
  have := @lift_le frame.sites e (begins j) (begins j + p)
  have := @lift_le frame.sites e (begins j + p + 1) (begins j + extent j)
  refine ⟨by omega, by omega, fun none => ?_, fun none => ?_⟩
  · have := @lift_rigid frame.sites e (begins j) (begins j + p + 1) (by omega) fun site mem => by have := none site mem; omega
    omega
  · have := @lift_rigid frame.sites e (begins j + p) (begins j + extent j) (by omega) none
    omega

theorem near_ends (sound : frame.Sound) (over : Over frame e j P p) :
    (p < (frame.shape.arm j).link.reach ∨ P < (frame.shape.arm j).link.reach → P = p) ∧
    (extent j ≤ p + (frame.shape.arm j).link.reach ∨ Extent j ≤ P + (frame.shape.arm j).link.reach → extent j + P = Extent j + p) := by
  obtain ⟨_, _, head, tail⟩ := sound.ends over
  have := over.short
  refine ⟨fun _ => head fun site mem _ => ?_, fun _ => tail fun site mem _ => ?_⟩ <;>
    have := (sound.site_in (j := j) mem (by omega) (by omega)).2 <;> unfold Site.centre at * <;> omega

theorem port (sound : frame.Sound) (lt : j < frame.shape.arms.length) (over : Over frame e j P p) :
    (frame.shape.arm j).Port (Extent j) w P ↔ (frame.shape.arm j).Port (extent j) (down w) p := by
  have fits := sound.1.2 j lt
  obtain ⟨head, tail⟩ := sound.near_ends over
  have same (ports : List (Nat × Nat)) (sub : ports ⊆ (frame.shape.arm j).head ++ (frame.shape.arm j).tail) {x y}
      (eq : y < (frame.shape.arm j).link.reach ∨ x < (frame.shape.arm j).link.reach → x = y) : (w, x) ∈ ports ↔
        (down w, y) ∈ ports := by
    constructor <;> intro mem <;> have := fits.2 _ (sub mem)
    · rwa [sound.fold_core (.inl this.1), ← eq (.inr this.2)]
    · rwa [← sound.fold_core (.inr this.1), eq (.inl this.2)]
  exact or_congr (same _ (by simp) head) (same _ (by simp) (by omega))

theorem inner (sound : frame.Sound) (lt : j < frame.shape.arms.length) (one : Over frame e j P p) (two : Over frame e j Q q)
    (far : ∀ site ∈ frame.sites, ¬(site.Holds (begins j + p) ∧ site.Holds (begins j + q))) :
    (frame.shape.arm j).Inner (Extent j) P Q ↔ (frame.shape.arm j).Inner (extent j) p q := by
  have link := (sound.1.2 j lt).1
  have hp := one.short
  have hq := two.short
  by_cases none : ∀ site ∈ frame.sites, ¬(begins j ≤ site.centre ∧ site.centre < begins j + extent j)
  · have a := (sound.ends one).2.2.1 fun site mem => by have := none site mem; omega
    have b := (sound.ends two).2.2.1 fun site mem => by have := none site mem; omega
    have := (sound.ends two).2.2.2 fun site mem => by have := none site mem; omega
    rw [a, b, show Extent j = extent j by omega]
  have long : (frame.shape.arm j).link.reach ≤ extent j := by
    obtain ⟨site, mem, low, high⟩ : ∃ site ∈ frame.sites, begins j ≤ site.centre ∧ site.centre < begins j + extent j := by grind
    have := (sound.site_in mem low high).2; omega
  obtain ⟨k, gain⟩ : ∃ k, Extent j = k * (frame.shape.arm j).link.order + extent j := ⟨_, (Nat.add_mul ..).trans (Nat.add_comm ..)⟩
  rw [Arm.inner_iff link (by omega) one.long two.long, Arm.inner_iff link long hp hq]
  refine or_congr ?_ (and_congr_right fun _ => ?_)
  · suffices (P < Q ∧ Q ≤ P + (frame.shape.arm j).link.reach) ∨ (p < q ∧ q ≤ p + (frame.shape.arm j).link.reach) →
        ((frame.shape.arm j).link.Joins P Q ↔ (frame.shape.arm j).link.Joins p q) from
      ⟨fun h => (this (.inl (link.short h))).1 h, fun h => (this (.inr (link.short h))).2 h⟩
    intro close
    have := fold_eq.1 one.folds
    have := fold_eq.1 two.folds
    have : p ≤ q ∧ q ≤ p + (frame.shape.arm j).link.reach := by
      have := @lift_le frame.sites e (begins j + q + 1) (begins j + p)
      have := @lift_le frame.sites e (begins j + p + 1) (begins j + q)
      omega
    have := @lift_rigid frame.sites e (begins j + p) (begins j + q + 1) (by omega) fun site mem _ => far site mem (by
      have := (sound.site_in (j := j) mem (by omega) (by omega)).2
      unfold Site.Holds Site.centre at *; omega)
    have := @lift_le frame.sites e (begins j + p) (begins j + q)
    have := @lift_le frame.sites e (begins j + p + 1) (begins j + q + 1)
    have shift := sound.lift_arm (e := e) (j := j) (b := begins j + p) (Nat.le_refl _) (by omega) (by omega)
    rw [sound.lift_start] at shift
    generalize (List.map e _).sum = n at shift
    rw [show P = n * (frame.shape.arm j).link.order + p by omega, show Q = n * (frame.shape.arm j).link.order + q by omega, link.shift]
  · suffices Extent j + Q ≤ P + (frame.shape.arm j).link.reach ∨ extent j + q ≤ p + (frame.shape.arm j).link.reach →
        ((frame.shape.arm j).link.Joins P (Extent j + Q) ↔ (frame.shape.arm j).link.Joins p (extent j + q)) from
      ⟨fun h => (this (.inl (link.short h).2)).1 h, fun h => (this (.inr (link.short h).2)).2 h⟩
    intro close
    have := one.long
    have := (sound.near_ends one).2 (by omega)
    rw [(sound.near_ends two).1 (by omega), show P = k * (frame.shape.arm j).link.order + p by omega, gain, Nat.add_assoc, link.shift]

theorem exists_over (sound : frame.Sound) (long : P < Extent j) : ∃ p, Over frame e j P p :=
  have := (sound.fold_arm (e := e) (j := j) (u := Begins j + P)).2 (by omega)
  ⟨down (Begins j + P) - begins j, long, by omega, by omega⟩

theorem outside_arm (sound : frame.Sound) (low : frame.shape.core.order ≤ u) (high : u < frame.shape.order (frame.drawn e))
    (far : ∀ site ∈ frame.sites, ¬(site.Holds (down u) ∧ site.Holds (down w))) :
    (frame.shape.graph (frame.drawn e)).Adjacent u w ↔ (frame.shape.graph frame.links).Adjacent (down u) (down w) := by
  obtain ⟨j, lt, P, long, rfl⟩ := exists_arm low high
  obtain ⟨p, one⟩ := sound.exists_over long
  rw [one.folds] at far ⊢
  rw [adjacent_arm sound.1 lt long, adjacent_arm sound.1 lt one.short, sound.port lt one]
  have same {Q q} (two : Over frame e j Q q) (eq : w = Begins j + Q) :
      (P ≠ Q ∧ ((frame.shape.arm j).Inner (Extent j) P Q ∨ (frame.shape.arm j).Inner (Extent j) Q P)) ↔
      (p ≠ q ∧ ((frame.shape.arm j).Inner (extent j) p q ∨ (frame.shape.arm j).Inner (extent j) q p)) := by
    rw [eq, two.folds] at far
    rw [sound.inner lt one two far, sound.inner lt two one fun site mem h => far site mem h.symm]
    refine and_congr_left fun _ => not_congr ⟨?_, ?_⟩ <;> rintro rfl
    · have := one.folds; have := two.folds; omega
    · have plain site (mem : site ∈ frame.sites) : site.centre ≠ begins j + p := fun h =>
        far site mem (by simp [← h, Site.holds_centre])
      have := (fold_eq_plain plain).1 one.folds; have := (fold_eq_plain plain).1 two.folds; omega
  refine or_congr_right ⟨fun ⟨Q, long, eq, rest⟩ => ?_, fun ⟨q, short, eq, rest⟩ => ?_⟩
  · obtain ⟨q, two⟩ := sound.exists_over long
    exact ⟨q, two.short, eq ▸ two.folds, (same two eq).1 rest⟩
  · have := (sound.fold_arm (e := e) (j := j) (u := w)).1 (by omega)
    obtain ⟨Q, rfl⟩ := Nat.exists_eq_add_of_le this.1
    exact ⟨Q, by omega, rfl, (same ⟨by omega, short, eq⟩ rfl).2 rest⟩

theorem stretch (sound : frame.Sound) (e : Nat → Nat) :
    Stretch frame.sites e (frame.shape.graph frame.links) (frame.shape.graph (frame.drawn e)) := by
  have mem {u} : u ∈ (frame.shape.graph (frame.drawn e)).vertices ↔
    fold frame.sites e u ∈ (frame.shape.graph frame.links).vertices := by
    rw [mem_graph, mem_graph, fold_lt, Shape.order, Shape.order, sound.lift_start]
  refine ⟨sound.2.1, mem, fun site h v holds => ?_, fun {u w} far => ?_, fun site h _ p q hp hq => ?_⟩
  · obtain ⟨j, lt, _, _, _, _⟩ := sound.2.2 site h
    have := @start_le frame.shape frame.links _ _ lt
    simp only [mem_graph, Shape.order, Site.Holds] at *
    omega
  · by_cases both : u ∈ (frame.shape.graph (frame.drawn e)).vertices ∧ w ∈ (frame.shape.graph (frame.drawn e)).vertices
    case neg => exact iff_of_false (fun edge => both ⟨edge.left, edge.right⟩) fun edge => both ⟨mem.2 edge.left, mem.2 edge.right⟩
    by_cases hu : frame.shape.core.order ≤ u
    · exact sound.outside_arm hu (mem_graph.1 both.1) far
    by_cases hw : frame.shape.core.order ≤ w
    · have := sound.outside_arm (w := u) hw (mem_graph.1 both.2) fun site h k => far site h k.symm
      exact ⟨fun edge => (this.1 edge.symm).symm, fun edge => (this.2 edge.symm).symm⟩
    rw [sound.fold_core (.inl (by omega)), sound.fold_core (.inl (by omega)), adjacent_core sound.1 (by omega) (by omega),
      adjacent_core sound.1 (by omega) (by omega)]
  · obtain ⟨j, lt, link, low, high, ⟨i, aligned⟩, ring⟩ := sound.2.2 site h
    have fits := sound.1.2 j lt
    have wide : (frame.shape.arm j).link.reach ≤ site.strip.width := link ▸ site.strip.wide
    obtain ⟨k, base⟩ : ∃ k, lift frame.sites e site.start =
      frame.shape.start (frame.drawn e) j + k * (frame.shape.arm j).link.order := by
      have := sound.lift_arm (e := e) (j := j) (Nat.le_refl _) low (by omega)
      rw [sound.lift_start] at this
      exact ⟨i + ((between frame.sites (frame.shape.start frame.links j) site.start).map e).sum, by grind⟩
    have window := sound.2.1.lift_window (e := e) (v := site.start + 2 * site.strip.width + 1) h (by omega) (Nat.le_refl _)
    rw [if_pos (by unfold Site.centre; omega)] at window
    have before := @lift_le frame.sites e _ _ low
    have after := @lift_le frame.sites e _ (frame.shape.start frame.links (j + 1)) high
    rw [sound.lift_start] at before after
    simp only [start_succ, Nat.succ_eq_add_one] at after
    have := @core_le frame.shape (frame.drawn e) j
    have inner {p q} (hp : p ≤ 2 * site.strip.width + site.gain e) (hq : q ≤ 2 * site.strip.width + site.gain e) :
        (frame.shape.arm j).Inner (frame.shape.size (frame.drawn e) j) (k * (frame.shape.arm j).link.order + p)
          (k * (frame.shape.arm j).link.order + q) ↔ site.strip.link.Joins p q := by
      rw [Arm.inner_iff fits.1 (by omega) (by omega) (by omega), fits.1.shift, link]
      exact or_iff_left fun ⟨round, joins⟩ => by have := fits.1.short joins; have := ring round; omega
    rw [base, Nat.add_assoc, Nat.add_assoc, adjacent_arm sound.1 lt (by omega)]
    constructor
    · rintro (port | ⟨r, _, eq, _, near⟩)
      · have := (fits.port port).1; omega
      · rwa [← Nat.add_left_cancel eq, inner hp hq, inner hq hp] at near
    · intro near
      refine .inr ⟨_, by omega, rfl, ?_, by rwa [inner hp hq, inner hq hp]⟩
      obtain h | h := near <;> have := site.strip.sound.short h <;> omega

end Sound
end Frame
end GraphGames
