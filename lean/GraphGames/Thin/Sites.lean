import GraphGames.Thin.Strips

/-!
# Numbering a graph that is drawn out

A *site* is a window in a small graph, the *sample*. Drawing it out puts more links at its centre. `lift` sends a vertex of
the sample to its first copy in the long graph, and `fold` sends each copy back.
-/

namespace GraphGames

structure Site where
  /-- Which amount says how many links it gains. -/
  amount : Nat
  start : Nat
  strip : Strip

namespace Site

@[inline] def centre (site : Site) : Nat := site.start + site.strip.width

@[inline] def Holds (site : Site) (v : Nat) : Prop := site.start ≤ v ∧ v ≤ site.start + 2 * site.strip.width

instance {site : Site} {v : Nat} : Decidable (site.Holds v) := inferInstanceAs (Decidable (_ ∧ _))

def gain (site : Site) (e : Nat → Nat) : Nat := e site.amount * site.strip.link.order

end Site

def Apart (sites : List Site) : Prop :=
  sites.Pairwise fun s t => s.start + 2 * s.strip.width < t.start ∨ t.start + 2 * t.strip.width < s.start
deriving Decidable

def lift (sites : List Site) (e : Nat → Nat) (v : Nat) : Nat :=
  v + (sites.map fun site => if site.centre < v then site.gain e else 0).sum

def fold (sites : List Site) (e : Nat → Nat) : Nat → Nat
  | 0 => 0
  | u + 1 => if lift sites e (fold sites e u + 1) ≤ u + 1 then fold sites e u + 1 else fold sites e u

/-- The amounts of the sites whose centres lie from `a` to before `b`. -/
def between (sites : List Site) (a b : Nat) : List Nat :=
  (sites.filter fun site => a ≤ site.centre ∧ site.centre < b).map (·.amount)

variable {sites : List Site} {site other : Site} {e : Nat → Nat} {a b u v w p q : Nat}

@[simp] theorem lift_zero : lift sites e 0 = 0 := by
  induction sites <;> simp_all [lift]

theorem lift_le (le : a ≤ b) : lift sites e a + b ≤ lift sites e b + a := by
  unfold lift
  induction sites with
  | nil => simp; omega
  | cons site rest ih => simp only [List.map_cons, List.sum_cons]; grind

theorem lift_between {order : Nat} (le : a ≤ b)
    (same : ∀ site ∈ sites, a ≤ site.centre → site.centre < b → site.strip.link.order = order) :
    lift sites e b + a = lift sites e a + b + ((between sites a b).map e).sum * order := by
  unfold lift between
  induction sites with
  | nil => simp; omega
  | cons site rest ih =>
    have ih := ih fun site h => same site (List.mem_cons_of_mem _ h)
    have own := same site List.mem_cons_self
    simp only [List.map_cons, List.sum_cons, List.filter_cons]
    by_cases inside : a ≤ site.centre ∧ site.centre < b
    · rw [if_pos inside.2, if_neg (by omega), if_pos (by simpa using inside), List.map_cons, List.map_cons, List.sum_cons,
        Nat.add_mul, Site.gain, own inside.1 inside.2]
      omega
    · rw [if_neg (c := decide _ = true) (by simpa using inside)]
      split <;> split <;> omega

theorem lift_rigid (le : a ≤ b) (none : ∀ site ∈ sites, ¬(a ≤ site.centre ∧ site.centre < b)) :
    lift sites e b + a = lift sites e a + b := by
  simpa using lift_between (e := e) (order := 0) le fun site h low high => (none site h ⟨low, high⟩).elim

theorem fold_spec : lift sites e (fold sites e u) ≤ u ∧ u < lift sites e (fold sites e u + 1) := by
  have step v := @lift_le sites e v (v + 1) (Nat.le_succ v)
  induction u with
  | zero => have := step 0; simp only [fold, lift_zero] at *; omega
  | succ u ih => have := step (fold sites e u + 1); rw [fold]; split <;> omega

