//! Draws a case: both shapes, each axis with both shadows on it, and the way out; or the
//! paths, and the poses at impact.

use std::path::Path;

use anyhow::{Context, Result};
use fixcollide::{Axis, Bounds, Dir2, Frac, Motion, Sweep, axes, closest_points, contact, project};
use svg::Node;
use svg::node::element::{Circle, Group, Path as Outline, Text};

use crate::common::{BLUE, Canvas, GREY, Point, RED, step};
use crate::flat::{Case, Shape};

const INK: &str = "#212529";

pub fn save(file: &Path, case: &Case) -> Result<()> {
    let case = case.centered();
    let drawing = Group::new().set("fill-opacity", 0.2).set("stroke-width", 2);
    let (drawing, answer) = match case.sweep() {
        None => at_rest(drawing, &case.a, &case.b)?,
        Some(outcome) => in_motion(drawing, &case, outcome),
    };
    let caption = Text::new(format!("a is red and b is blue: {answer}")).set("x", 20).set("y", 36);
    let caption = caption.set("font-family", "sans-serif").set("font-size", 22);
    Canvas::save(file, drawing.add(caption.set("fill", INK).set("fill-opacity", 1)))
}

fn dashed(outline: Outline) -> Outline {
    outline.set("fill", "none").set("stroke-dasharray", "6 6")
}

fn at_rest(mut drawing: Group, a: &Shape, b: &Shape) -> Result<(Group, String)> {
    let scene = Scene::around(a.bounds().union(b.bounds()), 2.0);
    drawing.append(scene.axes(a, b));
    drawing.append(scene.canvas.shape(b, BLUE).set("id", "b"));
    drawing.append(scene.canvas.shape(a, RED).set("id", "a"));
    if let Some(hit) = contact(a, b) {
        drawing.append(dashed(scene.canvas.shape(&a.moved(hit.push), RED)));
        let point = hit.point.to_f64();
        drawing.append(scene.arrow(point, step(point, hit.push.to_f64(), 1.0)).set("id", "push"));
        return Ok((drawing, format!("depth {}, push {}", hit.depth, hit.push)));
    }
    let near = closest_points(a, b).context("shapes with no contact have closest points")?;
    drawing.append(scene.arrow(near.on_b.to_f64(), near.on_a.to_f64()).set("id", "gap"));
    Ok((drawing, format!("distance {}", near.distance)))
}

/// Faint poses along each path, dashed ones at its ends, and solid ones at the impact.
fn in_motion(mut drawing: Group, case: &Case, outcome: Sweep) -> (Group, String) {
    let poses: Vec<_> = (0..=8).map(|eighths| case.at(Frac::from_bits(eighths << 27))).collect();
    let bounds = poses.iter().flatten().map(Shape::bounds).fold(case.a.bounds(), Bounds::union);
    let scene = Scene::around(bounds, 1.1);
    let stop = outcome.hit().map_or(Frac::ONE, |hit| hit.time);
    for (i, colour, id) in [(1, BLUE, "b"), (0, RED, "a")] {
        let (from, by) = (case.poses[i].position.to_f64(), case.motions[i].by.to_f64());
        let mut path = Group::new().set("id", format!("path-of-{id}"));
        path.append(scene.canvas.line(from, step(from, by, 1.0), colour).set("stroke-width", 1));
        for (n, pose) in poses.iter().enumerate().filter(|_| case.motions[i] != Motion::STILL) {
            let outline = dashed(scene.canvas.shape(&pose[i], colour));
            path.append(outline.set("opacity", if n % 8 == 0 { 0.8 } else { 0.2 }));
        }
        drawing =
            drawing.add(path).add(scene.canvas.shape(&case.at(stop)[i], colour).set("id", id));
    }
    if let Some(hit) = outcome.hit() {
        let point = hit.point.to_f64();
        drawing.append(
            scene
                .arrow(point, step(point, hit.normal.to_f64(), scene.radius / 6.0))
                .set("id", "normal"),
        );
    }
    let answer = match outcome {
        Sweep::Clear => String::from("clear"),
        Sweep::Overlapping(_) => String::from("overlapping at the start"),
        Sweep::Hit(_) => format!("hit at time {stop:.5}"),
        Sweep::Undecided(_) => format!("undecided after time {stop:.5}"),
    };
    (drawing, answer)
}

/// A circle that holds the shapes, with room around it for the axes.
struct Scene {
    canvas: Canvas,
    center: Point,
    radius: f64,
}

impl Scene {
    /// `zoom` is how many radii fit between the middle of the picture and its side.
    fn around(bounds: Bounds, zoom: f64) -> Self {
        let (min, max) = (bounds.min().to_f64(), bounds.max().to_f64());
        let center = [0, 1].map(|i| f64::midpoint(min[i], max[i]));
        let radius = (max[0] - center[0]).hypot(max[1] - center[1]).max(1e-4);
        Self { canvas: Canvas::new(center, zoom * radius), center, radius }
    }

    /// One line for each axis, beside the shapes. The axis that decides is drawn boldest.
    fn axes(&self, a: &Shape, b: &Shape) -> Group {
        let mut all: Vec<Axis> = axes(a, b).collect();
        all.sort_by_key(|axis| axis.depth);
        let mut drawn: Vec<Dir2> = Vec::new();
        let mut group = Group::new().set("id", "axes");
        for Axis { normal, .. } in all {
            if !drawn.contains(&normal) && !drawn.contains(&-normal) {
                let opacity = if drawn.is_empty() { 1.0 } else { 0.35 };
                group.append(self.shadows(normal, a, b).set("opacity", opacity));
                drawn.push(normal);
            }
        }
        group
    }

    fn shadows(&self, axis: Dir2, a: &Shape, b: &Shape) -> Group {
        let (along, aside) = (axis.to_f64(), axis.perp().to_f64());
        let middle = self.center[0] * along[0] + self.center[1] * along[1];
        let stretch = |lane: f64, [from, to]: [f64; 2], colour| {
            let base = step(self.center, aside, self.radius * (1.35 + lane));
            self.canvas.line(
                step(base, along, from - middle),
                step(base, along, to - middle),
                colour,
            )
        };
        let shadow = |lane, shape, colour| {
            let shadow = project(shape, axis);
            stretch(lane, [shadow.min.to_f64(), shadow.max.to_f64()], colour).set("stroke-width", 6)
        };
        let whole = [middle - 1.1 * self.radius, middle + 1.1 * self.radius];
        let line = stretch(0.0, whole, GREY).set("stroke-width", 1);
        Group::new().add(line).add(shadow(-0.02, a, RED)).add(shadow(0.02, b, BLUE))
    }

    /// From a dot at `tail` to a point at `head`.
    fn arrow(&self, tail: Point, head: Point) -> Group {
        let (x, y) = self.canvas.pixel(tail);
        let dot = Circle::new().set("cx", x).set("cy", y).set("r", 5).set("fill-opacity", 1);
        let mut arrow =
            Group::new().set("stroke-width", 3).add(dot).add(self.canvas.line(tail, head, INK));
        let back = (tail[1] - head[1]).atan2(tail[0] - head[0]);
        let length = (tail[0] - head[0]).hypot(tail[1] - head[1]).min(self.radius / 16.0);
        for barb in [back - 0.4, back + 0.4] {
            arrow.append(self.canvas.line(head, step(head, [barb.cos(), barb.sin()], length), INK));
        }
        arrow
    }
}
