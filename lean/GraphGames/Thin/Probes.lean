import GraphGames.Thin.Recurrence

/-! # Looking up the values of a fragment's options in one array -/

namespace GraphGames

/-- Numbers below 2¹⁶. The high bytes are left out until one is needed, since long sweeps wait on memory. -/
structure Values where
  (low high : ByteArray)

@[inline] def Values.at (values : Values) (place : Nat) : Nat :=
  if values.high.size = 0 then (values.low.get! place).toNat
    else ((values.high.get! place).toUInt32 <<< 8 ||| (values.low.get! place).toUInt32).toNat

def Values.zeros (size : Nat) : Values := ⟨size.repeat (·.push 0) (.emptyWithCapacity size), .empty⟩

def Values.set : Values → (place value : Nat) → Values
  | ⟨low, high⟩, place, value =>
    let high := if 256 ≤ value ∧ high.size = 0 then (Values.zeros low.size).low else high
    ⟨low.set! place value.toUInt8, high.set! place (value / 256).toUInt8⟩

/-- How far along a table each length of one arm lies. The usual lengths are worked out beforehand. -/
structure Ruler where
  repeats : Repeat
  stride : Nat
  places : Array Nat
  right : ∀ links (h : links < places.size), places[links] = repeats.reduce links * stride

def Ruler.make (repeats : Repeat) (stride extent : Nat) : Ruler :=
  ⟨repeats, stride, .ofFn (n := extent) (repeats.reduce · * stride), by simp⟩

instance : Inhabited Ruler := ⟨.make default 0 0⟩

@[noinline] def Ruler.far (ruler : @& Ruler) (links : Nat) : Nat := ruler.repeats.reduce links * ruler.stride

@[inline] def Ruler.at (ruler : Ruler) (links : Nat) : Nat := if h : links < ruler.places.size then
    ruler.places[links] else ruler.far links

theorem Ruler.at_eq {ruler : Ruler} {links : Nat} : ruler.at links = ruler.repeats.reduce links * ruler.stride := by
  simp [Ruler.at, far, ruler.right]

structure Axis where
  ruler : Ruler
  length : Length

/-- Where a summand's value is kept, by the amounts. -/
structure Probe where
  offset : Nat
  axes : List Axis

structure Lookup where
  cut : Option Nat
  probes : List Probe

@[specialize] def nimSum {α : Type} (f : α → Nat) : List α → Nat
  | [] => 0
  | x :: rest => f x ^^^ nimSum f rest

/-! The inner loops are written out, since only then can they borrow their lists, and count no references. -/

def addAmounts (e : @& Array Nat) : @& List Nat → Nat → Nat
  | [], sum => sum
  | x :: rest, sum => addAmounts e rest (sum + e.getD x 0)

@[inline] def Axis.links (axis : Axis) (e : Array Nat) : Nat :=
  match axis.length.amounts with
  | [x] => axis.length.links + e.getD x 0
  | amounts => addAmounts e amounts axis.length.links

theorem Axis.links_eq {axis : Axis} {e : List Nat} : axis.links e.toArray = axis.length.at (e.getD · 0) := by
  have all amounts sum : addAmounts e.toArray amounts sum = sum + (amounts.map (e.getD · 0)).sum := by
    induction amounts generalizing sum <;> simp [addAmounts, Nat.add_assoc, *]
  unfold links Length.at
  split <;> simp [*]

def addAxes (e : @& Array Nat) : @& List Axis → Nat → Nat
  | [], place => place
  | axis :: rest, place => addAxes e rest (place + axis.ruler.at (axis.links e))

@[simp] theorem addAxes_eq {e : Array Nat} {axes : List Axis} {place : Nat} :
    addAxes e axes place = place + (axes.map fun axis => axis.ruler.at (axis.links e)).sum := by
  induction axes generalizing place <;> simp [addAxes, Nat.add_assoc, *]

@[inline] def Probe.place (e : Array Nat) (probe : Probe) : Nat := addAxes e probe.axes probe.offset

@[inline] def Probe.value (values : Values) (e : Array Nat) (probe : Probe) : Nat := values.at (probe.place e)

def optionValue (values : Values) (e : Array Nat) (probes : List Probe) : Nat := nimSum (Probe.value values e) probes

/-- A sum of probes as one chain, since their nested lists keep the processor waiting on memory. -/
inductive Chain
  | stop
  | single (ruler : Ruler) (links amount : Nat) (rest : Chain)
  | axis (axis : Axis) (rest : Chain)
  | read (offset : Nat) (rest : Chain)

def Chain.add (axis : Axis) (rest : Chain) : Chain :=
  match axis.length.amounts with
  | [x] => .single axis.ruler axis.length.links x rest
  | _ => .axis axis rest

def Chain.of : List Probe → Chain
  | [] => .stop
  | probe :: rest => probe.axes.foldr .add (.read probe.offset (of rest))

def Chain.run (values : @& Values) (e : @& Array Nat) : @& Chain → (place sum : Nat) → Nat
  | .stop, _, sum => sum
  | .single ruler links x rest, place, sum => rest.run values e (place + ruler.at (links + e.getD x 0)) sum
  | .axis one rest, place, sum => rest.run values e (place + one.ruler.at (one.links e)) sum
  | .read offset rest, place, sum => rest.run values e 0 (sum ^^^ values.at (offset + place))

@[simp] theorem Chain.run_of {values : Values} {e : Array Nat} {probes : List Probe} {sum : Nat} :
    (of probes).run values e 0 sum = sum ^^^ optionValue values e probes := by
  have adds (axes : List Axis) (rest : Chain) place sum :
      (axes.foldr add rest).run values e place sum = rest.run values e (addAxes e axes place) sum := by
    induction axes generalizing place with
    | nil => rfl
    | cons axis _ ih => rw [List.foldr, add, addAxes, ← ih]; split <;> simp only [run, Axis.links, *]
  induction probes generalizing sum <;> simp_all [of, run, optionValue, nimSum, Nat.xor_assoc, Probe.value, Probe.place]

/-- Some option has the value `n`. -/
def Offered (values : Values) (fragment : Fragment) (lookups : List Lookup) (links : Nat → Nat) (n : Nat) : Prop :=
  ∃ lookup ∈ lookups, ∃ left ≤ fragment.room links lookup.cut,
    optionValue values (fragment.amounts links lookup.cut left).toArray lookup.probes = n

end GraphGames
