//! What checked tables say of a family, in its own parameters.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::shape::{Arm, Block, Shape};
use super::tables::{Repeat, Tables};
use crate::claim::Subject;
use crate::proof::games::Game;
use crate::proof::records::Memory;
use crate::rejection::{Rejection, ensure};
use crate::{Claim, Failure};

/// Bounds the numbers in a length, so that none overflows.
const GREATEST: u64 = 1 << 40;

#[derive(Deserialize, Serialize)]
pub(super) struct Parameter {
    pub(super) name: String,
    pub(super) first: u32,
}

/// The links in an arm: a constant, and a multiple of each parameter.
#[derive(Deserialize, Serialize)]
pub(super) struct Length {
    pub(super) constant: i64,
    pub(super) factors: Vec<u16>,
}

pub(super) struct Family {
    pub(super) game: String,
    pub(super) name: String,
    pub(super) shape: Shape,
    pub(super) parameters: Vec<Parameter>,
    /// One of each for each arm.
    pub(super) lengths: Vec<Length>,
    pub(super) repeats: Vec<Repeat>,
}

/// The values in a box from the parameters' first values on. Each parameter repeats in its last two periods.
struct Values {
    sizes: Vec<usize>,
    values: Vec<u16>,
}

fn listed(items: impl Iterator<Item = impl ToString>, between: &str) -> String {
    Vec::from_iter(items.map(|item| item.to_string())).join(between)
}

fn edges(edges: &[[usize; 2]]) -> String {
    format!("{{{}}}", listed(edges.iter().map(|[a, b]| format!("{a}-{b}")), ", "))
}

fn shown(Block { order, edges: own }: &Block) -> String {
    format!("order {order} and the edges {}", edges(own))
}

impl Length {
    fn at(&self, point: impl Iterator<Item = i64>) -> i64 {
        self.constant + point.zip(&self.factors).map(|(x, &factor)| x * i64::from(factor)).sum::<i64>()
    }

    fn written(&self, parameters: &[Parameter]) -> String {
        let terms = self.factors.iter().zip(parameters).filter(|(factor, _)| **factor > 0);
        let terms = terms.map(
            |(&factor, Parameter { name, .. })| if factor == 1 { name.clone() } else { format!("{factor}{name}") },
        );
        match (listed(terms, " + "), self.constant) {
            (sum, constant) if sum.is_empty() => constant.to_string(),
            (sum, 0) => sum,
            (sum, constant) => format!("{sum} {} {}", if constant < 0 { '-' } else { '+' }, constant.abs()),
        }
    }
}

impl Values {
    /// The last value of a parameter, from its first, at which adding `by` changes some term.
    fn last_change(&self, axis: usize, by: usize) -> Option<usize> {
        let stride = self.sizes[axis + 1..].iter().product::<usize>();
        let changes = |slab: &[u16]| slab.iter().zip(&slab[by * stride..]).rposition(|(a, b)| a != b);
        self.values.chunks(self.sizes[axis] * stride).filter_map(changes).max().map(|place| place / stride)
    }
}

impl Family {
    fn firsts(&self) -> impl Iterator<Item = i64> + Clone {
        self.parameters.iter().map(|parameter| parameter.first.into())
    }

    pub(super) fn check(&self) -> Result<(), Rejection> {
        let (Self { parameters, lengths, repeats, .. }, arms) = (self, self.shape.arms.len());
        ensure!(lengths.len() == arms && repeats.len() == arms, "each arm must have a length and a period");
        ensure!((1..=3).contains(&parameters.len()), "a family must have from 1 to 3 parameters");
        for (place, Parameter { name, .. }) in parameters.iter().enumerate() {
            let is_new = parameters[..place].iter().all(|other| other.name != *name);
            ensure!(
                is_new && !name.is_empty() && name.chars().all(char::is_alphabetic),
                "a parameter must have letters of its own"
            );
        }
        for length in lengths {
            let is_sound = length.factors.len() == parameters.len() && length.constant.unsigned_abs() < GREATEST;
            ensure!(is_sound, "a length must have a small constant, and a factor for each parameter");
            ensure!(length.at(self.firsts()) >= 0, "the first member has fewer than no links");
        }
        Ok(())
    }

    /// A period of one parameter and its start, from the first value: there every arm that it lengthens repeats.
    fn repeat(&self, axis: usize) -> Result<[usize; 2], Failure> {
        let (mut period, mut start) = (1, 0);
        for (length, repeat) in self.lengths.iter().zip(&self.repeats).filter(|(length, _)| length.factors[axis] > 0) {
            let (factor, own) = (u64::from(length.factors[axis]), u64::from(repeat.period));
            period *= (1..own).find(|times| period * factor % own * times % own == 0).unwrap_or(own);
            start = start.max(u64::from(repeat.start).saturating_sub(length.at(self.firsts()) as u64).div_ceil(factor));
            (start + period < 1 << 30).then_some(()).ok_or(Failure::Memory)?;
        }
        Ok([period as usize, start as usize])
    }

