import GraphGames.Thin.Templates

/-! # The options in one view of a fragment, throughout a regime -/

namespace GraphGames
open Graph Rule Template

/-- What a move leaves. With a cut, it stands for each way to share the links between the two sides. -/
structure Remnant where
  cut : Option Nat
  summands : List Summand

def Remnant.Made (remnant : Remnant) (rule : Rule) (fragment : Fragment) (links : Nat → Nat) (left : Nat) (X : List Nat) : Prop :=
  rule.Allows (fragment.shape.graph links) X ∧ Sums rule (rule.after (fragment.shape.graph links) X)
    (remnant.summands.map (Summand.graph ((fragment.amounts links remnant.cut left).getD · 0)))

structure Recurrence (rule : Rule) where
  view : View
  regime : List Nat
  remnants : List Remnant
  cuts : ∀ remnant ∈ remnants, remnant.cut ∈ view.cuts (regime.getD · 0)
  sound : ∀ links, view.InRegime (regime.getD · 0) links → ∀ remnant ∈ remnants, ∀ left ≤ view.room links remnant.cut,
    ∃ X, remnant.Made rule view.toFragment links left X
  complete : ∀ links, view.InRegime (regime.getD · 0) links → ∀ X, rule.Allows (view.shape.graph links) X →
    view.shape.Sees links X view.focus → ∃ remnant ∈ remnants, ∃ left ≤ view.room links remnant.cut, remnant.Made rule view.toFragment links left X

