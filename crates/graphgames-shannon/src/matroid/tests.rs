//! The laws of matroids on every kind of instance, and the game against its literal tree and the graph solver.

use std::collections::HashMap;

use proptest::prelude::*;

use super::*;
use crate::shannon::{self, Outcome, Position, Side};
use graphgames_core::budget::Budget;
use graphgames_core::{EdgeId, VertexId};
use graphgames_testing::{cases, multigraph, numbered};

/// A matroid as the rank of every subset, worked out with none of the code under test. It overrides nothing.
#[derive(Clone, Debug)]
struct Table(Vec<usize>);

fn mask(set: &[usize]) -> usize {
    set.iter().map(|element| 1 << element).sum()
}

fn set_of(mask: usize) -> Vec<usize> {
    (0..usize::BITS as usize).filter(|element| mask >> element & 1 == 1).collect()
}

impl Matroid for Table {
    fn size(&self) -> usize {
        self.0.len().ilog2() as usize
    }

    fn rank(&self, set: &[usize]) -> usize {
        self.0[mask(set)]
    }
}

impl Table {
    /// The matroid whose independent sets are the subsets of those that pass.
    fn new(size: usize, passes: impl Fn(usize) -> bool) -> Self {
        let passing: Vec<_> = (0..1 << size).filter(|&set| passes(set)).collect();
        Self(
            (0..1 << size)
                .map(|set| passing.iter().map(|good| (good & set).count_ones()).max().unwrap() as usize)
                .collect(),
        )
    }

    fn all(&self) -> usize {
        self.0.len() - 1
    }

    fn independent(&self, set: usize) -> bool {
        self.0[set] == set.count_ones() as usize
    }

    fn is_base(&self, set: usize) -> bool {
        self.independent(set) && self.0[set] == self.0[self.all()]
    }

    fn is_circuit(&self, set: usize) -> bool {
        !self.independent(set) && set_of(set).iter().all(|element| self.independent(set ^ 1 << element))
    }

    fn dual(&self) -> Self {
        Self::new(self.size(), |set| self.is_base(self.all() ^ set))
    }

    fn spans(&self, set: usize, element: usize) -> bool {
        self.0[set | 1 << element] == self.0[set]
    }
}

#[derive(Clone, Debug)]
enum Instance {
    Graph(usize, Vec<[usize; 2]>),
    Columns(Vec<usize>),
    Uniform(usize, usize),
}

fn instance() -> impl Strategy<Value = Instance> {
    prop_oneof![
        multigraph(1..6, 8).prop_map(|(order, edges)| Instance::Graph(order, edges)),
        prop::sample::select(vec![4usize, 8, 16])
            .prop_flat_map(|vectors| prop::collection::vec(0..vectors, 0..9))
            .prop_map(Instance::Columns),
        (0..7usize, 0..9usize).prop_map(|(rank, size)| Instance::Uniform(rank, size)),
    ]
}

impl Instance {
    fn build(&self) -> (Box<dyn Matroid>, Table) {
        let vectors = |columns: &[usize]| {
            let sum = |set: usize| set_of(set).iter().fold(0, |sum, &column| sum ^ columns[column]);
            let zero: Vec<_> = (1..1 << columns.len()).filter(|&set| sum(set) == 0).collect();
            Table::new(columns.len(), |set| zero.iter().all(|part| part & !set != 0))
        };
        match self {
            Self::Graph(order, edges) => {
                let incidence: Vec<usize> = edges.iter().map(|[a, b]| 1 << a ^ 1 << b).collect();
                (Box::new(Graphic::new(&numbered(*order, edges))), vectors(&incidence))
            }
            Self::Columns(columns) => {
                (Box::new(Binary::from_fn(4, columns.len(), |row, at| columns[at] >> row & 1 == 1)), vectors(columns))
            }
            &Self::Uniform(rank, size) => {
                (Box::new(Uniform::new(rank, size)), Table::new(size, |set| set.count_ones() as usize <= rank))
            }
        }
    }
}

fn assert_obeys_definitions(matroid: &dyn Matroid, table: &Table) {
    let (size, dual) = (table.size(), table.dual());
    let bases: Vec<_> = (0..=table.all()).filter(|&set| table.is_base(set)).collect();
    for bits in 0..=table.all() {
        let set = set_of(bits);
        assert_eq!((matroid.rank(&set), matroid.dual_rank(&set)), (table.0[bits], dual.0[bits]));
        assert_eq!(matroid.base_of(&set), table.base_of(&set));
        assert_eq!(matroid.closure(&set), (0..size).filter(|&e| table.spans(bits, e)).collect::<Vec<_>>());
        for element in (0..size).filter(|_| table.independent(bits)) {
            let with = bits | 1 << element;
            let circuit = matroid.fundamental_circuit(&set, element).map(|circuit| mask(&circuit));
            assert_eq!(circuit.is_none(), table.independent(with));
            assert!(circuit.is_none_or(|circuit| table.is_circuit(circuit) && circuit & !with == 0));
        }
    }
    for (&base, &other) in bases.iter().zip(bases.iter().rev()) {
        for element in set_of(base) {
            let cut = mask(&matroid.fundamental_cut(&set_of(base), element).unwrap());
            assert!(dual.is_circuit(cut) && cut & base == 1 << element);
            let new = matroid.exchange(&set_of(base), &set_of(other), element).unwrap();
            assert!(other >> new & 1 == 1 && table.is_base(base ^ 1 << element | 1 << new));
        }
    }
}

/// The literal game, played until no element is left.
struct Tree<'a>(&'a Table, usize, HashMap<(usize, usize, Side), Side>);

