//! Why two shapes overlap or do not: every axis, and the way out or the gap.

use fixcollide::{Axis, Vector, axes, closest_points, contact, project};
use serde::Serialize;

use crate::figure::{Figure, Outline, Point, point};

#[derive(Serialize)]
pub struct AtRest {
    /// From the least depth, which decides, to the greatest.
    axes: Vec<Shadows>,
    /// Where they touch, if they overlap.
    points: Vec<Point>,
    /// `a` after its push, if they overlap.
    pushed: Option<Outline>,
    /// The closest points, if they do not.
    gap: Option<[Point; 2]>,
}

#[derive(Serialize)]
struct Shadows {
    normal: Point,
    depth: f64,
    source: Source,
    /// The ends of the shadow of `a`, and of `b`.
    spans: [[f64; 2]; 2],
    /// The point of each shape that casts each of those ends.
    tips: [[Point; 2]; 2],
    /// The corners of each shape that look toward the other along this axis.
    facing: [Vec<usize>; 2],
}

/// What an axis is at right angles to.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Source {
    /// A face of `a`.
    A,
    /// A face of `b`.
    B,
    /// An edge of each.
    Edges,
    /// None of those: it joins the nearest points.
    Nearest,
}

impl AtRest {
    pub fn of<V: Vector, F: Figure<V>>(a: &F, b: &F) -> Self {
        let (outlines, hit) = ([a, b].map(Outline::of), contact(a, b));
        let points = hit.map(|hit| a.manifold_points(b).unwrap_or_else(|| vec![hit.point]));
        let lines = lines(a, b, hit.map(|hit| hit.normal));
        Self {
            axes: lines.iter().map(|axis| Shadows::on(axis, [a, b], &outlines)).collect(),
            points: points.into_iter().flatten().map(point).collect(),
            pushed: hit.map(|hit| Outline::of(&a.shifted(hit.push))),
            gap: closest_points(a, b).map(|near| [near.on_a, near.on_b].map(point)),
        }
    }
}

/// The kernel's axes in order of depth, but each line once, and pointing the shorter way out.
fn lines<V: Vector, F: Figure<V>>(a: &F, b: &F, push: Option<V::Direction>) -> Vec<Axis<V>> {
    let mut axes: Vec<_> = axes(a, b).collect();
    // Of axes that are as shallow, the push is along the one that wins the kernel's tie.
    axes.sort_by_key(|axis| (axis.depth, Some(axis.normal) != push));
    let mut lines: Vec<Axis<V>> = Vec::new();
    for axis in axes {
        if lines.iter().any(|line| [axis.normal, -axis.normal].contains(&line.normal)) {
            continue;
        }
        // A flat shape's face is tested one way only, but a drawing shows both ends of a shadow.
        // Shadows are rounded, so they may not undercut the exact depth that decides.
        let overlap = (project(a, axis.normal).max - project(b, axis.normal).min).to_fx();
        let depth = overlap.max(lines.first().unwrap_or(&axis).depth);
        lines.push(if depth < axis.depth { Axis { normal: -axis.normal, depth } } else { axis });
    }
    lines.sort_by_key(|line| line.depth);
    lines
}

impl Shadows {
    fn on<V: Vector, F: Figure<V>>(axis: &Axis<V>, shapes: [&F; 2], [a, b]: &[Outline; 2]) -> Self {
        let [normal, opposite] = [axis.normal, -axis.normal].map(F::direction);
        let facing = [a.furthest(&opposite), b.furthest(&normal)];
        let has_face = |outline: &Outline| {
            [&normal, &opposite].iter().any(|way| outline.furthest(way).len() >= normal.len())
        };
        let source = match facing.each_ref().map(Vec::len) {
            _ if has_face(a) => Source::A,
            _ if has_face(b) => Source::B,
            [2, 2] => Source::Edges,
            _ => Source::Nearest,
        };
        let shadows = shapes.map(|shape| project(shape, axis.normal));
        let spans = shadows.map(|shadow| [shadow.min.to_f64(), shadow.max.to_f64()]);
        let tips = [a, b].map(|outline| [outline.tip(&opposite), outline.tip(&normal)]);
        Self { normal, depth: axis.depth.to_f64(), source, spans, tips, facing }
    }
}
