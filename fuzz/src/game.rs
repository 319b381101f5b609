//! Cases for what games build on the queries.

use fixcollide::{
    Aabb, Collider, Compound, Facing, Form, FrameData, Fx, Mover, Obstacle, Polygon, Pose, Tile,
    Up, Vec2, fx, separate_pushboxes, vec2,
};

use crate::concave::{check_answers, check_decomposition};
use crate::input::Input;
use crate::kinds::{KINDS, Shape, fitted};
use crate::oracle::{Body, point};
use crate::referee::{Probe, Referee, parts};
use crate::shown;
use crate::walk::{Level, Solid, Tiles};

impl Input<'_> {
    fn one_in(&mut self, odds: u8) -> bool {
        self.below(odds) == odds - 1
    }

    /// Under `reach` along each axis, for the judges whose integers hold no more.
    fn within(&mut self, reach: Fx) -> Vec2 {
        Vec2::new(self.fx() % reach, self.fx() % reach)
    }

    fn shape_within(&mut self, reach: Fx) -> Shape {
        let points = (0..2 + self.below(5)).map(|_| self.within(reach)).collect();
        fitted(self.below(KINDS), points, (self.fx() % reach).abs(), self.angle())
    }

    /// The same shape, if it has few enough corners for a world.
    fn small_shape(&mut self) -> fixcollide::Shape {
        let bytes = postcard::to_allocvec(&self.shape()).unwrap();
        postcard::from_bytes(&bytes).unwrap_or(Polygon::<8>::default().into())
    }

    fn collider(&mut self, middle: Vec2) -> Collider {
        let position = middle + self.vec2();
        let mut it = Collider::moving(if self.one_in(6) {
            Form::Table { index: self.below(2).into(), pose: Pose::new(position, self.angle()) }
        } else {
            self.small_shape().moved(position).into()
        });
        [it.layers, it.mask] = [(); 2].map(|()| !u32::from(self.below(4)));
        it.weight = [1, 1, 0, 5, u16::MAX][usize::from(self.below(5))];
        [it.is_static, it.is_sensor, it.is_one_way] = [3, 6, 6].map(|odds| self.one_in(odds));
        it
    }
}

pub fn world(input: &mut Input) {
    const ROOM: u8 = 12;
    let parts = parts();
    let table = parts.each_ref().map(|parts| Compound::new(parts).unwrap());
    let (mut referee, middle) = (Referee::new(ROOM.into(), &table), input.anywhere());
    let mut saved = referee.world.clone();
    for _ in 0..40 {
        if input.is_empty() {
            break;
        }
        let (world, id) = (&mut referee.world, input.below(ROOM).into());
        match input.below(12) {
            0..5 => _ = world.insert(id, input.collider(middle)).unwrap(),
            5 => _ = world.remove(id),
            6 => world.advance(|_, _| input.vec2()),
            7 => saved = world.clone(),
            8 => world.copy_from(&saved).unwrap(),
            9 => referee.check_separation(),
            _ => {
                let (from, by) = (middle + input.vec2(), input.vec2());
                let probe = Probe {
                    shape: input.small_shape().moved(from),
                    from,
                    by,
                    range: input.fx(),
                    mask: !u32::from(input.below(4)),
                    ignored: id,
                    has_sensors: input.one_in(2),
                };
                referee.check_queries(&shown(probe));
                referee.check_events();
            }
        }
        shown(&referee.world);
    }
}

pub fn mover(input: &mut Input) {
    let up = if input.one_in(2) { Up::NegY } else { Up::Y };
    let [step, snap] = [(); 2].map(|()| input.fx() % fx!(1));
    let mover = Mover {
        up: (!input.one_in(4)).then_some(up),
        step,
        snap,
        drops: input.one_in(8),
        ..Mover::new(up)
    };
    let mut body = input.shape_within(fx!(1)).moved(input.within(fx!(3)));
    let ways = [(); 4].map(|()| input.within(fx!(20)));

    let platform = |id| Obstacle {
        id,
        shape: input.shape_within(fx!(2)).moved(input.within(fx!(3))),
        motion: input.within(fx!(0.5)),
        is_one_way: input.one_in(3),
    };
    let platforms = (0..2).map(platform).collect();
    let mut tile = || match input.below(8) {
        1 | 2 => Tile::Solid,
        3 => Tile::OneWay,
        4 => Tile::Floor(input.below(17), input.below(17)),
        5 => Tile::Ceiling(input.below(17), input.below(17)),
        _ => Tile::Empty,
    };
    let rows = (0..6).map(|_| (0..6).map(|_| tile()).collect()).collect();
    let level = Level::new(Tiles { origin: vec2!(-3, -3), size: Vec2::ONE, up, rows }, platforms);
    for by in ways {
        check_casts(&level.tiles, &body, by);
        body = body.moved(level.check(&mover, &body, by).travel);
    }
}

/// A sweep or a ray meets the tiles if its path overlaps one, and a sweep stops clear of them.
fn check_casts(tiles: &Tiles, shape: &Shape, by: Vec2) {
    let (level, map) = (Level::new(tiles.clone(), Vec::new()), tiles.map());
    let body = Solid::moving(shape);
    let found = map.sweep(shape, by);
    assert_eq!(found.is_some_and(|found| found.was_overlapping), !level.is_clear(&body));
    let path = body.swept(point(found.map_or(by, |found| found.hit.travel)));
    assert_eq!(level.is_clear(&path), level.is_clear(&body));

    let from = shape.bounds().center();
    let line = Solid::new(Body::at(point(from))).swept(point(by));
    assert!(map.ray(from, by).is_some() || level.is_clear(&line));
}

pub fn concave(input: &mut Input) {
    let shape = input.shape_within(fx!(1024)).moved(input.within(fx!(1024)));
    let (shape, by) = shown((shape, input.within(fx!(2048))));
    let points: Vec<_> = (0..input.below(20)).map(|_| input.within(fx!(1024))).collect();
    if let Some(whole) = check_decomposition::<8>(shown(&points)) {
        check_answers(&whole, &shape, by);
    }
}

/// A fight with the sides exchanged is the mirror image.
pub fn fight(input: &mut Input) {
    let shapes = shown([(); 2].map(|()| input.shape_within(fx!(1024))));
    let [min, max, here, there, walls] = shown([(); 5].map(|()| input.within(fx!(1024))));
    let pushbox = Aabb::new(-min.abs(), max.abs()).unwrap();
    let frame = FrameData { hitboxes: &shapes, hurtboxes: &shapes, pushbox };
    let are_left = shown([(); 3].map(|()| input.one_in(2)));
    let [plain, mirrored] = [1, -1].map(|side| {
        let flip = |v: Vec2| Vec2::new(v.x * side, v.y);
        let [of_a, of_b, tie] = are_left
            .map(|is_left| if is_left == (side > 0) { Facing::Left } else { Facing::Right });
        let (a, b) = (frame.at(flip(here), of_a), frame.at(flip(there), of_b));
        let sparks: Vec<_> = a.strikes(b).map(|strike| flip(strike.center)).collect();
        let pushes =
            separate_pushboxes([a.pushbox(), b.pushbox()], [walls.x * side, walls.y * side], tie);
        (sparks, pushes.map(|push| push * side))
    });
    assert_eq!(plain, mirrored);
}
