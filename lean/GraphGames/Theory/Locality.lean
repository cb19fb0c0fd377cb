import GraphGames.Theory.Moves

/-! # Every rule looks at one component, and not at names -/

namespace GraphGames
open Graph Rule

/-- `f` is an isomorphism from `H` onto some of the components of `G`. -/
structure Part (f : Nat → Nat) (H G : Graph) : Prop where
  maps : ∀ v ∈ H.vertices, f v ∈ G.vertices
  injective : ∀ u ∈ H.vertices, ∀ v ∈ H.vertices, f u = f v → u = v
  forth : ∀ u v, H.Adjacent u v → G.Adjacent (f u) (f v)
  back : ∀ u ∈ H.vertices, ∀ w, G.Adjacent (f u) w → ∃ v, H.Adjacent u v ∧ f v = w

/-- `T` is the image of `S`, which is a set of vertices of `H`. -/
structure Image (f : Nat → Nat) (H : Graph) (S T : Nat → Prop) : Prop where
  subset : ∀ v, S v → v ∈ H.vertices
  mem : ∀ w, T w ↔ ∃ v, S v ∧ f v = w

namespace Part

variable {rule : Rule} {f : Nat → Nat} {G H : Graph} {S T : Nat → Prop} {u v w : Nat} {X Y : List Nat}

theorem walk_forth (part : Part f H G) (maps : ∀ v, S v → T (f v)) (walk : H.Walk S u v) : G.Walk T (f u) (f v) := by
  induction walk with
  | stay h => exact .stay (maps _ h)
  | step _ edge h ih => exact .step ih (part.forth _ _ edge) (maps _ h)

theorem walk_back (part : Part f H G) (reflects : ∀ v ∈ H.vertices, T (f v) → S v) (start : u ∈ H.vertices)
    (walk : G.Walk T (f u) w) : ∃ v ∈ H.vertices, f v = w ∧ H.Walk S u v := by
  induction walk with
  | stay h => exact ⟨u, start, rfl, .stay (reflects u start h)⟩
  | step _ edge h ih =>
    obtain ⟨a, ha, rfl, walk⟩ := ih
    obtain ⟨b, here, rfl⟩ := part.back a ha _ edge
    exact ⟨b, here.right, rfl, .step walk here (reflects b here.right h)⟩

theorem connected (part : Part f H G) (image : Image f H S T) : G.Connected T ↔ H.Connected S := by
  have maps v (h : S v) : T (f v) := (image.mem _).2 ⟨v, h, rfl⟩
  refine ⟨fun connected u v hu hv => ?_, fun connected a b ha hb => ?_⟩
  · have reflects a (ha : a ∈ H.vertices) (h : T (f a)) : S a := by
      obtain ⟨b, hb, same⟩ := (image.mem _).1 h
      exact part.injective b (image.subset b hb) a ha same ▸ hb
    obtain ⟨b, hb, same, walk⟩ := part.walk_back reflects (image.subset u hu) (connected _ _ (maps u hu) (maps v hv))
    exact part.injective b hb v (image.subset v hv) same ▸ walk
  · obtain ⟨u, hu, rfl⟩ := (image.mem _).1 ha
    obtain ⟨v, hv, rfl⟩ := (image.mem _).1 hb
    exact part.walk_forth maps (connected u v hu hv)

theorem permits (part : Part f H G) (image : Image f H S T) (digit : Nat) : G.Permits digit T ↔ H.Permits digit S := by
  have : (∃ w, T w) ↔ ∃ v, S v := by simp only [image.mem]; grind
  simp only [Permits, part.connected image, this]

theorem mem_map (part : Part f H G) (sub : ∀ v ∈ X, v ∈ H.vertices) (h : v ∈ H.vertices) : f v ∈ X.map f ↔ v ∈ X := by
  have := part.injective
  grind

theorem rest (part : Part f H G) (sub : ∀ v ∈ X, v ∈ H.vertices) : Image f H (H.Rest X) (G.Rest (X.map f)) := by
  refine ⟨fun v ⟨_, _, _, walk⟩ => walk.last, fun w => ⟨?_, ?_⟩⟩
  · rintro ⟨outside, _, h, walk⟩
    obtain ⟨x, hx, rfl⟩ := List.mem_map.1 h
    obtain ⟨v, hv, rfl, here⟩ := part.walk_back (S := (· ∈ H.vertices)) (fun _ h _ => h) (sub x hx) walk
    exact ⟨v, ⟨mt (part.mem_map sub hv).2 outside, x, hx, here⟩, rfl⟩
  · rintro ⟨v, ⟨outside, x, hx, walk⟩, rfl⟩
    exact ⟨mt (part.mem_map sub walk.last).1 outside, f x, List.mem_map_of_mem hx, part.walk_forth part.maps walk⟩

theorem distinct (part : Part f H G) (sub : ∀ v ∈ X, v ∈ H.vertices) : (X.map f).Nodup ↔ X.Nodup := by
  simp only [List.Nodup, List.pairwise_map]
  exact List.Pairwise.iff_of_mem fun ha hb => not_congr ⟨part.injective _ (sub _ ha) _ (sub _ hb), congrArg f⟩

