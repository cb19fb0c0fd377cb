//! Deciding what a file's points are: places on a plane, or longitudes and latitudes.

use super::{Coordinates, Fault, Notice, Setting, Sink};
use graphgames_core::VertexId;
use graphgames_core::graph::Geometry;
use graphgames_core::text::quoted;

#[derive(Default)]
pub(super) struct Points {
    /// Points under neutral names, as written, and whether their y runs upwards.
    pub(super) on_page: Vec<(VertexId, [f64; 2], bool)>,
    /// Points that the file calls longitude and latitude.
    pub(super) on_earth: Vec<(VertexId, [f64; 2])>,
}

fn in_degrees([x, y]: [f64; 2]) -> bool {
    (-180.0..=360.0).contains(&x) && y.abs() <= 90.0
}

/// Whether the points could be degrees, and are not a layout in the unit square or a grid that starts at the origin.
pub fn may_be_degrees(points: impl Iterator<Item = [f64; 2]> + Clone) -> bool {
    let near_origin = |axis: usize| points.clone().any(|point| point[axis].abs() <= 1.0);
    let whole = points.clone().flatten().all(|value| value.fract() == 0.0);
    let small = points.clone().flatten().all(|value| value.abs() <= 10.0);
    points.clone().all(|point| in_degrees(point) && point[0] <= 180.0)
        && points.clone().flatten().any(|value| value.abs() > 2.0)
        && !((whole || small) && near_origin(0) && near_origin(1))
}

impl Sink<'_> {
    /// Gives the builder its points and their geometry.
    pub(super) fn place(&mut self) -> Result<(), Fault> {
        let Points { mut on_page, on_earth } = std::mem::take(&mut self.points);
        let asked = self.options.coordinates;
        if !on_earth.is_empty() && on_earth.len() >= on_page.len() {
            if asked == Some(Coordinates::Plane) {
                self.notices.push("the file calls its points longitude and latitude, so they are on the globe".into());
            }
            self.builder.geometry(Geometry::Geographic);
            on_earth.into_iter().for_each(|(vertex, point)| self.builder.point(vertex, point));
            return Ok(());
        }
        on_page.retain(|(_, point, _)| point.iter().all(|value| value.is_finite()));
        let outside = on_page.iter().find(|&&(_, point, _)| !in_degrees(point));
        let geographic = match (asked, outside) {
            (Some(Coordinates::Geographic), Some(&(vertex, [x, y], _))) => {
                let id = quoted(self.builder.id(vertex));
                return Err(Fault::whole(format!("{id} is at {x}, {y}, which is not a longitude and then a latitude")));
            }
            (Some(asked), _) => asked == Coordinates::Geographic,
            (None, outside) => self.likely == Coordinates::Geographic && outside.is_none(),
        };
        if geographic && !on_page.is_empty() {
            self.builder.geometry(Geometry::Geographic);
        } else if asked.is_none() && !self.drawn && may_be_degrees(on_page.iter().map(|&(_, point, _)| point)) {
            let effect = "reads them as longitudes and latitudes, with lengths in kilometres";
            let notice = Notice::new("the points were taken to lie on a plane");
            self.notices.push(notice.or(Setting::Coordinates.to("geographic"), effect));
        }
        for (vertex, [x, y], upwards) in on_page {
            self.builder.point(vertex, [x, if upwards && !geographic { 0.0 - y } else { y }]);
        }
        Ok(())
    }
}
