//! A world's answers, checked against asking about every collider. Each check panics if they differ.

use std::collections::BTreeSet;

use fixcollide::{
    Aabb, Bounds, Collider, Compound, Event, Form, Fx, Impact, Meeting, Mover, Neighbor, Obstacle,
    Scratch, Shape, Slot, Sweep, Tracker, Vec2, World, WorldView, contact, distance, fx, overlaps,
    ray, sweep, sweep_both, vec2,
};

use crate::oracle::{Body, hull, point};

pub type Table<'a> = &'a [Compound<'a, Shape>];
pub type Stage = World<Vec<Option<Collider>>>;

/// The parts of an L and of a pair of islands.
pub fn parts() -> [[Shape; 2]; 2] {
    let block = |min, max| Shape::from(Aabb::new(min, max).unwrap());
    [
        [block(vec2!(0, 0), vec2!(1, 3)), block(vec2!(1, 0), vec2!(3, 1))],
        [block(vec2!(-3, -1), vec2!(-2, 1)), block(vec2!(2, 0), vec2!(3, 1))],
    ]
}

/// Evaluates one expression for the shape or the compound that a form stands for.
macro_rules! with {
    ($form:expr, $table:expr, |$geometry:ident| $answer:expr) => {
        match $form {
            Form::Shape(ref $geometry) => $answer,
            Form::Table { index, pose } => {
                let $geometry = &$table[index as usize].at(pose);
                $answer
            }
        }
    };
}

/// What to ask, and of which colliders.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub shape: Shape,
    pub from: Vec2,
    pub by: Vec2,
    pub range: Fx,
    pub mask: u32,
    pub ignored: u32,
    pub has_sensors: bool,
}

/// A world, with a scratch and a tracker that last as long as the test does.
pub struct Referee<'a> {
    pub world: Stage,
    table: Table<'a>,
    scratch: Scratch<Vec<Slot>, Table<'a>>,
    tracker: Tracker<Vec<(u32, u32)>>,
    room: usize,
}

impl<'a> Referee<'a> {
    pub fn new(room: usize, table: Table<'a>) -> Self {
        let scratch = Scratch::new(fx!(1), vec![Slot::EMPTY; room]).with_table(table);
        let tracker = Tracker::new(vec![(0, 0); room * room]);
        Self { world: World::new(vec![None; room]), table, scratch, tracker, room }
    }

    pub fn check_queries(&mut self, probe: &Probe) {
        let view = self.world.index(&mut self.scratch).unwrap().mask(probe.mask);
        let view = if probe.has_sensors { view.with_sensors() } else { view };
        let shown = self.world.iter().filter(|&(id, it)| {
            it.layers & probe.mask != 0
                && id != probe.ignored
                && (probe.has_sensors || !it.is_sensor)
        });
        let all = All { colliders: shown.map(|(id, it)| (id, *it)).collect(), table: self.table };
        let view = view.ignoring(probe.ignored);
        all.check_pairs(&view, self.room);
        all.check_places(&view, probe);
        all.check_casts(&view, probe);
        all.check_mover(&view, probe);
    }

    pub fn check_events(&mut self) {
        let shown = self.world.iter().filter(|(_, it)| it.layers != 0);
        let all = All { colliders: shown.map(|(id, it)| (id, *it)).collect(), table: self.table };
        let now = all.pairs().filter(|(a, b)| overlap(&a.1, &b.1, self.table));
        let now: BTreeSet<_> = now.map(|(a, b)| (a.0, b.0)).collect();
        let before: BTreeSet<_> = self.tracker.pairs().iter().copied().collect();
        let event = |&(a, b): &(u32, u32)| {
            if now.contains(&(a, b)) { Event::Begin(a, b) } else { Event::End(a, b) }
        };
        let view = self.world.index(&mut self.scratch).unwrap();
        let events: Vec<_> = self.tracker.update(&view).unwrap().collect();
        assert_eq!(events, before.symmetric_difference(&now).map(event).collect::<Vec<_>>());
        assert!(self.tracker.pairs().iter().eq(&now));
    }

