//! From longitude and latitude to the page.
//!
//! A backbone often has most sites in one region and a few overseas. So each axis is partly replaced by rank, which
//! keeps who is north and west of whom and gives the crowd room. The more crowded, the more rank counts.

use super::vector::{Point, bounds};

pub(super) fn project(mut places: Vec<Option<Point>>) -> Vec<Option<Point>> {
    let count = places.iter().flatten().count();
    let latitude = places.iter().flatten().map(|place| place.y.clamp(-80.0, 80.0)).sum::<f64>() / count as f64;
    places.iter_mut().flatten().for_each(|place| *place = Point::new(place.x * latitude.to_radians().cos(), -place.y));

    let sorted = |axis: fn(&Point) -> f64| {
        let mut values: Vec<_> = places.iter().flatten().map(axis).collect();
        values.sort_by(f64::total_cmp);
        values
    };
    let (xs, ys) = (sorted(|place| place.x), sorted(|place| place.y));
    let [low, high] = bounds(places.iter().flatten().copied());
    let full = Point::new((high.x - low.x).max(1e-9), (high.y - low.y).max(1e-9));
    let core = |values: &[f64]| (values[count - 1 - count / 8] - values[count / 8]).max(1e-9);
    let filled = core(&xs) * core(&ys) / (full.x * full.y);
    let by_rank = (1.0 - filled / 0.45).clamp(0.0, 0.85);
    let aspect =
        (core(&xs) / core(&ys)).clamp(0.8, 1.7) * by_rank + (full.x / full.y).clamp(0.2, 5.0) * (1.0 - by_rank);
    let blend = |values: &[f64], value: f64, span: f64| {
        let rank = values.partition_point(|&other| other < value) as f64 / count as f64;
        by_rank * rank + (1.0 - by_rank) * (value - values[0]) / span
    };
    let place = |place: Point| Point::new(aspect * blend(&xs, place.x, full.x), blend(&ys, place.y, full.y));
    places.into_iter().map(|known| known.map(place)).collect()
}
