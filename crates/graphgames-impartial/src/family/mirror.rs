//! A pairing of all the vertices in play, and its name where the board's coordinates give it one.

use std::collections::HashMap;

use crate::kernel::compact::{Compact, MAX_ORDER};
use crate::shortcuts::pairing;
use crate::solution::Component;
use graphgames_core::symmetry::Coloured;
use graphgames_core::{Graph, VertexId};

/// The maps of the plane that are tried first, about the centre of the vertices.
const MAPS: [(&str, [[f64; 2]; 2]); 5] = [
    ("the reflection from left to right", [[-1.0, 0.0], [0.0, 1.0]]),
    ("the reflection from top to bottom", [[1.0, 0.0], [0.0, -1.0]]),
    ("the half turn", [[-1.0, 0.0], [0.0, -1.0]]),
    ("the reflection in a diagonal", [[0.0, 1.0], [1.0, 0.0]]),
    ("the reflection in a diagonal", [[0.0, -1.0], [-1.0, 0.0]]),
];

pub(super) struct Mirror {
    pub(super) pairs: Vec<[VertexId; 2]>,
    pub(super) name: Option<&'static str>,
}

/// The graph on these vertices, which ascend, numbered by their place.
pub(super) fn induced(graph: &Graph, vertices: &[VertexId]) -> Coloured {
    let edges = (0..).zip(vertices).flat_map(|(own, &vertex)| {
        graph.neighbours(vertex).filter_map(move |(other, _)| Some([own, vertices.binary_search(&other).ok()? as u32]))
    });
    Coloured::new(vec![0; vertices.len()], edges)
}

fn by_geometry(
    graph: &Graph,
    vertices: &[VertexId],
    is_pairing: impl Fn(&[u32]) -> bool,
) -> Option<(Vec<u32>, &'static str)> {
    let points =
        vertices.iter().map(|&vertex| graph.drawn_at(vertex).or(graph.point(vertex))).collect::<Option<Vec<_>>>()?;
    let centre = [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f64>() / points.len() as f64);
    let points = Vec::from_iter(points.iter().map(|point| [point[0] - centre[0], point[1] - centre[1]]));
    let scale = 9973.0 / points.as_flattened().iter().fold(f64::MIN_POSITIVE, |most, value| value.abs().max(most));
    let key = |point: [f64; 2]| point.map(|value| (value * scale + 0.1 * (value * scale).signum()).round() as i64);
    let places: HashMap<_, _> = points.iter().map(|&point| key(point)).zip(0..).collect();
    MAPS.iter().find_map(|&(name, rows)| {
        let image = |&[x, y]: &[f64; 2]| places.get(&key(rows.map(|[a, b]| a * x + b * y))).copied();
        Some((points.iter().map(image).collect::<Option<Vec<_>>>().filter(|images| is_pairing(images))?, name))
    })
}

/// Each component is paired with an equal one, or else with itself.
fn by_components(graph: &Graph, vertices: &[VertexId], components: &[Component]) -> Option<Vec<u32>> {
    let (mut images, mut single) = (vec![0; vertices.len()], Vec::<(&[VertexId], Coloured)>::new());
    let mut pair = |ends: [VertexId; 2]| {
        let [a, b] = ends.map(|end| vertices.partition_point(|&vertex| vertex < end));
        (images[a], images[b]) = (b as u32, a as u32);
    };
    for Component { vertices: own, .. } in components {
        let shape = induced(graph, own);
        let same = |(place, (other, theirs)): (usize, &(&[VertexId], Coloured))| {
            Some((place, (other.len() == own.len()).then(|| shape.isomorphism(theirs))??))
        };
        let Some((place, found)) = single.iter().enumerate().find_map(same) else {
            single.push((own, shape));
            continue;
        };
        let (other, _) = single.swap_remove(place);
        own.iter().zip(found).for_each(|(&vertex, image)| pair([vertex, other[image as usize]]));
    }
    for (own, shape) in single {
        let colours = shape.refined();
        (colours.iter().fold(0, |odd, colour| odd ^ colour) == 0).then_some(())?;
        let mut compact = Compact::default();
        compact.clear();
        shape.lists.iter().for_each(|list| compact.push(&Vec::from_iter(list.iter().map(|&other| other as u16 + 1))));
        let found = pairing::find(&compact, |vertex| colours[vertex - 1] as u16)?;
        own.iter().zip(&found[1..]).for_each(|(&vertex, image)| pair([vertex, own[image - 1]]));
    }
    Some(images)
}

impl Mirror {
    /// A symmetry of order two of these components, which sends no vertex to itself or to a neighbour.
    pub(super) fn find(graph: &Graph, components: &[Component]) -> Option<Self> {
        let mut vertices = Vec::from_iter(components.iter().flat_map(|component| component.vertices.iter().copied()));
        vertices.len().is_multiple_of(2).then_some(())?;
        vertices.sort_unstable();
        let whole = induced(graph, &vertices);
        let is_pairing = |images: &[u32]| {
            let is_apart = |(own, &image): (u32, &u32)| {
                image != own && images[image as usize] == own && !whole.lists[own as usize].contains(&image)
            };
            (0..).zip(images).all(is_apart) && whole.maps_to(&whole, images)
        };
        let found = by_geometry(graph, &vertices, is_pairing).map(|(images, name)| (images, Some(name)));
        let searched = || (vertices.len() <= MAX_ORDER).then(|| by_components(graph, &vertices, components))?;
        let (images, name) = found.or_else(|| Some((searched().filter(|images| is_pairing(images))?, None)))?;
        let pairs = vertices.iter().zip(images).map(|(&own, image)| [own, vertices[image as usize]]);
        Some(Self { pairs: pairs.filter(|[a, b]| a < b).collect(), name })
    }
}