    /// Only units move, and one that was clear of its walls still is, unless one of them moved.
    pub fn check_separation(&mut self) {
        let before = self.world.clone();
        let mut buffer = vec![(0, 0); self.room * self.room + 1];
        self.world.separate(&mut self.scratch, &mut buffer).unwrap();

        let is_solid = |it: &Collider| !it.is_sensor && !it.is_one_way;
        let is_unit = |it: &Collider| {
            is_solid(it) && !it.is_static && it.weight > 0 && matches!(it.form, Form::Shape(_))
        };
        assert_eq!(before.iter().count(), self.world.iter().count());
        for ((id, was), (_, is)) in before.iter().zip(self.world.iter()) {
            let mut unmoved = *is;
            unmoved.form = was.form;
            assert_eq!(unmoved, *was);
            assert!(is_unit(was) || is == was, "{id} is no unit");

            let others = before.iter().map(|(_, other)| other);
            let walls: Vec<_> =
                others.filter(|it| is_solid(it) && !is_unit(it) && accept(it, was)).collect();
            let was_clear = walls
                .iter()
                .all(|wall| wall.motion() == Vec2::ZERO && !overlap(was, wall, self.table));
            let is_clear = !walls.iter().any(|wall| overlap(is, wall, self.table));
            assert!(is_clear || !was_clear, "{id} went into a wall: {before:?}");
        }
    }
}

fn overlap(a: &Collider, b: &Collider, table: Table<'_>) -> bool {
    with!(a.form, table, |a| with!(b.form, table, |b| overlaps(a, b)))
}

fn accept(a: &Collider, b: &Collider) -> bool {
    a.mask & b.layers != 0 && b.mask & a.layers != 0
}

type Numbered = (u32, Collider);

/// The colliders that a view should show, in order of id.
struct All<'a> {
    colliders: Vec<Numbered>,
    table: Table<'a>,
}

type View<'a, 'b, Keep> = WorldView<'a, Vec<Slot>, Table<'b>, Keep>;

