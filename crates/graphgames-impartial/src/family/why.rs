//! The shortest argument for an impartial position.

use serde_json::json;

use super::answer::Solved;
use super::mirror::{Mirror, induced};
use super::{names, picture};
use crate::solution::{Component, Outcome, Solution};
use crate::thin::Shortening;
use crate::{Deletion, Engine, Position, Shortcut};
use graphgames_core::budget::Meter;
use graphgames_core::text::{conjoined, counted, listed, printable};
use graphgames_core::{Graph, Move, VertexId};
use graphgames_model::fields::NamedMove;
use graphgames_model::{self as model, Options, Question, Start, Step, Why};

/// The most classes of moves in a mex, and the largest search after which all their values are found.
const MOST_CLASSES: usize = 64;
const MOST_POSITIONS: u64 = 100_000;
/// The most vertices for which symmetries are looked for, move by move.
const LARGEST: usize = 1024;
/// The most pairs that are listed.
const SHOWN: usize = 12;

pub(super) struct Arguer<'a> {
    pub(super) solved: &'a Solved,
    pub(super) question: &'a Question,
    pub(super) engine: &'a mut Engine,
    pub(super) meter: Meter,
}

fn names<'a>(graph: &'a Graph, vertices: &[VertexId]) -> Vec<&'a str> {
    vertices.iter().map(|&vertex| graph.name(vertex)).collect()
}