    pub(super) fn conclude(&self, tables: &Tables, memory: &mut Memory) -> Result<Claim, Failure> {
        let (Self { parameters, lengths, shape, .. }, axes) = (self, 0..self.parameters.len());
        let repeats = axes.clone().map(|axis| self.repeat(axis)).collect::<Result<Vec<_>, _>>()?;
        let sizes = Vec::from_iter(repeats.iter().map(|[period, start]| start + 2 * period));
        let size = sizes.iter().fold(1, |size: usize, &more| size.saturating_mul(more));
        memory.spend(size.saturating_mul(2))?;
        let value = |place: usize| {
            let steps = axes.clone().map(|axis| place / sizes[axis + 1..].iter().product::<usize>() % sizes[axis]);
            let point = steps.zip(self.firsts()).map(|(step, first)| first + step as i64);
            tables.value(0, lengths.iter().map(|length| length.at(point.clone()) as u64))
        };
        let table = Values { values: (0..size).map(value).collect::<Result<_, _>>()?, sizes };
        let least = |(axis, &[period, start]): (usize, &[usize; 2])| {
            let holds = |&by: &usize| period % by == 0 && table.last_change(axis, by).is_none_or(|last| last < start);
            let period = (1..period).find(holds).unwrap_or(period);
            [period, parameters[axis].first as usize + table.last_change(axis, period).map_or(0, |last| last + 1)]
        };
        let found = Vec::from_iter(repeats.iter().enumerate().map(least));

        let by_name = |part: usize| {
            Map::from_iter(parameters.iter().zip(&found).map(|(axis, pair)| (axis.name.clone(), pair[part].into())))
        };
        let mut fields = json!({"game": self.game, "misere": false, "outcome": "periodic", "grundy": null,
            "family": self.name, "shape": shape, "parameters": parameters, "lengths": lengths,
            "strip": super::strip::written(self), "theorem": {"period": by_name(0), "from": by_name(1)}});
        let names = listed(parameters.iter().map(|parameter| &parameter.name), ", ");
        let law = |(axis, [period, from]): (usize, &[usize; 2])| {
            let each = parameters.iter().enumerate();
            let later = each.clone().map(
                |(at, Parameter { name, .. })| if at == axis { format!("{name} + {period}") } else { name.clone() },
            );
            let bounds = each.map(|(at, Parameter { name, first })| {
                format!("{name} ≥ {}", if at == axis { *from } else { *first as usize })
            });
            format!("G({}) = G({names}) for every {}", listed(later, ", "), listed(bounds, " and "))
        };
        let arm = |(Arm { link, head, tail, ring, .. }, length): (&Arm, &Length)| {
            let joints = [("first", head), ("last", tail)].into_iter().filter(|(_, joints)| !joints.is_empty());
            let joints = joints
                .map(|(end, joints)| format!(", joined from the core to its {end} vertices by {}", edges(joints)));
            let kind = if *ring { "a ring" } else { "an arm" };
            format!("{kind} of {} links, each with {}{}", length.written(parameters), shown(link), listed(joints, ""))
        };
        let core = (shape.core.order > 0).then(|| format!("a core with {}", shown(&shape.core)));
        let sentence = format!(
            "{} in normal play has Grundy values G({names}) with {}. {} The graph is {}. \
            The file calls the family {}; that name is not checked.",
            Game::named(&self.game)?.title(&self.game),
            listed(found.iter().enumerate().map(law), ", and "),
            self.values(&table.values, &found, &mut fields),
            listed(core.into_iter().chain(shape.arms.iter().zip(lengths).map(arm)), "; and "),
            crate::wording::quoted(&self.name),
        );
        Ok(Claim { subject: Subject::Family, fields, sentence })
    }

    /// With one parameter, every value; with more, the greatest.
    fn values(&self, values: &[u16], found: &[[usize; 2]], fields: &mut Value) -> String {
        let ([Parameter { name, first }], &[[period, from]]) = (&self.parameters[..], found) else {
            return format!("The greatest value is {}.", values.iter().max().unwrap_or(&0));
        };
        let (first, start) = (*first as usize, from - *first as usize);
        let is_exception = |&at: &usize| values[at] != values[at + (start - at).next_multiple_of(period)];
        let (exceptions, cycle) = (Vec::from_iter((0..start).filter(is_exception)), &values[start..start + period]);
        (fields["period"], fields["from"], fields["values"]) = (json!(period), json!(from), json!(cycle));
        fields["exceptions"] = exceptions.iter().map(|at| first + at).collect();
        let earlier = match listed(exceptions.iter().map(|&at| format!("G({}) = {}", first + at, values[at])), ", ") {
            none if none.is_empty() => "there is no exception".into(),
            all => format!("the only exceptions are {all}"),
        };
        format!("From {name} = {from} they are {}. From {name} = {first} on, {earlier}.", listed(cycle.iter(), ", "))
    }
}