theorem degree (part : Part f H G) (h : v ∈ H.vertices) : (G.neighbours (f v)).length = (H.neighbours v).length := by
  rw [← List.length_map (as := H.neighbours v) f]
  refine List.Perm.length_eq ((List.perm_ext_iff_of_nodup neighbours_distinct ?_).2 fun w => ?_)
  · exact (part.distinct (by grind)).2 neighbours_distinct
  · simp only [mem_neighbours, List.mem_map]
    exact ⟨part.back v h w, fun ⟨u, edge, same⟩ => same ▸ part.forth v u edge⟩

theorem adjacent (part : Part f H G) (hu : u ∈ H.vertices) (hv : v ∈ H.vertices) :
    G.Adjacent (f u) (f v) ↔ H.Adjacent u v := by
  refine ⟨fun edge => ?_, part.forth u v⟩
  obtain ⟨w, edge, same⟩ := part.back u hu _ edge
  exact part.injective w edge.right v hv same ▸ edge

theorem allows (part : Part f H G) (sub : ∀ v ∈ X, v ∈ H.vertices) : rule.Allows G (X.map f) ↔ rule.Allows H X := by
  cases rule with
  | arcKayles =>
    match X with
    | [] | [_] | _ :: _ :: _ :: _ => simp [Allows]
    | [u, v] => simpa [Allows, and_assoc] using part.adjacent (sub u (by simp)) (sub v (by simp))
  | nodeKayles | oddDeletion =>
    match X with
    | [] | _ :: _ :: _ => simp [Allows]
    | [v] =>
      have h := sub v (by simp)
      have := part.maps v h
      have := part.degree h
      simp only [Allows]
      grind
  | octal =>
    have image : Image f H (· ∈ X) (· ∈ X.map f) := ⟨sub, fun _ => List.mem_map⟩
    have there : X.map f ⊆ G.vertices := List.forall_mem_map.2 fun v h => part.maps v (sub v h)
    have here : X ⊆ H.vertices := sub
    simp only [Allows, part.connected image, part.permits (part.rest sub), part.distinct sub, there, here,
      List.length_map, ne_eq, List.map_eq_nil_iff]

theorem deletes (part : Part f H G) (sub : ∀ v ∈ X, v ∈ H.vertices) :
    rule.Deletes G (X.map f) w ↔ ∃ v ∈ H.vertices, f v = w ∧ rule.Deletes H X v := by
  simp only [Deletes, List.mem_map]
  constructor
  · rintro (⟨v, h, rfl⟩ | ⟨node, _, ⟨x, hx, rfl⟩, edge⟩)
    · exact ⟨v, sub v h, rfl, .inl h⟩
    · obtain ⟨v, here, rfl⟩ := part.back x (sub x hx) w edge
      exact ⟨v, here.right, rfl, .inr ⟨node, x, hx, here⟩⟩
  · rintro ⟨v, _, rfl, h | ⟨node, x, hx, edge⟩⟩
    · exact .inl ⟨v, h, rfl⟩
    · exact .inr ⟨node, f x, ⟨x, hx, rfl⟩, part.forth x v edge⟩

theorem deletes_image (part : Part f H G) (sub : ∀ v ∈ X, v ∈ H.vertices) (h : v ∈ H.vertices) :
    rule.Deletes G (X.map f) (f v) ↔ rule.Deletes H X v := by
  rw [part.deletes sub]
  exact ⟨fun ⟨u, hu, same, gone⟩ => part.injective u hu v h same ▸ gone, fun gone => ⟨v, h, rfl, gone⟩⟩

theorem after (part : Part f H G) (sub : ∀ v ∈ X, v ∈ H.vertices) : Part f (rule.after H X) (rule.after G (X.map f)) := by
  have gone v := @part.deletes_image rule _ _ _ v _ sub
  refine ⟨by have := part.maps; grind, by have := part.injective; grind, by have := part.forth; grind, ?_⟩
  intro u hu w edge
  obtain ⟨v, edge', rfl⟩ := part.back u (mem_after.1 hu).1 w (adjacent_after.1 edge).1
  exact ⟨v, by grind, rfl⟩

/-- A move that touches a part is the image of a move there. -/
theorem lift (part : Part f H G) (allowed : rule.Allows G Y) (h : v ∈ H.vertices) (touches : f v ∈ Y) :
    ∃ X, rule.Allows H X ∧ X.map f = Y := by
  have inside w (hw : w ∈ Y) : ∃ u ∈ H.vertices, f u = w := by
    have := part.walk_back (S := fun _ => True) (by simp) h (allowed.patch.connected _ w touches hw)
    grind
  suffices ∃ X : List Nat, (∀ v ∈ X, v ∈ H.vertices) ∧ X.map f = Y by
    obtain ⟨X, sub, rfl⟩ := this
    exact ⟨X, (part.allows sub).1 allowed, rfl⟩
  clear allowed touches
  induction Y with
  | nil => exact ⟨[], by simp⟩
  | cons w Y ih =>
    obtain ⟨u, hu, rfl⟩ := inside w (by simp)
    obtain ⟨X, sub, rfl⟩ := ih (by grind)
    exact ⟨u :: X, by grind, rfl⟩

end Part
end GraphGames