theorem le_fold : v ≤ fold sites e u ↔ lift sites e v ≤ u := by
  have := @fold_spec sites e u
  have := @lift_le sites e v (fold sites e u)
  have := @lift_le sites e (fold sites e u + 1) v
  omega

theorem fold_lt : fold sites e u < v ↔ u < lift sites e v := by have := @le_fold sites e u v; omega

theorem fold_eq : fold sites e u = v ↔ lift sites e v ≤ u ∧ u < lift sites e (v + 1) := by
  rw [← le_fold, ← fold_lt]
  omega

@[simp] theorem fold_lift : fold sites e (lift sites e v) = v :=
  fold_eq.2 ⟨Nat.le_refl _, by have := @lift_le sites e v (v + 1); omega⟩

theorem lift_injective (same : lift sites e v = lift sites e w) : v = w := by
  rw [← @fold_lift sites e v, same, fold_lift]

/-- Only a centre has several copies. -/
theorem fold_eq_plain (plain : ∀ site ∈ sites, site.centre ≠ v) : fold sites e u = v ↔ u = lift sites e v := by
  have := @lift_rigid sites e v (v + 1) (by omega) (by grind)
  rw [fold_eq]
  omega

theorem Site.holds_centre : site.Holds site.centre := by simp only [Holds, centre]; omega

theorem Site.holds_start : site.Holds site.start := by simp only [Holds]; omega

theorem Apart.unique (apart : Apart sites) (one : site ∈ sites) (two : other ∈ sites) (a : site.Holds v) (b : other.Holds v) :
    site = other := by
  induction sites with
  | nil => cases one
  | cons first rest ih => have := List.pairwise_cons.1 apart; grind [Site.Holds, Apart]

theorem Apart.lift_window (apart : Apart sites) (mem : site ∈ sites) (low : site.start ≤ v)
    (high : v ≤ site.start + 2 * site.strip.width + 1) :
    lift sites e v + site.start = lift sites e site.start + v + if site.centre < v then site.gain e else 0 := by
  induction sites with
  | nil => cases mem
  | cons first rest ih =>
    obtain ⟨far, apart⟩ := List.pairwise_cons.1 apart
    obtain rfl | mem := List.mem_cons.1 mem
    · have := @lift_rigid rest e site.start v low (by grind [Site.centre])
      simp only [lift, List.map_cons, List.sum_cons] at this ⊢
      grind [Site.centre]
    · have := ih apart mem
      have := far site mem
      simp only [lift, List.map_cons, List.sum_cons] at *
      grind [Site.centre]

theorem Apart.holds_fold (apart : Apart sites) (mem : site ∈ sites) :
    site.Holds (fold sites e u) ↔ lift sites e site.start ≤ u ∧ u ≤ lift sites e site.start + 2 * site.strip.width + site.gain e := by
  have := apart.lift_window (e := e) (v := site.start + 2 * site.strip.width + 1) mem (by omega) (Nat.le_refl _)
  rw [if_pos (by unfold Site.centre; omega)] at this
  rw [Site.Holds, le_fold, ← Nat.lt_succ_iff (m := fold sites e u), fold_lt, Nat.succ_eq_add_one]
  omega

theorem Apart.fold_window (apart : Apart sites) (mem : site ∈ sites) (inside : p ≤ 2 * site.strip.width + site.gain e) :
    fold sites e (lift sites e site.start + p) = site.start + max (min p site.strip.width) (p - site.gain e) := by
  generalize same : site.start + max (min p site.strip.width) (p - site.gain e) = v
  have := apart.lift_window (e := e) (v := v) mem (by omega) (by omega)
  have := apart.lift_window (e := e) (v := v + 1) mem (by omega) (by omega)
  rw [fold_eq]
  grind [Site.centre]

@[simp] theorem lift_none : lift sites (fun _ => 0) = id := by
  funext v
  induction sites <;> simp_all [lift, Site.gain]

@[simp] theorem fold_none : fold sites (fun _ => 0) = id := funext fun _ => fold_eq.2 (by simp)

end GraphGames