/-- `mapM`, where each result comes with a proof of how it relates to its item. -/
@[inline] def mapProved {α β : Type} {R : α → β → Prop} (f : (a : α) → Except String { b // R a b }) (items : List α) :
    Except String { all : List β // (∀ b ∈ all, ∃ a ∈ items, R a b) ∧ ∀ a ∈ items, ∃ b ∈ all, R a b } :=
  go items [] (by simp) (by simp +contextual) fun _ => id
where
  @[specialize] go : (todo : List α) → (done : List β) → (∀ b ∈ done, ∃ a ∈ items, R a b) →
    (∀ a ∈ items, a ∈ todo ∨ ∃ b ∈ done, R a b) →
      (∀ a ∈ todo, a ∈ items) → Except String { all : List β // (∀ b ∈ all, ∃ a ∈ items, R a b) ∧ ∀ a ∈ items, ∃ b ∈ all, R a b }
    | [], done, _, _, _ => return ⟨done.reverse, by grind⟩
    | a :: rest, done, _, _, _ =>
      match f a with
      | .ok ⟨b, _⟩ => go rest (b :: done) (by grind) (by grind) (by grind)
      | .error reason => throw reason

variable {rule : Rule} {view : View} {regime c : Nat → Nat} {cut : Option Nat} {left : Nat} {X : List Nat}

private def Leaves (rule : Rule) (view : View) (regime : Nat → Nat) (cut : Option Nat) (X : List Nat) (remnant :
    Remnant) : Prop :=
  ∃ dissection : Dissection, remnant = ⟨cut, dissection.pieces.map (·.summand)⟩ ∧
    dissection.Holds rule (view.shape.board (links view regime cut)) (make view regime cut).frame.sites X

private def selected (rule : Rule) (view : View) (regime : Nat → Nat) (cut : Option Nat) : List (List Nat) :=
  let board := view.shape.board (links view regime cut)
  (candidates rule board).filter fun X => (make view regime cut).selects X && board.allows rule X

private theorem mem_selected : X ∈ selected rule view regime cut ↔
    X ∈ (view.shape.board (links view regime cut)).moves rule ∧ (make view regime cut).selects X := by
  simp only [selected, ← List.filter_filter, List.mem_filter, Board.moves]

private theorem stretches (ready : IsSound view regime cut) (sound : view.Sound rule) (within : view.InRegime regime c)
    (mem : cut ∈ view.cuts regime) (le : left ≤ view.room c cut) :
    let sample := (view.shape.board (links view regime cut)).graph
    Stretch (make view regime cut).frame.sites (fun _ => 0) sample sample ∧
    Stretch (make view regime cut).frame.sites ((view.amounts c cut left).getD · 0) sample (view.shape.graph c) := by
  have any := Frame.Sound.stretch (frame := (make view regime cut).frame) ready.1
  simp only [Shape.board_graph]
  constructor
  · have none : (make view regime cut).frame.drawn (fun _ => 0) = links view regime cut :=
      funext fun j => by simp [Frame.drawn, Length.at, List.map_const']; rfl
    have := any fun _ => 0
    rwa [none] at this
  · rw [← Shape.graph_congr fun _ => drawn_eq ready sound within mem le]
    exact any _

private theorem made {remnant : Remnant} (ready : IsSound view regime cut) (sound : view.Sound rule)
    (within : view.InRegime regime c) (mem : cut ∈ view.cuts regime) (le : left ≤ view.room c cut)
    (move : X ∈ selected rule view regime cut) (leaves : Leaves rule view regime cut X remnant) :
    remnant.Made rule view.toFragment c left (X.map (lift (make view regime cut).frame.sites
      ((view.amounts c cut left).getD · 0))) := by
  obtain ⟨dissection, rfl, checked⟩ := leaves
  obtain ⟨sample, stretch⟩ := stretches ready sound within mem le
  have allowed := Board.moves_sound (mem_selected.1 move).1
  have clear := clear ready (mem_selected.1 move).2 allowed.patch.subset
  exact ⟨sample.allows stretch clear (by simpa only [lift_none, List.map_id] using allowed),
    by simpa only [List.map_map, Function.comp_def] using Dissection.sums checked stretch clear⟩

private theorem exists_selected (ready : ∀ cut ∈ view.cuts regime, IsSound view regime cut) (sound : view.Sound rule)
    (within : view.InRegime regime c) (allowed : rule.Allows (view.shape.graph c) X) (seen : view.shape.Sees c X view.focus)
    (arm : ∀ j ∈ view.focus, j < view.arms) :
    ∃ cut ∈ view.cuts regime, ∃ left ≤ view.room c cut, ∃ Y ∈ selected rule view regime cut,
      X.Perm (Y.map (lift (make view regime cut).frame.sites ((view.amounts c cut left).getD · 0))) := by
  obtain ⟨cut, mem, left, le, selects⟩ := covers ready sound within allowed seen arm
  obtain ⟨sample, stretch⟩ := stretches (ready cut mem) sound within mem le
  have clear := clear (ready cut mem) selects (List.forall_mem_map.2 fun u h => stretch.mem.1 (allowed.patch.subset u h))
  refine ⟨cut, mem, left, le, ?_⟩
  generalize (fun i => (view.amounts c cut left).getD i 0) = e at *
  have back : (X.map (fold (make view regime cut).frame.sites e)).map (lift (make view regime cut).frame.sites e) = X := by
    rw [List.map_map]
    exact (List.map_congr_left fun u h => ((clear _ (List.mem_map_of_mem h)).plain.1 rfl).symm).trans (List.map_id _)
  have small := stretch.allows (rule := rule) sample clear (by rwa [back])
  rw [lift_none, List.map_id] at small
  obtain ⟨Y, move, same⟩ := Board.moves_complete small
  exact ⟨Y, mem_selected.2 ⟨move, by simpa only [Template.selects, same.all_eq, same.any_eq] using selects⟩,
    (List.Perm.of_eq back.symm).trans (same.map _)⟩

/-- `dissect` proposes the pieces that are left of a sample without some vertices. -/
def Recurrence.derive (rule : Rule) (dissect : Frame → Board → List Nat → Except String Dissection) (view : View)
    (regime : List Nat) : Except String (Recurrence rule) := do
  let ⟨sound, arm⟩ ← ensure% (view.Sound rule ∧ ∀ j ∈ view.focus, j < view.arms) else "an edge from the core reaches too far"
  let ⟨groups, sources, targets⟩ ← mapProved (items := view.cuts (regime.getD · 0))
    (R := fun cut (group : List Remnant) => IsSound view (regime.getD · 0) cut ∧
      (∀ remnant ∈ group, ∃ X ∈ selected rule view (regime.getD · 0) cut, Leaves rule view (regime.getD · 0) cut X remnant) ∧
      ∀ X ∈ selected rule view (regime.getD · 0) cut, ∃ remnant ∈ group, Leaves rule view (regime.getD · 0) cut X remnant)
    fun cut => do
      let template := make view (regime.getD · 0) cut
      let board := view.shape.board (links view (regime.getD · 0) cut)
      let ⟨ready⟩ ← ensure% (template.Sound board) else "a sample has no room for its windows"
      let ⟨group, both⟩ ← mapProved (items := (candidates rule board).filter fun X => template.selects X && board.allows rule X)
        (R := Leaves rule view (regime.getD · 0) cut) fun X => do
          let dissection ← dissect template.frame board (deleted rule board X)
          let ⟨checked⟩ ← ensure% (dissection.Holds rule board template.frame.sites X)
            else "the family is not thin: a move leaves a piece that is no core with arms"
          return ⟨_, dissection, rfl, checked⟩
      return ⟨group, ready, both⟩
  have ready cut mem : IsSound view (regime.getD · 0) cut := (targets cut mem).elim fun _ h => h.2.1
  have source remnant (mem : remnant ∈ groups.flatten) : remnant.cut ∈ view.cuts (regime.getD · 0) ∧
      ∃ X ∈ selected rule view (regime.getD · 0) remnant.cut, Leaves rule view (regime.getD · 0) remnant.cut X remnant := by
    obtain ⟨group, listed, mem⟩ := List.mem_flatten.1 mem
    obtain ⟨cut, cuts, _, each, _⟩ := sources group listed
    obtain ⟨X, move, dissection, rfl, checked⟩ := each remnant mem
    exact ⟨cuts, X, move, dissection, rfl, checked⟩
  return {
    view, regime, remnants := groups.flatten
    cuts := fun remnant mem => (source remnant mem).1
    sound := fun links within remnant mem left le => by
      obtain ⟨cuts, X, move, leaves⟩ := source remnant mem
      exact ⟨_, made (ready _ cuts) sound within cuts le move leaves⟩
    complete := fun links within X allowed seen => by
      obtain ⟨cut, cuts, left, le, Y, move, same⟩ := exists_selected ready sound within allowed seen arm
      obtain ⟨group, listed, _, _, each⟩ := targets cut cuts
      obtain ⟨remnant, mem, leaves⟩ := each Y move
      have sums := (made (ready _ cuts) sound within cuts le move leaves).2
      obtain ⟨_, rfl, _⟩ := leaves
      exact ⟨_, List.mem_flatten.2 ⟨group, listed, mem⟩, left, le, allowed, after_perm same ▸ sums⟩ }

end GraphGames
