import GraphGames.Claiming.Strategy

/-! # Erdős and Selfridge's criterion (1973) -/

namespace GraphGames

/-- The sum of 2^−size, in units of 2^−60. -/
def potential : List (List Nat) → Nat
  | [] => 0
  | set :: rest => 2 ^ (60 - set.length) + potential rest

def danger (sets : List (List Nat)) (x : Nat) : Nat := potential (sets.filter (x ∈ ·))

def hitting (sets : List (List Nat)) : Target := ⟨fun X => ∀ set ∈ sets, ∃ v ∈ set, X v, by grind⟩

variable {sets : List (List Nat)} {x : Nat}

theorem potential_filter (p : List Nat → Bool) : potential (sets.filter p) + potential (sets.filter (!p ·)) = potential sets := by
  induction sets with
  | nil => rfl
  | cons set rest ih => cases h : p set <;> simp [potential, h] <;> omega

theorem danger_le : danger sets x ≤ potential sets := by
  have := potential_filter (sets := sets) (x ∈ ·)
  unfold danger; omega

theorem potential_erase (small : ∀ set ∈ sets, set.length ≤ 60) : potential (sets.map (·.erase x)) = potential sets + danger sets x := by
  induction sets with
  | nil => rfl
  | cons set rest ih =>
    have ih := ih (by grind)
    unfold danger at *
    by_cases mem : x ∈ set
    · have : 60 - (set.length - 1) = 60 - set.length + 1 := by have := List.length_pos_of_mem mem; have := small set (by simp); omega
      simp [potential, mem, ih, this, Nat.pow_succ]; omega
    · simp [potential, mem, List.erase_of_not_mem, ih]; omega

theorem nonempty_of_potential (low : potential sets < 2 ^ 60) : [] ∉ sets := by
  induction sets with
  | nil => simp
  | cons set rest ih =>
    rw [potential] at low
    rintro (_ | ⟨_, mem⟩)
    · simp at low; omega
    · exact ih (Nat.lt_of_le_of_lt (Nat.le_add_left _ _) low) mem

theorem exists_greatest (f : Nat → Nat) {list : List Nat} (some : list ≠ []) : ∃ y ∈ list, ∀ z ∈ list, f z ≤ f y := by
  induction list with
  | nil => contradiction
  | cons a rest ih =>
    by_cases last : rest = []
    · exact ⟨a, by simp [last]⟩
    · obtain ⟨y, _, _⟩ := ih last
      exact if h : f a ≤ f y then ⟨y, by grind⟩ else ⟨a, by grind⟩

/-- Breaker always takes the element of the greatest danger. -/
theorem erdos_selfridge (n : Nat) (O : Region) (C : List Nat) (size : C.length ≤ n)
    (inside : ∀ set ∈ sets, set.Nodup ∧ set.length ≤ 60 ∧ ∀ v ∈ set, v ∈ C) (low : ∀ x, potential sets + danger sets x < 2 ^ 60) :
    Second (hitting sets) n O (· ∈ C) := by
  induction n using Nat.strongRecOn generalizing sets O C with | _ n ih
  intro x
  obtain rfl | ⟨first, mem⟩ : sets = [] ∨ ∃ set, set ∈ sets := by cases sets <;> simp
  · exact .met nofun
  have left : potential (sets.map (·.erase x)) < 2 ^ 60 := by rw [potential_erase (by grind)]; exact low x
  have shape : ∀ set ∈ sets.map (·.erase x), set.Nodup ∧ set.length ≤ 60 ∧ ∀ v ∈ set, v ∈ C.filter (· ≠ x) := by
    simp only [List.forall_mem_map]
    intro set mem
    obtain ⟨once, small, within⟩ := inside set mem
    exact ⟨once.erase x, Nat.le_trans List.length_erase_le small, by simp only [once.mem_erase_iff]; grind⟩
  have covers : ∀ set ∈ sets, ∃ less ∈ sets.map (·.erase x), ∀ v ∈ less, v ∈ set :=
    fun set mem => ⟨_, List.mem_map_of_mem mem, fun _ => List.mem_of_mem_erase⟩
  generalize sets.map (·.erase x) = after at left shape covers
  clear inside low
  obtain ⟨y, free, greatest⟩ := exists_greatest (danger after) (list := C.filter (· ≠ x)) (by
    obtain ⟨less, mem, -⟩ := covers first mem
    obtain ⟨v, has⟩ := List.exists_mem_of_ne_nil less fun h => nonempty_of_potential left (h ▸ mem)
    exact List.ne_nil_of_mem ((shape less mem).2.2 v has))
  have shorter : (C.filter fun v => v ≠ x ∧ v ≠ y).length < C.length := List.length_filter_lt_length_iff_exists.2 ⟨y, by grind, by simp⟩
  have next := ih (n - 1) (by omega) (sets := after.filter (fun set => !decide (y ∈ set))) (fun v => O v ∨ v = y) (C.filter fun v => v ≠ x ∧ v ≠ y)
    (by omega) (by clear ih covers greatest; grind) fun z => by
      have split := potential_filter (sets := after) (y ∈ ·)
      have fewer : danger (after.filter (fun set => !decide (y ∈ set))) z ≤ danger after z := by
        have := potential_filter (sets := after.filter (z ∈ ·)) (y ∈ ·)
        simp only [danger, List.filter_filter, Bool.and_comm] at this ⊢; omega
      have most : danger after z ≤ danger after y := by
        by_cases mem : z ∈ C.filter (· ≠ x)
        · exact greatest z mem
        · have : after.filter (z ∈ ·) = [] := List.filter_eq_nil_iff.2 fun set has h => mem ((shape set has).2.2 z (by simpa using h))
          simp [danger, this, potential]
      unfold danger at *; omega
  clear ih shape greatest
  have next := next.imp (W' := hitting sets) fun X has hits set mem => by
    obtain ⟨less, mem, sub⟩ := covers set mem
    by_cases meets : y ∈ less
    · exact ⟨y, sub y meets, has y (.inr rfl)⟩
    · obtain ⟨v, mem, has⟩ := hits less (by simp [*])
      exact ⟨v, sub v mem, has⟩
  exact (next.after (y := y) (O' := O) (C' := fun v => v ∈ C ∧ v ≠ x) (by simp) (by grind) (by grind)).mono (by omega) (by simp) (by grind)

end GraphGames