impl All<'_> {
    fn pairs(&self) -> impl Iterator<Item = (&Numbered, &Numbered)> {
        let both = self.colliders.iter().flat_map(|a| self.colliders.iter().map(move |b| (a, b)));
        both.filter(|((i, a), (j, b))| i < j && accept(a, b) && !(a.is_static && b.is_static))
    }

    fn pieces(&self, form: Form) -> Vec<Shape> {
        match form {
            Form::Shape(shape) => vec![shape],
            Form::Table { index, pose } => self.table[index as usize].at(pose).parts().collect(),
        }
    }

    fn check_pairs(&self, view: &View<impl Fn(u32) -> bool + Copy + Sync>, room: usize) {
        let mut buffer = vec![(0, 0); room * room];
        let contacts = self.pairs().filter_map(|(&(i, a), &(j, b))| {
            Some((
                i,
                j,
                with!(a.form, self.table, |a| with!(b.form, self.table, |b| contact(a, b)))?,
            ))
        });
        let found: Vec<_> = view.contacts(view.pairs(&mut buffer).unwrap()).collect();
        assert_eq!(found, contacts.collect::<Vec<_>>());

        let meetings = self.pairs().filter_map(|(&(a, mut of_a), &(b, mut of_b))| {
            let [a_by, b_by] = [&mut of_a, &mut of_b].map(|it| {
                let anchor = |it: &Collider| match it.form {
                    Form::Shape(Shape::Aabb(aabb)) => aabb.min(),
                    _ => it.position(),
                };
                let end = anchor(it);
                it.move_by(-it.motion());
                end - anchor(it)
            });
            let outcome = with!(of_a.form, self.table, |a| {
                with!(of_b.form, self.table, |b| sweep_both(a, a_by, b, b_by))
            });
            let Impact { hit, was_overlapping, .. } = impact(b, outcome)?;
            Some(Meeting { a, b, hit, was_overlapping })
        });
        let found: Vec<_> = view.meetings(view.pairs(&mut buffer).unwrap()).collect();
        assert_eq!(found, meetings.collect::<Vec<_>>());
    }

    fn check_places(&self, view: &View<impl Fn(u32) -> bool + Copy + Sync>, probe: &Probe) {
        let &Probe { from, by, range, .. } = probe;
        let mut buffer = vec![0; self.colliders.len()];
        let [p, q] = [from, from + by].map(point);
        let region = Body { corners: hull(vec![p, q, [p[0], q[1]], [q[0], p[1]]]), radius: 0 };
        let reaches = |shape: &Shape| region.meeting(&Body::of(shape)).distance() <= 0;
        let inside =
            self.colliders.iter().filter(|(_, it)| self.pieces(it.form).iter().any(reaches));
        let found = view.in_region(Bounds::new(from, from + by), &mut buffer).unwrap();
        assert_eq!(found, inside.map(|&(id, _)| id).collect::<Vec<_>>());

        let shape = probe.shape;
        let is_hit = |(_, it): &&Numbered| with!(it.form, self.table, |it| overlaps(&shape, it));
        let expected: Vec<_> = self.colliders.iter().filter(is_hit).map(|&(id, _)| id).collect();
        assert_eq!(view.overlapping(&shape, &mut buffer).unwrap(), expected);

        let measure = |&(id, it): &Numbered| Neighbor {
            distance: with!(it.form, self.table, |it| distance(&from, it)),
            id,
        };
        let mut near: Vec<_> =
            self.colliders.iter().map(measure).filter(|near| near.distance <= range).collect();
        let found = view.in_radius(from, range, &mut buffer).unwrap();
        assert_eq!(found, near.iter().map(|near| near.id).collect::<Vec<_>>());
        near.sort();
        near.truncate(3);
        assert_eq!(view.k_nearest(from, range, &mut [Neighbor::default(); 3]), near);
        assert_eq!(view.nearest(from, range), near.first().copied());
    }

    fn check_casts(&self, view: &View<impl Fn(u32) -> bool + Copy + Sync>, probe: &Probe) {
        let &Probe { shape, from, by, .. } = probe;
        for is_ray in [true, false] {
            let cast = |&(id, it): &Numbered| {
                impact(
                    id,
                    with!(it.form, self.table, |it| {
                        if is_ray { ray(from, by, it) } else { sweep(&shape, by, it) }
                    }),
                )
            };
            let mut impacts: Vec<_> = self.colliders.iter().filter_map(cast).collect();
            impacts.sort_by_key(|impact| (impact.hit.time, impact.id));
            let first = if is_ray { view.ray(from, by) } else { view.sweep(&shape, by) };
            assert_eq!(first, impacts.first().copied());

            let all = |room| {
                let mut buffer = vec![Impact::default(); room];
                let found = if is_ray {
                    view.ray_all(from, by, &mut buffer)
                } else {
                    view.sweep_all(&shape, by, &mut buffer)
                };
                found.map(<[_]>::to_vec)
            };
            let needed = impacts.len();
            assert_eq!(all(needed), Ok(impacts));
            for room in 0..needed {
                assert_eq!(all(room), Err(fixcollide::WorldError::BufferFull { needed }));
            }
        }
    }

    fn check_mover(&self, view: &View<impl Fn(u32) -> bool + Copy + Sync>, probe: &Probe) {
        let solids = self.colliders.iter().filter(|(_, it)| !it.is_sensor);
        let obstacles: Vec<_> = solids
            .flat_map(|&(id, it)| {
                let (motion, is_one_way) = (it.motion(), it.is_one_way);
                let pieces = self.pieces(it.form).into_iter();
                pieces.map(move |shape| Obstacle { id, shape, motion, is_one_way })
            })
            .collect();
        let mover = Mover { step: fx!(0.25), ..Mover::new(fixcollide::Up::Y) };
        assert_eq!(
            mover.move_and_slide(&probe.shape, probe.by, view),
            mover.move_and_slide(&probe.shape, probe.by, obstacles.as_slice())
        );
    }
}

fn impact(id: u32, outcome: Sweep) -> Option<Impact> {
    let was_overlapping = matches!(outcome, Sweep::Overlapping(_));
    outcome.hit().map(|hit| Impact { id, hit, was_overlapping })
}