impl Tree<'_> {
    fn winning_moves(&mut self, secured: usize, free: usize, mover: Side) -> Vec<usize> {
        let after = |element: usize| (secured | usize::from(mover == Side::Short) << element, free ^ 1 << element);
        set_of(free).into_iter().filter(|&element| self.winner(after(element), mover.opponent()) == mover).collect()
    }

    fn winner(&mut self, (secured, free): (usize, usize), mover: Side) -> Side {
        if free == 0 {
            return if self.0.spans(secured, self.1) { Side::Short } else { Side::Cut };
        }
        if !self.2.contains_key(&(secured, free, mover)) {
            let winner = if self.winning_moves(secured, free, mover).is_empty() { mover.opponent() } else { mover };
            self.2.insert((secured, free, mover), winner);
        }
        self.2[&(secured, free, mover)]
    }
}

fn solved(matroid: &dyn Matroid, element: usize) -> Solution {
    solve(matroid, element, &Budget::default()).unwrap()
}

proptest! {
    #![proptest_config(cases(150))]

    /// Among them the dual rank formula, against a dual made from the complements of bases.
    #[test]
    fn operations_obey_their_definitions(instance in instance()) {
        let (matroid, table) = instance.build();
        assert_obeys_definitions(&*matroid, &table);
        assert_obeys_definitions(&Dual::new(&*matroid), &table.dual());
    }

    #[test]
    fn the_union_holds_what_splits_in_two(instance in instance()) {
        let (matroid, table) = instance.build();
        let splits = |set: usize| (0..=set).any(|part| table.independent(part & set) && table.independent(set & !part));
        let (union, expected) = (Union::new(&*matroid), Table::new(table.size(), splits));
        for bits in 0..=table.all() {
            let [first, second] = union.split(&set_of(bits)).map(|part| mask(&part));
            prop_assert!(table.independent(first) && table.independent(second));
            prop_assert_eq!((first & second, (first | second) & !bits), (0, 0));
            prop_assert_eq!(union.rank(&set_of(bits)), expected.0[bits]);
        }
    }

    #[test]
    fn mintys_lemma(instance in instance()) {
        let (matroid, table) = instance.build();
        let dual = Dual::new(&*matroid);
        for (x, bits) in (0..table.size()).flat_map(|x| (0..=table.all()).map(move |bits| (x, bits & !(1 << x)))) {
            let (secured, deleted) = (set_of(bits), set_of(table.all() ^ bits ^ 1 << x));
            let circuit = matroid.fundamental_circuit(&matroid.base_of(&secured), x);
            let cocircuit = dual.fundamental_circuit(&dual.base_of(&deleted), x);
            prop_assert_ne!(circuit.is_some(), cocircuit.is_some());
        }
    }

    #[test]
    fn the_solver_matches_the_game_tree_and_dualising_swaps_the_players(instance in instance()) {
        let (matroid, table) = instance.build();
        for x in 0..table.size() {
            let (solution, mirror) = (solved(&*matroid, x), solved(&Dual::new(&*matroid), x));
            let (mut tree, free) = (Tree(&table, x, HashMap::new()), table.all() ^ 1 << x);
            let over = table.spans(0, x) || !table.spans(free, x);
            for side in [Side::Short, Side::Cut] {
                prop_assert_eq!(solution.outcome().winner(side), tree.winner((0, free), side));
                prop_assert_eq!(solution.winning_moves(side), tree.winning_moves(0, if over { 0 } else { free }, side));
                prop_assert_eq!(mirror.outcome().winner(side.opponent()), solution.outcome().winner(side).opponent());
                prop_assert_eq!(mirror.winning_moves(side.opponent()), solution.winning_moves(side));
            }
            prop_assert_eq!(solution.bases().is_none(), solution.outcome() == Outcome::First);
            if let Some([first, second]) = solution.bases().map(|bases| bases.each_ref().map(|base| mask(base))) {
                let table = if solution.outcome() == Outcome::Cut { table.dual() } else { table.clone() };
                prop_assert!(table.independent(first) && table.independent(second) && first & second == 0);
                prop_assert_eq!((first | second) >> x & 1, 0);
                prop_assert_eq!([table.0[first], table.0[second]], [table.0[first | second | 1 << x]; 2]);
            }
        }
    }
}

/// Past 64 rows and columns too, where a column takes several words.
#[test]
fn the_general_solver_agrees_with_the_graph_solver() {
    let mut random = graphgames_core::random::Random::new(3);
    let mut seen = HashMap::new();
    for round in 0..400 {
        let order = if round % 40 == 0 { 70 + random.below(70) } else { 3 + random.below(14) };
        let size = 2 * order - 1 - random.below(4);
        let mut edges: Vec<_> = (0..size).map(|at| [at % order, random.below(order)]).collect();
        let fast = shannon::solve(&Position::new(&numbered(order, &edges), VertexId(0), VertexId(1)).unwrap());
        *seen.entry(fast.outcome()).or_insert(0) += 1;
        edges.push([0, 1]);
        let incidence = Binary::from_fn(order, size + 1, |row, at| (edges[at][0] == row) != (edges[at][1] == row));
        for general in [solved(&Graphic::new(&numbered(order, &edges)), size), solved(&incidence, size)] {
            assert_eq!(general.outcome(), fast.outcome());
            for side in [Side::Short, Side::Cut] {
                let moves: Vec<_> = fast.winning_moves(side).iter().copied().map(EdgeId::index).collect();
                assert_eq!(general.winning_moves(side), moves, "{edges:?}");
            }
        }
    }
    assert!(seen.len() == 3 && seen.values().all(|&count| count > 40), "{seen:?}");
}
