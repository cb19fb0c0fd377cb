//! Seeing that a family is a core with arms of equal links.
//!
//! They are read off one member whose lengths are long beside every number in the family's name. They are then
//! compared, edge for edge, with the members that are shorter in one length, and with the smallest in all.

use graphgames_boards::expression::{Flaw, LENGTHS, Stretched, greatest_constant, stretch};
use graphgames_impartial::thin::{Block, MOST_ARMS, Shape, Unfit};

/// The greatest step, leg or vertex that a family may name beside its lengths.
const GREATEST: u64 = 250;

/// Why a family has no recurrence. Each is one check.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Obstacle {
    #[error("recurrences are for impartial games")]
    Game,
    #[error("values do not add in misère play")]
    Misere,
    #[error("vertices are removed")]
    Removed,
    #[error("the graphs come from a function, which hides their shape")]
    Function,
    #[error("the family has more than {MOST_ARMS} arms")]
    Many,
    #[error("{0} is not a length")]
    NoLength(String),
    #[error("the lengths {0} and {1} cross")]
    Crossed(String, String),
    #[error("the family names a step, leg or vertex above {GREATEST}")]
    Constant,
    #[error("a long member of the family cannot be built, or has over 300,000 vertices and edges")]
    Unbuilt,
    #[error("making {0} longer does more than add equal links")]
    Uneven(String),
    #[error("{0}")]
    Unfit(#[from] Unfit),
}

/// A family's shape.
#[derive(Clone, Debug)]
pub(super) struct Form {
    pub(super) shape: Shape,
    /// For each arm, the length that it follows and how many links fewer it has.
    pub(super) arms: Vec<(usize, u64)>,
    /// For each length, the least from which the shape fits, and whether there is a board there.
    pub(super) firsts: Vec<(u64, bool)>,
}

/// The vertices of an arm, column by column.
type Columns = Vec<Vec<u32>>;

/// An arm's length and copy, and how many of its columns belong to the core at each end.
#[derive(Clone, Copy)]
struct Cut {
    length: usize,
    copy: usize,
    ends: [usize; 2],
}

struct Member {
    graph: Block,
    /// By length. An operation may make several copies of what grows.
    copies: Vec<Vec<Columns>>,
}

impl Member {
    /// `is_copied` says of each length whether its connected parts are arms of their own.
    fn new(Stretched { graph, columns }: &Stretched, is_copied: &[bool]) -> Self {
        let graph = Block::new(graph.vertex_count(), graph.edges().map(|edge| graph.ends(edge).map(|end| end.0)));
        let along = |(length, &is_copied): (usize, &bool)| {
            let own = (0..)
                .zip(columns)
                .filter_map(|(vertex, column)| Some((vertex, column.filter(|at| at.length == length)?.index)));
            let (vertices, indices): (Vec<u32>, Vec<_>) = own.unzip();
            let (homes, mut copies) = (graph.part(&vertices).pieces(&[]).1, Vec::<Columns>::new());
            for ((vertex, index), home) in vertices.into_iter().zip(indices).zip(homes) {
                let (copy, index) = (home.filter(|_| is_copied).unwrap_or(0) as usize, index as usize);
                copies.resize(copies.len().max(copy + 1), Vec::new());
                let columns = &mut copies[copy];
                columns.resize(columns.len().max(index + 1), Vec::new());
                columns[index].push(vertex);
            }
            copies
        };
        let copies = is_copied.iter().enumerate().map(along).collect();
        Self { graph, copies }
    }

    fn columns(&self, cut: &Cut) -> &[Vec<u32>] {
        self.copies[cut.length].get(cut.copy).map_or(&[], |columns| columns)
    }

    /// The graph as a shape with these arms numbers it, and the vertices and links of each arm.
    fn arranged(&self, cuts: &[Cut]) -> Option<(Block, Vec<[usize; 2]>)> {
        let (mut ends, mut inner, mut arms) = (Vec::new(), Vec::new(), Vec::new());
        for cut in cuts {
            let (head, rest) = self.columns(cut).split_at_checked(cut.ends[0])?;
            let (links, tail) = rest.split_at(rest.len().checked_sub(cut.ends[1])?);
            links.iter().all(|link| link.len() == links[0].len()).then_some(())?;
            ends.extend(head.iter().chain(tail).flatten());
            inner.extend(links.iter().flatten());
            arms.push([links.first().map_or(0, Vec::len), links.len()]);
        }
        let mut is_fixed = vec![true; self.graph.order];
        ends.iter().chain(&inner).for_each(|&vertex: &u32| is_fixed[vertex as usize] = false);
        let fixed = (0..self.graph.order as u32).filter(|&vertex| is_fixed[vertex as usize]);
        Some((self.graph.part(&Vec::from_iter(fixed.chain(ends).chain(inner))), arms))
    }

