//! Trying a user's rule on small graphs, before any answer rests on it. Passing proves nothing of larger ones.

use std::collections::{BTreeSet, HashMap};

use super::games::Listed;
use super::kernel::compact::Compact;
use super::kernel::moves::MoveList;
use super::rule::MOST_MOVES;
use super::shortcuts::{pairing, paths};
use super::{AnyRule, Moves, Piece, Rule, RuleError, Shortcut};
use graphgames_core::budget::Budget;
use graphgames_core::random::{Random, mix};

/// Every connected graph up to this order is tried, and a sample of those up to the next.
const ALL_UP_TO: usize = 5;
const SOME_UP_TO: usize = 8;
const SAMPLES: usize = 40;

/// A set of vertices.
type Set = u16;

/// The rule, ready for the engine, if it keeps its promises on small graphs.
pub(crate) fn vet(rule: Box<dyn Rule>) -> Result<AnyRule, RuleError> {
    let (mut trial, mut fingerprint) = (Trial { rule: &*rule, moves: HashMap::new(), values: HashMap::new() }, 0);
    let mut random = Random::new(1);
    for graph in graphs(&mut random) {
        let moves = trial.ask(&graph)?;
        let mut names: Vec<_> = (0..graph.0.len()).collect();
        // The first time round the numbers stay as they are, which catches a rule that keeps a count or throws dice.
        for _ in 0..if graph.0.len() <= ALL_UP_TO { 2 } else { 4 } {
            trial.check_renumbering(&graph, &moves, &names)?;
            random.shuffle(&mut names);
        }
        fingerprint = moves.iter().fold(mix(fingerprint + 1), |hash, &set| mix(hash ^ u64::from(set))) >> 1;
        trial.check_shortcuts(&graph)?;
    }
    Ok(AnyRule::Listed(Listed::new(rule, Some(fingerprint)).into()))
}

/// Each vertex's neighbours.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Small(Vec<Set>);

fn members(set: Set) -> impl Iterator<Item = usize> + Clone {
    (0..SOME_UP_TO).filter(move |vertex| set >> vertex & 1 == 1)
}

fn renamed(set: Set, names: &[usize]) -> Set {
    members(set).fold(0, |new, vertex| new | 1 << names[vertex])
}

fn shown(set: Set) -> String {
    format!("{{{}}}", members(set).map(|vertex| vertex.to_string()).collect::<Vec<_>>().join(", "))
}

/// Connected graphs in which each vertex is next to an earlier one, smallest first. Some have a pairing.
fn graphs(random: &mut Random) -> Vec<Small> {
    let mut graphs = vec![Small(vec![0])];
    let mut next = 0;
    while let Some(graph) = graphs.get(next).filter(|graph| graph.0.len() < ALL_UP_TO).cloned() {
        graphs.extend((1..1 << graph.0.len()).map(|around| graph.clone().with_vertex(around)));
        next += 1;
    }
    for order in (ALL_UP_TO + 1..=SOME_UP_TO).flat_map(|order| [order; SAMPLES]) {
        let density = 1 + random.below(6);
        graphs.push((1..order).fold(Small(vec![0]), |graph, count| {
            let around = (0..count).filter(|_| random.below(8) < density - 1).fold(0, |set, vertex| set | 1 << vertex);
            graph.with_vertex(around | 1 << random.below(count))
        }));
    }
    for order in [6, 8] {
        let path = (1..order - 1).fold(Small(vec![0]), |graph, count| graph.with_vertex(1 << (count - 1)));
        graphs.push(path.with_vertex(1 | 1 << (order - 2)));
    }
    graphs
}

impl Small {
    fn with_vertex(mut self, around: Set) -> Self {
        let new = self.0.len();
        members(around).for_each(|vertex| self.0[vertex] |= 1 << new);
        self.0.push(around);
        self
    }

    fn all(&self) -> Set {
        (1 << self.0.len()) - 1
    }

    fn compact(&self) -> Compact {
        let mut graph = Compact::default();
        graph.clear();
        self.0.iter().for_each(|&around| graph.push(&members(around).map(|v| v as u16 + 1).collect::<Vec<_>>()));
        graph
    }

