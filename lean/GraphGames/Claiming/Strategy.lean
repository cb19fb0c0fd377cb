import GraphGames.Definitions

/-! # Wins inside a carrier, where the opponent may play anywhere or pass -/

namespace GraphGames

abbrev Region := Nat → Prop

/-- What a side wants. More elements never spoil it. -/
structure Target where
  Met : Region → Prop
  mono : ∀ {X Y : Region}, Met X → (∀ v, X v → Y v) → Met Y

/-- A side that has `O` and is to move meets its target within so many moves in `C`. -/
def First (W : Target) : Nat → Region → Region → Prop
  | 0, O, _ => W.Met O
  | n + 1, O, C => W.Met O ∨ ∃ y, C y ∧ ∀ x, First W n (fun v => O v ∨ v = y) fun v => C v ∧ v ≠ x

def Second (W : Target) (n : Nat) (O C : Region) : Prop := ∀ x, First W n O fun v => C v ∧ v ≠ x

variable {W W' : Target} {n m : Nat} {O O' C C' : Region}

theorem First.met (met : W.Met O) : First W n O C := by
  cases n
  · exact met
  · exact .inl met

theorem Second.met (met : W.Met O) : Second W n O C := fun _ => .met met

theorem First.mono (h : First W n O C) (more : n ≤ m) (owned : ∀ v, O v → O' v) (carrier : ∀ v, C v → O' v ∨ C' v) :
    First W m O' C' := by
  induction n generalizing m O O' C C' with
  | zero => exact .met (W.mono h owned)
  | succ n ih =>
    obtain met | ⟨y, free, h⟩ := h
    · exact .met (W.mono met owned)
    · obtain has | free := carrier y free
      · exact ih (h 0) (by omega) (by grind) (by grind)
      · obtain ⟨m, rfl⟩ : ∃ k, m = k + 1 := ⟨m - 1, by omega⟩
        exact .inr ⟨y, free, fun x => ih (h x) (by omega) (by grind) (by grind)⟩

theorem Second.mono (h : Second W n O C) (more : n ≤ m) (owned : ∀ v, O v → O' v) (carrier : ∀ v, C v → O' v ∨ C' v) :
    Second W m O' C' := fun x => (h x).mono more owned (by grind)

theorem Second.first (h : Second W n O C) : First W n O C := (h 0).mono (Nat.le_refl _) (by grind) (by grind)

theorem Second.after {y} (h : Second W n O C) (owned : ∀ v, O v → O' v ∨ v = y) (carrier : ∀ v, C v → O' v ∨ v = y ∨ C' v)
    (free : C' y) : First W (n + 1) O' C' := .inr ⟨y, free, h.mono (Nat.le_refl _) owned (by grind)⟩

/-- The same moves serve another target. -/
theorem First.transfer (h : First W n O C)
    (serves : ∀ Y : Region, (∀ v, Y v → C v) → W.Met (fun v => O v ∨ Y v) → W'.Met fun v => O' v ∨ Y v) : First W' n O' C := by
  have done {O O' C : Region} (serves : ∀ Y : Region, (∀ v, Y v → C v) → W.Met (fun v => O v ∨ Y v) → W'.Met fun v => O' v ∨ Y v)
      (met : W.Met O) : W'.Met O' := W'.mono (serves (fun _ => False) (by simp) (W.mono met (by grind))) (by simp)
  induction n generalizing O O' C with
  | zero => exact done serves h
  | succ n ih =>
    obtain met | ⟨y, free, h⟩ := h
    · exact .met (done serves met)
    · refine .inr ⟨y, free, fun x => ih (h x) fun Y within met => ?_⟩
      exact W'.mono (serves (fun v => v = y ∨ Y v) (by grind) (W.mono met (by grind))) (by grind)

theorem Second.transfer (h : Second W n O C)
    (serves : ∀ Y : Region, (∀ v, Y v → C v) → W.Met (fun v => O v ∨ Y v) → W'.Met fun v => O' v ∨ Y v) : Second W' n O' C :=
  fun x => (h x).transfer fun Y within => serves Y (by grind)

theorem Second.imp (h : Second W n O C) (serves : ∀ X : Region, (∀ v, O v → X v) → W.Met X → W'.Met X) : Second W' n O C :=
  h.transfer fun _ _ => serves _ (by grind)

def Target.and (W W' : Target) : Target := ⟨fun X => W.Met X ∧ W'.Met X, fun h sub => ⟨W.mono h.1 sub, W'.mono h.2 sub⟩⟩

/-- Each move is answered in the part where it falls. -/
theorem Second.and (one : Second W n O C) (two : Second W' m O C') (apart : ∀ v, C v → ¬C' v) :
    Second (W.and W') (n + m) O fun v => C v ∨ C' v := by
  induction total : n + m using Nat.strongRecOn generalizing W W' n m O C C' with | _ sum ih
  have key {W W' : Target} {n m} {C C' : Region} (total : n + m = sum) (one : First W n O C) (two : Second W' m O C')
      (apart : ∀ v, C v → ¬C' v) : First (W.and W') sum O fun v => C v ∨ C' v := by
    have done (met : W.Met O) : First (W.and W') sum O fun v => C v ∨ C' v :=
      (two.imp (W' := W.and W') fun X sub other => ⟨W.mono met sub, other⟩).first.mono (by omega) (by grind) (by grind)
    cases n with
    | zero => exact done one
    | succ n =>
      obtain met | ⟨y, free, one⟩ := one
      · exact done met
      · have both := ih (n + m) (by omega) (W := W) (C := C) (C' := C') one
          (two.mono (O' := fun v => O v ∨ v = y) (Nat.le_refl _) (by grind) (by grind)) apart rfl
        exact (both.after (y := y) (O' := O) (C' := fun v => C v ∨ C' v) (by grind) (by grind) (.inl free)).mono
          (by omega) (by grind) (by grind)
  intro x
  by_cases inside : C' x
  · exact ((key (by omega) (two x) one (by grind)).transfer (W' := W.and W') (O' := O) fun _ _ h => h.symm).mono
      (Nat.le_refl _) (by grind) (by grind)
  · exact (key total (one x) two (by grind)).mono (Nat.le_refl _) (by grind) (by grind)

def Target.either (a b : Nat) : Target := ⟨fun X => X a ∨ X b, by grind⟩

theorem Second.pair {a b} (differ : a ≠ b) : Second (.either a b) 1 O fun v => v = a ∨ v = b := fun x =>
  .inr ⟨if x = a then b else a, by grind, fun _ => by simp only [First, Target.either]; grind⟩

def Target.comap (W : Target) (σ : Nat → Nat) : Target := ⟨fun X => W.Met (X ∘ σ), fun h sub => W.mono h fun _ => sub _⟩

theorem First.rename {σ : Nat → Nat} (swaps : ∀ v, σ (σ v) = v) (h : First W n O C) :
    First (W.comap σ) n (fun v => O (σ v)) fun v => C (σ v) := by
  induction n generalizing O C with
  | zero => exact W.mono h (by simp [swaps])
  | succ n ih =>
    obtain met | ⟨y, free, h⟩ := h
    · exact .met (W.mono met (by simp [swaps]))
    · exact .inr ⟨σ y, by simpa [swaps], fun x => (ih (h (σ x))).mono (Nat.le_refl _) (by grind) (by grind)⟩

theorem Second.rename {σ : Nat → Nat} (swaps : ∀ v, σ (σ v) = v) (h : Second W n O C) :
    Second (W.comap σ) n (fun v => O (σ v)) fun v => C (σ v) :=
  fun x => ((h (σ x)).rename swaps).mono (Nat.le_refl _) (by grind) (by grind)

/-- A win within n moves ends with n more elements at most. -/
theorem First.witness (h : First W n O C) : ∃ Y : List Nat, Y.length ≤ n ∧ (∀ v ∈ Y, C v) ∧ W.Met fun v => O v ∨ v ∈ Y := by
  induction n generalizing O C with
  | zero => exact ⟨[], by simp, by simp, W.mono h (by grind)⟩
  | succ n ih =>
    obtain met | ⟨y, free, h⟩ := h
    · exact ⟨[], by simp, by simp, W.mono met (by grind)⟩
    · obtain ⟨Y, short, within, met⟩ := ih (h 0)
      exact ⟨y :: Y, by simpa, by grind, W.mono met (by grind)⟩

/-! ## The game itself -/

def Contest.Monotone (c : Contest) : Prop := ∀ {X Y : Region}, c.Complete X → (∀ v, X v → Y v) → c.Complete Y

def Contest.target (c : Contest) (mono : c.Monotone) : Bool → Target
  | true => ⟨c.Complete, mono⟩
  | false => ⟨fun X => ¬c.Complete fun v => c.Claimable v ∧ ¬X v, fun h _ complete => h (mono complete (by grind))⟩

namespace Contest
variable {c : Contest} (mono : c.Monotone) {side : Bool} {own theirs : List Nat}

theorem hasWon_iff : c.HasWon side own ↔ (c.target mono side).Met (· ∈ own) := by cases side <;> exact Iff.rfl

theorem withstands_iff (first : ∀ own theirs, c.WinsFirst side n own theirs ↔ First (c.target mono side) n (· ∈ own) (c.Free own theirs)) :
    c.Withstands side (c.WinsFirst side n) own theirs ↔ Second (c.target mono side) n (· ∈ own) (c.Free own theirs) := by
  simp only [Withstands, first, hasWon_iff mono]
  constructor
  · rintro (met | ⟨⟨y, free⟩, all⟩) x
    · exact .met met
    · by_cases is : c.Free own theirs x
      · exact (all x is).mono (Nat.le_refl _) (by grind) (by grind [Free])
      · exact (all y free).mono (Nat.le_refl _) (by grind) (by grind [Free])
  · intro h
    by_cases some : ∃ x, c.Free own theirs x
    · exact .inr ⟨some, fun x _ => (h x).mono (Nat.le_refl _) (by grind) (by grind [Free])⟩
    · obtain ⟨Y, -, within, met⟩ := h.first.witness
      exact .inl (Target.mono _ met (by grind))

theorem winsFirst_iff : c.WinsFirst side n own theirs ↔ First (c.target mono side) n (· ∈ own) (c.Free own theirs) := by
  induction n generalizing own theirs with
  | zero => exact hasWon_iff mono
  | succ n ih =>
    simp only [WinsFirst, withstands_iff mono @ih, hasWon_iff mono]
    refine or_congr .rfl (exists_congr fun y => and_congr .rfl ⟨fun h => ?_, fun h => ?_⟩)
    · exact h.mono (Nat.le_refl _) (by grind) (by grind [Free])
    · exact Second.mono (C := c.Free own theirs) h (Nat.le_refl _) (by grind) (by grind [Free])

theorem winsWithin_iff {starter claimed} : c.WinsWithin side starter claimed n ↔
    (if starter = side then First else Second) (c.target mono side) n (· ∈ claimed side) (c.Free (claimed side) (claimed !side)) := by
  unfold WinsWithin
  split
  · exact winsFirst_iff mono
  · exact withstands_iff mono fun _ _ => winsFirst_iff mono

/-- A win going second serves whoever starts. -/
theorem winsWithin_of_second {starter} {claimed : Bool → List Nat} (h : Second (c.target mono side) n O C) (more : n ≤ m)
    (owned : ∀ v, O v → v ∈ claimed side) (carrier : ∀ v, C v → c.Claimable v ∧ v ∉ claimed !side) :
    c.WinsWithin side starter claimed m := by
  have := h.mono (C' := c.Free (claimed side) (claimed !side)) more owned (by grind [Free])
  rw [winsWithin_iff mono]
  split
  · exact this.first
  · exact this

theorem winsWithin_of_move {claimed : Bool → List Nat} {y} (h : Second (c.target mono side) n O C) (more : n + 1 ≤ m)
    (owned : ∀ v, O v → v ∈ claimed side ∨ v = y) (carrier : ∀ v, C v ∨ v = y → c.Claimable v ∧ v ∉ claimed !side) :
    c.WinsWithin side side claimed m := by
  rw [winsWithin_iff mono, if_pos rfl]
  exact (h.after (C' := fun v => C v ∨ v = y) owned (by grind) (.inr rfl)).mono more (by grind) (by grind [Free])

end Contest
end GraphGames