impl Arguer<'_> {
    pub(super) fn why(&mut self) -> Why {
        let Solved { position, solution, .. } = self.solved;
        if solution.components.is_empty() {
            let fate = if position.misere { "wins in misère play: the value is 1" } else { "loses: the value is 0" };
            return Why::new("end", [format!("There is no move, so the player to move {fate}.")]);
        }
        let is_lost = solution.outcome == Some(Outcome::Second);
        let found = is_lost.then(|| self.pairing(position, "")).flatten().or_else(|| self.sum());
        let classes = if found.is_none() { self.classes() } else { Vec::new() };
        let found =
            found.or_else(|| (!is_lost && !self.question.options.is_step).then(|| self.opening(&classes)).flatten());
        found.or_else(|| self.period()).or_else(|| self.mex(&classes)).unwrap_or_else(|| self.search())
    }

    fn graph(&self) -> &Graph {
        self.solved.position.graph()
    }

    fn outer(&self, position: &Position) -> model::Position {
        model::Position {
            start: Start { removed: position.removed().collect(), ..Start::default() },
            ..self.question.position.clone()
        }
    }

    fn value(&mut self, position: &Position) -> Option<u32> {
        let options = Options {
            no_moves: true,
            threads: self.question.options.threads,
            starts_alone: true,
            ..Options::default()
        };
        self.engine.solve(&self.solved.adapter.rule, position, &options, &self.meter.remainder()).ok()?.grundy
    }

    /// The moves by symmetry, each class with what its first deletes. There are none on a large board.
    fn classes(&self) -> Vec<(Deletion, Vec<Move>)> {
        let Solved { adapter, position, .. } = self.solved;
        let legal =
            (position.survivors().count() <= LARGEST).then(|| adapter.rule.legal_moves(position, &self.meter).ok());
        let legal = legal.flatten().filter(|legal| legal.len() <= 8 * LARGEST).unwrap_or_default();
        let moves = Vec::from_iter(legal.iter().map(|made| adapter.outer(made, position.graph())));
        let led = |class: Vec<Move>| Some((legal[moves.iter().position(|made| *made == class[0])?].clone(), class));
        self.question.position.classes(&moves).into_iter().filter_map(led).collect()
    }

    /// `lead` comes before the sentences, if a move has led to the position.
    fn pairing(&self, position: &Position, lead: &str) -> Option<Why> {
        let (rule, graph) = (&self.solved.adapter.rule, self.graph());
        rule.rule().allows(Shortcut::Pairing).filter(|_| !position.misere)?;
        let components =
            Solution::blank(rule, position, &self.meter).ok().filter(|blank| blank.stopped.is_none())?.components;
        let Mirror { pairs, name } = Mirror::find(graph, &components).filter(|mirror| !mirror.pairs.is_empty())?;
        let shown = |&[a, b]: &[VertexId; 2]| format!("{} with {}", printable(graph.name(a)), printable(graph.name(b)));
        let (start, copier) = if lead.is_empty() { ("Pair", "the other player") } else { ("Then pair", "this player") };
        let first = match name {
            Some(name) => {
                format!("{lead}{start} each vertex with its image under {name}, such as {}.", shown(&pairs[0]))
            }
            None => format!("{lead}{start} the vertices by a symmetry: {}.", listed(pairs.iter().map(shown), SHOWN)),
        };
        let second = format!(
            "No vertex is next to its partner, so every move leaves its own image free. \
            By answering each move with its image, {copier} always has a reply, and so moves last."
        );
        let why = Why::new("pairing", [first, second])
            .with("pairs", Vec::from_iter(pairs.iter().map(|pair| names(graph, pair))));
        Some(
            why.with("name", name.map(|name| name.trim_start_matches("the ")))
                .drawing(move |scene| scene.pair_off(&pairs)),
        )
    }

    /// One move, and then a pairing.
    fn opening(&self, classes: &[(Deletion, Vec<Move>)]) -> Option<Why> {
        let Solved { adapter, position, solution } = self.solved;
        let tried = solution.winning_moves.iter().chain(classes.iter().map(|(made, _)| made));
        let mut found = tried.take_while(|_| self.meter.check().is_ok()).filter_map(|made| {
            let outer = adapter.outer(made, self.graph());
            let lead = format!("The player to move plays {}. ", outer.name(self.graph()));
            Some((self.pairing(&position.after(made), &lead)?, outer))
        });
        let (mut why, made) = found.next()?;
        why.kind = "move-then-pairing";
        Some(why.with("move", NamedMove::new(&made, self.graph())).drawing(move |scene| {
            scene.suggest(&made);
            scene.key(graphgames_scene::Role::Suggested, "the first move");
        }))
    }

    fn sum(&mut self) -> Option<Why> {
        let Solved { position, solution, .. } = self.solved;
        (!position.misere && solution.components.len() > 1).then_some(())?;
        let (graph, mut parts, mut steps) = (position.graph(), solution.components.clone(), Vec::new());
        // A step holds the whole board, so a sum of very many parts would be too large to tell.
        (parts.len().saturating_mul(graph.vertex_count()) <= 1 << 26).then_some(())?;
        for Component { vertices, grundy, .. } in &mut parts {
            let alone =
                position.clone().without(graph.vertices().filter(|vertex| vertices.binary_search(vertex).is_err()));
            let (value, name) = (grundy.or_else(|| self.value(&alone))?, names::of(&induced(graph, vertices)));
            let phrase = name.as_ref().map_or_else(|| counted(vertices.len(), "vertex"), |(_, phrase)| phrase.clone());
            let members = listed(vertices.iter().map(|&vertex| printable(graph.name(vertex))), 6);
            let mut fields = json!({"vertices": names(graph, vertices), "grundy": value});
            name.into_iter().for_each(|(board, _)| fields["name"] = board.into());
            steps.push(Step::new(format!("Value {value}: {phrase} ({members})."), self.outer(&alone), fields));
            *grundy = Some(value);
        }
        let values = Vec::from_iter(parts.iter().filter_map(|part| part.grundy));
        let total = values.iter().fold(0, |total, value| total ^ value);
        let sum = if values.len() > SHOWN {
            "the XOR".into()
        } else {
            Vec::from_iter(values.iter().map(u32::to_string)).join(" ⊕ ")
        };
        let fate = match values.iter().find(|&&value| value ^ total < value) {
            Some(value) => format!(
                "To win, move in a part of value {value} so that it has the value {}, which makes the XOR 0.",
                value ^ total
            ),
            None => "Any move changes one value, and so leaves an XOR that is not 0.".into(),
        };
        let lead = format!(
            "The position is {} that do not touch, so its value is the XOR of theirs: {sum} {} {total}.",
            counted(parts.len(), "part"),
            if values.len() > SHOWN { "is" } else { "=" }
        );
        let shown = Solution { components: parts, ..Solution::default() };
        Some(
            Why::new("sum", [lead, fate])
                .with_steps("parts", steps)
                .drawing(move |scene| picture::show_components(scene, &shown)),
        )
    }

    fn period(&mut self) -> Option<Why> {
        let Solved { adapter, position, solution } = self.solved;
        let ([Component { vertices, .. }], false) = (&solution.components[..], position.misere) else { return None };
        let Shortening { links, width, period, start, spare } =
            Shortening::find(&adapter.rule, position, vertices, &self.meter)?;
        let value = solution.grundy.or_else(|| self.value(position))?;
        let (unit, fewer) = (
            if width == 1 { "vertices".into() } else { format!("links of {width} vertices") },
            start + (links - start) % period,
        );
        let what =
            names::of(&induced(self.graph(), vertices)).map_or("a graph with a long arm".into(), |(_, phrase)| phrase);
        let lines = [
            format!("This is {what}. Its longest arm has {links} {unit}."),
            format!(
                "Once that arm has {start}, adding {period} never changes the value. That is proved by a recurrence, which \
                repeats for longer than Guy and Smith's bound. So the value is {value}, as it is with {fewer}."
            ),
        ];
        let step = spare.map(|spare| {
            Step::new(
                format!("With {fewer} {unit} in the arm, the value is {value}."),
                self.outer(&position.clone().without(spare)),
                json!({"grundy": value}),
            )
        });
        Some(
            Why::new("period", lines)
                .with("period", period)
                .with("from", start)
                .with("length", links)
                .with_steps("steps", step),
        )
    }

    fn mex(&mut self, classes: &[(Deletion, Vec<Move>)]) -> Option<Why> {
        let Solved { position, solution, .. } = self.solved;
        ((1..=MOST_CLASSES).contains(&classes.len()) && solution.positions <= MOST_POSITIONS).then_some(())?;
        let (graph, mut options) = (position.graph(), Vec::new());
        for (made, moves) in classes {
            let after = position.after(made);
            options.push((self.value(&after)?, moves.clone(), after));
        }
        options.sort_by_key(|option| option.0);
        let mut values = Vec::from_iter(options.iter().map(|option| option.0));
        values.dedup();
        let value = (0..).find(|value| !values.contains(value))?;
        let count = classes.iter().map(|(_, moves)| moves.len()).sum::<usize>();
        let lead = match (count, classes.len()) {
            (1, _) => "There is one move. It leaves".into(),
            (_, 1) => format!("The {count} moves are all alike by symmetry. They leave"),
            (_, kinds) if kinds == count => format!("There are {count} moves. They leave"),
            (_, kinds) => format!("The {count} moves fall into {kinds} classes by symmetry. They leave"),
        };
        let noun = if values.len() == 1 { "value" } else { "values" };
        let fate = if value == 0 { "No move leaves 0, so every move loses." } else { "A move that leaves 0 wins." };
        let lines = [format!(
            "{lead} the {noun} {}. The value is the least number that is missing: {value}. {fate}",
            conjoined(&values, usize::MAX)
        )];
        let step = |(value, moves, after): &(u32, Vec<Move>, Position)| {
            let others = if moves.len() > 1 {
                format!(", and {} like it", counted(moves.len() - 1, "move"))
            } else {
                String::new()
            };
            let fields =
                json!({"moves": Vec::from_iter(moves.iter().map(|made| NamedMove::new(made, graph))), "grundy": value});
            Step::new(format!("Value {value}: after {}{others}.", moves[0].name(graph)), self.outer(after), fields)
        };
        let why = Why::new("mex", lines).with_steps("options", Vec::from_iter(options.iter().map(step)));
        Some(why.drawing(move |scene| {
            for (value, made) in
                options.iter().flat_map(|(value, moves, _)| moves.iter().map(move |made| (value, made)))
            {
                scene.note_option(made, format!("→{value}"));
                (*value == 0).then(|| scene.mark_option(made, graphgames_scene::Role::Winning));
            }
            scene.key(graphgames_scene::Role::Winning, "leaves the value 0");
        }))
    }

    fn search(&self) -> Why {
        let Solved { adapter, position, solution } = self.solved;
        let what = solution.grundy.map_or("the player to move wins".into(), |value| format!("the value is {value}"));
        let why = match solution.tabled.is_empty() {
            true => Why::searched(&what, solution.positions),
            false => Why::new(
                "recurrence",
                [format!("No short argument was found. A recurrence for the shorter arms shows that {what}.")],
            ),
        };
        let Some(made) = solution.winning_moves.first() else { return why };
        let outer = adapter.outer(made, self.graph());
        let fields = json!({"move": NamedMove::new(&outer, self.graph()), "grundy": 0});
        let step = Step::new(
            format!("Value 0: after {}.", outer.name(self.graph())),
            self.outer(&position.after(made)),
            fields,
        );
        why.with_steps("steps", [step]).drawing(move |scene| scene.suggest(&outer))
    }
}
