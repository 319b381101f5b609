//! Drawing shapes as SVG. Floats are welcome here: nothing drawn goes back into the kernel.

mod outline;

use std::path::Path as FilePath;

use anyhow::{Context, Result};
use fixcollide::Shape;
use svg::Document;
use svg::node::element::path::Data;
use svg::node::element::{Group, Path, Rectangle};

use outline::corners_and_radius;

/// A place in the world, in units, with y up.
pub type Point = [f64; 2];

pub const RED: &str = "#d9480f";
pub const BLUE: &str = "#1c7ed6";
pub const GREY: &str = "#868e96";

/// Maps a square of the world onto a square picture, whose y runs down.
#[derive(Clone, Copy)]
pub struct Canvas {
    center: Point,
    pixels_per_unit: f64,
}

impl Canvas {
    const SIDE: f64 = 1000.0;

    /// Shows all that is within `reach` of `center` along each axis.
    pub fn new(center: Point, reach: f64) -> Self {
        Self { center, pixels_per_unit: Self::SIDE / 2.0 / reach }
    }

    pub fn pixel(&self, [x, y]: Point) -> (f64, f64) {
        let place = |offset: f64| {
            (100.0 * (Self::SIDE / 2.0 + offset * self.pixels_per_unit)).round() / 100.0
        };
        (place(x - self.center[0]), place(self.center[1] - y))
    }

    pub fn line(&self, from: Point, to: Point, colour: &str) -> Path {
        let data = Data::new().move_to(self.pixel(from)).line_to(self.pixel(to));
        Path::new().set("d", data).set("stroke", colour)
    }

    /// The outline: each edge pushed out by the radius, and an arc round each corner.
    pub fn shape<const N: usize>(&self, shape: &Shape<N>, colour: &str) -> Path {
        let (mut corners, radius) = corners_and_radius(shape);
        corners.dedup();
        let arc = (radius.to_f64() * self.pixels_per_unit * 100.0).round() / 100.0;
        let mut data = Data::new();
        // A lone corner is drawn as two, so that it gets two half circles.
        let count = corners.len().max(2);
        for i in 0..=count {
            let [from, to] = [i, i + 1].map(|i| corners[i % corners.len()]);
            let outward = match from.direction_to(to) {
                Some(direction) => (-direction.perp()).to_f64(),
                None => [0.0, if i % 2 == 0 { 1.0 } else { -1.0 }],
            };
            let [start, end] =
                [from, to].map(|c| self.pixel(step(c.to_f64(), outward, radius.to_f64())));
            data = match i {
                0 => data.move_to(start),
                _ if arc > 0.0 => data.elliptical_arc_to((arc, arc, 0, 0, 0, start.0, start.1)),
                _ => data,
            };
            data = if i < count { data.line_to(end) } else { data.close() };
        }
        Path::new().set("d", data).set("stroke", colour).set("fill", colour)
    }

    pub fn save(file: &FilePath, drawing: Group) -> Result<()> {
        let paper =
            Rectangle::new().set("width", "100%").set("height", "100%").set("fill", "#fcfcfa");
        let drawing = drawing.set("stroke-linecap", "round").set("stroke-linejoin", "round");
        let document = Document::new().set("viewBox", (0, 0, Self::SIDE, Self::SIDE));
        svg::save(file, &document.add(paper).add(drawing))
            .with_context(|| format!("cannot write {}", file.display()))
    }
}

/// `from`, moved `distance` times `direction`.
pub fn step(from: Point, direction: Point, distance: f64) -> Point {
    [0, 1].map(|i| from[i] + direction[i] * distance)
}