    fn shape(&self, cuts: &[Cut]) -> Option<Shape> {
        self.arranged(cuts).and_then(|(graph, arms)| Shape::read(&graph, &arms))
    }

    /// Adds an arm that gives the core as few columns as it can.
    fn add(&self, cuts: &mut Vec<Cut>, length: usize, copy: usize) -> Option<()> {
        let most = self.copies[length][copy].len() / 3;
        let with = |ends| [&cuts[..], &[Cut { length, copy, ends }]].concat();
        let fits = |ends| self.shape(&with(ends)).is_some();
        let head = if fits([0, 0]) { 0 } else { (0..=most).find(|&head| fits([head, most]))? };
        let tail = (0..=most).find(|&tail| fits([head, tail]))?;
        // A ring may be opened anywhere, and what is attached to it hangs on its first vertices.
        *cuts = with(if fits([head + tail, 0]) { [head + tail, 0] } else { [head, tail] });
        Some(())
    }
}

/// `pattern` has one of [`LENGTHS`] for each of the formulas that are written as `texts`.
pub(super) fn recognise(pattern: &str, texts: &[&str]) -> Result<Form, Obstacle> {
    let text = |length: usize| texts.get(length).unwrap_or(&LENGTHS[length]).to_string();
    let constant = greatest_constant(pattern).map_err(|flaw| match flaw {
        Flaw::Misspelt => Obstacle::Unbuilt,
        Flaw::NoLength(length) => Obstacle::NoLength(text(length)),
        Flaw::Crossed(one, other) => Obstacle::Crossed(text(one), text(other)),
    })?;
    (constant <= GREATEST).then_some(()).ok_or(Obstacle::Constant)?;
    let (long, mut cuts) = (vec![4 * constant + 24; texts.len()], Vec::new());
    let model = stretch(pattern, &long).ok_or(Obstacle::Unbuilt)?;
    let is_whole =
        |columns: &Columns| columns.len() as u64 + 2 > long[0] && columns.iter().all(|column| !column.is_empty());
    let parts = Member::new(&model, &vec![true; texts.len()]).copies;
    let is_copied = Vec::from_iter(parts.iter().map(|copies| copies.len() > 1 && copies.iter().all(is_whole)));
    let model = Member::new(&model, &is_copied);
    (model.copies.iter().map(Vec::len).sum::<usize>() <= MOST_ARMS).then_some(()).ok_or(Obstacle::Many)?;
    for (length, copies) in model.copies.iter().enumerate() {
        let added = (0..copies.len().max(1))
            .try_for_each(|copy| copies.get(copy).and_then(|_| model.add(&mut cuts, length, copy)));
        added.ok_or_else(|| Obstacle::Uneven(text(length)))?;
    }
    let shape = model.shape(&cuts).ok_or(Obstacle::Unbuilt)?;
    let offset = |cut: &Cut| long[0] + (cut.ends[0] + cut.ends[1]) as u64 - model.columns(cut).len() as u64;
    let arms = Vec::from_iter(cuts.iter().map(|cut| (cut.length, offset(cut))));

    // `None` if there is no such board.
    let fits = |lengths: &[u64]| {
        let member = Member::new(&stretch(pattern, lengths)?, &is_copied);
        let counts = arms.iter().map(|&(length, offset)| Some(lengths[length].checked_sub(offset)? as usize));
        let both = counts.collect::<Option<Vec<_>>>().zip(member.arranged(&cuts));
        Some(both.is_some_and(|(counts, (graph, _))| graph == shape.build(&counts)))
    };
    let mut firsts = Vec::new();
    for length in 0..texts.len() {
        let is_bare = arms.iter().all(|&(own, offset)| own != length || offset == 0);
        let at = |n: u64| (n, fits(&[&long[..length], &[n], &long[length + 1..]].concat()));
        // A family with no member 0, such as the paths, is given one, as the literature does.
        let first = (0..long[0]).rev().map(at).take_while(|&(n, fits)| fits.unwrap_or(n == 0 && is_bare)).last();
        let first =
            first.filter(|&(first, _)| 4 * first <= 3 * long[0]).ok_or_else(|| Obstacle::Uneven(text(length)))?;
        firsts.push((first.0, first.1.is_some()));
    }
    for corner in 0..3u64.pow(texts.len() as u32) {
        let near = (0..)
            .zip(&firsts)
            .map(|(digit, &(first, is_real))| first + u64::from(!is_real) + corner / 3u64.pow(digit) % 3);
        (fits(&Vec::from_iter(near)) == Some(true))
            .then_some(())
            .ok_or_else(|| Obstacle::Uneven(texts.join(" or ")))?;
    }
    Ok(Form { shape: shape.tidied().0, arms, firsts })
}
