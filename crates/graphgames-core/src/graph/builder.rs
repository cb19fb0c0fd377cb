//! Assembling a graph within the size limits.

use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::HashTable;

use super::limits::{MAX_VERTICES, Size, TooLarge, VERTEX_BYTES, check_room};
use super::names::{Labels, Strings};
use super::{EdgeId, Geometry, Graph, VertexId};

/// Collects vertices and edges for a [`Graph`].
#[derive(Debug, Default)]
pub struct Builder {
    ids: Strings,
    /// Plain numerals below this skip hashing.
    dense: usize,
    /// Entry `k` is one more than the vertex with id `k`, or 0. It grows on demand, up to `dense`.
    numerals: Vec<u32>,
    others: HashTable<(Key, u32)>,
    hasher: foldhash::fast::RandomState,
    labels: Vec<String>,
    points: Vec<Option<[f64; 2]>>,
    geometry: Geometry,
    /// The vertices that a file marks as s, and as t. They count only if there is one of each.
    pub marked: [Vec<VertexId>; 2],
    pub most: Size,
    pub ends: Vec<[VertexId; 2]>,
}

/// An id itself if it is short, so that finding it reads no other memory; or else its hash. The last byte is its length.
type Key = [u8; 12];
const LONG: u8 = u8::MAX;

impl Builder {
    /// A builder with no vertices.
    pub fn new() -> Self {
        Self::default()
    }

    /// A builder for a text of `bytes` bytes, in which ids are likely to be numerals.
    pub fn for_text(bytes: usize) -> Self {
        Self { dense: (bytes / 4).clamp(1024, MAX_VERTICES), ..Self::default() }
    }

    /// A builder that starts with the vertices `0` to `count - 1`.
    pub fn numbered(count: usize) -> Result<Self, TooLarge> {
        let mut builder = Self::new();
        builder.number(0, count as u128)?;
        Ok(builder)
    }

    /// Gives an empty builder `count` vertices, whose ids count up from `first`.
    pub fn number(&mut self, first: u32, count: u128) -> Result<(), TooLarge> {
        debug_assert!(self.ids.len() == 0);
        self.most.check(count, 0)?;
        let count = count as u32;
        self.dense = (first + count) as usize;
        self.numerals.try_reserve_exact(self.dense)?;
        self.numerals.extend((0..first).map(|_| 0).chain(1..=count));
        self.ids.reserve(count as usize, count as usize * itoa::Buffer::new().format(self.dense).len())?;
        (first..first + count).for_each(|number| self.ids.push(itoa::Buffer::new().format(number)));
        Ok(())
    }

    #[inline]
    pub fn vertex_count(&self) -> usize {
        self.ids.len()
    }

    #[inline]
    pub fn id(&self, vertex: VertexId) -> &str {
        self.ids.get(vertex.index())
    }

    #[inline]
    fn numeral(&self, id: &str) -> Option<usize> {
        let digits = id.as_bytes();
        if digits.is_empty() || digits.len() > 9 || (digits[0] == b'0' && digits.len() > 1) {
            return None;
        }
        let value = digits
            .iter()
            .try_fold(0, |sum, digit| digit.is_ascii_digit().then(|| sum * 10 + usize::from(digit - b'0')));
        value.filter(|&value| value < self.dense)
    }

    #[inline]
    fn key(&self, id: &str) -> Key {
        let bits = match id.len() {
            // In a register, since bytes that are stored one by one are slow to read back as words.
            length @ ..12 => id.bytes().fold(0, |bits, byte| bits << 8 | u128::from(byte)) | (length as u128) << 88,
            _ => u128::from(self.hasher.hash_one(id)) | u128::from(LONG) << 88,
        };
        std::array::from_fn(|place| bits.to_le_bytes()[place])
    }

    /// The vertex with this id, if it has been added.
    #[inline]
    pub fn existing(&self, id: &str) -> Option<VertexId> {
        match self.numeral(id) {
            Some(numeral) => self.numerals.get(numeral)?.checked_sub(1),
            None => {
                let key = self.key(id);
                let is_it = |&(known, other): &(Key, u32)| {
                    known == key && (key[11] != LONG || self.ids.get(other as usize) == id)
                };
                self.others.find(self.hasher.hash_one(key), is_it).map(|&(_, vertex)| vertex)
            }
        }
        .map(VertexId)
    }

    /// The vertex with this id, which is added if it is new.
    #[inline]
    pub fn vertex(&mut self, id: &str) -> Result<VertexId, TooLarge> {
        if let Some(vertex) = self.existing(id) {
            return Ok(vertex);
        }
        match self.numeral(id) {
            Some(numeral) => {
                self.cover(numeral)?;
                let vertex = self.push_id(id)?;
                self.numerals[numeral] = vertex + 1;
                Ok(VertexId(vertex))
            }
            None => {
                let vertex = self.push_id(id)?;
                let (entry, hash) = ((self.key(id), vertex), |(key, _): &(Key, u32)| self.hasher.hash_one(key));
                self.others.insert_unique(hash(&entry), entry, hash);
                Ok(VertexId(vertex))
            }
        }
    }

