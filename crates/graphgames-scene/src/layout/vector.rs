//! Plane vectors.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub(super) fn at_angle(angle: f64) -> Self {
        Self::new(angle.cos(), angle.sin())
    }

    /// A direction that differs widely between consecutive numbers (the golden angle).
    pub(super) fn scattered(number: usize) -> Self {
        Self::at_angle(number as f64 * 2.399_963)
    }

    pub(super) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub(crate) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub(crate) fn unit(self) -> Self {
        if self.length() > 1e-12 { self * (1.0 / self.length()) } else { Self::new(1.0, 0.0) }
    }

    pub(super) fn normal(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The way from the nearest point of the segment `[a, b]` to this one.
    pub(super) fn off_segment(self, [a, b]: [Self; 2]) -> Self {
        let share = ((self - a).dot(b - a) / (b - a).dot(b - a).max(1e-12)).clamp(0.0, 1.0);
        self - (a + (b - a) * share)
    }
}

/// The least and greatest coordinates. Both are the origin if there are no points.
pub(super) fn bounds(points: impl Iterator<Item = Point>) -> [Point; 2] {
    let grow = |[low, high]: [Point; 2], [a, b]: [Point; 2]| {
        [Point::new(low.x.min(a.x), low.y.min(a.y)), Point::new(high.x.max(b.x), high.y.max(b.y))]
    };
    points.map(|point| [point; 2]).reduce(grow).unwrap_or_default()
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl From<[f64; 2]> for Point {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [f64; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}