    /// The components of what is `alive`.
    fn components(&self, mut alive: Set) -> Vec<Self> {
        let mut components = Vec::new();
        while alive != 0 {
            let grow = |part, _| members(part).fold(part, |part, vertex| part | self.0[vertex] & alive);
            let part = (0..SOME_UP_TO).fold(alive & alive.wrapping_neg(), grow);
            let names: Vec<_> =
                (0..SOME_UP_TO).map(|vertex| (part & ((1 << vertex) - 1)).count_ones() as usize).collect();
            components.push(Self(members(part).map(|vertex| renamed(self.0[vertex] & part, &names)).collect()));
            alive &= !part;
        }
        components
    }
}

impl std::fmt::Display for Small {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let edges: Vec<_> = Piece::whole(&self.compact()).edges().map(|[a, b]| format!("{a}-{b}")).collect();
        if edges.is_empty() { f.write_str("one vertex") } else { write!(f, "the edges {}", edges.join(", ")) }
    }
}

struct Trial<'a> {
    rule: &'a dyn Rule,
    moves: HashMap<Small, BTreeSet<Set>>,
    values: HashMap<Small, u16>,
}

impl Trial<'_> {
    fn ask(&mut self, graph: &Small) -> Result<BTreeSet<Set>, RuleError> {
        let (compact, mut list, meter) = (graph.compact(), MoveList::default(), Budget::default().start());
        let piece = Piece::whole(&compact);
        let listed = self.rule.moves(&piece, &mut Moves::new(&mut list, piece, MOST_MOVES, &meter));
        listed.map_err(|error| RuleError::new(format!("on {graph}: {error}")))?;
        let moves: BTreeSet<_> = list.iter().map(|set| set.iter().fold(0, |all, v| all | 1 << (v - 1))).collect();
        self.moves.insert(graph.clone(), moves.clone());
        Ok(moves)
    }

    fn check_renumbering(&mut self, graph: &Small, moves: &BTreeSet<Set>, names: &[usize]) -> Result<(), RuleError> {
        let mut other = graph.clone();
        graph.0.iter().zip(names).for_each(|(&around, &name)| other.0[name] = renamed(around, names));
        let theirs = self.ask(&other)?;
        let differs = |&set: &Set| moves.contains(&set) != theirs.contains(&renamed(set, names));
        let Some(set) = (1..=graph.all()).find(differs) else { return Ok(()) };
        let [here, there] = if moves.contains(&set) { ["may", "may not"] } else { ["may not", "may"] };
        Err(RuleError::new(match names.is_sorted() {
            true => format!(
                "a rule must give the same moves each time, but on {graph} it changed its mind about {}",
                shown(set)
            ),
            false => format!(
                "a rule must not depend on the names of vertices, but on {graph} a move {here} delete {}, and on the \
                same graph renamed to {other} a move {there} delete {}",
                shown(set),
                shown(renamed(set, names))
            ),
        }))
    }

    /// The value in normal play of what is `alive`, from the game tree.
    fn value(&mut self, graph: &Small, alive: Set) -> Result<u16, RuleError> {
        let mut total = 0;
        for component in graph.components(alive) {
            if !self.values.contains_key(&component) {
                let moves = self.moves.get(&component).cloned().map_or_else(|| self.ask(&component), Ok)?;
                let options = moves.iter().map(|set| self.value(&component, component.all() & !set));
                let value = paths::mex(options.collect::<Result<Vec<_>, _>>()?.into_iter());
                self.values.insert(component.clone(), value);
            }
            total ^= self.values[&component];
        }
        Ok(total)
    }

    /// The other shortcuts follow from the promises.
    fn check_shortcuts(&mut self, graph: &Small) -> Result<(), RuleError> {
        let refuse =
            |name: &str| Err(RuleError::new(format!("the rule allows {name}, which changes the value on {graph}")));
        if self.rule.allows(Shortcut::Pairing).is_some()
            && pairing::find(&graph.compact(), |_| 0).is_some()
            && self.value(graph, graph.all())? != 0
        {
            return refuse("pairing");
        }
        for vertex in (0..graph.0.len()).filter(|_| self.rule.allows(Shortcut::Leaves).is_some()) {
            let has_leaf =
                |carrier: usize| members(graph.0[carrier]).any(|v| v != vertex && graph.0[v] == 1 << carrier);
            if members(graph.0[vertex]).all(has_leaf)
                && self.value(graph, graph.all())? != self.value(graph, graph.all() & !(1 << vertex))?
            {
                return refuse("the leaf rule");
            }
        }
        Ok(())
    }
}