    /// Makes the table of numerals reach `numeral`.
    #[inline]
    fn cover(&mut self, numeral: usize) -> Result<(), TooLarge> {
        if numeral >= self.numerals.len() {
            self.numerals.try_reserve(numeral + 1 - self.numerals.len())?;
            self.numerals.resize(numeral + 1, 0);
        }
        Ok(())
    }

    #[inline]
    fn push_id(&mut self, id: &str) -> Result<u32, TooLarge> {
        let vertex = self.ids.len();
        self.most.admits(vertex as u128 + 1, 0)?;
        if vertex.is_power_of_two() {
            // The hash table, labels and points grow in step with the ids, and cannot report a failure.
            check_room(vertex.saturating_mul(
                (1 + usize::from(!self.others.is_empty()) + 3 * usize::from(!self.labels.is_empty())) * VERTEX_BYTES,
            ))?;
        }
        self.ids.reserve(1, id.len())?;
        self.ids.push(id);
        Ok(vertex as u32)
    }

    /// Adds an edge.
    ///
    /// # Panics
    /// If an end is not a vertex of this builder.
    #[inline]
    pub fn edge(&mut self, a: VertexId, b: VertexId) -> Result<EdgeId, TooLarge> {
        assert!(a.index().max(b.index()) < self.ids.len(), "a vertex of another graph");
        self.most.admits(0, self.ends.len() as u128 + 1)?;
        self.ends.try_reserve(1)?;
        self.ends.push([a, b]);
        Ok(EdgeId(self.ends.len() as u32 - 1))
    }

    /// Adds a block of edges whose ends have numerals for ids.
    ///
    /// All are looked up first in a loop without branches, so that the cache misses overlap.
    pub fn numeral_edges(&mut self, pairs: &[[u32; 2]]) -> Result<(), TooLarge> {
        let largest = pairs.as_flattened().iter().max().map_or(0, |&numeral| numeral as usize);
        if largest >= self.dense {
            return pairs.iter().try_for_each(|pair| {
                let [a, b] = pair.map(|numeral| self.vertex(itoa::Buffer::new().format(numeral)));
                self.edge(a?, b?).map(drop)
            });
        }
        self.cover(largest)?;
        let start = self.ends.len();
        self.most.admits(0, (start + pairs.len()) as u128)?;
        self.ends.try_reserve(pairs.len())?;
        let known = |numeral: u32| VertexId(self.numerals[numeral as usize].wrapping_sub(1));
        self.ends.extend(pairs.iter().map(|&[a, b]| [known(a), known(b)]));
        for (place, &numeral) in (2 * start..).zip(pairs.as_flattened()) {
            if self.ends.as_flattened()[place].0 == u32::MAX {
                if self.numerals[numeral as usize] == 0 {
                    self.numerals[numeral as usize] = self.push_id(itoa::Buffer::new().format(numeral))? + 1;
                }
                self.ends.as_flattened_mut()[place] = VertexId(self.numerals[numeral as usize] - 1);
            }
        }
        Ok(())
    }

    /// Gives a vertex a label. An empty one counts as none.
    pub fn label(&mut self, vertex: VertexId, label: &str) {
        self.labels.resize(self.ids.len(), String::new());
        self.labels[vertex.index()] = label.into();
    }

    /// Places a vertex. Coordinates that are not finite count as none.
    pub fn point(&mut self, vertex: VertexId, point: [f64; 2]) {
        self.points.resize(self.ids.len(), None);
        self.points[vertex.index()] = point.iter().all(|value| value.is_finite()).then_some(point);
    }

    /// Says what the coordinates mean.
    pub fn geometry(&mut self, geometry: Geometry) {
        self.geometry = geometry;
    }

    /// The finished graph.
    pub fn build(self) -> Graph {
        let Self { ids, labels, mut points, geometry, marked, ends, .. } = self;
        let only = |vertices: Vec<VertexId>| vertices.first().copied().filter(|one| vertices.iter().all(|v| v == one));
        let [s, t] = marked.map(only);
        let terminals = s.zip(t).filter(|(s, t)| s != t).map(<[_; 2]>::from);
        let labels = labels.iter().any(|label| !label.is_empty()).then(|| Arc::new(Labels::new(&ids, &labels)));
        if !points.is_empty() {
            points.resize(ids.len(), None);
        }
        Graph {
            ids: ids.into(),
            labels,
            ends: ends.into(),
            points: points.into(),
            geometry,
            drawn: Arc::default(),
            terminals,
            adjacency: Arc::default(),
        }
    }
}
